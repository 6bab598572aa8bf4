#include "swath/spatial/upkeep.hpp"

#include <bit>

#include "swath/base/fail.hpp"
#include "swath/spatial/search_scope.hpp"

namespace swath::core::spatial {

Upkeep::Upkeep(Store& store, Maintenance& engine, List<u32> read, List<u32> with)
    : store_(store), engine_(engine), read_(read) {
  std::vector<Has> needed;
  std::vector<Has> in_tables;
  const auto need = [&](u32 id, bool additions_only) {
    needed.push_back({id});
    if (store.data[id].info.kind == Kind::table) in_tables.push_back({id});
    marks_.push_back(&store.attach(*this, id, additions_only));
  };
  for (const u32 id : read) need(id, false);
  for (const u32 id : with) need(id, true);
  members_.add(core::Filter(store, needed, {}, {}));
  core::Filter marked(store, in_tables, {}, {});
  for (const Mask* marks : marks_) marked.require_mark(*marks);
  marked_.add(std::move(marked));
}

void Upkeep::hold() {
  if (SearchScope::is_open(*this)) fail("a search's callback must not run a system that reads the same index");
  refresh();
  held = true;
}

void Upkeep::refresh() {
  if (SearchScope::is_open(*this)) return;
  const std::scoped_lock lock(refreshing_);
  if (!stale.load(std::memory_order_relaxed)) return;
  catch_up();
  stale.store(false, std::memory_order_release);
}

void Upkeep::forget(Entity entity) {
  if (afresh_ || (!gone_.empty() && gone_.back() == entity)) return;
  gone_.push_back(entity);
  stale.store(true, std::memory_order_relaxed);
  if (engine_.should_rebuild(gone_.size())) forget_all();  // which also bounds the list if no one ever searches
}

void Upkeep::forget_all() {
  afresh_ = true;
  gone_.clear();
  stale.store(true, std::memory_order_relaxed);
}

void Upkeep::shrink() {
  if (SearchScope::is_open(*this)) return;
  forget_all();
  gone_.shrink_to_fit();
  engine_.release();
}

std::size_t Upkeep::memory_usage() const {
  return sizeof(*this) + engine_.memory_usage() + bytes_of(gone_) + members_.memory_usage() + marked_.memory_usage();
}

void Upkeep::catch_up() {
  members_.refresh(store_.tables);
  marked_.refresh(store_.tables);
  afresh_ = afresh_ || has_too_many_changes();
  if (!afresh_) {
    for (const Entity entity : gone_) engine_.remove(entity);
    // An `each` marks a block only after its last row. A rebuild would see the earlier rows' writes, so this must too.
    for (const u32 id : read_) {
      const Rows open = store_.data[id].open_rows;
      if (open.mask != 0 && members_.filters().front().matches(store_.tables.table_at(open.block * block_rows))) {
        update_members({&open, 1});
      }
    }
  }
  for (Cursor cursor(store_.tables, marked_); cursor.next();) {
    if (!afresh_) update_members(cursor.rows());
    for (Mask* marks : marks_) {
      for (const Rows rows : cursor.rows()) store_.tables.lower(*marks, rows);
    }
  }
  if (afresh_ || engine_.should_rebuild(0)) rebuild();
  gone_.clear();
  afresh_ = false;
}

bool Upkeep::has_too_many_changes() const {
  std::size_t count = gone_.size();
  for (Cursor cursor(store_.tables, marked_); !engine_.should_rebuild(count);) {
    if (!cursor.next()) return false;
    for (const Rows rows : cursor.rows()) count += static_cast<std::size_t>(std::popcount(rows.mask));
  }
  return true;
}

void Upkeep::update_members(std::span<const Rows> blocks) {
  std::array<Rows, Cursor::most_blocks> passed;
  update({passed.data(), members_.filters().front().narrow(store_.tables, blocks, passed.data())});
}

}  // namespace swath::core::spatial
