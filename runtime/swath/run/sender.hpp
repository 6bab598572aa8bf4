#pragma once

#include <utility>

#include "swath/store/array.hpp"

namespace swath {

/// Sends events, which are delivered when the sending system ends.
template <class E>
class Sender {
 public:
  explicit Sender(core::Array& outbox) : outbox_(&outbox) {}

  void send(E event) {
    const core::u32 row = outbox_->push();
    core::Cell<E, false>::at(outbox_->data(), row).construct(std::move(event));
  }

 private:
  core::Array* outbox_;
};

}  // namespace swath
