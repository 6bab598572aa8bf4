#include "swath/run/governor.hpp"

#include <algorithm>

namespace swath::core {
namespace {

constexpr double longest_tried_microseconds = 4000;  // on one thread: a longer tick would be a hitch
constexpr double growth_that_wakes = 2;

}  // namespace

void Governor::report(double microseconds) {
  const u32 tick = tick_;
  tick_ = (tick + 1) % ticks_between_trials;
  if (tick >= 2 * ticks_timed) {
    if (crew_.resting && microseconds > growth_that_wakes * quickest_) {
      crew_.resting = false;
      tick_ = 0;
    }
    return;
  }
  quickest_ = tick % ticks_timed == 0 ? microseconds : std::min(quickest_, microseconds);
  if (tick_ == ticks_timed) {
    quickest_before_ = quickest_;
    if (crew_.resting || (!crew_.worth_sharing(0) && quickest_ * crew_.size() < longest_tried_microseconds)) {
      crew_.resting = !crew_.resting;
    } else {
      tick_ = 2 * ticks_timed;
    }
  } else if (tick_ == 2 * ticks_timed && quickest_before_ < quickest_) {
    crew_.resting = !crew_.resting;
    quickest_ = quickest_before_;
  }
}

}  // namespace swath::core
