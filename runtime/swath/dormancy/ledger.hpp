// Whose turn it is, and how much time each entity is owed.
//
// A clock counts the runs of a phase, or of one system that has a `when`. The entities of a table were all last paid
// at its last turn, so what they are owed follows from the clock alone. One that changed tables since then is owed
// more or less than its neighbours: that difference is its debt, and is gone after its next turn.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "swath/dormancy/dormancy.hpp"
#include "swath/dormancy/info.hpp"
#include "swath/dormancy/standing.hpp"
#include "swath/store/store.hpp"

namespace swath::core::dormancy {

struct Clock {
  [[nodiscard]] bool due(Standing standing) const { return runs % standing.interval == standing.turn; }

  /// The time from the end of the last turn to the start of this run.
  [[nodiscard]] double since_turn(Standing standing) const {
    const u64 missed = (runs + standing.interval - 1 - standing.turn) % standing.interval;
    return readings[runs % readings.size()] - readings[(runs - missed) % readings.size()];
  }

  void advance(float dt) {
    readings[(runs + 1) % readings.size()] = readings[runs % readings.size()] + dt;
    ++runs;
  }

  u32 system = 0;  ///< The first that goes by it.
  u64 runs = 0;
  std::array<double, Profile::longest_interval> readings{};  ///< A ring: the total time before each of the last runs.
};

/// The time that passes on a clock while an entity is in some states, and the states in which it is paid.
struct Account {
  u32 clock = 0;
  States accrues = 0;
  States paid = 0;
  Mask indebted{};
  Paged<double> debts{};  ///< By entity index, for the rows in `indebted`.
};

class Ledger {
 public:
  Ledger(Store& store, List<VisitorInfo> systems);

  void start(u32 system, float dt);
  [[nodiscard]] bool due(u32 system, Standing standing) const;
  bool next_share(u32 system, Shares& shares) const;
  void end_run();

  /// Between runs: keeps the time owed to an entity that has changed its standing.
  void carry_over(Entity entity, Location at, Standing from, Standing to);

  void keep(Archive& archive);
  [[nodiscard]] std::size_t memory_usage() const;

  std::vector<Clock> clocks;
  std::vector<std::unique_ptr<Account>> accounts;

 private:
  struct Visitor {
    States states = 0;
    u32 clock = none;  ///< None if it takes no turns.
    std::vector<const Account*> accounts{};
    float dt = 0;  ///< Of the run in progress.
  };

  struct Run {
    u32 clock;
    float dt;
  };

  void open_accounts(Visitor& visitor);
  const Account& account(u32 clock, States accrues, States paid);
  [[nodiscard]] double owed_before_run(const Account& account, Standing standing) const;
  [[nodiscard]] double owed(const Visitor& visitor, Standing standing) const;
  [[nodiscard]] static std::array<const u64*, 2> debtors_of(const Visitor& visitor, State state);
  [[nodiscard]] double debt(const Visitor& visitor, State state, Location at) const;
  void share_within_block(const Visitor& visitor, Standing standing, Shares& shares) const;
  void cancel_paid_debts(Account& account);

  Store& store_;
  std::vector<Visitor> visitors_;  ///< By system.
  std::vector<Run> running_;
};

}  // namespace swath::core::dormancy
