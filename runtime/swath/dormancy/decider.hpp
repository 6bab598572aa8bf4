// Gives each unsettled entity its standing, by pin, inheritance or distance, and moves it to the table for that.
//
// The outcome, down to the order of rows and events, follows from the rows, the store's `Roll`, the ledger's clocks and
// accounts, and the profiles. The survey may unsettle more rows than it must, since one that stays has no effect.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "swath/dormancy/ledger.hpp"
#include "swath/dormancy/survey.hpp"

namespace swath::core::dormancy {

class Decider final : public Dormancy {
 public:
  Decider(Store& store, const Info& info, std::unique_ptr<Survey> survey);

  void decide() override;

  void start(u32 system, float dt) override { ledger.start(system, dt); }
  [[nodiscard]] bool due(u32 system, u64 key) const override { return ledger.due(system, Standing::of(key)); }
  bool next_share(u32 system, Shares& shares) const override { return ledger.next_share(system, shares); }
  void end_run() override { ledger.end_run(); }

  [[nodiscard]] const Info& info() const override { return info_; }
  [[nodiscard]] std::array<double, 3> position_at(Location at) const override { return survey_->position_at(at); }
  [[nodiscard]] u32 profile_of(Location at) const override;
  [[nodiscard]] Entity leader_of(Entity entity, Location at) const override;
  void append_heirs(Entity entity, std::vector<Entity>& heirs) const override;
  void streamed(Entity entity, u64 key, Notice notice) override;

  [[nodiscard]] State state(Entity entity) const override;
  [[nodiscard]] u64 state_since(Entity entity) const override;
  [[nodiscard]] std::size_t count(State state) const override;
  bool pin(Entity entity, State state) override;
  bool unpin(Entity entity) override;
  Profile& profile(u32 component) override;

  void keep(Archive& archive) override;
  void forget_all() override;
  [[nodiscard]] std::size_t memory_usage() const override;

  Ledger ledger;
  std::vector<Profile> profiles;  ///< As game code has set them.
  std::vector<Profile> in_force;  ///< Those of the last decision, brought within their limits.

 private:
  enum class Climb : u8 { not_reached, on_the_way, settled };

  struct Route {
    const Table* from = nullptr;
    u64 key = 0;
    Table* to = nullptr;
  };

  bool adopt_profiles();
  bool set_pin(Entity entity, u8 pin);
  void settle(Table& table);
  void settle(Table& table, std::span<const Location> rows);
  void settle_by_itself(Entity entity, Location at);
  void settle_heirs();
  void follow_leader(Entity heir, Standing shared);
  u32 quietest_turn(const Table& from, Standing standing, Entity entity);
  Table& table_for(const Table& from, Standing standing);
  void move(Entity entity, Location at, Standing to);
  void announce(Entity entity, State from, State to);
  void give_back_room(std::size_t moves);

  Store& store_;
  const Info& info_;
  std::unique_ptr<Survey> survey_;
  std::vector<const Data*> inherited_;  ///< The relations with `dormancy: inherit`.
  bool unloaded_take_turns_;

  std::vector<Table*> tables_;  ///< In the order in which they are visited.
  std::array<Route, 256> routes_{};
  std::vector<Entity> heirs_;
  std::vector<Entity> climbed_;
  Paged<Climb> climbs_;  ///< By entity index.
  std::size_t moves_ = 0;
  u32 ticks_until_shrink_ = 0;
};

}  // namespace swath::core::dormancy
