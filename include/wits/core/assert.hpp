// The replaceable hook that hears about a programmer's misuse of the library.
#pragma once

#include <cstdio>
#include <cstdlib>

/// Minds for game creatures and squads.
namespace wits {

/// Called on misuse, in every build type. By default it prints the message and aborts. To replace
/// it, define WITS_CUSTOM_ASSERT for the whole program and define this function in one file. If
/// yours returns, the call that was misused does nothing.
#ifdef WITS_CUSTOM_ASSERT
void on_assert(const char* message);
#else
inline void on_assert(const char* message) {
  std::fputs("wits: ", stderr);
  std::fputs(message, stderr);
  std::fputs("\n", stderr);
  std::abort();
}
#endif

namespace detail {

/// Returns `holds`, so that the caller can back out when the hook returns.
constexpr bool expect(bool holds, const char* message) {
  if (!holds) [[unlikely]] {
    on_assert(message);
  }
  return holds;
}

}  // namespace detail
}  // namespace wits
