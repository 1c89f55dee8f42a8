// The few hints to the optimiser that standard C++ cannot spell.
#pragma once

#include <cstddef>

// Debug builds keep their calls: forced inlining there only slows the compiler.
#if (defined(__GNUC__) || defined(__clang__)) && defined(__OPTIMIZE__)
#define WITS_DETAIL_INLINE [[gnu::always_inline]] inline
#define WITS_DETAIL_INLINE_LAMBDA __attribute__((always_inline))
#define WITS_DETAIL_NOINLINE [[gnu::noinline]]
#define WITS_DETAIL_UNROLL _Pragma("GCC unroll 4")
#else
#define WITS_DETAIL_INLINE inline
#define WITS_DETAIL_INLINE_LAMBDA
#define WITS_DETAIL_NOINLINE
#define WITS_DETAIL_UNROLL
#endif

// For one-line accessors, which cost more to compile and to run as calls, in debug builds too.
#if defined(__GNUC__) || defined(__clang__)
#define WITS_DETAIL_TRIVIAL [[gnu::always_inline]]
#else
#define WITS_DETAIL_TRIVIAL
#endif

// Compilers for Microsoft's ABI ignore the attribute, and clang warns of it.
#if __has_cpp_attribute(no_unique_address)
#define WITS_DETAIL_OVERLAPS [[no_unique_address]]
#else
#define WITS_DETAIL_OVERLAPS
#endif

namespace wits::detail {

WITS_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address);
#endif
}

/// Its first six cache lines at most.
WITS_DETAIL_INLINE void prefetch_bytes(const void* object, std::size_t size) {
  const auto* const bytes = static_cast<const char*>(object);
  prefetch(bytes);
  prefetch(bytes + (size < 321 ? size : 321) - 1);
  if (size > 64) prefetch(bytes + 64);
  if (size > 128) prefetch(bytes + 128);
  if (size <= 192) return;
  prefetch(bytes + 192);
  if (size > 256) prefetch(bytes + 256);
}

}  // namespace wits::detail
