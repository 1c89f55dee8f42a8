#include "tbb_ranges.hpp"
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

void test::tbb_ranges(std::size_t count, void (*work)(std::size_t first, std::size_t last)) {
  using Range = tbb::blocked_range<std::size_t>;
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 4);
  static tbb::task_arena arena(4);
  arena.execute([=] {
    tbb::parallel_for(Range(0, count, 16), [=](Range range) { work(range.begin(), range.end()); });
  });
}
