#include <doctest/doctest.h>
#include <algorithm>
#include <memory>
#include <string>
#include <vector>
#include <wits/core/detail/array.hpp>
#include <wits/core/random.hpp>
#include "support/counting_memory.hpp"

namespace {
namespace array_test {

using wits::detail::Array;

TEST_CASE("an array matches std::vector under random operations, and frees what it took") {
  test::CountingMemory memory;
  {
    wits::Random random(1);
    Array<std::string> array(&memory);
    std::vector<std::string> model;
    for (int step = 0; step < 2000; ++step) {
      const std::string text = "too long to be stored in place " + std::to_string(step);
      const std::uint32_t size = random.below(20);
      const std::uint32_t operation = random.below(10);
      if (operation == 0) {
        array.resize(size);
        model.resize(size);
      } else if (operation == 1) {
        array.assign(size, text);
        model.assign(size, text);
      } else if (operation == 2 && size < model.size()) {
        array.erase(size);
        model.erase(model.begin() + size);
      } else if (operation == 3 && !model.empty()) {
        array.pop_back();
        model.pop_back();
      } else {
        array.push_back(text);
        model.push_back(text);
      }
      REQUIRE(std::equal(array.begin(), array.end(), model.begin(), model.end()));
    }
  }
  CHECK(memory.allocations > 0);
  CHECK(memory.bytes_in_use == 0);
}

TEST_CASE("an array can grow by a copy of its own element") {
  Array<std::string> array;
  array.push_back(std::string(40, 'x'));
  for (int i = 0; i < 50; ++i) array.push_back(array[0]);
  CHECK(array.back() == std::string(40, 'x'));
}

TEST_CASE("an array destroys each element once") {
  const auto shared = std::make_shared<int>();
  Array<std::shared_ptr<int>> array;
  for (int i = 0; i < 30; ++i) array.push_back(shared);
  array.erase(3);
  CHECK(shared.use_count() == 30);
  array.clear();
  CHECK(shared.use_count() == 1);
}

TEST_CASE("copies, moves and nested arrays stay on the caller's memory") {
  test::CountingMemory memory;
  Array<Array<int>> outer(&memory);
  outer.resize(2);
  CHECK(outer[1].memory() == &memory);
  outer[1].push_back(7);

  Array<Array<int>> copy = outer;
  CHECK(copy.memory() == &memory);
  CHECK(copy[1].memory() == &memory);

  const std::size_t before = memory.allocations;
  const Array<Array<int>> moved = std::move(copy);
  CHECK(moved[1][0] == 7);
  CHECK(memory.allocations == before);
}

TEST_CASE("assigning to an array with room allocates nothing and keeps its memory") {
  test::CountingMemory memory;
  Array<int> target(&memory);
  target.reserve(100);
  Array<int> source;
  for (const std::size_t size : {50U, 3U, 100U}) {
    source.assign(size, static_cast<int>(size));
    target = source;
    CHECK(std::equal(target.begin(), target.end(), source.begin(), source.end()));
  }
  CHECK(target.memory() == &memory);
  CHECK(memory.allocations == 1);
}

TEST_CASE("an array grows geometrically") {
  test::CountingMemory memory;
  Array<int> array(&memory);
  for (int i = 0; i < 100'000; ++i) array.push_back(i);
  CHECK(memory.allocations < 50);
}

}  // namespace array_test
}  // namespace
