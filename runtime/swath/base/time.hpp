#pragma once

#include <cstdint>

namespace swath {

struct Time {
  float dt = 0;            ///< Seconds to simulate. In a fixed phase, the step.
  double elapsed = 0;      ///< Seconds before this run.
  std::uint64_t tick = 0;  ///< 0 in the first.
  float alpha = 0;         ///< The share of a step left over in the latest fixed phase.
};

}  // namespace swath
