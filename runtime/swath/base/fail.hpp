// Misuse that would otherwise lose data stops the program, in release builds too.
#pragma once

namespace swath::core {

/// Prints `swath: ` and the two parts to standard error, and aborts.
[[noreturn]] void fail(const char* message, const char* subject = "");

}  // namespace swath::core
