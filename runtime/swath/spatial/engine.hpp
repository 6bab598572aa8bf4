// The boundary between the light part of an index, which every user of a world compiles, and the heavy part behind
// `make_index`, which one generated file does.
#pragma once

#include <array>
#include <span>
#include <type_traits>

#include "swath/spatial/geometry.hpp"

namespace swath::core::spatial {

/// Refers to a callable, which must outlive it.
template <class Signature>
class Callback;

template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  Callback() = default;

  template <class Callable>
    requires(!std::is_same_v<Callable, Callback>)
  Callback(const Callable& callable)
      : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(arguments...);
        }) {}

  explicit operator bool() const { return call_ != nullptr; }
  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_ = nullptr;
  Result (*call_)(const void*, Arguments...) = nullptr;
};

/// Items, one array for each of their numbers. An item's position in the arrays is its *place*.
template <class G, template <class> class Column>
struct Columns {
  std::array<Column<typename G::Real>, G::dimensions> center;
  std::array<Column<typename G::Real>, G::extents> extent;
  std::array<Column<typename G::Layers>, G::layered ? 1 : 0> layers;
  Column<Entity> entity;

  [[nodiscard]] SWATH_INLINE Body<G> body(std::size_t place) const {
    Body<G> body;
    for (u32 axis = 0; axis < G::dimensions; ++axis) body.center[axis] = center[axis][place];
    for (u32 axis = 0; axis != G::extents; ++axis) body.extent[axis] = extent[axis][place];
    return body;
  }

  [[nodiscard]] SWATH_INLINE Item<G> get(std::size_t place) const {
    Item<G> item{body(place), entity[place]};
    if constexpr (G::layered) item.layers = layers[0][place];
    return item;
  }

  SWATH_INLINE void set(std::size_t place, const Item<G>& item) {
    for (u32 axis = 0; axis < G::dimensions; ++axis) center[axis][place] = item.center[axis];
    for (u32 axis = 0; axis != G::extents; ++axis) extent[axis][place] = item.extent[axis];
    if constexpr (G::layered) layers[0][place] = item.layers;
    entity[place] = item.entity;
  }

  void each_column(auto visit) {
    for (auto& column : center) visit(column);
    for (auto& column : extent) visit(column);
    for (auto& column : layers) visit(column);
    visit(entity);
  }
};

inline constexpr u32 batch_capacity = 64;

template <class T>
using BatchColumn = std::array<T, batch_capacity>;
template <class T>
using PointerColumn = T*;

template <class G>
struct Batch : Columns<G, BatchColumn> {
  u32 size = 0;
};

/// Points into a structure's storage.
template <class G>
using Entries = Columns<G, PointerColumn>;

template <class G>
struct Feed;

/// Takes the places of some results, and returns false to end the search.
template <class G>
using Sink = Callback<bool(const Entries<G>&, std::span<const u32>)>;

struct Filter {
  bool by_layer = false;
  u64 layers = ~u64{0};  ///< any of them
  Callback<bool(Entity)> predicate{};
};

struct Settings {
  double cell = 50;
  u32 max_depth = 32;
  u32 leaf_size = 64;
  bool avx2 = cpu_has_avx2();
};

template <class Real>
struct RayHit {
  Entity entity;
  Real distance = 0;
};

/// What an engine offers whatever its geometry.
class Maintenance {
 public:
  virtual ~Maintenance() = default;

  virtual void remove(Entity entity) = 0;
  /// Removes everything, and frees the memory.
  virtual void release() = 0;
  /// Whether to rebuild rather than make so many more changes. If that holds for none, some may have been skipped.
  [[nodiscard]] virtual bool should_rebuild(std::size_t changes) const = 0;

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] virtual std::size_t memory_usage() const = 0;
};

/// The results of a search, and their order, depend only on what is indexed, never on how it got there. So an index
/// can be refreshed or rebuilt at any moment without changing a simulation, and is never saved.
template <class G>
class Engine : public Maintenance {
 public:
  using Real = typename G::Real;
  using Vec = typename G::Vec;

  virtual void rebuild(const Feed<G>& feed) = 0;
  /// Adds or moves each item.
  virtual void update(Batch<G>& batch) = 0;

  virtual void all(const Filter& filter, Sink<G> sink) const = 0;
  /// The body is a point, or one of those indexed.
  virtual void within(Body<G> body, Real distance, const Filter& filter, Sink<G> sink) const = 0;
  virtual void in_box(const Box<G>& box, const Filter& filter, Sink<G> sink) const = 0;
  virtual void in_cell(const Vec& point, const Filter& filter, Sink<G> sink) const = 0;
  virtual void nearest(const Vec& center, std::size_t count, const Filter& filter, Sink<G> sink) const = 0;
  /// A miss has a null entity.
  [[nodiscard]] virtual RayHit<Real> raycast(const Vec& origin, const Vec& direction, Real max_distance,
                                             const Filter& filter) const = 0;
};

}  // namespace swath::core::spatial
