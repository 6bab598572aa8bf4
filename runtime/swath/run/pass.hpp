// Consecutive systems that run on one slice of rows after another, so that each finds its data still in the cache.
// The generator has checked that none of them can tell the difference.
#pragma once

#include <span>
#include <vector>

#include "swath/commands/deferral.hpp"
#include "swath/dormancy/dormancy.hpp"
#include "swath/run/batch.hpp"
#include "swath/run/marks.hpp"
#include "swath/run/targets_first.hpp"

namespace swath::core {

/// What the passes of one world share.
struct Context {
  Store& store;
  Deferral& deferral;
  Queue commands{};
  std::vector<Selection> queries{};
  Time time{};
  u64 stream = 0;  ///< Differs for each seed and each run of a phase.
  void* world = nullptr;
  std::unique_ptr<Dormancy> dormancy{};
};

class Pass {
 public:
  void add(Store& store, u32 system, bool avx2);
  void run(Context& context);

  [[nodiscard]] std::size_t memory_usage() const;

 private:
  struct System {
    const SystemInfo* info;
    void (*loop)(const Batch&);
    u32 index;
    u64 name_hash;  ///< So that its random streams do not depend on the other systems.
    MarkReader marks;
  };

  class Running;

  void pick_due_tables(Context& context, u64 enabled);
  void run_rows(Context& context, u64 enabled);
  void run_targets_first(Context& context);
  void take_copies(Store& store);
  static void visit(Context& context, const System& system, std::span<Rows> blocks);
  static void call(Context& context, const System& system, std::span<Rows> blocks, float dt);

  std::vector<System> systems_;
  Selection selection_;
  TargetsFirst order_;
};

}  // namespace swath::core
