// The searches of a spatial index, as game code and bodies call them.
//
// Results are exact, edges included, and their order depends only on what is indexed. A callback takes an `Entity` or a
// `Hit`, and may return false to stop. Any number of threads may search at once while none changes the world.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "swath/spatial/engine.hpp"
#include "swath/spatial/points.hpp"
#include "swath/spatial/search_scope.hpp"

namespace swath::core::spatial {

struct NoLayers {};
struct Everything {};

/// Calls back, and says whether to go on.
template <class Visit, class... Arguments>
SWATH_INLINE bool proceed(Visit& visit, const Arguments&... arguments) {
  if constexpr (std::is_void_v<decltype(visit(arguments...))>) {
    visit(arguments...);
    return true;
  } else {
    return static_cast<bool>(visit(arguments...));
  }
}

template <class G>
struct Hit {
  Entity entity;
  Point<typename G::Real, G::dimensions> position;  ///< The shape's centre.
  typename G::Real distance2;                       ///< Squared, to the shape's surface. Zero for a box or a cell.
};

/// An index, or the part of one that `on` and `where` have left.
template <class G, class Layer, bool has_cells, class Predicate = Everything>
class Searches {
  using Real = typename G::Real;
  using Vec = typename G::Vec;
  using Braces = Point<AnyNumber<Real>, G::dimensions>;
  using Entities = std::vector<Entity>;
  using EntityPairs = std::vector<std::pair<Entity, Entity>>;

 public:
  using Hit = spatial::Hit<G>;
  using RayHit = spatial::RayHit<Real>;

  Searches(Index& index, const Engine<G>& engine, Filter filter = {}, Predicate predicate = {})
      : index_(&index), engine_(&engine), layers_(filter), predicate_(std::move(predicate)) {}

  /// Only what is on any of these layers.
  [[nodiscard]] Searches on(Layer layers) const
    requires G::layered
  {
    return {*index_, *engine_, {.by_layer = true, .layers = layers_.layers & static_cast<u64>(layers)}, predicate_};
  }

  /// Only the entities that `wanted` is true of. It may be asked about one more than once.
  template <class Wanted>
  [[nodiscard]] auto where(Wanted wanted) const {
    auto both = [*this, wanted = std::move(wanted)](Entity entity) { return accepts(entity) && wanted(entity); };
    return Searches<G, Layer, has_cells, decltype(both)>{*index_, *engine_, layers_, std::move(both)};
  }

  template <PointLike<G::dimensions> P = Braces>
  void within(const P& center, Real radius, auto&& visit) const {
    const Body<G> origin{to_vec<G>(center)};
    search(&origin, visit, [&](const Filter& filter, Sink<G> sink) { engine_->within(origin, radius, filter, sink); });
  }

  template <PointLike<G::dimensions> Min = Braces, PointLike<G::dimensions> Max = Braces>
  void in_box(const Min& min, const Max& max, auto&& visit) const {
    const Box<G> box{to_vec<G>(min), to_vec<G>(max)};
    search(nullptr, visit, [&](const Filter& filter, Sink<G> sink) { engine_->in_box(box, filter, sink); });
  }

  /// What has its centre in the same cell as the point.
  template <PointLike<G::dimensions> P = Braces>
  void in_cell(const P& point, auto&& visit) const {
    static_assert(has_cells, "only a grid has cells");
    search(nullptr, visit,
           [&](const Filter& filter, Sink<G> sink) { engine_->in_cell(to_vec<G>(point), filter, sink); });
  }

  /// Nearest first; ties go to the lower handle.
  template <PointLike<G::dimensions> P = Braces, class Count>
    requires std::is_integral_v<Count>
  void nearest(const P& center, Count count, auto&& visit) const {
    const Body<G> origin{to_vec<G>(center)};
    const std::size_t wanted = count > 0 ? static_cast<std::size_t>(count) : 0;
    search(&origin, visit,
           [&](const Filter& filter, Sink<G> sink) { engine_->nearest(origin.center, wanted, filter, sink); });
  }

  /// The first shape hit. The direction may have any length but zero.
  template <PointLike<G::dimensions> Origin = Braces, PointLike<G::dimensions> Direction = Braces>
  [[nodiscard]] std::optional<RayHit> raycast(const Origin& origin, const Direction& direction,
                                              Real max_distance) const {
    RayHit hit;
    filtered([&](const Filter& filter) {
      hit = engine_->raycast(to_vec<G>(origin), to_vec<G>(direction), max_distance, filter);
    });
    return hit.entity ? std::optional(hit) : std::nullopt;
  }

  /// Each two entities whose surfaces are within the distance, once.
  void pairs(Real distance, auto&& visit) const { pairs_between(layers_, layers_, distance, visit); }

  /// The same for one entity on `first` and one on `second`, passed in that order.
  void pairs(Layer first, Layer second, Real distance, auto&& visit) const
    requires G::layered
  {
    pairs_between(on(first).layers_, on(second).layers_, distance, visit);
  }

  // The same searches, into a vector.

