// The edges of each search, and input that is degenerate or extreme.
#include <limits>

#include "kinds.hpp"

namespace places {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class Kind>
using Searches = WithIndex<Kind>;
TYPED_TEST_SUITE(Searches, AllKinds);

TYPED_TEST(Searches, AnEmptyIndexFindsNothing) {
  EXPECT_EQ(this->index.size(), 0U);
  EXPECT_EQ(this->index.within({0, 0}, 1e30F), Entities{});
  EXPECT_EQ(this->index.in_box({-5, -5}, {5, 5}), Entities{});
  EXPECT_EQ(this->index.nearest({0, 0}, 3), Entities{});
  EXPECT_FALSE(this->index.raycast({0, 0}, {1, 0}, infinity));
  EXPECT_TRUE(this->index.pairs(infinity).empty());
}

TYPED_TEST(Searches, EdgesAreIncluded) {
  const Entity on_edge = this->add({{-30, -40}});
  this->add({{-30.01, -40}});
  EXPECT_EQ(this->index.within({0, 0}, 50), Entities{on_edge});
  EXPECT_EQ(this->index.within({.x = -30, .y = -40}, 0), Entities{on_edge});
  EXPECT_EQ(this->index.in_box({-30, -50}, {0, -40}), Entities{on_edge});
}

TYPED_TEST(Searches, HitsCarryPositionAndDistanceAndFalseStops) {
  const Entity close = this->add({{3, 4}});
  for (int more = 0; more < 3000; ++more) this->add({{20, 20}});
  std::vector<typename TypeParam::Index::Hit> hits;
  const auto take_one = [&](const typename TypeParam::Index::Hit& hit) {
    hits.push_back(hit);
    return false;
  };
  this->index.nearest({0, 0}, 100, take_one);
  this->index.within({0, 0}, 100, take_one);
  this->index.in_box({0, 0}, {1e9, 1e9}, take_one);
  ASSERT_EQ(hits.size(), 3U);
  EXPECT_EQ(hits[0].entity, close);
  EXPECT_EQ(hits[0].position.y, 4);
  EXPECT_EQ(hits[0].distance2, 25);
  int pairs = 0;
  this->index.pairs(0, [&](Entity, Entity) { return ++pairs < 5; });
  EXPECT_EQ(pairs, 5);
}

TYPED_TEST(Searches, TenThousandInOnePlaceTieByHandle) {
  Entities all;
  for (int count = 0; count < 10'000; ++count) all.push_back(this->add({{7, -7}}));
  EXPECT_EQ(sorted(this->index.within({7, -7}, 0)), all);
  EXPECT_EQ(this->index.nearest({0, 0}, 3), Entities(all.begin(), all.begin() + 3));
  this->world.despawn(all.front());
  all.erase(all.begin());
  all.push_back(this->add({{7, -7}}));
  EXPECT_EQ(this->index.nearest({0, 0}, std::numeric_limits<std::size_t>::max()), all);
}

TYPED_TEST(Searches, PointsFarApartTakeLittleMemory) {
  const Entity here = this->add({{0, 0}});
  const Entity there = this->add({{1e9, -1e9}});
  const Entity beyond = this->add({{-3e38, 3e38}});
  EXPECT_EQ(this->index.within({1e9, -1e9}, 1), Entities{there});
  EXPECT_EQ(this->index.nearest({9e8, -9e8}, 5), (Entities{there, here, beyond}));
  EXPECT_EQ(sorted(this->index.within({0, 0}, 1e30F)), (Entities{here, there}));
  EXPECT_EQ(this->index.within({0, 0}, infinity).size(), 3U);
  EXPECT_EQ(this->index.in_box({-infinity, 1}, {0, infinity}), Entities{beyond});
  EXPECT_LT(this->index.memory_usage(), 50'000U);
}

TYPED_TEST(Searches, NonsenseFindsNothing) {
  this->add_round({0, 0}, 1);
  this->add({{not_a_number, 0}});
  this->add({{0, infinity}});
  EXPECT_EQ(this->index.size(), 1U);
  for (const float bad : {-1.0F, -infinity, not_a_number}) {
    EXPECT_EQ(this->index.within({0, 0}, bad), Entities{});
    EXPECT_EQ(this->index.in_box({0, 0}, {bad, 1}), Entities{});
    EXPECT_FALSE(this->index.raycast({0, 0}, {1, 0}, bad));
  }
  for (const float bad : {infinity, not_a_number}) {
    EXPECT_EQ(this->index.within({bad, 0}, infinity), Entities{});
    EXPECT_EQ(this->index.nearest({bad, 0}, 1), Entities{});
    EXPECT_FALSE(this->index.raycast({bad, 0}, {1, 0}, 10));
    EXPECT_FALSE(this->index.raycast({0, 0}, {bad, 0}, 10));
  }
  EXPECT_EQ(this->index.in_box({infinity, infinity}, {infinity, infinity}), Entities{});
  EXPECT_EQ(this->index.nearest({0, 0}, 0), Entities{});
  EXPECT_EQ(this->index.nearest({0, 0}, -1), Entities{});
  EXPECT_FALSE(this->index.raycast({0, 0}, {0, 0}, 10));
}

template <class Kind>
using Shapes = WithIndex<Kind>;
TYPED_TEST_SUITE(Shapes, KindsWithShapes);

TYPED_TEST(Shapes, ARayAlongACellEdgeHitsWhatTouchesIt) {
  for (int count = 0; count < 500; ++count) this->add_round({count * 2.0, 90}, 1);
  this->add({{100, 70}});
  const Entity grazed = this->add_round({700, 68}, 2);
  this->add_round({800, 70}, 2);
  const auto hit = this->index.raycast({-1e6, 70}, {1e-20, 0}, infinity);
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->entity, grazed);
  EXPECT_NEAR(hit->distance, 1e6 + 699, 1);
  EXPECT_FALSE(this->index.raycast({0, 70}, {-1, 0}, infinity));
}

TYPED_TEST(Shapes, ARayFromInsideHitsAtZeroAndReachesExactlyItsLimit) {
  const Entity shape = this->add_round({10, 0}, 2);
  EXPECT_EQ(this->index.raycast({11, 0}, {1, 1}, 0).value().distance, 0);
  EXPECT_EQ(this->index.raycast({0, 0}, {5, 0}, 8).value().entity, shape);
  EXPECT_FALSE(this->index.raycast({0, 0}, {5, 0}, 7.99F));
}

TYPED_TEST(Shapes, AHugeShapeIsFoundFromEverywhere) {
  const Entity small = this->add_round({0, 0}, 1);
  const Entity huge = this->add_round({5e8, 0}, 1e30);
  const Entity endless = this->add_round({0, 9}, infinity);
  EXPECT_EQ(sorted(this->index.within({-1e12, 0}, 0)), (Entities{huge, endless}));
  EXPECT_EQ(this->index.nearest({0, 0}, 3), (Entities{small, huge, endless}));
  EXPECT_EQ(this->index.pairs(0).size(), 3U);
}

TYPED_TEST(Shapes, ASizeThatMakesNoSenseCountsAsZero) {
  const Entities points{this->add_round({5, 0}, -3), this->add_round({5, 0}, not_a_number)};
  EXPECT_EQ(sorted(this->index.within({0, 0}, 5)), points);
  EXPECT_EQ(this->index.within({0, 0}, 4.9F), Entities{});
  EXPECT_FALSE(this->index.raycast({0, 0}, {1, 0}, 10));
}

TYPED_TEST(Shapes, LayeredPairsComeInTheOrderOfTheLayers) {
  const Entity blue = this->add_round({0, 0}, 1, Layer::blue);
  const Entity red = this->add_round({2, 0}, 1, Layer::red);
  this->add_round({1, 0}, 1, Layer::green);
  EXPECT_EQ(this->index.pairs(Layer::red, Layer::blue, 0), (std::vector{std::pair{red, blue}}));
  EXPECT_EQ(this->index.pairs(Layer::blue, Layer::red, 0), (std::vector{std::pair{blue, red}}));
}

}  // namespace
}  // namespace places
