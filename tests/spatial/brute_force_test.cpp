// Seeded play: entities spawn, move, change shape and die in every way there is, and all searches are checked.
#include "brute_force.hpp"

#include <limits>

#include "systems.hpp"

namespace places {
namespace {

template <class Kind>
class Play {
  using Index = typename Kind::Index;
  static constexpr bool solid = Index::Geometry::dimensions == 3;
  static constexpr bool has_shapes = Index::Geometry::layered;

 public:
  Play(std::uint64_t seed, int spread) : world({.plain = seed % 2 == 0}), random_(seed), spread_(spread) {}

  void change(std::uint32_t count) {
    for (std::uint32_t done = 0; done < count; ++done) change_one();
  }

  void change_many() {
    if (random_.below(2) == 0) return world.tick(1);
    const std::uint32_t period = 1 + random_.below(30U);
    world.each([&](Entity entity, Flat* flat, Pose* pose, Wide* wide, Ball* ball) {
      if (entity.index() % period == 0) systems::drift({.x = -0.25F, .growth = -0.25F}, flat, pose, wide, ball);
      if (entity.index() % 200 == period) Kind::put(world, entity, shape());
    });
  }

  void check() {
    const Index& index = world.spatial<Index>();
    const BruteForce all = brute_force();
    ASSERT_EQ(index.size(), all.shapes.size());
    check_searches(index, all);
    const auto odd = [](Entity entity) { return entity.index() % 2 == 1; };
    const BruteForce odd_ones = all.only([&](const Shape& shape) { return odd(shape.entity); });
    if constexpr (has_shapes) {
      const Layer layers = Layer::green | Layer::blue;
      check_searches(index.on(layers).where(odd),
                     odd_ones.only([&](const Shape& shape) { return swath::any(shape.layer & layers); }));
      check_layered_pairs(index, all);
    } else {
      check_searches(index.where(odd), odd_ones);
    }
  }

  /// Results in the order given.
  std::vector<Entities> transcript() {
    const Index& index = world.spatial<Index>();
    std::vector<Entities> results;
    for (const float radius : {3.0F, 20.0F, 90.0F, 1e30F}) results.push_back(index.within(point(), radius));
    for (const auto& [a, b] : index.pairs(1)) results.push_back({a, b});
    return results;
  }

  World world;

 private:
  double quarters(int most) { return random_.below(static_cast<std::uint32_t>(4 * most + 1)) / 4.0; }

  /// Often on the border of a cell.
  double coordinate() {
    const double anywhere = quarters(2 * spread_) - spread_;
    return random_.below(3) == 0 ? std::round(anywhere / 10) * 10 : anywhere;
  }

  Vec point() { return {coordinate(), coordinate(), solid ? coordinate() : 0}; }

  Shape shape() {
    const int size = random_.below(30) == 0 ? 60 : 4;
    Shape made{point(), quarters(size), {quarters(size), quarters(size)}, static_cast<Layer>(random_.below(8))};
    if (random_.below(50) == 0) made.center.x = std::numeric_limits<double>::quiet_NaN();
    if (random_.below(50) == 0) made.center.y = -std::numeric_limits<double>::infinity();
    return made;
  }

  void change_one() {
    const Entity entity = known_.empty() ? Entity{} : known_[random_.below(static_cast<std::uint32_t>(known_.size()))];
    switch (random_.below(12)) {
      case 0:
        return static_cast<void>(world.despawn(entity));
      case 1:
        return static_cast<void>(world.remove<Solid>(entity), world.remove<Listed>(entity));
      case 2:
        return static_cast<void>(world.set<Solid>(entity), world.set<Listed>(entity));
      case 3:
        return static_cast<void>(world.remove<Flat>(entity), world.remove<Ball>(entity), world.remove<Crate>(entity));
      case 4:
        return static_cast<void>(world.set(entity, Drift{narrow(quarters(4) - 2), narrow(quarters(1))}));
      case 5:
        return static_cast<void>(world.set(entity, Fuse{2}));
      case 6:
        return known_.push_back(world.clone(entity));
      case 7:
      case 8:
        return Kind::put(world, entity, shape());
      default:
        return Kind::put(world, known_.emplace_back(world.spawn()), shape());
    }
  }

  [[nodiscard]] BruteForce brute_force() const {
    Entities entities;
    world.each([&](Entity entity) { entities.push_back(entity); });
    BruteForce all;
    for (const Entity entity : sorted(entities)) {
      auto shape = Kind::see(world, entity);
      if (!shape || !std::isfinite(shape->center.x + shape->center.y)) continue;
      shape->entity = entity;
      all.shapes.push_back(*shape);
    }
    return all;
  }

