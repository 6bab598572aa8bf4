// Sharing a pass can slow the whole tick, when later work must fetch its data from another core's cache. Only trying
// tells, so now and then the governor times a few ticks with and without the threads, and keeps the quicker way.
#pragma once

#include "swath/base/crew.hpp"

namespace swath::core {

class Governor {
 public:
  explicit Governor(Crew& crew) : crew_(crew) {}

  /// Whether the next tick should be timed and reported.
  [[nodiscard]] bool watching() { return crew_.take_used() || crew_.resting || in_trial(); }
  void report(double microseconds);

 private:
  static constexpr u32 ticks_timed = 4;  ///< Each way.
  static constexpr u32 ticks_between_trials = 512;

  [[nodiscard]] bool in_trial() const { return tick_ >= ticks_timed && tick_ < 2 * ticks_timed; }

  Crew& crew_;
  u32 tick_ = 0;  ///< Since the latest trial began.
  double quickest_ = 0;
  double quickest_before_ = 0;  ///< The other way.
};

}  // namespace swath::core
