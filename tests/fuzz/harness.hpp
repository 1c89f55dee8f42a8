// What each fuzzer shares. It defines `seeds` and `try_input`, and misuse of the library aborts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

/// Sound inputs to start from.
std::vector<std::string> seeds();
void try_input(std::string_view input);

inline void require(bool holds, std::string_view what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %.*s\n", static_cast<int>(what.size()), what.data());
  std::abort();
}

}  // namespace fuzz

// NOLINTBEGIN(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry points.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const corpus = std::getenv("WITS_FUZZ_CORPUS");
  int number = 0;
  for (const std::string& seed : corpus != nullptr ? fuzz::seeds() : std::vector<std::string>())
    std::ofstream(corpus + ("/seed-" + std::to_string(++number)), std::ios::binary) << seed;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming,misc-definitions-in-headers)
