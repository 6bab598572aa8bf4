#include "swath/base/fail.hpp"

#include <cstdio>
#include <cstdlib>

namespace swath::core {

void fail(const char* message, const char* subject) {
  static_cast<void>(std::fprintf(stderr, "swath: %s%s\n", message, subject));
  std::abort();
}

}  // namespace swath::core
