// Hashes that are the same in every process: no address, padding or NaN payload has a part in them. They are meant to
// catch accidents, not attackers.
#pragma once

#include "swath/state/image.hpp"

namespace swath::core {

/// Opaque values count only if their type has a hash.
[[nodiscard]] u64 hash_of(const Values& values);
[[nodiscard]] u64 hash_of(const Image& image);

}  // namespace swath::core
