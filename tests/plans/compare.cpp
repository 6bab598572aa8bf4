// Plays the same game in a plain world and in tuned ones, and prints the first tick after which each differs.
#include <cstdio>
#include <vector>

#include "../executors.hpp"
#include "bodies.hpp"

namespace fuzz {
namespace {

constexpr Hash ticks = 12;

template <class... Types>
struct OneOf {
  static void pick(Hash hash, auto use) {
    Hash index = 0;
    ((hash % sizeof...(Types) == index++ ? use(made_from<Types>(hash)) : void()), ...);
  }
};

using Component = OneOf<A, B, C, D, Place, Bulky, Mine, Rare, Tag, Flag>;
using Relation = OneOf<Link, Tree, Bond>;

void edit_through(auto& target, Hash hash) {
  swath::Entity entity = someone(mix(hash, 1));
  const swath::Entity other = someone(mix(hash, 2));
  const Hash value = mix(hash, 3);
  if (hash % 5 == 0) entity = target.spawn(made_from<A>(hash), made_from<B>(hash), made_from<Place>(hash));
  switch (hash % 8) {
    case 0:
      target.despawn(entity);
      break;
    case 1:
      Component::pick(value, [&]<class T>(T) { target.template remove<T>(entity); });
      break;
    case 2:
      Relation::pick(value, [&]<class T>(T) { target.template unrelate<T>(entity, other); });
      break;
    case 3:
    case 4:
      Relation::pick(value, [&](auto payload) { target.relate(entity, other, payload); });
      break;
    default:
      Component::pick(value, [&](auto component) { target.set(entity, component); });
  }
}

/// A few large tables, which edits then fray into many small ones.
void populate(World& world) {
  for (Hash number = 0; number < population; ++number) {
    const Hash hash = mix(number, 0);
    const auto entity = world.spawn(made_from<A>(hash), made_from<B>(hash), made_from<C>(hash), made_from<Place>(hash));
    if (hash % 4 != 0) world.set(entity, made_from<D>(hash));
    if (hash % 3 == 0) world.set(entity, made_from<Bulky>(hash)), world.set(entity, made_from<Mine>(hash));
    if (hash % 5 < 2) world.set(entity, made_from<Rare>(hash)), world.set<Tag>(entity);
    if (hash % 7 < 3) world.set<Flag>(entity);
    if (number % 1500 == 0) world.set<Focus>(entity);
  }
  for (Hash number = 0; number < population; ++number) {
    const swath::Entity source = someone(mix(number, 1));
    Relation::pick(number, [&](auto payload) { world.relate(source, someone(mix(number, 2)), payload); });
  }
}

/// One digest for each tick.
std::vector<Hash> play(const swath::Options& options) {
  World world(options);
  populate(world);
  trace = 0;
  std::vector<Hash> history;
  for (Hash tick = 0; tick < ticks; ++tick) {
    act(tick, world);
    world.send(made_from<Hit>(tick));
    world.tick(static_cast<float>(tick % 4) / 100);
    if (tick % 3 == 2) world.run(Phase::by_hand);
    history.push_back(digest(digest(trace, world.hash()), world.stats().failed_commands));
  }
  if (world.size() < population / 2) std::printf("only %zu entities are left\n", world.size());
  return history;
}

}  // namespace

void edit(Commands& commands, Hash hash) { edit_through(commands, hash); }
void edit(World& world, Hash hash) { edit_through(world, hash); }

}  // namespace fuzz

int main() {
  const auto plain = fuzz::play({.plain = true});
  const auto compare = [&](const char* name, const swath::Options& options) {
    const auto tuned = fuzz::play(options);
    fuzz::Hash tick = 0;
    while (tick < fuzz::ticks && tuned[tick] == plain[tick]) ++tick;
    if (tick < fuzz::ticks) std::printf("%s differs from plain after tick %u\n", name, tick);
  };
  executors::OneAfterAnother in_turn;
  executors::ThreadEach at_once;
  compare("tuned", {});
  compare("2 threads", {.threads = 2, .least_shared_microseconds = 0});
  compare("3 workers in turn", {.threads = 3, .executor = &in_turn, .least_shared_microseconds = 0});
  compare("8 workers at once", {.threads = 8, .executor = &at_once, .least_shared_microseconds = 0});
  if (in_turn.jobs == 0) std::printf("no work was shared\n");
}
