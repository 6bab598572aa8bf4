#include "swath/save/conversion.hpp"

#include "swath/save/history.hpp"

namespace swath::core {
namespace {

bool has_fields(const TypeInfo& type) { return type.form == Form::record || type.form == Form::vector; }

std::size_t count_leaves(const TypeInfo& type) {
  if (type.form == Form::array) return type.count * count_leaves(*type.element);
  std::size_t leaves = has_fields(type) ? 0 : 1;
  for (const FieldInfo& field : type.fields) leaves += count_leaves(*field.type);
  return leaves;
}

/// Whether every value of `from` has an equal in `to`. A real number is exact for integers of half its size.
bool widens(const SavedType& from, const TypeInfo& to) {
  const bool integer = from.form == Form::signed_integer || from.form == Form::unsigned_integer;
  if (from.form == to.form) return from.size <= to.size;
  return integer && (to.form == Form::signed_integer || to.form == Form::real) && from.size < to.size;
}

}  // namespace

const Conversion& Conversions::between(const SavedType& from, const TypeInfo& to) {
  const auto [entry, added] = known_.try_emplace({&from, &to});
  Conversion& conversion = entry->second;
  if (!added) return conversion;
  conversion = {.from = &from, .to = &to, .possible = from.form == to.form, .fills = true, .leaves = count_leaves(to)};
  if (from.form == Form::record && has_fields(to)) {
    match_fields(conversion);
  } else if (from.form <= Form::real) {
    conversion.possible = widens(from, to);
    conversion.same_bits = from.form == to.form && from.size == to.size && from.form != Form::boolean;
  } else if (!conversion.possible) {
    return conversion;
  } else if (from.form == Form::entity) {
    conversion.same_bits = true;
  } else if (from.form == Form::choice || from.form == Form::flags) {
    match_values(conversion);
  } else if (from.form == Form::opaque) {
    conversion.possible = current_name(schema_, "", from.name) == to.name;  // another type's codec would misread it
  } else if (from.element != nullptr) {
    conversion.element = &between(*from.element, *to.element);
    conversion.possible = from.form == Form::list || from.size <= to.count;
    conversion.fills = from.size == to.count && conversion.element->fills;
  }
  return conversion;
}

void Conversions::match_fields(Conversion& conversion) {
  const TypeInfo& to = *conversion.to;
  std::vector<std::size_t> first_leaves{0};
  for (const FieldInfo& field : to.fields) first_leaves.push_back(first_leaves.back() + count_leaves(*field.type));
  std::vector<bool> taken(to.fields.size());
  for (const SavedType::Field& field : conversion.from->fields) {
    Conversion::Member& member = conversion.members.emplace_back();
    member.retired = retired_entry(schema_, to.name, field.name);
    const u32 place = index_named(to.fields, current_name(schema_, to.name, field.name));
    if (place == none || taken[place]) continue;
    taken[place] = true;
    member = {place, nullptr, &between(*field.type, *item(to.fields, place).type), first_leaves[place]};
    conversion.fills &= member.field->fills;
  }
  const auto placed = [](const Conversion::Member& member) { return member.place != none; };
  conversion.possible = to.form == Form::record || std::ranges::all_of(conversion.members, placed);
  conversion.fills &= std::ranges::find(taken, false) == taken.end();
}

void Conversions::match_values(Conversion& conversion) const {
  const TypeInfo& to = *conversion.to;
  std::map<std::string_view, u32> places;
  for (const char* value : to.values) places.emplace(value, static_cast<u32>(places.size()));
  conversion.same_bits = conversion.from->size == to.size;
  for (u32 saved = 0; const std::string& value : conversion.from->values) {
    const auto found = places.find(current_name(schema_, to.name, value));
    const u32 place = found != places.end() ? found->second : none;
    conversion.members.push_back({place, place == none ? retired_entry(schema_, to.name, value) : nullptr});
    conversion.same_bits &= place == saved++;
    conversion.fills &= place != none;
  }
}

}  // namespace swath::core
