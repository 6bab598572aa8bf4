// Types that a user would own, for the schemas to wrap.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

namespace foreign {

template <class T>
bool aligned(const T& value) {
  // Volatile, or the compiler answers from the type alone.
  const volatile auto address = reinterpret_cast<std::uintptr_t>(&value);
  return address % alignof(T) == 0;
}

/// Counts its instances, and as a fault every use of one that is misaligned, destroyed or moved as bytes.
class alignas(64) Tracked {
 public:
  static inline int live = 0;
  static inline int faults = 0;

  Tracked() : Tracked(0) {}
  explicit Tracked(int id) : id_(id) { ++live; }
  Tracked(const Tracked& other) : Tracked(other.id()) {}
  Tracked& operator=(const Tracked& other) {
    check();
    if (this != &other) id_ = other.id();
    return *this;
  }
  ~Tracked() {
    check();
    self_ = nullptr;
    --live;
  }

  [[nodiscard]] int id() const {
    check();
    return id_;
  }

 private:
  void check() const {
    if (self_ != this || !aligned(*this)) ++faults;
  }

  const Tracked* volatile self_ = this;
  int id_;
};

struct alignas(128) Lanes {
  std::array<float, 4> values{};
};

struct Circle {
  float radius = 0;
  std::int32_t group = 0;
};

/// The schema lists `frame` only.
struct Animation {
  std::int32_t frame = 0;
  std::string sheet;
};

/// The schema lists `mass` only.
struct Matter {
  double density = 0;
  float mass = 0;
};

struct Screen {
  int drawn = 0;
};

using Handle = std::unique_ptr<Tracked>;

}  // namespace foreign
