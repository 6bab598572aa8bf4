// A played game of the `launch` schema, and a folder to save it in.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <launch/world.hpp>
#include <sstream>
#include <string>
#include <swath/save.hpp>

namespace save_test {

namespace fs = std::filesystem;
using swath::Entity;

inline constexpr float tick_length = 1.0F / 32;

inline swath::Codecs codecs() {
  using Texture = std::shared_ptr<int>;
  return {swath::codec<Texture>(
      [](const Texture& texture) { return std::string(texture ? static_cast<std::size_t>(*texture) : 0, '#'); },
      [](std::string_view bytes, Texture& texture) -> swath::Result {
        if (bytes.size() > 9) return swath::Error{"no such texture"};
        texture = std::make_shared<int>(static_cast<int>(bytes.size()));
        return {};
      })};
}

/// The entity that `played` spawned after so many others. The player is the first.
inline Entity nth(std::uint32_t index) { return Entity::from_parts(index, 1); }

inline launch::Brain busy_brain() {
  return {.mood = launch::Mood::angry,
          .layers = launch::Layer::player | launch::Layer::scenery,
          .home = {1, 2},
          .rival = nth(2),
          .kind = launch::Prefab::Dog,
          .seen = {3, 65535},
          .ranges = {{1, 2, 3}, {4, 5, 6}},
          .answers = {true, false, true},
          .words = {{"żółw", ""}, {}}};
}

/// It has some of every kind of state. Entity `n` stands at x = n. What format_1.save holds is `played()`.
inline launch::World played(std::uint32_t count = 40) {
  using namespace launch;
  World world{{.seed = 7}};
  world.spawn(Position{}, Player{}, Health{100, 9, -3}, Name{"Åsa 狼"});
  for (std::uint32_t index = 1; index < count; ++index) {
    const auto x = static_cast<float>(index);
    world.spawn(Position{x, 0}, Npc{}, Health{x, static_cast<std::uint8_t>(index), 1}, Paid{});
    if (index % 5 == 0) world.set(nth(index), Stunned{x});
    if (index % 7 == 0) world.set(nth(index), Chosen{});
  }
  world.set(nth(1), busy_brain());
  world.set(nth(2), Brain{.mood = Mood::sleepy, .kind = Prefab::Elk});
  world.set(nth(3), Ghost{-5, {nth(1), nth(2)}});
  world.set(nth(4), Sprite{std::make_shared<int>(4)});
  world.set(nth(6), Name{"Bo"});
  world.relate(nth(2), nth(0), Knows{-20});
  world.relate(nth(1), nth(3), Knows{13});
  world.relate(nth(1), nth(0), Knows{10});
  world.relate(nth(9), nth(8), ChildOf{});
  world.relate(nth(12), nth(11), ChildOf{});
  world.relate(nth(4), nth(5), Owes{45});
  world.resource<Weather>().rain = 0.25F;
  world.profile<Npc>().margin = 1;
  world.pin(nth(35), swath::State::active);
  for (int tick = 0; tick < 9; ++tick) {
    world.send(Damage{nth(0), 1});
    world.tick(tick_length);
    if (tick == 3) world.run(Phase::review);
  }
  world.despawn(nth(8));
  world.remove<Name>(nth(6));
  world.remove<Stunned>(nth(10));
  world.relate(nth(0), nth(1), Knows{1});
  world.send(Damage{nth(1), 0.5F});
  return world;
}

inline std::string contents_of(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

inline void write_file(const fs::path& path, std::string_view contents) {
  fs::remove(path);  // some file systems flush a file that is rewritten in place
  std::ofstream(path, std::ios::binary) << contents;
}

inline testing::AssertionResult succeeds(const swath::Result& result) {
  return result ? testing::AssertionSuccess() : testing::AssertionFailure() << result.error().message;
}

inline testing::AssertionResult fails_with(std::string_view cause, const swath::Result& result) {
  if (!result && result.error().message.find(cause) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "expected '" << cause << "', got '" << result.error().message << "'";
}

class InFolder : public testing::Test {
 protected:
  InFolder() {
    std::string name = testing::TempDir() + "swath save XXXXXX";
    EXPECT_NE(mkdtemp(name.data()), nullptr);
    folder = name;
    path = folder / "slot.save";
  }
  ~InFolder() override { fs::remove_all(folder); }

  swath::Result save(const launch::World& world) const { return swath::save(world, path, {.codecs = codecs()}); }

  template <class World>
  swath::Result load(World& world) const {
    return swath::load(world, path, {.codecs = codecs()});
  }

  /// Of the world in the file.
  [[nodiscard]] std::uint64_t saved_hash() const {
    launch::World world;
    EXPECT_TRUE(succeeds(load(world)));
    return world.hash();
  }

  [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder;
  fs::path path;
};

}  // namespace save_test
