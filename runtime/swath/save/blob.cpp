#include "swath/save/blob.hpp"

#include <zstd.h>

#include "swath/base/fail.hpp"

namespace swath::core {

Compressor::Compressor() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) fail("out of memory");
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

Result Compressor::compress(ByteView content, ByteView& blob) {
  buffer_.resize(std::max(buffer_.size(), ZSTD_compressBound(content.size())));
  const std::size_t size =
      ZSTD_compress2(context_.get(), buffer_.data(), buffer_.size(), content.data(), content.size());
  if (ZSTD_isError(size) != 0) return Error{ZSTD_getErrorName(size)};
  blob = {buffer_.data(), size};
  return {};
}

Decompressor::Decompressor() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!context_) fail("out of memory");
}

Result Decompressor::decompress(ByteView blob, std::size_t most, ByteView& content) {
  const u64 claimed = ZSTD_getFrameContentSize(blob.data(), blob.size());  // its error codes are huge too
  if (claimed > most) return Error{"it is damaged: a blob has a bad header"};
  buffer_.resize(std::max<std::size_t>(buffer_.size(), claimed));
  const std::size_t size = ZSTD_decompressDCtx(context_.get(), buffer_.data(), claimed, blob.data(), blob.size());
  if (ZSTD_isError(size) != 0) return Error{join({"it is damaged: ", ZSTD_getErrorName(size)})};
  content = {buffer_.data(), size};
  return {};
}

}  // namespace swath::core
