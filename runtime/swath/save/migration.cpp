#include "swath/save/migration.hpp"

#include <algorithm>

#include "swath/base/fail.hpp"

namespace swath {

const SavedValue& SavedValue::operator[](std::string_view field) const {
  static const SavedValue missing;
  const auto found = std::ranges::find(parts, field, &SavedValue::name);
  return found != parts.end() ? *found : missing;
}

std::span<const RetiredValue> Migration::retired(std::string_view entry) const {
  const auto found = by_entry.find(entry);
  // A misspelt entry would otherwise lose the values in silence.
  if (found == by_entry.end()) core::fail("the schema's 'retired' does not list ", std::string(entry).c_str());
  return found->second;
}

}  // namespace swath
