// oneTBB's parallel_for, kept in a file that ThreadSanitizer does not instrument.
#pragma once

#include <cstddef>

namespace test {

/// Covers 0 to `count` with short ranges, on four threads.
void tbb_ranges(std::size_t count, void (*work)(std::size_t first, std::size_t last));

}  // namespace test
