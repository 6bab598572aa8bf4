// A drive from corner to corner of a world of ten million entities, at a metre a tick. The ticks follow one another
// with no pause, which leaves the disk a small part of the time that it would have in a game.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <landscape/world.hpp>
#include <swath/stream.hpp>
#include <vector>

#include "harness/harness.hpp"

namespace {

using namespace landscape;

constexpr int districts_across = 10;
constexpr int entities_per_district = 100'000;
constexpr float district_side = 2378;  // as dense as the city
constexpr float step = 1.0F / 60;

struct Figures {
  double bytes_per_stored_entity;
  std::vector<double> microseconds;  ///< Of each update, the quickest first.
};

double resident_bytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

void require(const swath::Result& result) {
  if (result) return;
  std::cerr << result.error().message << '\n';
  std::_Exit(EXIT_FAILURE);
}

/// A district at a time, so that the whole world is never in memory.
void build(World& world, swath::Streamer& streamer) {
  swath::Random random(1);
  const auto within = [&](int district) { return (static_cast<float>(district) + random.unit()) * district_side; };
  const auto length = [&] { return 1 + 20 * random.unit(); };
  for (int district = 0; district < districts_across * districts_across; ++district) {
    for (int made = 0; made < entities_per_district; ++made) {
      world.spawn(Position{within(district % districts_across), random.unit(), within(district / districts_across)},
                  Shape{length(), length(), length(), random.unit(), random.below(100U)}, Wear{});
    }
    world.tick(step);
    require(streamer.wait());
  }
}

Figures drive() {
  const double before = resident_bytes();
  World world;
  const swath::Entity player = world.spawn(Player{}, Position{});
  swath::Streamer streamer(world, std::filesystem::temp_directory_path() / ("swath-" + std::to_string(getpid())));
  build(world, streamer);

  std::vector<double> times;
  double most_resident = 0;
  for (float along = 0; along < district_side * districts_across; along += 0.7071F) {
    world.set(player, Position{along, 0, along});
    world.tick(step);
    const auto start = std::chrono::steady_clock::now();
    require(streamer.update());
    times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    if (times.size() % 1000 == 0) most_resident = std::max(most_resident, resident_bytes());
  }
  std::ranges::sort(times);
  const auto stored = static_cast<double>(world.count_in(swath::State::stored));
  world = World();  // or the streamer would bring everything back
  return {(most_resident - before) / stored, times};
}

const Figures& figures() {
  static const Figures measured = drive();
  return measured;
}

double slowest_of(std::size_t per_thousand) {
  return figures().microseconds[figures().microseconds.size() * per_thousand / 1000];
}

const bool entered =
    bench::enter_bytes("stream/memory per stored entity", 48, [] { return figures().bytes_per_stored_entity; }) &&
    bench::enter_microseconds("stream/update, median", 1000, [] { return slowest_of(500); }) &&
    bench::enter_microseconds("stream/update, 99.9th percentile", 1000, [] { return slowest_of(999); });

}  // namespace
