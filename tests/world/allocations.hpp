#pragma once

#include <cstddef>

namespace probe {

/// How often this program has called `operator new`.
std::size_t allocations();

}  // namespace probe
