#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace theirs {

struct Hidden;

struct Point {
  float x;
  float y;
};

struct Collider {
  Point centre;
  std::array<std::uint8_t, 2> masks;
  bool solid;
};

struct Device {
  explicit Device(int /*port*/) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
};

}  // namespace theirs
