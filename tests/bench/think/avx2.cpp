// The part of the think benchmark that is built with -mavx2.
#include "bench/think/speedup.hpp"

std::pair<double, double> bench::versus_baseline_avx2([[maybe_unused]] const Report& report) {
#ifdef __AVX2__
  const Versus times = versus_baseline(report, sized(10000U, 1000), "10k, AVX2", 15);
  return {times.baseline_ns, times.ours_ns};
#else
  return {};
#endif
}
