// A world with all its values at hand: the world itself, or if some entities are stored, a copy with those brought
// back.
#pragma once

#include <memory>

#include "swath/base/result.hpp"
#include "swath/world/engine.hpp"

namespace swath::core {

class Whole {
 public:
  /// `call` is what the user called.
  Whole(Engine& engine, const char* call);

  /// A failure if a stored entity could not be read.
  [[nodiscard]] const Result& result() const { return result_; }
  /// Stops the program after such a failure.
  [[nodiscard]] Engine& engine() const;

 private:
  Engine& original_;
  std::unique_ptr<Engine> copy_;
  Result result_;
};

}  // namespace swath::core
