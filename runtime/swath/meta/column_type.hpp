// What code that does not know a type needs in order to move its values between columns.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>

#include "swath/meta/layout.hpp"

namespace swath::core {

struct ColumnType {
  /// Constructs a whole value from another.
  using Transfer = void (*)(std::byte* to, std::byte* from) noexcept;

  std::size_t block_bytes = 0;  ///< Of 64 values. Zero for a tag.
  std::size_t alignment = 1;
  bool split = false;
  bool trivial = false;
  LaneCounts lanes{};
  Transfer move_whole = nullptr;
  Transfer copy_whole = nullptr;                         ///< Null for a move-only type.
  void (*destroy_whole)(std::byte*) noexcept = nullptr;  ///< Null for a trivial type.

  [[nodiscard]] bool tag() const { return block_bytes == 0; }
  [[nodiscard]] bool copyable() const { return split || copy_whole != nullptr; }

  [[nodiscard]] SWATH_INLINE std::size_t bytes(u32 rows) const {
    return split ? (rows + block_rows - 1) / block_rows * block_bytes : whole_bytes(rows);
  }

  // These construct a value in an empty cell.

  SWATH_INLINE void copy(std::byte* to, u32 to_row, std::byte* from, u32 from_row) const {
    split ? copy_lanes(to, to_row, from, from_row) : copy_whole(to + whole_bytes(to_row), from + whole_bytes(from_row));
  }

  SWATH_INLINE void move(std::byte* to, u32 to_row, std::byte* from, u32 from_row) const {
    split ? copy_lanes(to, to_row, from, from_row) : move_whole(to + whole_bytes(to_row), from + whole_bytes(from_row));
  }

  SWATH_INLINE void relocate(std::byte* to, u32 to_row, std::byte* from, u32 from_row) const {
    move(to, to_row, from, from_row);
    destroy(from, from_row);
  }

  SWATH_INLINE void destroy(std::byte* column, u32 row) const {
    if (!trivial) destroy_whole(column + whole_bytes(row));
  }

  // The same for the first `rows` values of a column.

  void copy_all(std::byte* to, std::byte* from, u32 rows) const;
  void relocate_all(std::byte* to, std::byte* from, u32 rows) const;
  void destroy_all(std::byte* column, u32 rows) const {
    for (u32 row = 0; !trivial && row < rows; ++row) destroy(column, row);
  }

 private:
  [[nodiscard]] SWATH_INLINE std::size_t whole_bytes(u32 rows) const { return rows * (block_bytes / block_rows); }

  /// Copies one value in each of `count` lanes, and steps past them.
  template <std::size_t width>
  SWATH_INLINE static void copy_run(u8 count, std::byte*& to, u32 to_lane, const std::byte*& from, u32 from_lane) {
    for (; count != 0; --count, to += width * block_rows, from += width * block_rows) {
      std::memcpy(to + to_lane * width, from + from_lane * width, width);
    }
  }

  SWATH_INLINE void copy_lanes(std::byte* to, u32 to_row, const std::byte* from, u32 from_row) const {
    const LaneCounts counts = lanes;
    to += to_row / block_rows * block_bytes;
    from += from_row / block_rows * block_bytes;
    copy_run<4>(counts.of4, to, to_row % block_rows, from, from_row % block_rows);
    if ((counts.of8 | counts.of2 | counts.of1) == 0) return;
    copy_run<8>(counts.of8, to, to_row % block_rows, from, from_row % block_rows);
    copy_run<2>(counts.of2, to, to_row % block_rows, from, from_row % block_rows);
    copy_run<1>(counts.of1, to, to_row % block_rows, from, from_row % block_rows);
  }
};

/// `From` is `C&&` to move, and `const C&` to copy.
template <class C, class From>
void construct_whole(std::byte* to, std::byte* from) noexcept {
  ::new (static_cast<void*>(to)) C(static_cast<From>(*reinterpret_cast<C*>(from)));
}

/// The schema says what is `copyable`, as the standard trait is true of a vector of anything.
template <class C, bool copyable = true, bool split = Split<C>>
constexpr ColumnType column_type() {
  ColumnType type{.alignment = alignof(C), .split = split, .trivial = std::is_trivially_copyable_v<C>};
  if constexpr (split) {
    type.block_bytes = Tag<C> ? 0 : sizeof(typename Layout<C>::Block);
    type.lanes = Layout<C>::lanes;
  } else {
    type.block_bytes = sizeof(C) * block_rows;
    type.move_whole = construct_whole<C, C&&>;
    if constexpr (copyable) type.copy_whole = construct_whole<C, const C&>;
    if (!type.trivial) type.destroy_whole = [](std::byte* value) noexcept { reinterpret_cast<C*>(value)->~C(); };
  }
  return type;
}

/// Events stay whole, since readers get them as a span.
template <class E>
constexpr ColumnType event_type() {
  return column_type<E, true, false>();
}

}  // namespace swath::core
