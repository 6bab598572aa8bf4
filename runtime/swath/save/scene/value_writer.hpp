// Writing values of any declared type as JSON, each on one line.
#pragma once

#include <functional>
#include <string>

#include "swath/meta/walk.hpp"
#include "swath/save/codec.hpp"

namespace swath::core::scene {

class ValueWriter final : private FieldVisitor {
 public:
  /// `name_of` spells a link, as JSON.
  ValueWriter(std::string& out, const Codecs& codecs, std::function<std::string(Entity)> name_of)
      : out_(out), codecs_(codecs), name_of_(std::move(name_of)) {}

  void write(const Values& value);

 private:
  bool enter(const Values& values, const Path& path) override;
  void leave(const Values& values, const Path& path) override;
  void leaf(const Values& values, const Path& path) override;

  void start_part(const Path& path);
  void write_number(const TypeInfo& type, u64 bits);
  template <class Real>
  void write_real(Real number);
  void write_choice(const TypeInfo& type, u64 index);
  void write_string(const std::string& text);
  void write_opaque(const TypeInfo& type, const void* value);

  std::string& out_;
  const Codecs& codecs_;
  std::function<std::string(Entity)> name_of_;
  std::string closers_;  ///< The brackets that are still to be written, innermost last.
};

}  // namespace swath::core::scene
