// What every test file uses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "schemas/probe.hpp"

namespace probe {

using swath::Entity;
using Entities = std::vector<Entity>;
using Numbers = std::vector<int>;

/// Enough entities to fill several blocks of 64 rows and chunks of 512, and leave the last of each part empty.
inline constexpr int crowd = 1100;

template <class T>
std::vector<T> sorted(std::vector<T> items) {
  std::sort(items.begin(), items.end());
  return items;
}

/// `make(0)` to `make(count - 1)`.
template <class Make>
auto tabulate(int count, Make make) {
  std::vector<decltype(make(0))> items;
  items.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) items.push_back(make(i));
  return items;
}

template <class Range, class Convert>
auto mapped(const Range& range, Convert convert) {
  std::vector<decltype(convert(*range.begin()))> items;
  items.reserve(range.size());
  for (const auto& item : range) items.push_back(convert(item));
  return items;
}

/// The item at `index`, counting round the end.
template <class T>
T at(const std::vector<T>& items, int index) {
  return items[static_cast<std::size_t>(index) % items.size()];
}

/// The `entity` of each pair or visit.
template <class Range>
Entities entities_of(const Range& range) {
  return mapped(range, [](const auto& item) { return item.entity; });
}

inline Numbers values_of(const Visits& visits) {
  return mapped(visits, [](const Visit& visit) { return static_cast<int>(visit.value); });
}

/// An entity's component. Its absence throws, which fails the test.
template <class Component, class World>
Component must_get(const World& world, Entity entity) {
  return world.template get<Component>(entity).value();
}

}  // namespace probe
