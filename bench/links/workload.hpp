// `links`: one tick over 100,000 pairs with random targets.
//
// A side supplies a web with a `Handle` type, `spawn(position)`, `tag(e, tag)`, `relate(source, target, link)`,
// `tick()` and `velocity(e)`.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "harness/harness.hpp"
#include "harness/random.hpp"
#include "systems.hpp"

namespace links {

inline constexpr bench::Row many_targets{.name = "links/10000 sources x 10 targets", .size = 10'000, .tolerance = 1e-5};
inline constexpr bench::Row many_archetypes{
    .name = "links/100000 sources in 256 archetypes", .size = 100'000, .tolerance = 1e-5};

/// Each entity gets a random half of the `Tags`, and `targets` pairs of `Link`.
template <class Web, class Link, std::size_t targets, class... Tags>
class Ticking : public bench::Side {
 public:
  explicit Ticking(int count) : nodes_(static_cast<std::size_t>(count)) {
    bench::Random random{1};
    for (auto& node : nodes_) {
      node = web_.spawn({.x = random.unit(), .y = random.unit()});
      ((random.below(2) == 0 ? web_.tag(node, Tags{}) : void()), ...);
    }
    // One target from each of equal shares, so that no pair comes up twice.
    const std::size_t share = nodes_.size() / targets;
    for (const auto node : nodes_) {
      for (std::size_t nth = 0; nth < targets; ++nth) {
        const auto target = nodes_[nth * share + random.below(share)];
        web_.relate(node, target, Link{random.unit()});
      }
    }
  }

  void step() override { web_.tick(); }

  bench::Checksum checksum() override {
    double speeds = 0;
    for (const auto node : nodes_) {
      const Velocity velocity = web_.velocity(node);
      speeds += std::hypot(velocity.x, velocity.y);
    }
    return {speeds};
  }

 private:
  Web web_;
  std::vector<typename Web::Handle> nodes_;
};

template <class Web>
bool enter(std::string_view side) {
  return bench::enter<Ticking<Web, Spring, 10>>(side, many_targets) &&
         bench::enter<Ticking<Web, Leash, 1, Tag0, Tag1, Tag2, Tag3, Tag4, Tag5, Tag6, Tag7>>(side, many_archetypes);
}

}  // namespace links
