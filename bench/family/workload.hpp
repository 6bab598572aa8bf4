// `family`: the roots move, and transforms pass from parents to children.
//
// A side supplies a scene with a `Handle` type, `root()`, `child(parent, local)`, `tick()` and `global(e)`.
// For `Lifetime` it also needs `despawn(e)`, which takes the children along, and `size()`.
#pragma once

#include <cmath>
#include <cstddef>
#include <string_view>
#include <vector>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace family {

inline constexpr std::string_view flecs_pairs = "Flecs (ChildOf)";
inline constexpr std::string_view flecs_parents = "Flecs (Parent)";

inline constexpr bench::Row deep{.name = "family/depth 6/100000",
                                 .size = 100'000,
                                 .targets = {{{flecs_pairs, 2}, {flecs_parents, 2}}},
                                 .tolerance = 1e-5,
                                 .two_threads = bench::no_slower};
inline constexpr bench::Row flat{.name = "family/one parent/1000000", .size = 1'000'000, .tolerance = 1e-5};
inline constexpr bench::Row lifetime{.name = "family/one parent/build and despawn 1000000", .size = 1'000'000};

inline constexpr swath::Time second{.dt = 1};

/// Trees are spawned one after another, as a game's objects are, and each of them level by level.
struct Shape {
  std::size_t children;  ///< of each inner node
  std::size_t nodes;     ///< in each tree
};

inline constexpr Shape ternary{.children = 3, .nodes = 1093};  // six levels below the root
inline constexpr Shape star{.children = flat.size, .nodes = flat.size};

template <class Scene, Shape shape>
class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) {
    bench::Random random{1};
    for (std::size_t node = 0; node < static_cast<std::size_t>(count); ++node) {
      const std::size_t in_tree = node % shape.nodes;
      if (in_tree == 0) {
        nodes_.push_back(scene_.root());
        continue;
      }
      const float angle = random.unit() / 4;
      const Local local{.x = random.unit(), .y = random.unit(), .c = std::cos(angle), .s = std::sin(angle)};
      nodes_.push_back(scene_.child(nodes_[node - in_tree + (in_tree - 1) / shape.children], local));
    }
  }

  void step() override { scene_.tick(); }

  /// Checked after the very first tick, when only the right order of visits gives the right sums.
  bench::Checksum checksum() override {
    double x = 0;
    double y = 0;
    for (const auto node : nodes_) {
      const Global global = scene_.global(node);
      x += global.x;
      y += global.y;
    }
    return {x, y};
  }

 private:
  Scene scene_;
  std::vector<typename Scene::Handle> nodes_;
};

template <class Scene>
class Lifetime : public bench::Side {
 public:
  explicit Lifetime(int children) : children_(children) {}

  void step() override {
    const auto parent = scene_.root();
    for (int count = 0; count < children_; ++count) scene_.child(parent, Local{});
    peak_ = scene_.size();
    scene_.despawn(parent);
  }
  bench::Checksum checksum() override { return {static_cast<double>(peak_), static_cast<double>(scene_.size())}; }

 private:
  Scene scene_;
  int children_;
  std::size_t peak_ = 0;
};

}  // namespace family
