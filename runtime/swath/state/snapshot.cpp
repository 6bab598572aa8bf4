#include "swath/state/snapshot.hpp"

#include "swath/base/fail.hpp"
#include "swath/state/hash.hpp"

namespace swath {

std::uint64_t Snapshot::hash() const { return core::hash_of(image()); }

std::size_t Snapshot::memory_usage() const { return image().memory_usage(); }

const core::Image& Snapshot::image() const {
  if (image_ == nullptr) core::fail("this snapshot is empty: fill it with world.snapshot(saved) first");
  return *image_;
}

}  // namespace swath
