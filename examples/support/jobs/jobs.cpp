#include "support/jobs/jobs.hpp"
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace example {

struct Jobs::Pool {
  explicit Pool(int threads)
      : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)),
        arena(threads) {}

  tbb::global_control limit;
  tbb::task_arena arena;
};

Jobs::Jobs(int threads) : pool_(threads > 1 ? std::make_unique<Pool>(threads) : nullptr) {}
Jobs::~Jobs() = default;

void Jobs::for_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                      std::size_t grain) {
  if (count == 0) return;
  if (!pool_) return work(0, count);
  using Range = tbb::blocked_range<std::size_t>;
  pool_->arena.execute([&] {
    tbb::parallel_for(Range(0, count, grain),
                      [&](const Range& range) { work(range.begin(), range.end()); });
  });
}

}  // namespace example
