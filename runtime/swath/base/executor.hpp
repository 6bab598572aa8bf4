#pragma once

namespace swath {

/// Lends a world threads. Implement it to run Swath on an engine's own job system.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Calls `worker(data)` `count` times, on any threads, at once or one after another, and returns when all have
  /// returned. Workers never throw. A worker that has started must be left to run: it may be waited for.
  virtual void run(unsigned count, void (*worker)(void* data), void* data) = 0;
};

}  // namespace swath
