// Storage for the hand-written sides: a component in blocks of 64 rows, one array per 32-bit field.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

namespace bench {

inline constexpr std::size_t block_rows = 64;

template <class Component, class Field = float>
struct alignas(64) Block {
  using Fields = std::array<Field, sizeof(Component) / sizeof(Field)>;

  std::array<std::array<Field, block_rows>, sizeof(Component) / sizeof(Field)> fields;

  [[nodiscard]] Component load(std::size_t row) const {
    Fields values;
    for (std::size_t field = 0; field < values.size(); ++field) values[field] = fields[field][row];
    return std::bit_cast<Component>(values);
  }

  void store(std::size_t row, const Component& component) {
    const auto values = std::bit_cast<Fields>(component);
    for (std::size_t field = 0; field < values.size(); ++field) fields[field][row] = values[field];
  }
};

}  // namespace bench
