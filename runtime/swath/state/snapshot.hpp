// A world at one moment, to go back to or to compare.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace swath {
namespace core {

class Engine;
struct Image;

}  // namespace core

/// It needs nothing from its world, and may outlive it. Copies are cheap: they share their contents.
class Snapshot {
 public:
  /// False until a world has filled it. The calls below, and `restore`, need one that is filled.
  explicit operator bool() const { return image_ != nullptr; }

  /// What the world's `hash()` was.
  [[nodiscard]] std::uint64_t hash() const;

  /// In bytes, not counting what strings, lists and opaque values allocate.
  [[nodiscard]] std::size_t memory_usage() const;

  friend const core::Image& image_of(const Snapshot& snapshot) { return snapshot.image(); }

 private:
  friend core::Engine;

  [[nodiscard]] const core::Image& image() const;

  std::shared_ptr<core::Image> image_;
};

}  // namespace swath
