#include "swath/run/selection.hpp"

#include <algorithm>

namespace swath::core {
namespace {

// A shared pass runs each system over one slice before the next, so its data should stay in the nearest caches.
constexpr u32 shared_slice_blocks = 32;

u64 any_of(std::span<const Mask* const> masks, u32 block) {
  u64 rows = 0;
  for (const Mask* mask : masks) rows |= mask->words[block];
  return rows;
}

}  // namespace

Filter::Group::Group(const Store& store, Terms terms) {
  for (const Has has : terms) {
    const Data& data = store.data[has.id];
    if (data.info.kind == Kind::table) {
      columns.push_back(has.id);
    } else {
      masks.push_back(&data.has[has.target_of ? target_end : source_end]);
    }
  }
}

bool Filter::Group::any_in(const Table& table) const {
  return std::ranges::any_of(columns, [&](u32 id) { return table.has(id); });
}

Filter::Filter(const Store& store, Terms all_of, Terms none_of, Terms any_of)
    : all_(store, all_of), none_(store, none_of), any_(store, any_of) {}

bool Filter::matches(const Table& table) const {
  return std::ranges::all_of(all_.columns, [&](u32 id) { return table.has(id); }) && !none_.any_in(table) &&
         (any_.columns.empty() || !any_.masks.empty() || any_.any_in(table));
}

std::size_t Filter::narrow(const Tables& tables, std::span<const Rows> blocks, Rows* passed) const {
  std::size_t count = 0;
  for (Rows rows : blocks) {
    for (const Mask* mask : all_.masks) rows.mask &= mask->words[rows.block];
    rows.mask &= ~any_of(none_.masks, rows.block);
    if (!any_.masks.empty() && !any_.any_in(tables.table_at(rows.block * block_rows))) {
      rows.mask &= any_of(any_.masks, rows.block);
    }
    passed[count] = rows;
    count += rows.mask != 0 ? 1 : 0;
  }
  return count;
}

void Selection::match_new(const Tables& tables) {
  const auto known = static_cast<std::ptrdiff_t>(matches_.size());
  for (; tables_seen_ < tables.all().size(); ++tables_seen_) {
    const Table& table = *tables.all()[tables_seen_];
    u64 members = 0;
    for (u32 member = 0; member < filters_.size(); ++member)
      members |= filters_[member].matches(table) ? bit(member) : 0;
    if (members != 0) matches_.push_back({&table, members});
  }
  const auto in_order = [](const Match& a, const Match& b) { return comes_before(*a.table, *b.table); };
  if (std::ssize(matches_) != known) std::ranges::sort(matches_, in_order);
}

std::size_t Selection::count(const Tables& tables) const {
  std::size_t count = 0;
  if (!filters_.front().has_masks()) {
    for (const Match& match : matches_) count += match.table->size;
    return count;
  }
  for (Cursor cursor(tables, *this); cursor.next();) {
    for (const Rows rows : cursor.rows()) count += static_cast<std::size_t>(std::popcount(rows.mask));
  }
  return count;
}

Cursor::Cursor(const Tables& tables, const Selection& selection, u64 enabled)
    : tables_(tables), selection_(selection), enabled_(enabled), capacity_(shared_slice_blocks) {
  if (selection.filters().size() > 1) return;
  leads_ = selection.filters().front().leads();
  capacity_ = most_blocks;
}

bool Cursor::next() {
  size_ = 0;
  for (const auto& matches = selection_.matches(); match_ < matches.size(); ++match_, block_ = 0) {
    const Table& table = *matches[match_].table;
    const u64 members = matches[match_].members & enabled_;
    if (members == 0 || table.size == 0) continue;
    if (size_ != 0 && members != members_) return true;
    members_ = members;
    if (!(leads_.empty() ? take_all(table) : take_led(table))) return true;
  }
  return size_ != 0;
}

bool Cursor::take_all(const Table& table) {
  const u32 count = std::min(table.block_count() - block_, capacity_ - size_);
  for (u32 index = 0; index < count; ++index) slice_[size_ + index] = table.block(block_ + index);
  size_ += count;
  block_ += count;
  return block_ == table.block_count();
}

bool Cursor::take_led(const Table& table) {
  while (block_ < table.block_count()) {
    // Find the first word of any lead's summary that has a block left, and gather the others' blocks in that word.
    u32 word = none;
    u64 blocks = 0;
    for (const Mask* lead : leads_) {
      const Table::MaskUse* use = table.use_of(*lead);
      if (use == nullptr) continue;
      u64 unvisited = all_rows << block_ % 64;
      for (u32 index = block_ / 64; index < use->blocks.size() && index <= word; ++index, unvisited = all_rows) {
        if ((use->blocks[index] & unvisited) == 0) continue;
        blocks = (index == word ? blocks : 0) | (use->blocks[index] & unvisited);
        word = index;
      }
    }
    if (word == none) break;
    for (; blocks != 0; blocks &= blocks - 1) {
      block_ = word * 64 + lowest(blocks);
      if (size_ == capacity_) return false;
      const u32 block = table.location(block_ * block_rows) / block_rows;
      slice_[size_++] = {block, any_of(leads_, block)};
    }
    block_ = (word + 1) * 64;
  }
  return true;
}

}  // namespace swath::core
