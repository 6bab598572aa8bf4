#include "swath/world/whole.hpp"

#include "swath/state/image.hpp"
#include "swath/store/stowage.hpp"

namespace swath::core {

Whole::Whole(Engine& engine, const char* call) : original_(engine) {
  Stowage* stowage = engine.store.stowage;
  if (stowage == nullptr || stowage->empty()) return;
  copy_ = std::make_unique<Engine>(engine.store.schema, Options{}, nullptr);
  {
    Image image(engine.store.schema);
    engine.capture(image, Hold::copies, call);
    copy_->restore(image);
  }
  result_ = stowage->complete(copy_->store);
}

Engine& Whole::engine() const {
  if (!result_) fail("stored entities would be left out: ", result_.error().message.c_str());
  return copy_ != nullptr ? *copy_ : original_;
}

}  // namespace swath::core
