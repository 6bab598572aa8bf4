// What a C++ type is to a schema. Generated code gives each declared type a role, as `Schema::role<T>`.
#pragma once

#include "swath/base/integers.hpp"

namespace swath::core {

enum class Kind : u8 { undeclared, table, sparse, relation, resource, event, prefab };

struct Role {
  Kind kind = Kind::undeclared;
  u32 id = 0;             ///< Components and relations share one numbering; resources and events have their own.
  bool observed = false;  ///< Whether its additions or changes are marked.
  bool removals_read = false;
  bool one_target = false;
  bool decides_state = false;  ///< Whether gaining or losing it can change an entity's dormancy.
  bool has_profile = false;

  [[nodiscard]] constexpr bool component() const { return kind == Kind::table || kind == Kind::sparse; }
};

template <class Schema>
concept HasDormancy = requires { &Schema::make_dormancy; };
template <class T, class Schema>
concept Component = Schema::template role<T>.component();
template <class T, class Schema>
concept Relation = Schema::template role<T>.kind == Kind::relation;
template <class T, class Schema>
concept Resource = Schema::template role<T>.kind == Kind::resource;
template <class T, class Schema>
concept Event = Schema::template role<T>.kind == Kind::event;
template <class T, class Schema>
concept PrefabType = Schema::template role<T>.kind == Kind::prefab;

}  // namespace swath::core
