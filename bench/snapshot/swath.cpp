// `snapshot`: saving and restoring the `frame` world, beside one `memcpy` of its fields and handles.
#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

#include "frame/spawn.hpp"

namespace frame {
namespace {

constexpr std::string_view one_copy = "memcpy";

constexpr bench::Row row(std::string_view name) {
  return {.name = name, .size = medium.size, .targets = {{{one_copy, 1 / 1.5}}}};
}

constexpr bench::Row taking = row("snapshot/take");
constexpr bench::Row restoring = row("snapshot/restore");
constexpr bench::Row undoing = row("snapshot/restore after 1% churn");

class Saved : public bench::Side {
 public:
  explicit Saved(int count) {
    each_creature(count, [&](const Creature& creature) { entities_.push_back(spawn(world_, creature)); });
    world_.snapshot(saved_);
  }

  bench::Checksum checksum() override {
    world_.restore(saved_);
    std::size_t bytes = world_.size() * sizeof(swath::Entity);
    const auto add = [&]<class... C>() { bytes += ((world_.count<C>() * sizeof(C)) + ...); };
    add.operator()<Position, Velocity, Body, Health, Poison, Sprite>();
    return {static_cast<double>(bytes)};
  }

 protected:
  World world_;
  std::vector<swath::Entity> entities_;
  swath::Snapshot saved_;
};

class Taking : public Saved {
 public:
  using Saved::Saved;
  void step() override { world_.snapshot(saved_); }
};

class Restoring : public Saved {
 public:
  using Saved::Saved;
  void step() override { world_.restore(saved_); }
};

/// Between two restores, one entity in a hundred is replaced.
class Undoing : public Restoring {
 public:
  using Restoring::Restoring;

  void prepare() override {
    each_creature(static_cast<int>(entities_.size() / 100), [&](const Creature& creature) {
      world_.despawn(entities_[random_.below(entities_.size())]);
      spawn(world_, creature);
    });
  }

 private:
  bench::Random random_{2};
};

class Copying : public bench::Side {
 public:
  explicit Copying(int count) {
    std::size_t bytes = 0;
    each_creature(count, [&](const Creature& creature) { bytes += sizeof(swath::Entity) + creature.field_bytes(); });
    from_.assign(bytes, 1);
    to_.resize(bytes);
  }

  void step() override { std::memcpy(to_.data(), from_.data(), from_.size()); }
  bench::Checksum checksum() override { return {static_cast<double>(std::ranges::count(to_, 1))}; }

 private:
  std::vector<char> from_;
  std::vector<char> to_;
};

const bool entered =
    bench::enter<Taking>(bench::swath_side, taking) && bench::enter<Restoring>(bench::swath_side, restoring) &&
    bench::enter<Undoing>(bench::swath_side, undoing) && bench::enter<Copying>(one_copy, taking, restoring, undoing);

}  // namespace
}  // namespace frame
