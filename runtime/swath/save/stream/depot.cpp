#include "swath/save/stream/depot.hpp"

#include "swath/dormancy/standing.hpp"

namespace swath::core::stream {
namespace {

/// The next tick gives an entity that has returned its profile again.
constexpr u64 returned_key = dormancy::Standing{.state = State::unloaded}.key();
constexpr u64 waiting_key = Table::stored_key + 1;
constexpr u32 most_vacant_rows = 1 << 14;

}  // namespace

Depot::Depot(Store& store, Dormancy& dormancy, const std::filesystem::path& scratch)
    : store_(store), dormancy_(dormancy), packer_(store), courier_(store.schema, scratch) {}

bool Depot::holds(Entity entity) const {
  const Location at = store_.slots.find(entity);
  return at < nowhere && store_.is_stored(at);
}

void Depot::pack(Entity entity, Notice notice) {
  const Location at = store_.slots.of(entity);
  Table& home = store_.tables.table_at(at);
  store_.tables.lower(store_.roll->unsettled, row_at(at));
  packer_.pack(entity, filling_, filling_kept_);
  numbers_.ensure(entity.index()) = next_number_;
  dormancy_.streamed(entity, home.key, notice);
  if (home.capacity - home.size > std::max(most_vacant_rows, home.extent_rows + home.size / 64)) {
    store_.tables.trim(home);
  }
}

u32 Depot::send(u64 now) {
  const u32 number = next_number_++;
  Record& record = records_[number];
  record.size = static_cast<u32>(filling_.entities.size());
  record.kept = std::exchange(filling_kept_, {});
  record.missed = !record.kept.empty() || std::ranges::any_of(filling_.goods, [&](const Goods& goods) {
    return !store_.data[goods.id].removals.empty();
  });
  record.trip = unconfirmed_.emplace_back(number, now, courier_.write(number, std::exchange(filling_, {}))).trip;
  return number;
}

bool Depot::confirm(u64 time) {
  bool written = true;
  for (; !unconfirmed_.empty() && unconfirmed_.front().time < time; unconfirmed_.pop_front()) {
    const auto& [number, sent, trip] = unconfirmed_.front();
    courier_.await(*trip);
    if (!trip->result) {
      written = false;
      receive(number, *trip);
    } else if (const auto found = records_.find(number); found != records_.end()) {
      found->second.trip.reset();
    }
  }
  return written;
}

u32 Depot::size_of(u32 number) const {
  const auto found = records_.find(number);
  return found != records_.end() ? found->second.size : 0;
}

std::shared_ptr<Trip> Depot::request(u32 number) {
  Record& record = records_.at(number);
  std::shared_ptr<Trip> trip = record.trip.lock();
  if (trip == nullptr) record.trip = trip = courier_.read(number);
  return trip;
}

bool Depot::receive(u32 number, const Trip& trip) {
  if (!arrive(number, trip)) return false;
  for (u32 row = 0; row < trip.parcel.entities.size(); ++row) {
    if (is_in(trip.parcel.entities[row], number)) unpack(number, trip.parcel, row, Notice::announce);
  }
  return true;
}

bool Depot::fetch(Entity entity, Notice notice) {
  const u32 number = numbers_[entity.index()];
  last_fetched_ = request(number);
  if (!arrive(number, *last_fetched_)) return false;
  const std::vector<Entity>& entities = last_fetched_->parcel.entities;
  unpack(number, last_fetched_->parcel, static_cast<u32>(std::ranges::find(entities, entity) - entities.begin()),
         notice);
  return true;
}

void Depot::fetch_all() {
  for (auto next = records_.begin(); next != records_.end();) {
    const u32 number = next++->first;
    receive(number, *request(number));
  }
}

void Depot::release(Entity entity) {
  const u32 number = numbers_[entity.index()];
  if (!records_.at(number).missed || !fetch(entity, Notice::keep_quiet)) count_out(number);
}

// The entities wait under a key of their own, and then move in the order of their indexes. So the copy does not depend
// on how they were divided into parcels.
Result Depot::complete(Store& copy) {
  Packer packer(copy);
  std::vector<Entity> returned;
  for (const auto& [number, record] : records_) {
    const std::shared_ptr<Trip> trip = request(number);
    courier_.await(*trip);
    if (!trip->has_parcel()) return trip->result;
    for (u32 row = 0; row < trip->parcel.entities.size(); ++row) {
      if (!is_in(trip->parcel.entities[row], number)) continue;
      packer.unpack(trip->parcel, record.kept, row, waiting_key, Packer::Mode::copy);
      returned.push_back(trip->parcel.entities[row]);
    }
  }
  std::ranges::sort(returned, {}, &Entity::index);
  for (const Entity entity : returned) {
    const Location at = copy.slots.of(entity);
    Table& waiting = copy.tables.table_at(at);
    copy.tables.move(at, copy.tables.keyed(waiting, returned_key));
    if (waiting.capacity - waiting.size > most_vacant_rows) copy.tables.trim(waiting);
  }
  return {};
}

void Depot::clear() {
  for (const auto& entry : records_) courier_.erase(entry.first);
  records_.clear();
  numbers_ = {};
  unconfirmed_.clear();
  last_fetched_.reset();
}

std::size_t Depot::memory_usage() const {
  constexpr std::size_t map_node = 4 * sizeof(void*);
  std::size_t bytes = numbers_.memory_usage() + records_.size() * (sizeof(Record) + map_node);
  for (const auto& entry : records_) {
    for (const Goods& goods : entry.second.kept) bytes += bytes_of(goods.owners) + goods.values.memory_usage();
  }
  return bytes;
}

// Waits for a trip. After a failed read, the next request tries again.
bool Depot::arrive(u32 number, const Trip& trip) {
  courier_.await(trip);
  errors_.check(trip.result);
  if (!trip.has_parcel() && records_.contains(number)) records_.at(number).trip.reset();
  return trip.has_parcel();
}

bool Depot::is_in(Entity entity, u32 number) const { return holds(entity) && numbers_[entity.index()] == number; }

void Depot::unpack(u32 number, const Parcel& parcel, u32 row, Notice notice) {
  packer_.unpack(parcel, records_.at(number).kept, row, returned_key, Packer::Mode::move);
  dormancy_.streamed(parcel.entities[row], Table::stored_key, notice);
  count_out(number);
}

void Depot::count_out(u32 number) {
  const auto found = records_.find(number);
  if (--found->second.size != 0) return;
  records_.erase(found);
  courier_.erase(number);
}

}  // namespace swath::core::stream
