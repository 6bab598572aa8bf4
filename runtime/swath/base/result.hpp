// The outcome of a call that can fail for reasons outside the program.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace swath {

struct Error {
  std::string message;
};

/// True on success. `return {};` succeeds, and `return Error{"why"};` fails.
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}  // NOLINT(google-explicit-constructor): so that one can be returned

  explicit operator bool() const { return !error_; }

  /// After a success its message is empty.
  [[nodiscard]] const Error& error() const {
    static const Error no_error;
    return error_ ? *error_ : no_error;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace swath
