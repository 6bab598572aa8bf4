// The linker's --wrap sends calls of `operator new` here. Replacing the operator instead would turn off the checks in
// the sanitizers' own.
#include "allocations.hpp"

#include <atomic>
#include <new>

namespace probe {
namespace {
std::atomic<std::size_t> count = 0;
}  // namespace

void* real_new(std::size_t size) asm("__real__Znwm");
void* counted_new(std::size_t size) asm("__wrap__Znwm");
void* real_aligned_new(std::size_t size, std::align_val_t alignment) asm("__real__ZnwmSt11align_val_t");
void* counted_aligned_new(std::size_t size, std::align_val_t alignment) asm("__wrap__ZnwmSt11align_val_t");

void* counted_new(std::size_t size) {
  ++count;
  return real_new(size);
}

void* counted_aligned_new(std::size_t size, std::align_val_t alignment) {
  ++count;
  return real_aligned_new(size, alignment);
}

std::size_t allocations() { return count; }

}  // namespace probe
