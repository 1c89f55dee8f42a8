// The one vector abstraction: a few floats at once on AVX2, SSE2 or NEON, or one without them.
//
// Each instruction set has types of its own name, so files built with different flags never share
// a scan that means two things. Define WITS_NO_SIMD to use the scalar one.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/core/detail/compiler.hpp>

#if defined(WITS_NO_SIMD)
#elif defined(__AVX2__)
#define WITS_DETAIL_AVX2
#include <immintrin.h>
#elif defined(__SSE2__) || defined(_M_X64)
#define WITS_DETAIL_SSE2
#include <emmintrin.h>
// An optimised build also gets the AVX2 scan, for processors that have it. Windows does not,
// because g++ misaligns those vectors on its stack.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && defined(__x86_64__) && !defined(_WIN32)
#define WITS_DETAIL_AVX2_IF_FOUND
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WITS_DETAIL_NEON
#include <arm_neon.h>
#endif

namespace wits::detail {

// `call(work)` runs work that uses the lanes, in a function that may use their instructions.
// `ramp` is the whole numbers 0, 1, 2... and `gather` is item(0), item(1)...
// A comparison gives all ones or all zeros in each lane. `without(a, b)` is a & ~b. `least` and
// `most` order keys: floats that are not negative, or, for their second argument only, one that
// `strike` has put beyond all others.
// clang-format off

struct PlainCall {
  template <class F> WITS_DETAIL_NOINLINE static void call(F work) { work(); }
};

struct ScalarLanes : PlainCall {
  using V = float;
  static constexpr unsigned width = 1;
  static std::uint32_t bits(V a) { return std::bit_cast<std::uint32_t>(a); }
  static V from(std::uint32_t a) { return std::bit_cast<float>(a); }
  static V mask(bool a) { return from(0U - static_cast<std::uint32_t>(a)); }

  static V load(const float* at) { return *at; }
  static V load_bits(const std::uint32_t* at) { return from(*at); }
  static V ramp() { return from(0); }
  static V gather(auto item) { return item(0U); }
  static void store(std::uint32_t* at, V a) { *at = bits(a); }
  static V splat(float a) { return a; }
  static V splat_bits(std::uint32_t a) { return from(a); }
  static V add_bits(V a, V b) { return from(bits(a) + bits(b)); }
  static V add(V a, V b) { return a + b; }
  static V sub(V a, V b) { return a - b; }
  static V mul(V a, V b) { return a * b; }
  static V least(V a, V b) { return bits(b) < bits(a) ? b : a; }
  static V most(V a, V b) { return bits(b) < bits(a) ? a : b; }
  static V strike(V key, V m) { return either(key, m); }
  static V same_bits(V a, V b) { return mask(bits(a) == bits(b)); }
  static V less(V a, V b) { return mask(a < b); }
  static V both(V a, V b) { return from(bits(a) & bits(b)); }
  static V either(V a, V b) { return from(bits(a) | bits(b)); }
  static V without(V a, V b) { return from(bits(a) & ~bits(b)); }
  static V select(V m, V a, V b) { return either(both(a, m), without(b, m)); }
  static unsigned lanes_set(V m) { return bits(m) & 1U; }
};

// NOLINTBEGIN(portability-simd-intrinsics, modernize-use-equals-default)
#ifdef WITS_DETAIL_AVX2_IF_FOUND
// AVX2 in a file that is built without it. It is written with the compiler's own vectors, because
// <immintrin.h> would add half a second to every optimised file that includes wits.
#define WITS_DETAIL_WIDE [[gnu::target("avx2")]]
struct OptionalAvx2Lanes {
  using Floats [[gnu::vector_size(32)]] = float;
  using Bits [[gnu::vector_size(32)]] = std::uint32_t;
  using Mask [[gnu::vector_size(32)]] = std::int32_t;
  // Its own copy constructor has it passed by address, which is the same with AVX and without.
  struct V {
    Floats f;
    WITS_DETAIL_INLINE V() {}
    WITS_DETAIL_WIDE V(Floats a) : f(a) {}
    WITS_DETAIL_WIDE V(Bits a) : f(reinterpret_cast<Floats>(a)) {}
    WITS_DETAIL_WIDE V(Mask a) : f(reinterpret_cast<Floats>(a)) {}
    WITS_DETAIL_WIDE V(const V& a) : f(a.f) {}
    WITS_DETAIL_WIDE V& operator=(const V& a) { f = a.f; return *this; }
    WITS_DETAIL_WIDE Bits i() const { return reinterpret_cast<Bits>(f); }
  };
  using In = const V&;
  static constexpr unsigned width = 8;

