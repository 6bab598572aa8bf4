#include "swath/dormancy/ledger.hpp"

#include <algorithm>

#include "swath/state/archive.hpp"

namespace swath::core::dormancy {
namespace {

// A debt that cancels its table's time may do so with a rounding error to spare.
float to_dt(double seconds) { return seconds > 0 ? static_cast<float>(seconds) : 0; }

const char* topic_of(const Account& account) {
  if (account.accrues != unloaded)
    return account.accrues == (active | dormant) ? "time owed" : "time owed in any state";
  if (account.paid == unloaded) return "time owed while unloaded";
  return (account.paid & active) != 0 ? "unloaded time owed when active" : "unloaded time owed when dormant";
}

}  // namespace

Ledger::Ledger(Store& store, List<VisitorInfo> systems) : store_(store) {
  std::vector<u32> phase_clocks(store.schema.phases.size(), none);
  for (const VisitorInfo& info : systems) {
    const SystemInfo& system = item(store.schema.systems, visitors_.size());
    Visitor& visitor = visitors_.emplace_back(Visitor{.states = info.states});
    if (!info.takes_turns) continue;
    u32& clock = system.when.resource == none ? phase_clocks[system.phase] : visitor.clock;
    if (clock == none) {
      clock = static_cast<u32>(clocks.size());
      clocks.push_back({.system = static_cast<u32>(visitors_.size() - 1)});
    }
    visitor.clock = clock;
    if (info.takes_time) open_accounts(visitor);
  }
  running_.reserve(clocks.size());
}

// Systems share the account of loaded time, so a full and a cheap version get each second once between them.
void Ledger::open_accounts(Visitor& visitor) {
  constexpr States loaded = active | dormant;
  constexpr States always = loaded | unloaded;
  const auto open = [&](States accrues, States paid) {
    visitor.accounts.push_back(&account(visitor.clock, accrues, paid));
  };
  if (visitor.states == always) return open(always, always);
  if ((visitor.states & loaded) != 0) open(loaded, loaded);
  if ((visitor.states & unloaded) != 0) open(unloaded, visitor.states);
}

const Account& Ledger::account(u32 clock, States accrues, States paid) {
  for (const auto& known : accounts) {
    if (known->clock == clock && known->accrues == accrues && known->paid == paid) return *known;
  }
  Account& made = *accounts.emplace_back(std::make_unique<Account>(Account{clock, accrues, paid}));
  store_.tables.add_mask(made.indebted, 0, Mask::Meaning::marked);
  return made;
}

void Ledger::start(u32 system, float dt) {
  Visitor& visitor = visitors_[system];
  visitor.dt = dt;
  if (visitor.clock != none && std::ranges::find(running_, visitor.clock, &Run::clock) == running_.end()) {
    running_.push_back({visitor.clock, dt});
  }
}

bool Ledger::due(u32 system, Standing standing) const {
  const Visitor& visitor = visitors_[system];
  return contains(visitor.states, standing.state) && (visitor.clock == none || clocks[visitor.clock].due(standing));
}

bool Ledger::next_share(u32 system, Shares& shares) const {
  const Visitor& visitor = visitors_[system];
  const auto key_of = [&](Rows rows) { return store_.tables.table_at(rows.block * block_rows).key; };
  std::span<Rows>& left = shares.left;
  while (!left.empty() && !due(system, Standing::of(key_of(left.front())))) left = left.subspan(1);
  if (left.empty()) return false;

  const u64 key = key_of(left.front());
  const Standing standing = Standing::of(key);
  const std::array<const u64*, 2> debtors = debtors_of(visitor, standing.state);
  auto end = left.begin();
  for (u32 chunk = end->block / chunk_blocks; end != left.end(); chunk = end++->block / chunk_blocks) {
    if (end->block / chunk_blocks != chunk && key_of(*end) != key) break;
    if (debtors[0] != nullptr && ((debtors[0][end->block] | debtors[1][end->block]) & end->mask) != 0) break;
  }
  if (end == left.begin()) {
    share_within_block(visitor, standing, shares);
  } else {
    shares.piece = {left.begin(), end};
    shares.dt = to_dt(owed(visitor, standing));
    left = {end, left.end()};
  }
  return true;
}

// The piece is the block's next row, and those straight after it that have the same debt.
void Ledger::share_within_block(const Visitor& visitor, Standing standing, Shares& shares) const {
  const Rows rows{shares.left.front().block, shares.left.front().mask & ~shares.handed_out};
  const auto debt_of_first = [&](u64 mask) {
    return debt(visitor, standing.state, rows.block * block_rows + lowest(mask));
  };
  const double extra = debt_of_first(rows.mask);
  const std::array<const u64*, 2> debtors = debtors_of(visitor, standing.state);
  const u64 indebted = (debtors[0][rows.block] | debtors[1][rows.block]) & rows.mask;
  u64 later = rows.mask;
  if (lowest(indebted) != lowest(rows.mask)) {
    later &= ~first_rows(lowest(indebted));
  } else {
    do later &= later - 1;
    while (later != 0 && debt_of_first(later) == extra);
  }
  shares.part = {rows.block, rows.mask & ~later};
  shares.piece = {&shares.part, 1};
  shares.dt = to_dt(owed(visitor, standing) + extra);
  shares.handed_out = later != 0 ? ~later : 0;
  if (later == 0) shares.left = shares.left.subspan(1);
}

double Ledger::owed_before_run(const Account& account, Standing standing) const {
  const bool waits = standing.interval > 1 && contains(account.accrues, standing.state);
  return waits ? clocks[account.clock].since_turn(standing) : 0;
}

double Ledger::owed(const Visitor& visitor, Standing standing) const {
  double seconds = visitor.dt;
  for (const Account* account : visitor.accounts) seconds += owed_before_run(*account, standing);
  return seconds;
}

// The masks of the one or two accounts that it pays in this state, or nulls if it takes no time.
SWATH_INLINE std::array<const u64*, 2> Ledger::debtors_of(const Visitor& visitor, State state) {
  if (visitor.accounts.empty()) return {};
  const Account* last = visitor.accounts.back();
  const Account* first = contains(visitor.accounts.front()->paid, state) ? visitor.accounts.front() : last;
  return {first->indebted.words.data(), last->indebted.words.data()};
}

double Ledger::debt(const Visitor& visitor, State state, Location at) const {
  double seconds = 0;
  for (const Account* account : visitor.accounts) {
    if (!contains(account->paid, state) || !account->indebted.test(at)) continue;
    seconds += account->debts[store_.tables.entity_at(at).index()];
  }
  return seconds;
}

void Ledger::end_run() {
  for (const Run run : running_) {
    for (const auto& account : accounts) {
      if (account->clock == run.clock) cancel_paid_debts(*account);
    }
    clocks[run.clock].advance(run.dt);
  }
  running_.clear();
}

void Ledger::cancel_paid_debts(Account& account) {
  for (const auto& table : store_.tables.all()) {
    if (table->size == 0) continue;
    const Standing standing = Standing::of(table->key);
    if (!contains(account.paid, standing.state) || !clocks[account.clock].due(standing)) continue;
    each_marked_block(*table, account.indebted, [&](Rows rows) { store_.tables.lower(account.indebted, rows); });
  }
}

void Ledger::carry_over(Entity entity, Location at, Standing from, Standing to) {
  for (const auto& account : accounts) {
    const double difference = owed_before_run(*account, from) - owed_before_run(*account, to);
    if (difference == 0) continue;
    double& debt = account->debts.ensure(entity.index());
    debt = account->indebted.test(at) ? debt + difference : difference;
    store_.tables.raise(account->indebted, row_at(at));
  }
}

void Ledger::keep(Archive& archive) {
  // A phase's clock is named after the phase, so that in a save it outlives any one of the systems that go by it.
  const auto name = [&](const char* topic, const Clock& clock) -> PartName {
    const SystemInfo& system = item(store_.schema.systems, clock.system);
    const PartName own = archive.of_system(topic, "", clock.system);
    if (system.when.resource != none) return own;
    return {.topic = topic, .subject = item(store_.schema.phases, system.phase).name, .hashed = own.hashed};
  };
  for (Clock& clock : clocks) {
    archive.number(name("turns", clock), clock.runs);
    archive.numbers(name("times of the turns", clock), std::span<double>(clock.readings));
  }
  for (const auto& account : accounts) {
    archive.by_member(name(topic_of(*account), clocks[account->clock]), account->indebted, account->debts);
  }
}

std::size_t Ledger::memory_usage() const {
  std::size_t bytes = bytes_of(clocks) + bytes_of(visitors_);
  for (const auto& account : accounts) bytes += sizeof(Account) + account->debts.memory_usage();
  return bytes;
}

}  // namespace swath::core::dormancy
