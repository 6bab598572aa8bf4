// Streaming: far entities leave memory for a scratch file, and return ahead of a focus. Link swath::save.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "swath/base/result.hpp"
#include "swath/world/world.hpp"

namespace swath {

namespace core::stream {
class Planner;
}  // namespace core::stream

struct StreamOptions {
  float chunk = 256;             ///< The side of a chunk, in world units.
  std::optional<float> ahead{};  ///< How far beyond `unloaded` a chunk returns. By default, a quarter of `unloaded`.
  std::uint32_t budget = 512;    ///< The most entities that one update moves.
  std::uint32_t delay = 8;       ///< The updates from asking for a chunk to its return, however quick the disk is.
};

/// A world has at most one. Either may be moved, or destroyed first.
class Streamer {
 public:
  /// A result that may be ignored, since a failure loses nothing.
  struct Report : Result {};

  /// Replaces only an empty file, or the scratch file of a streamer that is no longer running.
  template <class Schema>
  Streamer(BasicWorld<Schema>& world, const std::filesystem::path& scratch, const StreamOptions& options = {})
      : Streamer(engine_of(world), scratch, options) {
    static_assert(core::HasDormancy<Schema>, "a Streamer needs a schema with a 'dormancy' section");
  }
  Streamer(Streamer&& other) noexcept;
  Streamer& operator=(Streamer&& other) noexcept;
  /// Brings every stored entity back, and deletes the scratch file.
  ~Streamer();

  // Each of these reports the first failure since the last report.

  /// Does a bounded share of the work. Call it once a tick.
  Report update();
  /// Does all the work that the focuses call for where they are now, and waits for the disk.
  Report wait();
  /// Brings one entity back now. Fails for a dead one.
  Report fetch(Entity entity);

 private:
  Streamer(core::Engine& engine, const std::filesystem::path& scratch, const StreamOptions& options);

  std::unique_ptr<core::stream::Planner> planner_;
};

}  // namespace swath
