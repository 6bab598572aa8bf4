#pragma once

#include <gtest/gtest.h>

#include <kinds/world.hpp>

#include "support.hpp"

namespace kinds {

using namespace probe;

class Fixture : public testing::Test {
 protected:
  template <class Component>
  [[nodiscard]] Component get(Entity entity) const {
    return must_get<Component>(world, entity);
  }

  /// Has a system call `issue` with its `Commands`, which are applied by the time this returns.
  void command(std::function<void(Commands&)> issue) {
    const Script<Commands> script{std::move(issue)};
    world.run(Phase::script);
  }

  World world;
};

}  // namespace kinds
