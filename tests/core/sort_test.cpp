#include <doctest/doctest.h>
#include <algorithm>
#include <vector>
#include <wits/core/detail/sort.hpp>
#include <wits/core/random.hpp>

namespace {
namespace sort_test {

using wits::detail::Keyed;

TEST_CASE("sorting by key is stable, whichever bytes the keys differ in") {
  wits::Random random(1);
  wits::detail::Array<Keyed> items;
  wits::detail::Array<Keyed> scratch;
  for (const std::uint32_t mask : {0U, 0x7U, 0xFF00U, 0x81000001U, ~0U}) {
    for (const std::uint32_t count : {0U, 1U, 700U, 30U}) {
      items.clear();
      for (std::uint32_t i = 0; i < count; ++i) {
        items.push_back({static_cast<std::uint32_t>(random.bits()) & mask, i});
      }
      std::vector<Keyed> model(items.begin(), items.end());
      std::stable_sort(model.begin(), model.end(), [](Keyed a, Keyed b) { return a.key < b.key; });
      sort_by_key(items, scratch);
      CHECK(std::equal(items.begin(), items.end(), model.begin(), model.end(),
                       [](Keyed a, Keyed b) { return a.key == b.key && a.value == b.value; }));
    }
  }
}

}  // namespace sort_test
}  // namespace
