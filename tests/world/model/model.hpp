// What a sandbox world must do, written with maps and no thought for speed.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "operation.hpp"

namespace sandbox {

/// An entity's component, or with a target its pair.
struct Fact {
  Kind kind{};
  Entity entity{};
  Entity target{};

  friend auto operator<=>(const Fact&, const Fact&) = default;
};

/// The visits that one reader owes, in batches. Batches come in order; within one, any order is right.
struct Due {
  std::string reader;
  std::vector<Visits> batches;
};

/// A plain value: a copy of it is a snapshot.
class Model {
 public:
  enum class Cadence : std::uint8_t { every_tick, stepped, seldom };

  Model();

  /// Returns what the direct call would.
  bool apply(const Operation& operation);
  void apply_queued(const Operation& operation);
  std::vector<Due> tick(float dt);
  std::vector<Due> run_readers(Cadence cadence);

  [[nodiscard]] bool alive(Entity entity) const { return pairs_.contains(entity); }
  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  [[nodiscard]] std::uint64_t failed_commands() const { return failed_commands_; }
  [[nodiscard]] std::optional<std::uint32_t> value(const Fact& fact) const;
  [[nodiscard]] Visits all(Kind kind) const;
  [[nodiscard]] Visits targets(Kind kind, Entity source) const { return pairs_at(kind, &Fact::entity, source); }
  [[nodiscard]] Visits sources(Kind kind, Entity target) const { return pairs_at(kind, &Fact::target, target); }

  bool simulating = true;
  bool listening = true;

 private:
  enum class Watch : std::uint8_t { pings, added, changed, removed };

  struct Reader {
    std::string name;
    Cadence cadence{};
    Watch watch{};
    Kind kind{};
    std::optional<Kind> with{};
    std::set<Fact> marks{};
    std::map<std::uint64_t, Visits> inbox{};  ///< By the number of the operation that caused them.
  };

  [[nodiscard]] bool has(Kind kind, Entity entity) const { return values_.contains({kind, entity}); }
  [[nodiscard]] Visits pairs_at(Kind kind, Entity Fact::* end, Entity entity) const;
  [[nodiscard]] bool reaches(Kind kind, Entity from, Entity to) const;
  [[nodiscard]] bool can_apply(const Operation& operation) const;

  void write(const Fact& fact, std::uint32_t n);
  bool erase(const Fact& fact);
  void deliver(Watch watch, Kind kind, const Visit& visit);
  void spawn(Entity entity, Recipe recipe, std::uint32_t n);
  void clone(Entity original, Entity copy);
  void despawn(Entity entity);
  void relate(const Fact& pair, std::uint32_t n);
  void simulate();
  void inherit(Entity parent);

  std::map<Fact, std::uint32_t> values_;
  std::map<Entity, std::vector<Fact>> pairs_;  ///< Every live entity, with the pairs at either end, oldest first.
  std::vector<Reader> readers_;
  Visits pings_to_absorb_;
  std::uint64_t operations_ = 0;
  std::uint64_t failed_commands_ = 0;
  float owed_time_ = 0;
};

}  // namespace sandbox
