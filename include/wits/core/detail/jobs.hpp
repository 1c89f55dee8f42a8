// The engine's job system behind a pointer, so that a tick is compiled once with or without one.
#pragma once

#include <cstddef>

namespace wits::detail {

/// What a `parallel_for` is given to call for each of its ranges.
struct RangeWork {
  void (*call)(const void* work, std::size_t first, std::size_t last);
  const void* work;

  void operator()(std::size_t first, std::size_t last) const { call(work, first, last); }
};

/// By default, this thread.
struct Jobs {
  void (*run)(const void* parallel_for, std::size_t count, RangeWork work) = nullptr;
  const void* parallel_for = nullptr;

  template <class ParallelFor>
  static Jobs of(const ParallelFor& parallel_for) {
    return {[](const void* at, std::size_t count, RangeWork work) {
              (*static_cast<const ParallelFor*>(at))(count, work);
            },
            &parallel_for};
  }

  /// Calls `work(share)` once for each `share_size` of `count` items, however the engine cuts them.
  template <class Work>
  void for_each_share(std::size_t count, std::size_t share_size, const Work& work) const {
    const auto shares = [&](std::size_t first, std::size_t last) {
      for (std::size_t i = (first + share_size - 1) / share_size; i * share_size < last; ++i)
        work(i);
    };
    if (run == nullptr || count <= share_size) return shares(0, count);
    run(parallel_for, count,
        {[](const void* at, std::size_t first, std::size_t last) {
           (*static_cast<decltype(&shares)>(at))(first, last);
         },
         &shares});
  }
};

}  // namespace wits::detail
