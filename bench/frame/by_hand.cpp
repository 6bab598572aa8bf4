// Code that knows its data: every system runs on a block of 64 rows while it is in the first-level cache.
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "harness/columns.hpp"
#include "workload.hpp"

namespace frame {
namespace {

using bench::Block;
using bench::block_rows;

constexpr float dt = sixtieth.dt;

[[gnu::always_inline]] inline void each_row(std::size_t rows, auto visit) {
  SWATH_INDEPENDENT_ITERATIONS
  for (std::size_t row = 0; row < rows; ++row) visit(row);
}

/// Whether the four physics systems get a loop each, or share one.
enum class Loops { separate, merged };

template <Loops loops>
void physics(std::size_t rows, Block<Position>& positions, Block<Velocity>& velocities, const Block<Body>& bodies) {
  const auto loop = [&](auto... steps) {
    each_row(rows, [&](std::size_t row) {
      Position position = positions.load(row);
      Velocity velocity = velocities.load(row);
      const Body body = bodies.load(row);
      (steps(position, velocity, body), ...);
      positions.store(row, position);
      velocities.store(row, velocity);
    });
  };
  const auto accelerate = [](Position&, Velocity& v, const Body& b) { systems::accelerate(v, b, sixtieth); };
  const auto drag = [](Position&, Velocity& v, const Body& b) { systems::drag(v, b, sixtieth); };
  const auto move = [](Position& p, Velocity& v, const Body&) { systems::move(p, v, sixtieth); };
  const auto bounce = [](Position& p, Velocity& v, const Body& b) { systems::bounce(p, v, b); };
  if constexpr (loops == Loops::merged) {
    loop(accelerate, drag, move, bounce);
  } else {
    loop(accelerate), loop(drag), loop(move), loop(bounce);
  }
}

void poison(std::size_t rows, Block<Health>& health, Block<Poison>& dose) {
  each_row(rows, [&](std::size_t i) {
    const float lasted = dose.fields[1][i] > 0 ? dt : 0;
    health.fields[0][i] -= dose.fields[0][i] * lasted;
    dose.fields[1][i] -= lasted;
  });
}

void regenerate(std::size_t rows, Block<Health>& health) {
  auto& h = health.fields;
  each_row(rows, [&](std::size_t i) {
    const float healed = h[0][i] + h[2][i] * dt;
    const float most = h[1][i];
    h[0][i] = healed < most ? healed : most;
  });
}

void animate(std::size_t rows, Block<Sprite, std::uint32_t>& sprite) {
  auto& s = sprite.fields;
  each_row(rows, [&](std::size_t i) {
    const float time = std::bit_cast<float>(s[0][i]) + std::bit_cast<float>(s[1][i]) * dt;
    const std::uint32_t shown = s[2][i];
    const std::uint32_t next = shown + 1 < s[3][i] ? shown + 1 : 0;
    s[0][i] = std::bit_cast<std::uint32_t>(time >= 1 ? time - 1 : time);
    s[2][i] = time >= 1 ? next : shown;
  });
}

template <Loops loops>
class Table {
 public:
  void push(const Creature& creature) {
    append(positions_, creature.position);
    append(velocities_, creature.velocity);
    append(bodies_, creature.body);
    append(healths_, creature.health);
    if ((creature.kind & Creature::poisoned) != 0) append(poisons_, creature.poison);
    if ((creature.kind & Creature::animated) != 0) append(sprites_, creature.sprite);
    ++size_;
  }

  /// Flattened, so that the loops over full blocks have a constant length.
  [[gnu::flatten]] void tick() {
    const std::size_t full = size_ / block_rows;
    for (std::size_t block = 0; block < full; ++block) pass(block, block_rows);
    if (size_ % block_rows != 0) pass(full, size_ % block_rows);
  }

  void add_to(Totals& totals) const {
    for (std::size_t row = 0; row < size_; ++row) {
      const auto add = [&](const auto& column) { totals.add(column[row / block_rows].load(row % block_rows)); };
      add(positions_);
      add(healths_);
      if (!sprites_.empty()) add(sprites_);
    }
  }

 private:
  void append(auto& column, const auto& component) {
    if (size_ % block_rows == 0) column.emplace_back();
    column.back().store(size_ % block_rows, component);
  }

  void pass(std::size_t block, std::size_t rows) {
    physics<loops>(rows, positions_[block], velocities_[block], bodies_[block]);
    if (!poisons_.empty()) poison(rows, healths_[block], poisons_[block]);
    regenerate(rows, healths_[block]);
    if (!sprites_.empty()) animate(rows, sprites_[block]);
  }

  std::size_t size_ = 0;
  std::vector<Block<Position>> positions_;
  std::vector<Block<Velocity>> velocities_;
  std::vector<Block<Body>> bodies_;
  std::vector<Block<Health>> healths_;
  std::vector<Block<Poison>> poisons_;
  std::vector<Block<Sprite, std::uint32_t>> sprites_;
};

template <Loops loops>
class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) {
    each_creature(count, [&](const Creature& creature) { tables_[creature.kind].push(creature); });
  }

  void step() override {
    for (Table<loops>& table : tables_) table.tick();
  }

  bench::Checksum checksum() override {
    Totals totals;
    for (const Table<loops>& table : tables_) table.add_to(totals);
    return totals.checksum();
  }

 private:
  std::array<Table<loops>, Creature::kinds> tables_;
};

const bool entered = bench::enter<Ticking<Loops::separate>>(bench::by_hand, small, medium, large) &&
                     bench::enter<Ticking<Loops::merged>>("hand-merged", small, medium, large);

}  // namespace
}  // namespace frame
