#pragma once

#include <cstdint>

namespace user {

/// The schema does not list `c`, so the world has to keep this struct whole.
struct Mine {
  float a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
};

}  // namespace user
