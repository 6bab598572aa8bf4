// The default executor. CMake builds this file where it finds oneTBB, and `absent.cpp` elsewhere.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#include "swath/base/crew.hpp"

namespace swath::core {
namespace {

class TbbExecutor final : public Executor {
 public:
  // oneTBB prints a warning if an arena asks for more threads than the process allows.
  explicit TbbExecutor(std::size_t threads)
      : arena_(static_cast<int>(
            std::min(threads, tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)))) {}

  void run(unsigned count, void (*worker)(void*), void* data) override {
    // Isolated, so that a body which uses oneTBB itself cannot pick up a second worker that would wait for the first.
    const auto call = [=](unsigned /*index*/) { tbb::this_task_arena::isolate([=] { worker(data); }); };
    arena_.execute([&] { tbb::parallel_for(0U, count, call, tbb::simple_partitioner()); });
  }

 private:
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_default_executor(unsigned threads) { return std::make_unique<TbbExecutor>(threads); }

}  // namespace swath::core
