// The components of some entities, outside the world. A parcel is what is written and read in one piece.
#pragma once

#include <vector>

#include "swath/save/decode.hpp"
#include "swath/store/store.hpp"

namespace swath::core::stream {

inline constexpr u32 most_parcel_rows = chunk_rows;

/// One component's values in a parcel.
struct Goods {
  Goods(u32 component, const DataInfo& info) : id(component), values(info.type) {}

  u32 id;
  std::vector<u32> owners;  ///< Rows of the parcel, rising.
  Array values;
};

struct Parcel {
  void write(Writer& out, const SchemaInfo& schema) const;
  void read(Reader& in, const SchemaInfo& schema, Decoder& decoder);

  std::vector<Entity> entities;
  std::vector<Goods> goods;
};

/// Moves entities between one store's tables and parcels. No system sees that as an addition or a removal.
class Packer {
 public:
  /// Whether a parcel's values are taken, or copied without the transient ones.
  enum class Mode : u8 { move, copy };

  explicit Packer(Store& store);

  /// Stores the entity. Values that bytes cannot stand for, as they are transient or opaque, go to `kept`.
  void pack(Entity entity, Parcel& parcel, std::vector<Goods>& kept);
  /// Puts the entity of that row in a table with that key.
  void unpack(const Parcel& parcel, const std::vector<Goods>& kept, u32 row, u64 key, Mode mode);

  Table& stored;

 private:
  struct Found {
    const Goods* goods;
    u32 index;
  };

  void take(u32 id, Entity entity, Parcel& parcel, std::vector<Goods>& kept);
  void find(const std::vector<Goods>& among, u32 row, Mode mode);

  Store& store_;
  std::vector<bool> writable_;  ///< By id.
  std::vector<u32> ids_;
  std::vector<Found> found_;
  std::vector<u64> signature_;
};

}  // namespace swath::core::stream
