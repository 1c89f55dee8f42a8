// How bad data is reported: a value or an error that names its cause.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <wits/core/assert.hpp>

namespace wits {

/// Why bad data was refused. The message may quote a user's text as it was given: escape it for
/// wherever you show it.
struct Error {
  std::string message;  ///< What is wrong and where, in English.
};

namespace detail {

/// Joins the pieces of a message, for the core, which cannot use fmt.
inline Error error(std::initializer_list<std::string_view> pieces) {
  Error joined;
  for (const std::string_view piece : pieces) joined.message += piece;
  return joined;
}

}  // namespace detail

/// A value, or an Error. True when it holds a value. Reading the value of a failure is misuse, and
/// aborts even if the assert hook returns.
template <class T = void>
class [[nodiscard]] Result {
 public:
  /// A success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure.
  Result(Error error) : error_(std::move(error)) {}

  /// True for a success.
  explicit operator bool() const { return value_.has_value(); }
  /// Its message is empty for a success.
  const Error& error() const { return error_; }

  /// The value of a success.
  T& operator*() & { return checked(*this); }
  /// The value of a success, as const.
  const T& operator*() const& { return checked(*this); }
  /// Moves the value out of a temporary.
  T operator*() && { return std::move(checked(*this)); }
  /// A member of the value.
  T* operator->() { return &checked(*this); }
  /// A member of the value, as const.
  const T* operator->() const { return &checked(*this); }

 private:
  static auto& checked(auto& self) {
    if (!self.value_) {
      on_assert(self.error_.message.c_str());
      std::abort();
    }
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

/// Success, which is the default, or an error.
template <>
class [[nodiscard]] Result<void> {
 public:
  /// A success.
  Result() = default;
  /// A failure.
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  /// True for a success.
  explicit operator bool() const { return !failed_; }
  /// Its message is empty for a success.
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool failed_ = false;
};

}  // namespace wits
