// Dormancy as a world and its passes see it. The rest of this folder is compiled only for schemas that use it.
//
// An entity's state and turn are in the key of its table, and change only in `decide`. So a pass picks whole tables,
// and no loop tests a state.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "swath/base/rows.hpp"
#include "swath/base/state.hpp"

namespace swath::core {

class Archive;

namespace dormancy {
struct Info;
}

/// Cuts the rows that a system is about to visit into pieces that are owed the same time, and keeps their order.
struct Shares {
  std::span<Rows> left;
  u64 handed_out = 0;  ///< The rows of `left.front()` that were in earlier pieces.

  std::span<Rows> piece{};
  float dt = 0;
  Rows part{};  ///< What `piece` views if it is less than a block.
};

class Dormancy {
 public:
  virtual ~Dormancy() = default;

  /// At the start of a tick: gives every entity its state, and sends `StateChanged`.
  virtual void decide() = 0;

  // One run of a phase. Systems here are those that visit rows.

  /// The system is switched on for this run, which lasts `dt`.
  virtual void start(u32 system, float dt) = 0;
  /// Whether it visits the tables with this key in this run.
  [[nodiscard]] virtual bool due(u32 system, u64 key) const = 0;
  /// Moves to the next piece, passing over rows that are not due. False at the end.
  virtual bool next_share(u32 system, Shares& shares) const = 0;
  virtual void end_run() = 0;

  // For a streamer.

  enum class Notice : u8 { announce, keep_quiet };

  [[nodiscard]] virtual const dormancy::Info& info() const = 0;
  /// For a row that has one. A flat world lies at zero on the third axis.
  [[nodiscard]] virtual std::array<double, 3> position_at(Location at) const = 0;
  /// The index of the first profile that the row matches, or `none`.
  [[nodiscard]] virtual u32 profile_of(Location at) const = 0;
  /// The entity whose state this one shares, or null.
  [[nodiscard]] virtual Entity leader_of(Entity entity, Location at) const = 0;
  /// Adds those that may share this one's state.
  virtual void append_heirs(Entity entity, std::vector<Entity>& heirs) const = 0;
  /// The entity has just been stored or brought back, from a table with that key.
  virtual void streamed(Entity entity, u64 key, Notice notice) = 0;

  // For game code. A stale handle is safe.

  [[nodiscard]] virtual State state(Entity entity) const = 0;
  [[nodiscard]] virtual u64 state_since(Entity entity) const = 0;
  [[nodiscard]] virtual std::size_t count(State state) const = 0;
  virtual bool pin(Entity entity, State state) = 0;
  virtual bool unpin(Entity entity) = 0;
  /// By the id of a component that has one.
  virtual Profile& profile(u32 component) = 0;

  /// Captures or restores all that decides its future besides the tables' keys.
  virtual void keep(Archive& archive) = 0;

  /// Drops all that is derived from the rows, which may have changed without leaving marks. No result depends on it.
  virtual void forget_all() = 0;
  [[nodiscard]] virtual std::size_t memory_usage() const = 0;
};

}  // namespace swath::core
