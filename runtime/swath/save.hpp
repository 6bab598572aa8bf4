// Saves and scenes. Link `swath::save`.
#pragma once

#include <filesystem>
#include <functional>

#include "swath/base/result.hpp"
#include "swath/save/codec.hpp"
#include "swath/save/migration.hpp"
#include "swath/save/scene/scene.hpp"
#include "swath/world/world.hpp"

namespace swath {

struct SaveOptions {
  Codecs codecs{};  ///< One for each opaque type that is not only in transient data.
};

struct LoadOptions {
  Codecs codecs{};
  /// Called once the world has been replaced, whatever the save's version. It may change the world in any way.
  std::function<void(const Migration&)> migrate{};
};

namespace core {

Result save(Engine& engine, const std::filesystem::path& path, const SaveOptions& options);
Result load(Engine& engine, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace core

/// Replaces the file in one step, and returns once the disk has it. It never replaces what is not a save.
template <class Schema>
Result save(const BasicWorld<Schema>& world, const std::filesystem::path& path, const SaveOptions& options = {}) {
  return core::save(engine_of(world), path, options);
}

/// Replaces all that the world holds, but for transient and extern resources. After a failure it is as it was.
template <class Schema>
Result load(BasicWorld<Schema>& world, const std::filesystem::path& path, const LoadOptions& options = {}) {
  return core::load(engine_of(world), path, options);
}

}  // namespace swath
