// Entries no wider than a cell, sorted by the cell of their centre and within a bucket by slot.
//
// A rebuild is a counting sort. A move within a cell overwrites one entry, and any other change shifts the entries of
// one or two buckets.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "swath/spatial/cells.hpp"
#include "swath/spatial/scan.hpp"

namespace swath::core::spatial {

template <class G, class Divided>
class CellTable {
 public:
  using Real = typename G::Real;

  explicit CellTable(const Settings& settings)
      : cell_(static_cast<Real>(settings.cell)),
        scale_(lesser(1 / cell_, G::largest)),
        avx2_(settings.avx2),
        buckets_(numbering_.buckets()) {}

  [[nodiscard]] Real cell() const { return cell_; }
  [[nodiscard]] u32 size() const { return size_; }
  [[nodiscard]] bool worn() const { return pool_.exhausted() || pool_.wear() > 4 * u64{size_} + 64; }

  [[nodiscard]] std::size_t memory_usage() const {
    return pool_.memory_usage() + bytes_of(buckets_) + bytes_of(place_of_) + bytes_of(members_);
  }

  /// Holds every entry, and is infinite along an undivided axis.
  [[nodiscard]] Box<G> bounds() const {
    const auto edge = [&](i64 cell, Real side) {
      const bool outermost = cell == cell_of(side * G::infinity, scale_);
      const Real middle = static_cast<Real>(cell) / scale_;
      return outermost ? side * G::infinity : middle + side * (2 / scale_ + std::abs(middle) * G::rounding);
    };
    auto box = Box<G>::everywhere();
    box.low[across] = edge(occupied_.left, -1);
    box.high[across] = edge(occupied_.right, 1);
    box.low[along] = edge(occupied_.bottom, -1);
    box.high[along] = edge(occupied_.top, 1);
    return box;
  }

  /// How many entries share the bucket of a point.
  [[nodiscard]] u32 crowd(const typename G::Vec& point) const { return buckets_[bucket_of(point)].size; }

  /// The feed calls its argument with batches, as a `Feed` does.
  void rebuild(auto feed) {
    count(feed);
    if (const Numbering ideal{occupied_, size_}; !numbering_.rivals(ideal, occupied_)) {
      numbering_ = ideal;
      count(feed);
    }
    lay_out();
    each_member([buckets = buckets_.data(), place_of = place_of_.data()](u32 slot) {
      Bucket& bucket = buckets[place_of[slot]];
      place_of[slot] = bucket.begin + bucket.size++;
      return true;
    });
    feed([&](const Batch<G>& batch) {
      BatchColumn<u32> places;
      const u32 size = batch.size;
      for (u32 row = 0; row < size; ++row) pool_.prefetch(places[row] = place_of_[batch.entity[row].index()]);
      Entries<G> entries = pool_;
      for (u32 row = 0; row < size; ++row) entries.set(places[row], batch.get(row));
    });
    pool_.forget_wear();
  }

  /// Starts to load what updating the batch will touch, so that the cache misses overlap.
  void prefetch(const Batch<G>& batch) const {
    for (u32 row = 0; row < batch.size; ++row) {
      const u32 slot = batch.entity[row].index();
      if (slot < place_of_.size()) pool_.prefetch(lesser(place_of_[slot], pool_.used()));
    }
    for (u32 row = 0; row < batch.size; ++row) SWATH_PREFETCH(&buckets_[bucket_of(batch.body(row).center)]);
  }

  void update(const Item<G>& item) {
    const u32 slot = item.entity.index();
    const Patch cell = patch({item.center, item.center});
    occupied_ = occupied_ | cell;
    widen_reach(item);
    Bucket& bucket = buckets_[numbering_.bucket(cell.left, cell.bottom)];
    if (has(slot)) {
      if (place_of_[slot] - bucket.begin < bucket.size) return pool_.set(place_of_[slot], item);
      erase(slot);
    }
    const Entity* const entities = pool_.entity + bucket.begin;
    const auto is_earlier = [&](Entity other) { return other.index() < slot; };
    const auto offset = static_cast<u32>(std::partition_point(entities, entities + bucket.size, is_earlier) - entities);
    const u32 unmoved = bucket.size < bucket.capacity ? offset : 0;
    if (!pool_.insert(bucket, offset, item)) return;
    cover(slot);
    members_[slot / 64] |= u64{1} << slot % 64;
    ++size_;
    record_places(bucket.begin + unmoved, bucket.end());
  }

  /// With `any_generation`, removes whichever entity has the same slot.
  void remove(Entity entity, bool any_generation = false) {
    const u32 slot = entity.index();
    if (has(slot) && (any_generation || pool_.entity[place_of_[slot]] == entity)) erase(slot);
  }

