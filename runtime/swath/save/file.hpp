// A save as a file: an SQLite database that holds one stream of bytes, cut into blobs, and a summary for people.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "swath/save/bytes.hpp"

namespace swath::core {

/// What `swath inspect` shows. Loading does not use it.
struct Summary {
  struct Entry {
    const char* kind;
    const char* name;
    std::string fields;
    u64 count = 0;
  };

  u32 version = 0;
  u64 entities = 0;
  u64 ticks = 0;
  std::vector<Entry> contents{};
};

/// Replaces the save at `path`, or makes one, with what `write` writes.
Result write_save_file(const std::filesystem::path& path, const std::function<Summary(Writer&)>& write);

/// `read` must read the whole stream.
Result read_save_file(const std::filesystem::path& path, const std::function<void(Reader&)>& read);

}  // namespace swath::core