  template <PointLike<G::dimensions> P = Braces>
  [[nodiscard]] Entities within(const P& center, Real radius) const {
    return collect([&](auto add) { within(center, radius, add); });
  }

  template <PointLike<G::dimensions> Min = Braces, PointLike<G::dimensions> Max = Braces>
  [[nodiscard]] Entities in_box(const Min& min, const Max& max) const {
    return collect([&](auto add) { in_box(min, max, add); });
  }

  template <PointLike<G::dimensions> P = Braces>
  [[nodiscard]] Entities in_cell(const P& point) const {
    return collect([&](auto add) { in_cell(point, add); });
  }

  template <PointLike<G::dimensions> P = Braces>
  [[nodiscard]] Entities nearest(const P& center, auto count) const {
    return collect([&](auto add) { nearest(center, count, add); });
  }

  [[nodiscard]] EntityPairs pairs(Real distance) const {
    return collect<EntityPairs>([&](auto add) { pairs(distance, add); });
  }

  [[nodiscard]] EntityPairs pairs(Layer first, Layer second, Real distance) const {
    return collect<EntityPairs>([&](auto add) { pairs(first, second, distance, add); });
  }

 protected:
  Index* index_;
  const Engine<G>* engine_;

 private:
  static constexpr bool has_predicate = !std::is_same_v<Predicate, Everything>;

  [[nodiscard]] bool accepts([[maybe_unused]] Entity entity) const {
    if constexpr (has_predicate) return predicate_(entity);
    return true;
  }

  template <class Results = Entities>
  static Results collect(auto run) {
    Results results;
    run([&](auto... entities) {
      if (results.empty()) results.reserve(16);
      results.emplace_back(entities...);
    });
    return results;
  }

  SWATH_INLINE void filtered(auto run) const {
    const SearchScope scope(*index_);
    if constexpr (has_predicate) {
      run(Filter{layers_.by_layer, layers_.layers, predicate_});
    } else {
      run(layers_);
    }
  }

  template <class Visit>
  SWATH_INLINE void search(const Body<G>* origin, Visit& visit, auto run) const {
    const auto report = [&](const Entries<G>& entries, u32 place) SWATH_INLINE_LAMBDA {
      if constexpr (std::is_invocable_v<Visit&, const Entity&>) {
        return proceed(visit, entries.entity[place]);
      } else {
        const Body<G> body = entries.body(place);
        const Real gap2 = origin != nullptr ? distance2(*origin, body) : 0;
        return proceed(visit, Hit{entries.entity[place], to_point<G>(body.center), gap2});
      }
    };
    constexpr std::size_t stride = 8;  // a fixed count, which compilers unroll if the callback is short
    const auto sink = [&](const Entries<G>& shared, std::span<const u32> places) {
      const Entries<G> entries = shared;  // a copy that the callback cannot change stays in registers
      for (; places.size() >= 3 * stride; places = places.subspan(stride)) {
        for (std::size_t next = 0; next < stride; ++next) {
          if (!report(entries, places[next])) return false;
        }
      }
      for (const u32 place : places) {
        if (!report(entries, place)) return false;
      }
      return true;
    };
    filtered([&](const Filter& filter) { run(filter, sink); });
  }

  void pairs_between(Filter first, Filter second, Real distance, auto& visit) const {
    const auto on_layers = [](const Item<G>& item, const Filter& side) {
      return !side.by_layer || (item.layers & side.layers) != 0;
    };
    const auto pair_with = [&](const Item<G>& a) {
      bool going = true;
      engine_->within(a, distance, second, [&](const Entries<G>& entries, std::span<const u32> places) {
        for (const u32 place : places) {
          const Item<G> b = entries.get(place);
          const bool found_both_ways = on_layers(a, second) && on_layers(b, first);
          if (!found_both_ways || a.entity < b.entity) going = proceed(visit, a.entity, b.entity);
          if (!going) break;
        }
        return going;
      });
      return going;
    };
    filtered([&](const Filter& filter) {
      first.predicate = second.predicate = filter.predicate;
      engine_->all(first, [&](const Entries<G>& entries, std::span<const u32> places) {
        for (const u32 place : places) {
          if (!pair_with(entries.get(place))) return false;
        }
        return true;
      });
    });
  }

  Filter layers_;  ///< Its predicate is not used.
  [[no_unique_address]] Predicate predicate_;
};

/// The type of each index that a schema names. It keeps its address for the world's life.
template <class World, u32 number, class Shapes, class Layer, bool has_cells>
class SpatialIndex : public Searches<Shapes, Layer, has_cells> {
 public:
  using Schema = World;
  using Geometry = Shapes;
  static constexpr u32 id = number;

  using SpatialIndex::Searches::Searches;

  [[nodiscard]] std::size_t size() const {
    const SearchScope scope(*this->index_);
    return this->engine_->size();
  }

  /// In bytes.
  [[nodiscard]] std::size_t memory_usage() const {
    const SearchScope scope(*this->index_);
    return this->index_->memory_usage();
  }
};

}  // namespace swath::core::spatial
