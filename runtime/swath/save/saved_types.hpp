// The types of the schema that wrote some values, which may not be those of the schema that reads them.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "swath/meta/type_info.hpp"
#include "swath/save/bytes.hpp"

namespace swath::core {

struct SavedType {
  struct Field {
    std::string name;
    const SavedType* type;
  };

  /// As a schema would spell it.
  [[nodiscard]] std::string spelling() const;

  std::string name{};
  Form form = Form::record;  ///< Never `vector`, which is saved as a record.
  std::size_t size = 0;      ///< The bytes of a number, or the elements of an array.
  std::vector<Field> fields{};
  std::vector<std::string> values{};
  const SavedType* element = nullptr;
  u32 number = 0;  ///< Its place among the `SavedTypes`, after all its parts.
  u32 depth = 1;
  u64 least_bytes = 1;  ///< Of one value.
};

class SavedTypes {
 public:
  /// Adds the type and its parts, unless they are there already.
  const SavedType& describe(const TypeInfo& type);

  void write(Writer& out) const;
  void read(Reader& in);

  /// Reads the number of a type. Null after an error.
  const SavedType* read_reference(Reader& in) const;

 private:
  const SavedType& add(SavedType type);
  SavedType read_type(Reader& in) const;

  std::deque<SavedType> types_;
  std::map<const TypeInfo*, const SavedType*> described_;
};

}  // namespace swath::core
