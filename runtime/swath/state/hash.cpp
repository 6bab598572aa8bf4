#include "swath/state/hash.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <limits>

namespace swath::core {
namespace {

class Hasher final : public FieldVisitor {
 public:
  void add(u64 word) { hash = mix(hash + word + 1); }

  // In four streams, which the processor works on side by side.
  void add_bytes(const void* start, std::size_t size) {
    std::array<u64, 4> streams{1, 2, 3, 4};
    std::array<u64, 4> words{};
    const auto* bytes = static_cast<const std::byte*>(start);
    add(size);
    if (size >= sizeof(words)) {
      for (; size >= sizeof(words); size -= sizeof(words), bytes += sizeof(words)) {
        for (std::size_t index = 0; index < streams.size(); ++index) {
          std::memcpy(&words[index], bytes + index * sizeof(u64), sizeof(u64));
          streams[index] = stir(streams[index] ^ words[index]);
        }
      }
      for (const u64 stream : streams) add(stream);
    }
    if (size == 0) return;
    words = {};
    std::memcpy(words.data(), bytes, size);
    for (std::size_t index = 0; index * sizeof(u64) < size; ++index) add(words[index]);
  }

  template <class T>
  void add(const std::vector<T>& numbers) {
    add_bytes(numbers.data(), numbers.size() * sizeof(T));
  }

  void add(const Column& column) {
    add(column.size());
    for (u32 index = 0; index < column.chunk_count(); ++index) walk(column.chunk(index), *this);
  }

  // A long array is quicker along its length than across the rows.
  bool enter(const Values& values, const Path& /*path*/) override {
    if (values.split() || values.type->count < block_rows) return true;
    add_sequences(values);
    return false;
  }

  void leaf(const Values& values, const Path& /*path*/) override {
    const TypeInfo& type = *values.type;
    if (type.number()) return add_numbers(values);
    if (type.form == Form::list) return add_sequences(values);
    for (std::size_t index = 0; index < values.count; ++index) {
      if (type.form == Form::string) {
        const auto& text = *reinterpret_cast<const std::string*>(values.at(index));
        add_bytes(text.data(), text.size());
      } else if (type.hash != nullptr) {
        add(type.hash(values.at(index)));
      }
    }
  }

  u64 hash = 0;

 private:
  // Two multiplications: after one, a flip of the top bit, which is a float's sign, could be undone by the next word.
  SWATH_INLINE static u64 stir(u64 bits) {
    bits *= 0x9e3779b97f4a7c15;
    return (bits ^ bits >> 32) * 0xbf58476d1ce4e5b9;
  }

  void add_sequences(const Values& sequences) {
    for (std::size_t index = 0; index < sequences.count; ++index) {
      visit_elements(*sequences.type, sequences.at(index), [&](const Values& elements) {
        add(elements.count);
        if (elements.count != 0) walk(elements, *this);
      });
    }
  }

  void add_numbers(const Values& values) {
    for (std::size_t first = 0; first < values.count; first += chunk_rows) {
      const Values some = values.slice(first, std::min<std::size_t>(values.count - first, chunk_rows));
      if (some.type->form != Form::real) {
        add_packed<u64>(some);
      } else {
        some.type->size == sizeof(float) ? add_packed<float>(some) : add_packed<double>(some);
      }
    }
  }

  template <class Number>
  void add_packed(const Values& values) {
    std::array<Number, chunk_rows> numbers;
    values.pack(numbers.data());
    if constexpr (std::is_floating_point_v<Number>) {
      for (Number& number : std::span(numbers).first(values.count)) {
        number = std::isnan(number) ? std::numeric_limits<Number>::quiet_NaN() : number;
      }
    }
    add_bytes(numbers.data(), values.count * values.type->size);
  }
};

}  // namespace

u64 hash_of(const Values& values) {
  Hasher hasher;
  walk(values, hasher);
  return hasher.hash;
}

u64 hash_of(const Image& image) {
  Hasher hasher;
  for (const auto& table : image.tables) {
    if (table->size() == 0) continue;
    hasher.add(table->signature);
    hasher.add(table->entities);
    for (const Column& column : table->columns) hasher.add(column);
  }
  for (const Part& part : image.parts) {
    if (!part.name.hashed) continue;
    hasher.add(part.entities);
    hasher.add(part.numbers);
    if (part.values) hasher.add(*part.values);
  }
  return hasher.hash;
}

}  // namespace swath::core
