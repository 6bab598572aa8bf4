#include "swath/world/transfer.hpp"

#include "swath/meta/walk.hpp"

namespace swath::core {
namespace {

/// Values are copied, so that the readers of removals in the old world get them too. Transient ones are handed over.
class Transfer {
 public:
  Transfer(Store& from, Store& to, std::span<const Entity> entities) : from_(from), to_(to) {
    for (const Entity entity : entities) {
      if (!from.make_resident(entity) || renamed(entity)) continue;
      new_handles_.ensure(entity.index()) = to.slots.reserve();
      originals_.push_back(entity);
    }
  }

  /// Null unless the entity is among those that move.
  [[nodiscard]] Entity renamed(Entity entity) const {
    return from_.slots.find(entity) < nowhere ? new_handles_.get(entity.index()) : Entity{};
  }

  void run() {
    for (const Entity original : originals_) copy_row(original);
    for (u32 id = 0; id < from_.data.size(); ++id) {
      if (from_.data[id].info.kind == Kind::sparse) copy_sparse(from_.data[id], to_.data[id]);
      if (from_.data[id].info.kind == Kind::relation) copy_pairs(from_.data[id], to_.data[id]);
    }
    for (const Entity original : originals_) from_.despawn(original, from_.slots.of(original));
  }

 private:
  void relink(const DataInfo& info, std::byte* column, u32 row) const {
    const auto rename = [this](Entity& field) { field = renamed(field); };
    each_entity_field(Values::column(*info.meta, info.type, column, row + 1).slice(row), rename);
  }

  void copy_row(Entity original) {
    const Location from = from_.slots.of(original);
    const Entity entity = renamed(original);
    signature_ = from_.tables.table_at(from).signature;
    if (to_.roll) signature_.back() = 0;
    Table& table = to_.tables.with(signature_, hash_of(signature_));
    const Location at = to_.tables.insert(table, entity);
    for (const Table::Column& column : table.columns) {
      std::byte* values = column.directory->find(at / chunk_rows);
      column.type->copy(values, at % chunk_rows, from_.tables.directory(column.id).find(from / chunk_rows),
                        from % chunk_rows);
      relink(to_.data[column.id].info, values, at % chunk_rows);
      to_.mark_added(to_.data[column.id], row_at(at));
    }
    for (const Table::Column& tag : table.tags) to_.mark_added(to_.data[tag.id], row_at(at));
    if (!to_.roll) return;
    to_.note_birth(entity);
    to_.unsettle(at);
    if (const u8 pin = from_.roll->pins.get(original.index())) to_.roll->pins.ensure(entity.index()) = pin;
  }

  void copy_sparse(Data& old_home, Data& new_home) {
    const DataInfo& info = old_home.info;
    for (const Entity original : originals_) {
      const Location from = from_.slots.of(original);
      if (!old_home.has[source_end].test(from)) continue;
      const Location at = to_.slots.of(renamed(original));
      const u32 row = to_.add_sparse(new_home, info.type.tag(), renamed(original), at);
      to_.mark_added(new_home, row_at(at));
      if (!info.type.tag()) {
        const u32 old_row = old_home.sparse.row_of(original);
        info.transient ? info.type.move(new_home.values.data(), row, old_home.values.data(), old_row)
                       : info.type.copy(new_home.values.data(), row, old_home.values.data(), old_row);
        relink(info, new_home.values.data(), row);
      }
      if (!info.transient) continue;
      for (Index* index : old_home.indexes) index->forget(original);
      from_.remove_sparse(old_home, info.type.tag(), original, from);
    }
  }

  void copy_pairs(Data& old_home, Data& new_home) {
    Edges& edges = old_home.edges;
    for (const Entity source : originals_) {
      edges.each(edges.ring(source, source_end), source_end, [&](u32 edge) {
        const Entity target = renamed(edges[edge].ends[target_end]);
        if (!target) return;
        const u32 added = to_.add_pair(new_home, renamed(source), target);
        old_home.info.type.copy(new_home.values.data(), added, old_home.values.data(), edge);
        relink(old_home.info, new_home.values.data(), added);
      });
    }
    // Each target gets its sources back in their order. The old pairs go now, so that no despawn cascades along them.
    for (const Entity target : originals_) {
      for (Ring ring = edges.ring(target, target_end); ring.size != 0; ring = edges.ring(target, target_end)) {
        if (const Entity source = renamed(edges[ring.first].ends[source_end])) {
          new_home.edges.move_to_back(new_home.edges.find(source, renamed(target)), target_end);
        }
        from_.remove_pair(old_home, ring.first);
      }
    }
  }

  Store& from_;
  Store& to_;
  std::vector<Entity> originals_;
  Paged<Entity> new_handles_;  ///< By the index of the original.
  std::vector<u64> signature_;
};

}  // namespace

std::vector<Entity> transfer_between(Engine& from, Engine& to, std::span<const Entity> entities) {
  from.require_rest("transfer");
  to.require_rest("transfer");
  std::vector<Entity> moved(entities.begin(), entities.end());
  if (&from == &to) {
    for (Entity& entity : moved) entity = from.store.slots.find(entity) < nowhere ? entity : Entity{};
    return moved;
  }
  Transfer transfer(from.store, to.store, entities);
  for (Entity& entity : moved) entity = transfer.renamed(entity);
  transfer.run();
  return moved;
}

}  // namespace swath::core
