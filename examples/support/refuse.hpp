// How an example turns down a bad flag or file, and shows a user's text safely.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace example {

/// `text` with each control character and each byte that is not UTF-8 written as \xNN.
std::string harmless(std::string_view text);

/// Prints the cause to standard error and exits with 2.
[[noreturn]] void refuse(std::string_view cause);

/// The value of a wits::Result, if it has one. An error is refused, after `context` if given.
template <class Result>
auto or_refuse(Result&& result, std::string_view context = {}) {
  if (!result)
    refuse(std::string(context) + (context.empty() ? "" : ": ") + result.error().message);
  if constexpr (requires { *result; }) return *std::forward<Result>(result);
}

}  // namespace example
