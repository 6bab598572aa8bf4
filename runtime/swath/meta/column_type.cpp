#include "swath/meta/column_type.hpp"

namespace swath::core {

void ColumnType::copy_all(std::byte* to, std::byte* from, u32 rows) const {
  if (!trivial) {
    for (u32 row = 0; row < rows; ++row) copy(to, row, from, row);
  } else if (bytes(rows) != 0) {
    std::memcpy(to, from, bytes(rows));
  }
}

void ColumnType::relocate_all(std::byte* to, std::byte* from, u32 rows) const {
  if (trivial) return copy_all(to, from, rows);
  for (u32 row = 0; row < rows; ++row) relocate(to, row, from, row);
}

}  // namespace swath::core