  template <class F> [[gnu::target("avx2"), gnu::flatten, gnu::noinline]] static void call(F work) { work(); }
  WITS_DETAIL_WIDE static V load(const float* at) { Floats a; __builtin_memcpy(&a, at, sizeof a); return a; }
  WITS_DETAIL_WIDE static V load_bits(const std::uint32_t* at) { Bits a; __builtin_memcpy(&a, at, sizeof a); return a; }
  WITS_DETAIL_WIDE static V ramp() { return Bits{0, 1, 2, 3, 4, 5, 6, 7}; }
  template <class F> WITS_DETAIL_WIDE static V gather(F item) { return Floats{item(0U), item(1U), item(2U), item(3U), item(4U), item(5U), item(6U), item(7U)}; }
  WITS_DETAIL_WIDE static void store(std::uint32_t* at, In a) { const Bits b = a.i(); __builtin_memcpy(at, &b, sizeof b); }
  WITS_DETAIL_WIDE static V splat(float a) { return Floats{a, a, a, a, a, a, a, a}; }
  WITS_DETAIL_WIDE static V splat_bits(std::uint32_t a) { return Bits{a, a, a, a, a, a, a, a}; }
  WITS_DETAIL_WIDE static V add_bits(In a, In b) { return a.i() + b.i(); }
  WITS_DETAIL_WIDE static V add(In a, In b) { return a.f + b.f; }
  WITS_DETAIL_WIDE static V sub(In a, In b) { return a.f - b.f; }
  WITS_DETAIL_WIDE static V mul(In a, In b) { return a.f * b.f; }
  WITS_DETAIL_WIDE static V least(In a, In b) { const Bits x = a.i(), y = b.i(); return x < y ? x : y; }
  WITS_DETAIL_WIDE static V most(In a, In b) { const Bits x = a.i(), y = b.i(); return x < y ? y : x; }
  WITS_DETAIL_WIDE static V strike(In key, In m) { return either(key, m); }
  WITS_DETAIL_WIDE static V same_bits(In a, In b) { return a.i() == b.i(); }
  WITS_DETAIL_WIDE static V less(In a, In b) { return a.f < b.f; }
  WITS_DETAIL_WIDE static V both(In a, In b) { return a.i() & b.i(); }
  WITS_DETAIL_WIDE static V either(In a, In b) { return a.i() | b.i(); }
  WITS_DETAIL_WIDE static V without(In a, In b) { return a.i() & ~b.i(); }
  WITS_DETAIL_WIDE static V select(In m, In a, In b) { return reinterpret_cast<Mask>(m.f) < 0 ? a.f : b.f; }
  WITS_DETAIL_WIDE static unsigned lanes_set(In m) {
    const Floats f = m.f;
    return static_cast<unsigned>(_mm_movemask_ps(__m128{f[0], f[1], f[2], f[3]}) | _mm_movemask_ps(__m128{f[4], f[5], f[6], f[7]}) << 4);
  }
};
#undef WITS_DETAIL_WIDE
#endif

#if defined(WITS_DETAIL_AVX2)
struct Avx2Lanes : PlainCall {
  using V = __m256;
  static constexpr unsigned width = 8;
  static __m256i bits(V a) { return _mm256_castps_si256(a); }
  static V from(__m256i a) { return _mm256_castsi256_ps(a); }

  static V load(const float* at) { return _mm256_loadu_ps(at); }
  static V load_bits(const std::uint32_t* at) { return from(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(at))); }
  static V ramp() { return from(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)); }
  WITS_DETAIL_INLINE static V gather(auto item) { return _mm256_setr_ps(item(0U), item(1U), item(2U), item(3U), item(4U), item(5U), item(6U), item(7U)); }
  static void store(std::uint32_t* at, V a) { _mm256_storeu_si256(reinterpret_cast<__m256i*>(at), bits(a)); }
  static V splat(float a) { return _mm256_set1_ps(a); }
  static V splat_bits(std::uint32_t a) { return from(_mm256_set1_epi32(static_cast<int>(a))); }
  static V add_bits(V a, V b) { return from(_mm256_add_epi32(bits(a), bits(b))); }
  static V add(V a, V b) { return _mm256_add_ps(a, b); }
  static V sub(V a, V b) { return _mm256_sub_ps(a, b); }
  static V mul(V a, V b) { return _mm256_mul_ps(a, b); }
  static V least(V a, V b) { return from(_mm256_min_epu32(bits(a), bits(b))); }
  static V most(V a, V b) { return from(_mm256_max_epu32(bits(a), bits(b))); }
  static V strike(V key, V m) { return either(key, m); }
  static V same_bits(V a, V b) { return from(_mm256_cmpeq_epi32(bits(a), bits(b))); }
  static V less(V a, V b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
  static V both(V a, V b) { return _mm256_and_ps(a, b); }
  static V either(V a, V b) { return _mm256_or_ps(a, b); }
  static V without(V a, V b) { return _mm256_andnot_ps(b, a); }
  static V select(V m, V a, V b) { return _mm256_blendv_ps(b, a, m); }
  static unsigned lanes_set(V m) { return static_cast<unsigned>(_mm256_movemask_ps(m)); }
};
using NativeLanes = Avx2Lanes;
#elif defined(WITS_DETAIL_SSE2)
// It has no integer minimum, but its float one ignores NaN, which all ones is. Fast-math breaks that.
template <bool FastMath>
struct Sse2Lanes : PlainCall {
  using V = __m128;
  static constexpr unsigned width = 4;
  static __m128i bits(V a) { return _mm_castps_si128(a); }
  static V from(__m128i a) { return _mm_castsi128_ps(a); }

