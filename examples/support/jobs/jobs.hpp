// A parallel loop on oneTBB, standing in for an engine's job system.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace example {

class Jobs {
 public:
  /// Uses that many threads, the caller's included, even on a machine with fewer cores.
  explicit Jobs(int threads);
  ~Jobs();

  /// Calls `work(first, last)` on half-open ranges that cover 0 to `count`, in any order, and
  /// returns when all are done. A range is split only while it is longer than `grain`.
  void for_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                  std::size_t grain = 1);

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace example
