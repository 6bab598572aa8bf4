// Handles. A live slot holds its entity's location; a free one holds `nowhere` plus the next free slot:
//
//   free_ -> [ generation 4 | nowhere + 7 ] -> [ generation 2 | nowhere + end_of_list ]
//
// A slot whose generations run out is never used again, so a dead handle stays dead.
#pragma once

#include <vector>

#include "swath/base/buffer.hpp"
#include "swath/base/entity.hpp"
#include "swath/base/rows.hpp"

namespace swath::core {

class Slots {
 public:
  /// Where the entity is; `nowhere` or above if it is not alive.
  [[nodiscard]] SWATH_INLINE Location find(Entity entity) const {
    if (entity.index() >= slots_.size()) return nowhere;
    const Slot slot = slots_[entity.index()];
    return slot.generation == entity.generation() ? slot.location : nowhere;
  }

  /// For an entity that is known to be alive.
  [[nodiscard]] SWATH_INLINE Location of(Entity entity) const { return slots_[entity.index()].location; }

  /// A handle that is alive from `occupy` on. No slot is written, so running loops may go on reading them.
  Entity reserve() {
    if (free_ == end_of_list) return Entity::from_parts(unused_++, 1);
    const u32 index = free_;
    free_ = slots_[index].location - nowhere;
    return Entity::from_parts(index, slots_[index].generation);
  }

  void occupy(Entity entity, Location location) {
    if (entity.index() >= slots_.size()) grow(entity.index());
    slots_[entity.index()].location = location;
    ++alive_;
  }

  void moved(Entity entity, Location location) { slots_[entity.index()].location = location; }

  void release(Entity entity) {
    Slot& slot = slots_[entity.index()];
    slot.location = nowhere + free_;
    if (++slot.generation != none) free_ = entity.index();
    --alive_;
  }

  [[nodiscard]] std::size_t alive() const { return alive_; }
  [[nodiscard]] std::size_t memory_usage() const { return bytes_of(slots_); }

 private:
  struct Slot {
    u32 generation = 1;
    Location location = nowhere;
  };

  static constexpr u32 end_of_list = nowhere - 1;

  // By an eighth, since doubling would cost up to eight idle bytes an entity.
  SWATH_NOINLINE void grow(u32 index) {
    const std::size_t size = round_up(index + std::size_t{1}, block_rows);
    if (size > slots_.capacity()) slots_.reserve(size + size / 8);
    slots_.resize(size);
  }

  std::vector<Slot> slots_;
  u32 free_ = end_of_list;
  u32 unused_ = 0;
  u32 alive_ = 0;
};

}  // namespace swath::core
