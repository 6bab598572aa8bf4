// Moving entities from one world to another.
#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "swath/world/engine.hpp"

namespace swath {

template <class Schema>
class BasicWorld;

namespace core {

std::vector<Entity> transfer_between(Engine& from, Engine& to, std::span<const Entity> entities);

}  // namespace core

/// Moves entities with their components and the pairs among them, and returns their new handles in the same order: null
/// for a stale one. Entity fields that name one of them follow it, and the others become null.
template <class Schema>
std::vector<Entity> transfer(BasicWorld<Schema>& from, BasicWorld<Schema>& to, std::span<const Entity> entities) {
  return core::transfer_between(engine_of(from), engine_of(to), entities);
}

template <class Schema>
std::vector<Entity> transfer(BasicWorld<Schema>& from, BasicWorld<Schema>& to, std::initializer_list<Entity> entities) {
  return transfer(from, to, std::span<const Entity>(entities));
}

}  // namespace swath
