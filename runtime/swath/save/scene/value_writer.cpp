#include "swath/save/scene/value_writer.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "swath/save/scene/json.hpp"

namespace swath::core::scene {

void ValueWriter::write(const Values& value) {
  const std::size_t before = out_.size();
  walk(value, *this);
  if (out_.size() == before) out_ += "{}";  // an empty opaque type has nothing to walk
}

bool ValueWriter::enter(const Values& values, const Path& path) {
  start_part(path);
  const bool record = values.type->form == Form::record;
  out_ += record ? '{' : '[';
  closers_ += record ? '}' : ']';
  return true;
}

void ValueWriter::leave(const Values& /*values*/, const Path& /*path*/) {
  out_ += closers_.back();
  closers_.pop_back();
}

void ValueWriter::leaf(const Values& values, const Path& path) {
  start_part(path);
  const TypeInfo& type = *values.type;
  if (type.number()) {
    u64 bits = 0;
    values.pack(&bits);
    write_number(type, bits);
  } else if (type.form == Form::string) {
    write_string(*reinterpret_cast<const std::string*>(values.at(0)));
  } else if (type.form == Form::list) {
    out_ += '[';
    visit_elements(type, values.at(0), [&](const Values& elements) {
      for (std::size_t index = 0; index < elements.count; ++index) {
        if (index != 0) out_ += ", ";
        write(elements.slice(index));
      }
    });
    out_ += ']';
  } else {
    write_opaque(type, values.at(0));
  }
}

void ValueWriter::start_part(const Path& path) {
  if (path.outer == nullptr) return;
  if (out_.back() != '{' && out_.back() != '[') out_ += ", ";
  if (closers_.back() == '}') out_.append("\"").append(path.field->name).append("\": ");
}

void ValueWriter::write_number(const TypeInfo& type, u64 bits) {
  const std::size_t unused = 64 - 8 * type.size;
  switch (type.form) {
    case Form::boolean:
      out_ += bits != 0 ? "true" : "false";
      break;
    case Form::signed_integer:
      out_ += std::to_string(static_cast<std::int64_t>(bits << unused) >> unused);
      break;
    case Form::real:
      unused == 0 ? write_real(std::bit_cast<double>(bits)) : write_real(std::bit_cast<float>(static_cast<u32>(bits)));
      break;
    case Form::entity:
      out_ += name_of_(Entity::from_bits(bits));
      break;
    case Form::choice:
      write_choice(type, bits);
      break;
    case Form::flags:
      out_ += '[';
      each_bit(bits, [&](u32 flag) {
        if (out_.back() != '[') out_ += ", ";
        write_choice(type, flag);
      });
      out_ += ']';
      break;
    default:
      out_ += std::to_string(bits);
  }
}

template <class Real>
void ValueWriter::write_real(Real number) {
  std::array<char, 32> digits{};
  const std::string_view shortest(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  const char* quote = std::isfinite(number) ? "" : "\"";
  out_.append(quote).append(shortest).append(quote);
  if (shortest == "-0") out_ += ".0";  // or other programs would take it for an integer, and drop the sign
}

// A value that has no name is written as a number, which reading refuses.
void ValueWriter::write_choice(const TypeInfo& type, u64 index) {
  if (index < type.values.size()) {
    out_.append("\"").append(item(type.values, index)).append("\"");
  } else {
    out_ += index == 0 ? "null" : std::to_string(index);
  }
}

void ValueWriter::write_string(const std::string& text) {
  if (const auto written = json_string(text)) {
    out_ += *written;
    return;
  }
  constexpr std::string_view digits = "0123456789abcdef";
  out_ += R"({"hex": ")";
  for (const char byte : text) out_.append({digits[static_cast<u8>(byte) / 16], digits[static_cast<u8>(byte) % 16]});
  out_ += "\"}";
}

// Reading refuses what stands in for a missing codec, so the value is never lost unnoticed.
void ValueWriter::write_opaque(const TypeInfo& type, const void* value) {
  if (const Codec* codec = codec_for(type, codecs_)) return write_string(codec->encode(value));
  out_.append(R"({"no codec for": ")").append(type.name).append("\"}");
}

}  // namespace swath::core::scene
