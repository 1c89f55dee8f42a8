// The few hints to the optimiser that standard C++ cannot spell.
#pragma once

// Debug builds keep their calls: forced inlining there only slows the compiler.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define WITS_DETAIL_INLINE [[gnu::always_inline]] inline
#define WITS_DETAIL_NOINLINE [[gnu::noinline]]
#else
#define WITS_DETAIL_INLINE inline
#define WITS_DETAIL_NOINLINE
#endif

namespace wits::detail {

WITS_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace wits::detail
