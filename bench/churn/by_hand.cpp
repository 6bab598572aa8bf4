// What the machine allows: two fixed tables, sized in advance, and handles that are neither allocated nor checked.
#include <array>
#include <type_traits>

#include "harness/columns.hpp"
#include "workload.hpp"

namespace churn {
namespace {

using bench::block_rows;

struct Location {
  enum class In : std::uint32_t { nothing, healthy, poisoned } table = In::nothing;
  std::uint32_t row = 0;
};

/// Values for each row, beside the entity that owns it.
template <class... Components>
class Table {
 public:
  explicit Table(std::size_t capacity) : chunks_(capacity / block_rows + 1) {}

  std::uint32_t push(std::uint32_t entity, const Components&... components) {
    put(size_, entity, components...);
    return size_++;
  }

  template <class Component>
  [[nodiscard]] Component get(std::uint32_t row) const {
    return static_cast<const bench::Block<Component>&>(chunks_[row / block_rows]).load(row % block_rows);
  }

  /// Fills the row with the last one, and returns the entity that moved.
  std::uint32_t erase(std::uint32_t row) {
    --size_;
    const std::uint32_t moved = chunks_[size_ / block_rows].entities[size_ % block_rows];
    put(row, moved, get<Components>(size_)...);
    return moved;
  }

 private:
  struct Chunk : bench::Block<Components>... {
    std::array<std::uint32_t, block_rows> entities;
  };

  void put(std::uint32_t row, std::uint32_t entity, const Components&... components) {
    Chunk& chunk = chunks_[row / block_rows];
    chunk.entities[row % block_rows] = entity;
    (static_cast<bench::Block<Components>&>(chunk).store(row % block_rows, components), ...);
  }

  std::vector<Chunk> chunks_;
  std::uint32_t size_ = 0;
};

class Store {
 public:
  using Handle = std::uint32_t;

  explicit Store(int count)
      : locations_(static_cast<std::size_t>(count)),
        healthy_(locations_.size()),
        poisoned_(locations_.size()),
        shields_(locations_.size()),
        shielded_(locations_.size() / block_rows + 1),
        stunned_(shielded_.size()) {}

  Handle spawn(std::uint32_t number, const Values& values) {
    locations_[number] = {Location::In::healthy, healthy_.push(number, values)};
    return number;
  }
  void despawn(Handle entity) {
    leave(healthy_, entity);
    locations_[entity].table = Location::In::nothing;
  }
  bool alive(Handle entity) { return locations_[entity].table != Location::In::nothing; }
  Position position(Handle entity) { return healthy_.get<Values>(locations_[entity].row).position; }

  void add(Handle entity, const Poison& poison) {
    locations_[entity] = {Location::In::poisoned, poisoned_.push(entity, leave(healthy_, entity), poison)};
  }
  template <class Sparse>
  void add(Handle entity, const Sparse& component) {
    mask<Sparse>(entity) |= bit(entity);
    if constexpr (std::is_same_v<Sparse, Shield>) shields_[entity] = component;
  }
  template <class Component>
  void remove(Handle entity) {
    if constexpr (std::is_same_v<Component, Poison>) {
      locations_[entity] = {Location::In::healthy, healthy_.push(entity, leave(poisoned_, entity))};
    } else {
      mask<Component>(entity) &= ~bit(entity);
    }
  }
  template <class Component>
  bool has(Handle entity) {
    if constexpr (std::is_same_v<Component, Poison>) return locations_[entity].table == Location::In::poisoned;
    return (mask<Component>(entity) & bit(entity)) != 0;
  }

 private:
  Values leave(auto& table, Handle entity) {
    const std::uint32_t row = locations_[entity].row;
    const auto values = table.template get<Values>(row);
    locations_[table.erase(row)].row = row;
    return values;
  }
  template <class Sparse>
  std::uint64_t& mask(Handle entity) {
    return (std::is_same_v<Sparse, Shield> ? shielded_ : stunned_)[locations_[entity].row / block_rows];
  }
  std::uint64_t bit(Handle entity) { return std::uint64_t{1} << locations_[entity].row % block_rows; }

  std::vector<Location> locations_;
  Table<Values> healthy_;
  Table<Values, Poison> poisoned_;
  std::vector<Shield> shields_;
  std::vector<std::uint64_t> shielded_;
  std::vector<std::uint64_t> stunned_;
};

const bool entered = enter<Store>(bench::by_hand);

}  // namespace
}  // namespace churn
