#include "swath/save/stream/parcel.hpp"

#include "swath/save/encode.hpp"
#include "swath/store/untyped.hpp"

namespace swath::core::stream {
namespace {

/// The user's own types may have members that the schema does not know.
bool fully_declared(const TypeInfo& type) {
  return !type.foreign && (type.element == nullptr || fully_declared(*type.element)) &&
         std::ranges::all_of(type.fields, [](const FieldInfo& field) { return fully_declared(*field.type); });
}

Values values_in(const Goods& goods, const SchemaInfo& schema) {
  const DataInfo& info = item(schema.data, goods.id);
  return Values::column(*info.meta, info.type, goods.values.data(), goods.values.size());
}

Table& stored_table(Store& store) {
  std::vector<u64> signature = empty_signature(store);
  signature.back() = Table::stored_key;
  return store.tables.with(signature, hash_of(signature));
}

}  // namespace

void Parcel::write(Writer& out, const SchemaInfo& schema) const {
  out.number(entities.size());
  write_handles(out, entities);
  out.number(goods.size());
  for (const Goods& each : goods) {
    out.number(each.id);
    out.number(each.owners.size());
    for (u32 previous = 0; const u32 owner : each.owners) out.number(owner - std::exchange(previous, owner));
    if (!each.values.type().tag()) write_values(out, values_in(each, schema), {});
  }
}

void Parcel::read(Reader& in, const SchemaInfo& schema, Decoder& decoder) {
  entities.resize(in.count());
  read_handles(in, entities);
  for (std::size_t left = in.count(); left != 0 && in.ok(); --left) {
    const auto id = static_cast<u32>(in.below(schema.data.size(), "component"));
    Goods& each = goods.emplace_back(id, item(schema.data, id));
    each.owners.resize(in.count());
    for (u32 previous = 0; u32 & owner : each.owners) owner = previous += static_cast<u32>(in.number());
    if (each.values.type().tag()) continue;
    while (each.values.size() != each.owners.size()) each.values.push();
    decoder.construct(in, values_in(each, schema));
  }
}

Packer::Packer(Store& store) : stored(stored_table(store)), store_(store) {
  for (const DataInfo& info : store.schema.data) {
    writable_.push_back(!info.transient && (info.type.split || fully_declared(*info.meta)));
  }
}

void Packer::pack(Entity entity, Parcel& parcel, std::vector<Goods>& kept) {
  const Location at = store_.slots.of(entity);
  const Table& table = store_.tables.table_at(at);
  ids_.clear();
  for (const Table::Column& column : table.columns) ids_.push_back(column.id);
  for (const Table::Column& tag : table.tags) ids_.push_back(tag.id);
  for (const Table::MaskUse& use : table.masks) {
    if (use.mask->meaning == Mask::Meaning::has_sparse && use.mask->test(at)) ids_.push_back(use.mask->subject);
  }
  for (const u32 id : ids_) take(id, entity, parcel, kept);
  parcel.entities.push_back(entity);
  store_.tables.move(at, stored);
}

void Packer::take(u32 id, Entity entity, Parcel& parcel, std::vector<Goods>& kept) {
  Data& component = store_.data[id];
  const ColumnType& type = component.info.type;
  std::vector<Goods>& all = writable_[id] ? parcel.goods : kept;
  const auto known = std::ranges::find(all, id, &Goods::id);
  Goods& goods = known != all.end() ? *known : all.emplace_back(id, component.info);
  goods.owners.push_back(static_cast<u32>(parcel.entities.size()));
  if (!type.tag()) {
    const Place place = place_of(store_, id, entity);
    const u32 index = goods.values.push();
    type.move(goods.values.data(), index, place.column, place.row);
  }
  for (Index* index : component.indexes) index->forget(entity);
  if (component.info.kind == Kind::sparse) store_.remove_sparse(component, type.tag(), entity, store_.slots.of(entity));
}

void Packer::unpack(const Parcel& parcel, const std::vector<Goods>& kept, u32 row, u64 key, Mode mode) {
  signature_ = stored.signature;
  signature_.back() = key;
  found_.clear();
  find(parcel.goods, row, mode);
  find(kept, row, mode);
  const Entity entity = parcel.entities[row];
  const Location at = store_.tables.move(store_.slots.of(entity), store_.tables.with(signature_, hash_of(signature_)));
  for (const auto [goods, index] : found_) {
    Data& component = store_.data[goods->id];
    const ColumnType& type = component.info.type;
    if (component.info.kind == Kind::sparse) store_.add_sparse(component, type.tag(), entity, at);
    for (const auto& observer : component.observers) {
      if (observer->marks.alarm != nullptr) store_.tables.raise(observer->marks, row_at(at));  // those of indexes
    }
    if (type.tag()) continue;
    const Place place = place_of(store_, goods->id, entity);
    mode == Mode::move ? type.move(place.column, place.row, goods->values.data(), index)
                       : type.copy(place.column, place.row, goods->values.data(), index);
  }
  store_.unsettle(at);
}

void Packer::find(const std::vector<Goods>& among, u32 row, Mode mode) {
  for (const Goods& goods : among) {
    const DataInfo& info = store_.data[goods.id].info;
    const bool unbroken = row < goods.owners.size() && goods.owners[row] == row;
    const auto owner = unbroken ? goods.owners.begin() + row : std::ranges::lower_bound(goods.owners, row);
    if (owner == goods.owners.end() || *owner != row || (mode == Mode::copy && info.transient)) continue;
    found_.push_back({&goods, static_cast<u32>(owner - goods.owners.begin())});
    if (info.kind == Kind::table) signature_[goods.id / 64] |= bit(goods.id);
  }
}

}  // namespace swath::core::stream
