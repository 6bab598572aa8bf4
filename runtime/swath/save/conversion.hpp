// How values of a saved type become those of a current one. Fields and enum values are matched by name.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "swath/save/saved_types.hpp"

namespace swath::core {

struct Conversion {
  /// A saved field or enum value. With neither a place nor an entry, it is an error wherever it occurs.
  struct Member {
    u32 place = none;  ///< Among the current type's fields or values.
    const char* retired = nullptr;
    const Conversion* field = nullptr;
    std::size_t first_leaf = 0;
  };

  const SavedType* from = nullptr;
  const TypeInfo* to = nullptr;
  bool possible = false;   ///< Judging by this level alone.
  bool same_bits = false;  ///< Of numbers.
  bool fills = false;      ///< Whether it gives every leaf a value, so that none needs its default.
  std::size_t leaves = 0;  ///< Of `to`, as `walk` counts them.
  std::vector<Member> members{};
  const Conversion* element = nullptr;
};

class Conversions {
 public:
  explicit Conversions(const SchemaInfo& schema) : schema_(schema) {}

  const Conversion& between(const SavedType& from, const TypeInfo& to);

 private:
  void match_fields(Conversion& conversion);
  void match_values(Conversion& conversion) const;

  const SchemaInfo& schema_;
  std::map<std::pair<const SavedType*, const TypeInfo*>, Conversion> known_;
};

}  // namespace swath::core
