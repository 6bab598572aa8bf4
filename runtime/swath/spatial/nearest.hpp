// The search for the nearest few. A structure offers it likely entries first, and skips what lies beyond its limit.
#pragma once

#include <algorithm>
#include <span>

#include "swath/spatial/scan.hpp"

namespace swath::core::spatial {

template <class G>
class Nearest {
 public:
  using Real = typename G::Real;

  static constexpr bool round = G::shape != Shape::box;

  /// Trivial, so that an array of them costs nothing to make.
  struct Candidate {
    Real distance2;
    u32 place;
    u64 handle;
    const Entries<G>* entries;

    friend bool operator<(const Candidate& a, const Candidate& b) {
      return a.distance2 < b.distance2 || (a.distance2 == b.distance2 && a.handle < b.handle);
    }
  };

  /// Looks for as many as `best` has room for, which is at least one.
  Nearest(const typename G::Vec& center, std::span<Candidate> best, const Filter& filter)
      : probe_{{center}}, best_(best), filter_(filter), hits_(filter) {}

  [[nodiscard]] const Filter& filter() const { return filter_; }
  [[nodiscard]] const Body<G>& origin() const { return probe_.origin; }
  [[nodiscard]] std::size_t wanted() const { return best_.size(); }
  [[nodiscard]] bool complete() const { return found_ == best_.size(); }

  /// Forgets what was found, and looks no further than `radius`.
  void restart(Real radius) {
    found_ = 0;
    probe_.limit = radius * radius;
  }

  [[nodiscard]] Real limit() const { return probe_.limit; }
  /// In the units of `limit`, and no more than the distance to anything in the box.
  [[nodiscard]] Real distance_to(const Box<G>& box) const {
    return distance2(probe_.origin.center, box) * (1 - 2 * G::rounding);
  }

  SWATH_INLINE bool visit(const Entries<G>& entries, u32 begin, u32 end) {
    return hits_.scan(entries, begin, end, probe_, [&] { return finish(entries); });
  }

  SWATH_INLINE bool visit(const Entries<G>& entries, u32 place) {
    return hits_.test(entries, place, probe_, [&] { return finish(entries); });
  }

  /// Must follow the last visit to `entries`. It also tightens the limit.
  SWATH_NOINLINE bool finish(const Entries<G>& entries) {
    const std::span<const u32> places = hits_.take();
    if (found_ > 0 || filter_.predicate || !keep_by_rank(entries, places)) {
      for (const u32 place : places) {
        const Candidate next = candidate(entries, place, distance2(probe_.origin, entries.body(place)));
        if ((!complete() || next < worst()) && passes(filter_, entries, place)) keep(next);
      }
    }
    if (complete()) probe_.limit = worst().distance2;
    return true;
  }

  /// Nearest first.
  void report(Sink<G> sink) {
    const std::span<Candidate> found = best_.first(found_);
    if (heaped()) std::sort(found.begin(), found.end());
    std::array<u32, 64> places;
    for (std::size_t next = 0; next < found.size();) {
      const Entries<G>* const entries = found[next].entries;
      std::size_t count = 0;
      while (next < found.size() && count < places.size() && found[next].entries == entries) {
        places[count++] = found[next++].place;
      }
      if (!sink(*entries, {places.data(), count})) return;
    }
  }

 private:
  struct Probe {
    Body<G> origin;
    Real limit = G::infinity;

    [[nodiscard]] SWATH_INLINE bool accepts(const Body<G>& other) const { return distance2(origin, other) <= limit; }
  };

  /// A few are kept in order, and many in a heap.
  [[nodiscard]] bool heaped() const { return best_.size() > 32; }
  [[nodiscard]] const Candidate& worst() const { return heaped() ? best_.front() : best_.back(); }

  static Candidate candidate(const Entries<G>& entries, u32 place, Real distance2) {
    return {distance2, place, entries.entity[place].bits(), &entries};
  }

  /// Starts `best_` by counting how many are nearer than each, which has no branch to mispredict. Returns false if
  /// there are too many for that, or two that tie.
  bool keep_by_rank(const Entries<G>& entries, std::span<const u32> places) {
    constexpr u32 most = 64;
    const auto count = static_cast<u32>(places.size());
    if (count > most || heaped()) return false;
    std::array<Real, most + 8> distances;
    for (u32 next = 0; next < count; ++next) distances[next] = distance2(probe_.origin, entries.body(places[next]));
    std::fill_n(&distances[count], 8, G::infinity);
    std::array<u8, most> ranked;
    u32 sum_of_ranks = 0;
    for (u32 next = 0; next < count; ++next) {
      u32 rank = 0;
      for (u32 other = 0; other < (count + 7) / 8 * 8; ++other) rank += distances[other] < distances[next];
      ranked[rank] = static_cast<u8>(next);
      sum_of_ranks += rank;
    }
    if (2 * sum_of_ranks + count != count * count) return false;
    found_ = lesser(places.size(), best_.size());
    for (std::size_t rank = 0; rank < found_; ++rank) {
      best_[rank] = candidate(entries, places[ranked[rank]], distances[ranked[rank]]);
    }
    return true;
  }

  void keep(const Candidate& candidate) {
    if (complete()) {
      if (heaped()) std::pop_heap(best_.begin(), best_.end());
      --found_;
    }
    Candidate* spot = &best_[found_++];
    if (heaped()) {
      *spot = candidate;
      std::push_heap(best_.data(), spot + 1);
    } else {
      for (; spot != best_.data() && candidate < spot[-1]; --spot) *spot = spot[-1];
      *spot = candidate;
    }
  }

  Probe probe_;
  std::span<Candidate> best_;
  std::size_t found_ = 0;
  const Filter& filter_;
  Hits<G> hits_;
};

}  // namespace swath::core::spatial
