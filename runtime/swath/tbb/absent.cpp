// Stands in for `executor.cpp` where CMake finds no oneTBB. One thread gives the same results.
#include <cstdio>

#include "swath/base/crew.hpp"

namespace swath::core {

std::unique_ptr<Executor> make_default_executor(unsigned /*threads*/) {
  static_cast<void>(std::fputs(
      "swath: running on one thread. For more, install oneTBB (Debian and Ubuntu: libtbb-dev) and run CMake again, or "
      "pass an executor.\n",
      stderr));
  return nullptr;
}

}  // namespace swath::core
