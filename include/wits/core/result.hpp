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

/// The message may quote a user's text as it was given: escape it for wherever you show it.
struct Error {
  std::string message;
};

namespace detail {

/// Joins the pieces of a message, for the core, which cannot use fmt.
inline Error error(std::initializer_list<std::string_view> pieces) {
  Error joined;
  for (const std::string_view piece : pieces) joined.message += piece;
  return joined;
}

}  // namespace detail

/// True when it holds a value. Reading the value of a failure is misuse, and aborts even if the
/// assert hook returns.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  const Error& error() const { return error_; }

  T& operator*() & { return checked(*this); }
  const T& operator*() const& { return checked(*this); }
  T operator*() && { return std::move(checked(*this)); }
  T* operator->() { return &checked(*this); }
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
  Result() = default;
  Result(Error error) : error_(std::move(error)), failed_(true) {}

  explicit operator bool() const { return !failed_; }
  const Error& error() const { return error_; }

 private:
  Error error_;
  bool failed_ = false;
};

}  // namespace wits