  void check_searches(const auto& index, const BruteForce& all) {
    for (const float distance : {0.0F, 2.5F, 10.0F, 45.0F, 400.0F}) {
      const Vec center = point();
      EXPECT_EQ(sorted(index.within(center, distance)), all.near({center}, distance));
      const Vec half{distance, quarters(20), solid ? quarters(50) : 0};
      EXPECT_EQ(sorted(index.in_box(Vec{center.x - half.x, center.y - half.y, center.z - half.z},
                                    Vec{center.x + half.x, center.y + half.y, center.z + half.z})),
                all.near({center, 0, half}, 0));
      if constexpr (requires { Kind::cell; }) {
        EXPECT_EQ(sorted(index.in_cell(center)), all.in_cell(center, Kind::cell));
      }
      const auto count = static_cast<std::size_t>(1 + 3 * distance);
      const auto distance_to = [&](const Shape& shape) { return BruteForce::distance2<Index>(shape, center); };
      EXPECT_EQ(index.nearest(center, count), all.nearest(count, distance_to));
      check_ray(index, all, center, 4 * distance);
    }
    const float distance = narrow(quarters(2));
    EXPECT_EQ(unordered(index.pairs(distance)), all.pairs(distance));
  }

  void check_ray(const auto& index, const BruteForce& all, Vec origin, float reach) {
    const double sign = random_.below(2) == 0 ? 3 : -3;
    const Vec any_way{random_.unit() - 0.5F, random_.unit() - 0.5F, solid ? random_.unit() - 0.5F : 0};
    const Vec way = std::array{any_way, Vec{sign, 0}, Vec{0, sign}}[random_.below(3U)];
    const double length = std::hypot(way.x, way.y, way.z);
    const auto travel = [&](const Shape& shape) {
      return narrow(BruteForce::travel(shape, origin, {way.x / length, way.y / length, way.z / length}));
    };
    const Entities first = all.only([&](const Shape& shape) { return travel(shape) <= reach; }).nearest(1, travel);
    const auto hit = index.raycast(origin, way, reach);
    ASSERT_EQ(hit ? Entities{hit->entity} : Entities{}, first);
    if (!hit) return;
    EXPECT_NEAR(hit->distance, travel(*Kind::see(world, hit->entity)), 1e-3);
  }

  void check_layered_pairs(const Index& index, const BruteForce& all) {
    const auto fits = [&](Entity a, Entity b) {
      return swath::any(Kind::see(world, a)->layer & Layer::red) &&
             swath::any(Kind::see(world, b)->layer & Layer::blue);
    };
    Pairs expected = all.pairs(1);
    std::erase_if(expected,
                  [&](const auto& pair) { return !fits(pair.first, pair.second) && !fits(pair.second, pair.first); });
    const Pairs found = index.pairs(Layer::red, Layer::blue, 1);
    EXPECT_EQ(unordered(found), expected);
    for (const auto& [a, b] : found) EXPECT_TRUE(fits(a, b));
  }

  static Pairs unordered(Pairs pairs) {
    for (auto& [a, b] : pairs) {
      if (b < a) std::swap(a, b);
    }
    std::sort(pairs.begin(), pairs.end());
    return pairs;
  }

  swath::Random random_;
  int spread_;
  Entities known_;
};

template <class Kind>
class SeededPlay : public testing::Test {};
TYPED_TEST_SUITE(SeededPlay, AllKinds);

constexpr std::array spreads{10, 60, 200};

TYPED_TEST(SeededPlay, EverySearchEqualsBruteForce) {
  for (std::uint64_t seed = 0; seed < spreads.size(); ++seed) {
    Play<TypeParam> play(seed, spreads[seed]);
    for (int round = 0; round < 16 && !this->HasFailure(); ++round) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
      play.change(round == 1 ? 400 : 25);
      if (round % 3 == 2) play.change_many();
      play.check();
    }
  }
}

// One world is searched after every few changes, and its twin is indexed afresh each time it is compared.
TYPED_TEST(SeededPlay, TheOrderOfResultsDoesNotDependOnEarlierSearches) {
  for (std::uint64_t seed = 0; seed < spreads.size(); ++seed) {
    Play<TypeParam> watched(seed, spreads[seed]);
    Play<TypeParam> left_alone(seed, spreads[seed]);
    for (int round = 1; round <= 120; ++round) {
      for (Play<TypeParam>* play : {&watched, &left_alone}) round % 10 == 0 ? play->change_many() : play->change(8);
      ASSERT_LE(watched.world.template spatial<typename TypeParam::Index>().size(), watched.world.size());
      if (round % 24 != 0) continue;
      left_alone.world.shrink();
      ASSERT_EQ(watched.transcript(), left_alone.transcript()) << "seed " << seed << ", round " << round;
    }
  }
}

}  // namespace
}  // namespace places
