#include "model.hpp"

#include <cmath>

namespace sandbox {
namespace {

using enum Kind;

constexpr float step = 0.25F;

bool is_tag(Kind kind) { return kind == flag || kind == marked || kind == child_of || kind == bound_to; }
bool has_one_target(Kind kind) { return kind == follows || kind == child_of; }
bool is_acyclic(Kind kind) { return kind == needs || kind == child_of; }
bool despawns_sources(Kind kind) { return kind == child_of || kind == bound_to; }

std::vector<Kind> ingredients(Recipe recipe) {
  if (recipe == Recipe::plain) return {heat};
  if (recipe == Recipe::charged) return {heat, flag, charge};
  if (recipe == Recipe::loaded) return {heat, cargo, note, marked};
  return {};
}

std::uint32_t number(const Visit& visit) { return static_cast<std::uint32_t>(visit.value); }

}  // namespace

Model::Model()
    : readers_{
          {"pings", Cadence::every_tick, Watch::pings},
          {"changed_heat", Cadence::every_tick, Watch::changed, heat},
          {"lost_heat", Cadence::every_tick, Watch::removed, heat},
          {"added_marks", Cadence::every_tick, Watch::added, marked},
          {"changed_likes", Cadence::every_tick, Watch::changed, likes},
          {"lost_follows", Cadence::every_tick, Watch::removed, follows},
          {"flagged_heat", Cadence::stepped, Watch::changed, heat, flag},
          {"changed_charge", Cadence::stepped, Watch::changed, charge},
          {"lost_notes", Cadence::stepped, Watch::removed, note},
          {"lost_parents", Cadence::stepped, Watch::removed, child_of},
          {"old_pings", Cadence::seldom, Watch::pings},
          {"added_cargo", Cadence::seldom, Watch::added, cargo},
          {"added_follows", Cadence::seldom, Watch::added, follows},
          {"lost_cargo", Cadence::seldom, Watch::removed, cargo},
          {"lost_needs", Cadence::seldom, Watch::removed, needs},
      } {}

std::optional<std::uint32_t> Model::value(const Fact& fact) const {
  const auto found = values_.find(fact);
  return found == values_.end() ? std::nullopt : std::optional{found->second};
}

Visits Model::all(Kind kind) const {
  Visits found;
  for (auto at = values_.lower_bound({kind}); at != values_.end() && at->first.kind == kind; ++at) {
    found.push_back({at->first.entity, at->second, at->first.target});
  }
  return found;
}

Visits Model::pairs_at(Kind kind, Entity Fact::* end, Entity entity) const {
  Visits found;
  const auto pairs = pairs_.find(entity);
  if (pairs == pairs_.end()) return found;
  for (const Fact& pair : pairs->second) {
    if (pair.kind == kind && pair.*end == entity) found.push_back({pair.entity, values_.at(pair), pair.target});
  }
  return found;
}

bool Model::reaches(Kind kind, Entity from, Entity to) const {
  std::set<Entity> seen{from};
  for (Entities open{from}; !open.empty();) {
    const Visits pairs = targets(kind, open.back());
    open.pop_back();
    for (const Visit& pair : pairs) {
      if (seen.insert(pair.other).second) open.push_back(pair.other);
    }
  }
  return seen.contains(to);
}

bool Model::can_apply(const Operation& operation) const {
  switch (operation.verb) {
    case Verb::despawn:
    case Verb::set:
    case Verb::remove:
    case Verb::clone:
      return alive(operation.entity);
    case Verb::relate:
      if (is_acyclic(operation.kind) && reaches(operation.kind, operation.target, operation.entity)) return false;
      [[fallthrough]];
    case Verb::unrelate:
      return alive(operation.entity) && alive(operation.target);
    default:
      return true;
  }
}

bool Model::apply(const Operation& operation) {
  if (!can_apply(operation)) return false;
  ++operations_;
  const Fact fact{operation.kind, operation.entity, operation.target};
  switch (operation.verb) {
    case Verb::spawn:
    case Verb::spawn_many:
      for (const Entity entity : operation.spawned) spawn(entity, operation.recipe, operation.n);
      break;
    case Verb::despawn:
      despawn(operation.entity);
      break;
    case Verb::modify:
      if (!values_.contains(fact)) return false;
      [[fallthrough]];
    case Verb::set:
      write(fact, operation.n);
      break;
    case Verb::remove:
    case Verb::unrelate:
      return erase(fact);
    case Verb::relate:
      relate(fact, operation.n);
      break;
    case Verb::clone:
      clone(operation.entity, operation.spawned.at(0));
      break;
    case Verb::clear:
      while (!pairs_.empty()) despawn(pairs_.begin()->first);
      break;
    case Verb::shrink:
      break;
    case Verb::send:
      deliver(Watch::pings, {}, {operation.entity, operation.n});
      if (simulating) pings_to_absorb_.push_back({operation.entity, operation.n});
      break;
    case Verb::modify_all:
      for (const Visit& old : all(fact.kind)) write({fact.kind, old.entity, old.other}, number(old) | operation.n);
      break;
  }
  return true;
}

void Model::apply_queued(const Operation& operation) {
  if (!can_apply(operation)) ++failed_commands_;
  apply(operation);
}

void Model::write(const Fact& fact, std::uint32_t n) {
  if (is_tag(fact.kind)) n = 0;
  const auto old = value(fact);
  values_[fact] = n;
  for (Reader& reader : readers_) {
    const bool noticed = (reader.watch == Watch::added && !old) || (reader.watch == Watch::changed && old != n);
    if (noticed && reader.kind == fact.kind) reader.marks.insert(fact);
  }
}

bool Model::erase(const Fact& fact) {
  const auto old = value(fact);
  if (!old) return false;
  values_.erase(fact);
  if (fact.target) {
    for (const Entity end : {fact.entity, fact.target}) std::erase(pairs_.at(end), fact);
  }
  for (Reader& reader : readers_) reader.marks.erase(fact);
  deliver(Watch::removed, fact.kind, {fact.entity, *old, fact.target});
  return true;
}

void Model::deliver(Watch watch, Kind kind, const Visit& visit) {
  for (Reader& reader : readers_) {
    const bool on = listening || reader.cadence != Cadence::stepped;
    if (on && reader.watch == watch && reader.kind == kind) reader.inbox[operations_].push_back(visit);
  }
}

void Model::spawn(Entity entity, Recipe recipe, std::uint32_t n) {
  pairs_[entity];
  for (const Kind kind : ingredients(recipe)) write({kind, entity}, n);
}

void Model::clone(Entity original, Entity copy) {
  spawn(copy, Recipe::bare, 0);
  for (const Kind kind : component_kinds) {
    if (const auto n = value({kind, original})) write({kind, copy}, *n);
  }
  for (const Kind kind : relation_kinds) {
    for (const Visit& pair : targets(kind, original)) relate({kind, copy, pair.other}, number(pair));
  }
}

void Model::despawn(Entity entity) {
  Entities dependants;
  for (const Fact& pair : std::vector{pairs_.at(entity)}) {
    if (despawns_sources(pair.kind) && pair.target == entity) dependants.push_back(pair.entity);
    erase(pair);
  }
  for (const Kind kind : component_kinds) erase({kind, entity});
  pairs_.erase(entity);
  for (const Entity dependant : dependants) {
    if (alive(dependant)) despawn(dependant);
  }
}

void Model::relate(const Fact& pair, std::uint32_t n) {
  if (!values_.contains(pair)) {
    if (has_one_target(pair.kind)) {
      for (const Visit& old : targets(pair.kind, pair.entity)) erase({pair.kind, old.entity, old.other});
    }
    for (const Entity end : std::set{pair.entity, pair.target}) pairs_.at(end).push_back(pair);
  }
  write(pair, n);
}

/// The systems of the phase `simulate`, one after another.
void Model::simulate() {
  const auto add_heat = [&](Entity entity, std::uint32_t n) { write({heat, entity}, values_.at({heat, entity}) + n); };
  for (const Visit& cell : all(charge)) {
    if (has(heat, cell.entity) && !has(marked, cell.entity)) add_heat(cell.entity, number(cell) % 3);
  }
  for (const Visit& cell : all(charge)) {
    if (!has(flag, cell.entity) && sources(follows, cell.entity).empty()) continue;
    write({charge, cell.entity}, number(cell) + static_cast<std::uint32_t>(sources(likes, cell.entity).size()));
  }

  std::map<Entity, std::uint32_t> leaders_heat;
  for (const Visit& pair : all(follows)) {
    if (has(heat, pair.entity) && has(heat, pair.other)) leaders_heat[pair.entity] = values_.at({heat, pair.other});
  }
  for (const auto& [follower, n] : leaders_heat) write({heat, follower}, n);

  for (const Visit& pair : all(likes)) {
    if (!has(flag, pair.entity) || !has(heat, pair.other)) continue;
    add_heat(pair.other, number(pair));
    write({likes, pair.entity, pair.other}, number(pair) / 2);
  }
  for (const auto& [entity, pairs] : pairs_) {
    if (!pairs.empty() && targets(child_of, entity).empty()) inherit(entity);
  }
  for (const Visit& ping : std::exchange(pings_to_absorb_, {})) {
    if (const auto n = value({heat, ping.entity})) write({heat, ping.entity}, *n * 3 + number(ping));
  }
}

void Model::inherit(Entity parent) {
  for (const Visit& pair : sources(child_of, parent)) {
    if (has(heat, pair.entity) && has(heat, parent)) write({heat, pair.entity}, values_.at({heat, parent}) + 1);
    inherit(pair.entity);
  }
}

std::vector<Due> Model::tick(float dt) {
  if (simulating) simulate();
  std::vector<Due> due = run_readers(Cadence::every_tick);
  if (listening) owed_time_ += dt;
  if (owed_time_ >= step) {
    owed_time_ = std::fmod(owed_time_, step);
    for (Due& stepped : run_readers(Cadence::stepped)) due.push_back(std::move(stepped));
  }
  return due;
}

std::vector<Due> Model::run_readers(Cadence cadence) {
  std::vector<Due> due;
  for (Reader& reader : readers_) {
    if (reader.cadence != cadence) continue;
    std::vector<Visits> batches(1);
    std::erase_if(reader.marks, [&](const Fact& fact) {
      const bool visited = !reader.with || has(*reader.with, fact.entity);
      if (visited) batches[0].push_back({fact.entity, values_.at(fact), fact.target});
      return visited;
    });
    for (auto& [operation, visits] : std::exchange(reader.inbox, {})) batches.push_back(std::move(visits));
    due.push_back({reader.name, std::move(batches)});
  }
  return due;
}

}  // namespace sandbox