  static V load(const float* at) { return _mm_loadu_ps(at); }
  static V load_bits(const std::uint32_t* at) { return from(_mm_loadu_si128(reinterpret_cast<const __m128i*>(at))); }
  static V ramp() { return from(_mm_setr_epi32(0, 1, 2, 3)); }
  WITS_DETAIL_INLINE static V gather(auto item) { return _mm_setr_ps(item(0U), item(1U), item(2U), item(3U)); }
  static void store(std::uint32_t* at, V a) { _mm_storeu_si128(reinterpret_cast<__m128i*>(at), bits(a)); }
  static V splat(float a) { return _mm_set1_ps(a); }
  static V splat_bits(std::uint32_t a) { return from(_mm_set1_epi32(static_cast<int>(a))); }
  static V add_bits(V a, V b) { return from(_mm_add_epi32(bits(a), bits(b))); }
  static V add(V a, V b) { return _mm_add_ps(a, b); }
  static V sub(V a, V b) { return _mm_sub_ps(a, b); }
  static V mul(V a, V b) { return _mm_mul_ps(a, b); }
  static V least(V a, V b) { return _mm_min_ps(b, a); }
  static V most(V a, V b) { return _mm_max_ps(a, b); }
  static V strike(V key, V m) { return FastMath ? select(m, splat(3.0e38F), key) : either(key, m); }
  static V same_bits(V a, V b) { return from(_mm_cmpeq_epi32(bits(a), bits(b))); }
  static V less(V a, V b) { return _mm_cmplt_ps(a, b); }
  static V both(V a, V b) { return _mm_and_ps(a, b); }
  static V either(V a, V b) { return _mm_or_ps(a, b); }
  static V without(V a, V b) { return _mm_andnot_ps(b, a); }
  static V select(V m, V a, V b) { return either(both(a, m), without(b, m)); }
  static unsigned lanes_set(V m) { return static_cast<unsigned>(_mm_movemask_ps(m)); }
};
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
using NativeLanes = Sse2Lanes<true>;
#else
using NativeLanes = Sse2Lanes<false>;
#endif
#elif defined(WITS_DETAIL_NEON)
struct NeonLanes : PlainCall {
  using V = float32x4_t;
  static constexpr unsigned width = 4;
  static uint32x4_t bits(V a) { return vreinterpretq_u32_f32(a); }
  static V from(uint32x4_t a) { return vreinterpretq_f32_u32(a); }

  static V load(const float* at) { return vld1q_f32(at); }
  static V load_bits(const std::uint32_t* at) { return from(vld1q_u32(at)); }
  static V ramp() {
    const std::uint32_t items[4] = {0, 1, 2, 3};
    return load_bits(items);
  }
  WITS_DETAIL_INLINE static V gather(auto item) {
    const float items[4] = {item(0U), item(1U), item(2U), item(3U)};
    return load(items);
  }
  static void store(std::uint32_t* at, V a) { vst1q_u32(at, bits(a)); }
  static V splat(float a) { return vdupq_n_f32(a); }
  static V splat_bits(std::uint32_t a) { return from(vdupq_n_u32(a)); }
  static V add_bits(V a, V b) { return from(vaddq_u32(bits(a), bits(b))); }
  static V add(V a, V b) { return vaddq_f32(a, b); }
  static V sub(V a, V b) { return vsubq_f32(a, b); }
  static V mul(V a, V b) { return vmulq_f32(a, b); }
  static V least(V a, V b) { return from(vminq_u32(bits(a), bits(b))); }
  static V most(V a, V b) { return from(vmaxq_u32(bits(a), bits(b))); }
  static V strike(V key, V m) { return either(key, m); }
  static V same_bits(V a, V b) { return from(vceqq_u32(bits(a), bits(b))); }
  static V less(V a, V b) { return from(vcltq_f32(a, b)); }
  static V both(V a, V b) { return from(vandq_u32(bits(a), bits(b))); }
  static V either(V a, V b) { return from(vorrq_u32(bits(a), bits(b))); }
  static V without(V a, V b) { return from(vbicq_u32(bits(a), bits(b))); }
  static V select(V m, V a, V b) { return vbslq_f32(bits(m), a, b); }
  static unsigned lanes_set(V m) {
    const std::uint32_t weights[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(bits(m), vld1q_u32(weights)));
  }
};
using NativeLanes = NeonLanes;
#else
using NativeLanes = ScalarLanes;
#endif
// NOLINTEND(portability-simd-intrinsics, modernize-use-equals-default)
// clang-format on

#ifdef WITS_DETAIL_AVX2_IF_FOUND
using WideLanes = OptionalAvx2Lanes;
#else
using WideLanes = NativeLanes;
#endif

inline bool has_avx2() {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
  __builtin_cpu_init();  // A system may be made before `main`.
  return __builtin_cpu_supports("avx2") != 0;
#else
  return false;
#endif
}

}  // namespace wits::detail
