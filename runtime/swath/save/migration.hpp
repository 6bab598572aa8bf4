// What a `migrate` callback is given: the version of the save, and the values for which the schema has no place left.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "swath/base/entity.hpp"

namespace swath {

/// A value of a type that the program may no longer have. The members that do not apply to it are zero or empty.
struct SavedValue {
  /// A struct's or vector's field, by the name that it was saved under. An empty value if there is none.
  const SavedValue& operator[](std::string_view field) const;

  double number = 0;         ///< Of a bool, an integer or a real number.
  std::int64_t integer = 0;  ///< Of a bool or an integer, exactly. Cast it back for a `u64`.
  Entity entity{};
  std::string text{};               ///< A string, an enum's value, or the bytes that a codec wrote.
  std::vector<SavedValue> parts{};  ///< Fields, elements, or the flags that were set.
  std::string name{};               ///< Of a field.
};

struct RetiredValue {
  Entity entity{};        ///< Whose it was: a pair's source, and null for a resource.
  Entity target{};        ///< Of a pair.
  std::string path{};     ///< Where it was, as in `Brain.limits.mid`. Lists add nothing to it.
  std::size_t index = 0;  ///< In the innermost list on that path.
  SavedValue value{};
};

struct Migration {
  /// The values of one entry of the schema's `retired`, such as `Health.armour`.
  [[nodiscard]] std::span<const RetiredValue> retired(std::string_view entry) const;

  std::uint32_t version = 0;  ///< The `version` of the schema that made the save.
  std::map<std::string, std::vector<RetiredValue>, std::less<>> by_entry{};  ///< Has a key for every entry.
};

}  // namespace swath
