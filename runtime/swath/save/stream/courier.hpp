// The thread that encodes, compresses, writes and reads parcels, in the order asked. It runs none of the user's code.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "swath/save/blob.hpp"
#include "swath/save/stream/parcel.hpp"
#include "swath/save/stream/scratch_file.hpp"

namespace swath::core::stream {

/// A parcel on its way to or from the disk. Only the courier may touch it until it has been awaited.
struct Trip {
  /// A parcel that could not be written is still here.
  [[nodiscard]] bool has_parcel() const { return outbound || result; }

  bool outbound = false;
  Parcel parcel{};
  Result result{};
  u64 job = 0;
};

class Courier {
 public:
  Courier(const SchemaInfo& schema, const std::filesystem::path& scratch);
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  ~Courier();

  [[nodiscard]] const Result& opened() const { return file_.opened(); }

  std::shared_ptr<Trip> write(u64 number, Parcel parcel);
  std::shared_ptr<Trip> read(u64 number);
  void erase(u64 number);

  /// Wakes the thread for the jobs so far. That is too slow to do for each.
  void dispatch();
  void await(const Trip& trip);

 private:
  u64 post(std::function<void()> job);
  void work();
  Result write_now(u64 number, const Parcel& parcel);
  Result read_now(u64 number, Parcel& parcel);

  const SchemaInfo& schema_;
  ScratchFile file_;
  Compressor compressor_;
  Decompressor decompressor_;
  const SchemaInfo no_history_{};
  const Codecs no_codecs_;
  Decoder decoder_{no_history_, no_codecs_};
  Bytes blob_;

  std::vector<std::function<void()>> held_;  ///< Not yet dispatched.
  u64 posted_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  u64 finished_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace swath::core::stream
