#include "swath/spatial/upkeep.hpp"

#include <algorithm>

#include "swath/base/fail.hpp"
#include "swath/spatial/search_scope.hpp"

namespace swath::core::spatial {
namespace {

// A rebuild wakes the threads for each of its few steps.
constexpr double microseconds_per_entry_and_step = 0.003;
// Each part has a count for every bucket, and one thread adds those up.
constexpr u32 most_parts = 8;

}  // namespace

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
  refresh(true);
  held = true;
}

// A search may come from a job of the game's own executor. Waiting on that executor could start another such job on
// this thread, which would then wait for this refresh for ever.
void Upkeep::refresh() { refresh(store_.crew.has_own_threads()); }

void Upkeep::refresh(bool may_share) {
  if (SearchScope::is_open(*this)) return;
  const std::scoped_lock lock(refreshing_);
  if (!stale.load(std::memory_order_relaxed)) return;
  catch_up(may_share);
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
  changed_ = std::vector<Rows>();
  engine_.release();
}

std::size_t Upkeep::memory_usage() const {
  return sizeof(*this) + engine_.memory_usage() + bytes_of(gone_) + bytes_of(changed_) + members_.memory_usage() +
         marked_.memory_usage();
}

void Upkeep::catch_up(bool may_share) {
  members_.refresh(store_.tables);
  marked_.refresh(store_.tables);
  const std::size_t changes = gone_.size() + take_marks();
  const bool piecemeal = !afresh_ && !engine_.should_rebuild(changes);
  if (piecemeal) {
    for (const Entity entity : gone_) engine_.remove(entity);
    update(changed_);
  }
  if (!piecemeal || engine_.should_rebuild(0)) start_afresh(may_share);
  gone_.clear();
  afresh_ = false;
}

void Upkeep::start_afresh(bool may_share) {
  changed_.clear();
  for (Cursor cursor(store_.tables, members_); cursor.next();) {
    const std::span<const Rows> blocks = cursor.rows();
    changed_.insert(changed_.end(), blocks.begin(), blocks.end());
  }
  Crew& crew = store_.crew;
  const double step = microseconds_per_entry_and_step * static_cast<double>(count_rows(changed_));
  const bool shared = may_share && crew.worth_sharing(step);
  rebuild(changed_, {crew, shared ? std::min({crew.size(), crew.tasks_for(step), most_parts}) : 1});
}

std::size_t Upkeep::take_marks() {
  const core::Filter& member = members_.filters().front();
  changed_.clear();
  for (Cursor cursor(store_.tables, marked_); cursor.next();) {
    for (const Rows rows : cursor.rows()) {
      changed_.push_back(rows);
      for (Mask* marks : marks_) store_.tables.lower(*marks, rows);
    }
  }
  // An `each` marks a block only after its last row. A rebuild would see the earlier rows' writes, so an update must.
  for (const u32 id : read_) {
    const Rows open = store_.data[id].open_rows;
    if (open.mask != 0 && member.matches(store_.tables.table_at(open.block * block_rows))) changed_.push_back(open);
  }
  changed_.resize(member.narrow(store_.tables, changed_, changed_.data()));
  return count_rows(changed_);
}

}  // namespace swath::core::spatial
