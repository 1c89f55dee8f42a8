#include <doctest/doctest.h>
#include <vector>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/random.hpp>

namespace {
namespace hash_index_test {

using wits::detail::HashIndex;
using wits::detail::none;

TEST_CASE("a hash index finds exactly what is in it after random inserts and erases") {
  // Small tables wrap round their end often, which is where erasing is delicate.
  for (const std::uint32_t count : {5U, 11U, 200U}) {
    wits::Random random(count);
    std::vector<std::uint64_t> keys(count);
    std::vector<bool> present(count);
    const auto key_of = [&](std::uint32_t position) { return keys[position]; };
    HashIndex index;
    for (int step = 0; step < 1500; ++step) {
      const std::uint32_t chosen = random.below(count);
      if (present[chosen]) {
        index.erase(chosen, key_of);
      } else {
        keys[chosen] = random.below(count * 4);  // Some keys are shared.
        index.insert(chosen, key_of);
      }
      present[chosen] = !present[chosen];

      std::size_t size = 0;
      std::size_t wrong = 0;
      for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t found = index.find(keys[i], [i](std::uint32_t at) { return at == i; });
        wrong += found == (present[i] ? i : none) ? 0U : 1U;
        size += present[i] ? 1U : 0U;
      }
      REQUIRE(wrong == 0);
      REQUIRE(index.size() == size);
    }
  }
}

TEST_CASE("a cleared hash index has forgotten its entries") {
  const auto key_of = [](std::uint32_t position) { return std::uint64_t{position}; };
  const auto any = [](std::uint32_t /*position*/) { return true; };
  HashIndex index;
  CHECK(index.find(4, any) == none);
  index.insert(4, key_of);
  index.clear();
  index.insert(5, key_of);
  CHECK(index.size() == 1);
  CHECK(index.find(4, [](std::uint32_t at) { return at == 4; }) == none);
}

}  // namespace hash_index_test
}  // namespace
