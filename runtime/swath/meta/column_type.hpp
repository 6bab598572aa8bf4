// What code that does not know a type needs in order to move its values between columns.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "swath/meta/layout.hpp"

namespace swath::core {

struct ColumnType {
  /// Constructs a value in an empty cell from another.
  using Transfer = void (*)(std::byte* to, u32 to_row, std::byte* from, u32 from_row) noexcept;

  std::size_t block_bytes = 0;  ///< Of 64 values. Zero for a tag.
  std::size_t alignment = 1;
  bool split = false;
  bool trivial = false;
  Transfer move = nullptr;
  Transfer copy = nullptr;                                     ///< Null for a move-only type.
  void (*destructor)(std::byte*, u32 row) noexcept = nullptr;  ///< Null for a trivial type.

  [[nodiscard]] std::size_t bytes(u32 rows) const {
    return split ? (rows + block_rows - 1) / block_rows * block_bytes : rows * (block_bytes / block_rows);
  }

  void destroy(std::byte* column, u32 row) const {
    if (!trivial) destructor(column, row);
  }

  void relocate(std::byte* to, u32 to_row, std::byte* from, u32 from_row) const {
    move(to, to_row, from, from_row);
    destroy(from, from_row);
  }

  // The same for the first `rows` values of a column.

  void destroy_all(std::byte* column, u32 rows) const {
    if (trivial) return;
    for (u32 row = 0; row < rows; ++row) destructor(column, row);
  }

  void copy_all(std::byte* to, std::byte* from, u32 rows) const { transfer_all(copy, to, from, rows); }

  void relocate_all(std::byte* to, std::byte* from, u32 rows) const {
    transfer_all(move, to, from, rows);
    destroy_all(from, rows);
  }

 private:
  void transfer_all(Transfer transfer, std::byte* to, std::byte* from, u32 rows) const {
    if (!trivial) {
      for (u32 row = 0; row < rows; ++row) transfer(to, row, from, row);
    } else if (rows != 0) {
      std::memcpy(to, from, bytes(rows));
    }
  }
};

template <class C, bool split, bool copying>
void transfer_value(std::byte* to, u32 to_row, std::byte* from, u32 from_row) noexcept {
  const auto source = Cell<C, split>::at(from, from_row);
  const auto target = Cell<C, split>::at(to, to_row);
  if constexpr (split) {
    C value;
    source.load(value);
    target.construct(value);
  } else if constexpr (copying) {
    target.construct(C(source.value()));
  } else {
    target.construct(std::move(source.value()));
  }
}

template <class C>
void destroy_value(std::byte* column, u32 row) noexcept {
  Cell<C, false>::at(column, row).value().~C();
}

/// The schema says what is `copyable`, as the standard trait is true of a vector of anything.
template <class C, bool copyable = true, bool split = Split<C>>
constexpr ColumnType column_type() {
  ColumnType type{.block_bytes = sizeof(C) * block_rows,
                  .alignment = alignof(C),
                  .split = split,
                  .trivial = std::is_trivially_copyable_v<C>,
                  .move = transfer_value<C, split, false>};
  if constexpr (split) type.block_bytes = Tag<C> ? 0 : sizeof(typename Layout<C>::Block);
  if constexpr (copyable) type.copy = transfer_value<C, split, !std::is_trivially_copyable_v<C>>;
  if constexpr (!std::is_trivially_copyable_v<C>) type.destructor = destroy_value<C>;
  return type;
}

/// Events stay whole, since readers get them as a span.
template <class E>
constexpr ColumnType event_type() {
  return column_type<E, true, false>();
}

}  // namespace swath::core