  /// Visits, by cell and slot, every entry whose bounds overlap the region, among others. Where there are far more
  /// cells in the region than entries in the table, it visits nothing and returns false.
  template <class Search>
  SWATH_INLINE bool try_cells(const Box<G>& region, Search& search, bool& going) const {
    // This choice changes the order, so it must not rest on `reach_` or `occupied_`, which earlier changes have shaped.
    if (!(most_cells(region, across) * most_cells(region, along) <= static_cast<Real>(4 * u64{size_} + 128)))
      return false;
    const Patch cells = patch(widened(region)) & occupied_;
    if (cells.empty()) return true;
    const Disc disc = Search::round && cells.height() >= 8 ? disc_in(widened(region)) : Disc{};
    going = numbering_.separates(cells) ? visit_rows(cells, disc, search) : visit_sharing_cells(cells, search);
    going = going && search.finish(pool_);
    return true;
  }

  template <class Search>
  SWATH_NOINLINE bool visit_all_by_slot(Search& search) const {
    if (search.try_by_slot(pool_, pool_.used())) return search.finish(pool_);
    const auto visit = [&](u32 slot) { return search.visit(pool_, place_of_[slot], place_of_[slot] + 1); };
    return each_member(visit) && search.finish(pool_);
  }

  template <class Search>
  void visit_all_in_any_order(Search& search) const {
    search.visit(pool_, 0, pool_.used());
    search.finish(pool_);
  }

 private:
  using Integer = decltype(cell_of(Real{}, Real{}));

  static constexpr u32 across = Divided::at[0];
  static constexpr u32 along = Divided::at[1];

  [[nodiscard]] SWATH_INLINE Patch patch(const Box<G>& box) const {
    const std::array edges{box.low[across], box.high[across], box.low[along], box.high[along]};
    std::array<Integer, 4> cells;
    SWATH_KEEP_LOOP
    for (std::size_t edge = 0; edge < 4; ++edge) cells[edge] = cell_of(edges[edge], scale_);
    return {cells[0], cells[1], cells[2], cells[3]};
  }

  /// No fewer than the widened box spans along an axis. Infinite or NaN if the box has no end.
  [[nodiscard]] SWATH_INLINE Real most_cells(const Box<G>& box, u32 axis) const {
    const Real room = (std::abs(box.low[axis]) + std::abs(box.high[axis])) * 4 * G::rounding;
    return (box.high[axis] - box.low[axis] + room) * scale_ + 3;
  }

  /// Holds the centre of each entry that overlaps the box.
  [[nodiscard]] SWATH_INLINE Box<G> widened(Box<G> box) const {
    if constexpr (G::shape != Shape::point) {
      for (const u32 axis : Divided::at) {
        box.low[axis] -= reach_ + (reach_ + std::abs(box.low[axis])) * 2 * G::rounding;
        box.high[axis] += reach_ + (reach_ + std::abs(box.high[axis])) * 2 * G::rounding;
      }
    }
    return box;
  }

  [[nodiscard]] u32 bucket_of(const typename G::Vec& point) const {
    return numbering_.bucket(cell_of(point[across], scale_), cell_of(point[along], scale_));
  }

  [[nodiscard]] bool has(u32 slot) const { return slot < place_of_.size() && (members_[slot / 64] >> slot % 64 & 1); }

  SWATH_INLINE void cover(u32 slot) {
    if (slot >= place_of_.size()) [[unlikely]] {
      fit(members_, slot / 64 + 1);
      fit(place_of_, members_.size() * 64);
    }
  }

  SWATH_INLINE void widen_reach(const Body<G>& body) {
    if constexpr (G::shape != Shape::point) reach_ = greater(reach_, greater(body.half(across), body.half(along)));
  }

  SWATH_INLINE bool each_member(auto visit) const {
    for (u32 word = 0; word < members_.size(); ++word) {
      for (u64 bits = members_[word]; bits != 0; bits &= bits - 1) {
        if (!visit(word * 64 + static_cast<u32>(std::countr_zero(bits)))) return false;
      }
    }
    return true;
  }

  void record_places(u32 begin, u32 end) {
    for (u32 place = begin; place < end; ++place) place_of_[pool_.entity[place].index()] = place;
  }

  void erase(u32 slot) {
    const u32 place = place_of_[slot];
    Bucket& bucket = buckets_[bucket_of(pool_.body(place).center)];
    pool_.erase(bucket, place);
    record_places(place, bucket.end());
    members_[slot / 64] &= ~(u64{1} << slot % 64);
    --size_;
  }

  /// Leaves each bucket's count in its capacity, and each member's bucket in `place_of_`.
  void count(auto feed) {
    fit(buckets_, numbering_.buckets());
    for (Bucket& bucket : buckets_) bucket.capacity = 0;
    std::fill(members_.begin(), members_.end(), 0);
    size_ = 0;
    occupied_ = {};
    reach_ = 0;
    feed([&](const Batch<G>& batch) { run_vectorised(avx2_, [&] { count_batch(batch); }); });
  }

