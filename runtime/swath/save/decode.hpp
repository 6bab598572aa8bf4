// Reads what `write_values` wrote, perhaps under another schema.
#pragma once

#include <span>

#include "swath/meta/walk.hpp"
#include "swath/save/codec.hpp"
#include "swath/save/conversion.hpp"
#include "swath/save/migration.hpp"

namespace swath::core {

/// Whose the rows of a column are, for `Migration`. The values of messages are no one's, and are not kept.
struct Owners {
  std::span<const Entity> entities{};
  std::span<const Entity> targets{};
};

class Decoder {
 public:
  /// Retired values go to `migration`, if there is one. The codecs must outlive the decoder.
  Decoder(const SchemaInfo& schema, const Codecs& codecs, Migration* migration = nullptr)
      : codecs_(codecs), migration_(migration), conversions_(schema) {}

  /// Constructs the values, all of them even after an error. Their type must be savable.
  void construct(Reader& in, const SavedType& from, const Values& values, const Owners& owners = {});
  /// The same for values that this very schema wrote.
  void construct(Reader& in, const Values& values) { construct(in, own_types_.describe(*values.type), values); }
  /// Overwrites the fields that were saved, in values that exist.
  void assign(Reader& in, const SavedType& from, const Values& values, const Owners& owners = {});

  /// Reads the values of a declaration that is gone. `entry` is null if no one will ask for them.
  void retire(Reader& in, const SavedType& from, std::size_t count, const char* entry, const Owners& owners = {});

 private:
  class Column;

  const Codecs& codecs_;
  Migration* migration_;
  Conversions conversions_;
  SavedTypes own_types_;
};

}  // namespace swath::core
