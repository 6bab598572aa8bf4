#include <optional>
#include <stdexcept>
#include <swath/save.hpp>

#include "frame/spawn.hpp"
#include "workload.hpp"

namespace frame {
namespace {

void require(const swath::Result& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

World played(int count) {
  World world;
  each_creature(count, [&](const Creature& creature) { spawn(world, creature); });
  for (int tick = 0; tick < ticks_before_saving; ++tick) world.tick(sixtieth.dt);
  return world;
}

bench::Checksum sum_of(const World& world) {
  return sum_up([&](auto visit) { world.each(visit); });
}

class Saving : public bench::Side {
 public:
  explicit Saving(int count) : world_(played(count)) {}

  void step() override { require(swath::save(world_, file.path)); }
  bench::Checksum checksum() override {
    World loaded;
    require(swath::load(loaded, file.path));
    return sum_of(loaded);
  }

  ScratchFile file{"swath"};

 private:
  World world_;
};

class Loading : public bench::Side {
 public:
  explicit Loading(int count) { require(swath::save(played(count), file_.path)); }

  void prepare() override { world_.emplace(); }
  void step() override { require(swath::load(*world_, file_.path)); }
  bench::Checksum checksum() override { return sum_of(*world_); }

 private:
  ScratchFile file_{"swath"};
  std::optional<World> world_;
};

double file_bytes_per_entity() {
  Saving side(saving.size);
  side.step();
  return static_cast<double>(std::filesystem::file_size(side.file.path)) / saving.size;
}

// Less than any plain archive takes, since that holds handles too.
double field_bytes_per_entity() {
  std::size_t bytes = 0;
  each_creature(small.size, [&](const Creature& creature) { bytes += creature.field_bytes(); });
  return static_cast<double>(bytes) / small.size;
}

const bool entered = bench::enter<Saving>(bench::swath_side, saving) &&
                     bench::enter<Loading>(bench::swath_side, loading, loading_few, loading_many) &&
                     bench::enter_bytes("save/file per entity", field_bytes_per_entity(), file_bytes_per_entity);

}  // namespace
}  // namespace frame
