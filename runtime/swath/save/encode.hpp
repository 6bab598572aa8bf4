// Values as bytes, leaf by leaf: all the rows' `x`, then all their `y`. Split and whole columns give the same bytes.
#pragma once

#include <span>

#include "swath/meta/walk.hpp"
#include "swath/save/bytes.hpp"
#include "swath/save/codec.hpp"

namespace swath::core {

inline constexpr TypeInfo fieldless_type{
    .form = Form::record, .size = 1, .lifetime = {.construct = [](void*) {}, .destroy = [](void*) {}}};

/// A component's or relation's type. That of a tag has no fields, even if the schema calls it opaque.
const TypeInfo& type_to_save(const DataInfo& info);

/// Whether values of the type can be written, and made again when they are read. `name` is for the message.
Result check_savable(std::string_view name, const TypeInfo& type, const Codecs& codecs);

/// The type must be savable. Every value takes at least a byte. A `Decoder` must read as many in one call.
void write_values(Writer& out, const Values& values, const Codecs& codecs);

/// Shorter than as values, if their indexes lie close together.
void write_handles(Writer& out, std::span<const Entity> handles);
void read_handles(Reader& in, std::span<Entity> handles);

}  // namespace swath::core