  void count_batch(const Batch<G>& batch) {
    const u32 size = batch.size;
    if (size == 0) return;
    BatchColumn<Integer> xs;
    BatchColumn<Integer> ys;
    Integer left = std::numeric_limits<Integer>::max(), right = -left, bottom = left, top = -left;
    u32 last_slot = 0;
    for (u32 row = 0; row < size; ++row) widen_reach(batch.body(row));
    for (u32 row = 0; row < size; ++row) {
      const Integer x = xs[row] = cell_of(batch.center[across][row], scale_);
      const Integer y = ys[row] = cell_of(batch.center[along][row], scale_);
      left = lesser(left, x), right = greater(right, x), bottom = lesser(bottom, y), top = greater(top, y);
      last_slot = greater(last_slot, batch.entity[row].index());
    }
    occupied_ = occupied_ | Patch{left, right, bottom, top};
    size_ += size;
    cover(last_slot);
    const Numbering numbering = numbering_;
    Bucket* const buckets = buckets_.data();
    u32* const bucket_of = place_of_.data();
    u64* const members = members_.data();
    for (u32 row = 0; row < size; ++row) {
      const u32 slot = batch.entity[row].index();
      ++buckets[bucket_of[slot] = numbering.bucket(xs[row], ys[row])].capacity;
      members[slot / 64] |= u64{1} << slot % 64;
    }
  }

  void lay_out() {
    u32 entries = 0;
    u32 begin = 0;
    for (Bucket& bucket : buckets_) {
      entries += bucket.capacity;
      const u32 end = entries + entries / 8;
      bucket = {begin, 0, end - begin};
      begin = end;
    }
    pool_.resize(begin);
    pool_.vacate(0, begin);
  }

  /// The disc that a square holds, with room for rounding. None near the outermost cells, which have no end.
  [[nodiscard]] SWATH_INLINE Disc disc_in(const Box<G>& square) const {
    const double half_scale = scale_ / 2.0;
    const double x = (double{square.high[across]} + square.low[across]) * half_scale;
    const double y = (double{square.high[along]} + square.low[along]) * half_scale;
    const double radius = (double{square.high[across]} - square.low[across]) * half_scale;
    const double furthest = std::abs(x) + std::abs(y) + radius;
    return furthest < 0x1p28 ? Disc{x, y, radius + furthest * 2 * G::rounding} : Disc{};
  }

  /// A row is one scan, but for buckets that have moved away.
  template <class Search>
  SWATH_INLINE bool visit_rows(const Patch& cells, const Disc& disc, Search& search) const {
    const Bucket* const last = &buckets_.back();
    const auto start_row = [&](i64 y) SWATH_INLINE_LAMBDA {
      const Patch row = disc.row_of(cells, y);
      const Bucket* const first = &buckets_[numbering_.bucket(row.left, y)];
      pool_.prefetch(first->begin);
      pool_.prefetch(first->begin + lanes);
      return std::pair{first, row.width()};
    };
    // Rows lie far apart, so each starts to load while the one before it is scanned.
    auto next_row = start_row(cells.bottom);
    for (i64 y = cells.bottom; y <= cells.top; ++y) {
      auto [bucket, remaining] = next_row;
      next_row = start_row(lesser(y + 1, cells.top));
      while (remaining > 0) {
        const u32 begin = bucket->begin;
        if (pool_.in_order()) {
          const i64 adjacent = lesser<i64>(remaining - 1, last - bucket);
          bucket += adjacent;
          remaining -= adjacent;
        }
        while (--remaining > 0 && bucket != last && bucket[1].begin == bucket->begin + bucket->capacity) ++bucket;
        if (!search.visit(pool_, begin, bucket->end())) return false;
        bucket = bucket == last ? buckets_.data() : bucket + 1;
      }
    }
    return true;
  }

  template <class Search>
  SWATH_NOINLINE bool visit_sharing_cells(const Patch& cells, Search& search) const {
    for (i64 y = cells.bottom; y <= cells.top; ++y) {
      for (i64 x = cells.left; x <= cells.right; ++x) {
        const Bucket& bucket = buckets_[numbering_.bucket(x, y)];
        for (u32 place = bucket.begin; place < bucket.end(); ++place) {
          const bool is_here =
              cell_of(pool_.center[across][place], scale_) == x && cell_of(pool_.center[along][place], scale_) == y;
          if (is_here && !search.visit(pool_, place)) return false;
        }
      }
    }
    return true;
  }

  Real cell_;
  Real scale_;  ///< cells in a unit of length
  bool avx2_;
  Real reach_ = 0;  ///< no entry extends further from its centre
  u32 size_ = 0;
  Patch occupied_;  ///< only grows until the next rebuild, as `reach_` does
  Numbering numbering_;
  std::vector<Bucket> buckets_;
  Pool<G> pool_;
  std::vector<u64> members_;  ///< a bit for each slot
  std::vector<u32> place_of_;
};

}  // namespace swath::core::spatial
