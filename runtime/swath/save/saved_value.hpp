// Reading values by their saved type alone.
#pragma once

#include <span>

#include "swath/save/migration.hpp"
#include "swath/save/saved_types.hpp"

namespace swath::core {

/// One number's bits. Those of a signed integer are extended to 64.
u64 read_bits(Reader& in, const SavedType& type);

/// What those bits mean, for a bool, an integer or a real number.
double number_from(u64 bits, const SavedType& type);

/// Reads a column of `count` values into as many of `into`, or if that is empty, passes over them.
void read_saved_values(Reader& in, const SavedType& type, std::size_t count, std::span<SavedValue* const> into);

}  // namespace swath::core
