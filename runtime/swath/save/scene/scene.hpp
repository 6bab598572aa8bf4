// Scenes: entities and resources as JSON that people can write. Include <swath/save.hpp>.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "swath/base/result.hpp"
#include "swath/save/codec.hpp"
#include "swath/world/world.hpp"

namespace swath {

/// Whether a scene was added, and if so its entities.
struct Scene : Result {
  /// Null if none has that name.
  [[nodiscard]] Entity operator[](std::string_view name) const {
    const auto found = names.find(name);
    return found != names.end() ? found->second : Entity{};
  }

  std::vector<Entity> entities{};  ///< In the order written.
  std::map<std::string, Entity, std::less<>> names{};
};

namespace core::scene {

std::string write(Engine& engine, const Codecs& codecs);
Scene add(Engine& engine, std::string_view text, const Codecs& codecs);

}  // namespace core::scene

/// Every entity, pair and resource, but for what is transient or extern.
template <class Schema>
[[nodiscard]] std::string to_json(const BasicWorld<Schema>& world, const Codecs& codecs = {}) {
  return core::scene::write(engine_of(world), codecs);
}

/// Adds a scene to what the world holds. After an error the world is as it was.
template <class Schema>
[[nodiscard]] Scene from_json(BasicWorld<Schema>& world, std::string_view text, const Codecs& codecs = {}) {
  return core::scene::add(engine_of(world), text, codecs);
}

}  // namespace swath
