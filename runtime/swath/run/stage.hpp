// Consecutive passes that touch nothing of each other's, and so may run side by side. Sharing them among threads
// changes no result, so a clock may decide when it is worth it.
#pragma once

#include <vector>

#include "swath/run/pass.hpp"
#include "swath/run/tasks.hpp"

namespace swath::core {

class Stage {
 public:
  void run(Context& context, Tasks& tasks);

  std::vector<Pass> passes;

 private:
  [[nodiscard]] bool worth_sharing(const Crew& crew) const;
  void run_in_turn(Context& context, bool timed);
  void run_shared(Context& context, Tasks& tasks);

  std::size_t entities_when_timed_ = 0;
  u32 runs_until_timed_ = 0;
};

}  // namespace swath::core
