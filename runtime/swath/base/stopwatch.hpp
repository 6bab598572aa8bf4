#pragma once

#include <chrono>

namespace swath::core {

template <class Work>
double microseconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace swath::core
