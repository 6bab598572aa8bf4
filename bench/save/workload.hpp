// `save`: the million-entity `frame` world, a few ticks in, written to a file and synced; and read into a new world.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>

#include "frame/workload.hpp"

namespace frame {

inline constexpr int ticks_before_saving = 3;

inline constexpr bench::Row saving{
    .name = "save/save/1000000", .size = 1'000'000, .targets = {{{"EnTT", 2}}}, .tolerance = rounding};
inline constexpr bench::Row loading{
    .name = "save/load/1000000", .size = 1'000'000, .targets = {{{"EnTT", 2}}}, .tolerance = rounding};
// Per entity, so that the two show whether loading is linear.
inline constexpr bench::Row loading_few{.name = "save/load per entity/300000", .size = 300'000, .operations = 300'000};
inline constexpr bench::Row loading_many{
    .name = "save/load per entity/3000000", .size = 3'000'000, .operations = 3'000'000};

/// A name in the working folder, since the temporary one may not be on a disk. The file goes with it.
class ScratchFile {
 public:
  explicit ScratchFile(const std::string& side) {
    static int made = 0;
    path = side + '-' + std::to_string(getpid()) + '-' + std::to_string(made++) + ".save";
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove(path); }

  std::filesystem::path path;
};

}  // namespace frame
