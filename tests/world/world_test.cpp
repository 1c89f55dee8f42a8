#include <doctest/doctest.h>
#include <wits/world/world.hpp>
#include "support/centimetre_world.hpp"
#include "support/misuse.hpp"

namespace {
namespace world_test {

using namespace wits;

TEST_CASE("an adapter needs one way to find neighbours, and either will do") {
  CHECK(World<test::World>);
  CHECK(World<test::QueryWorld>);
  CHECK(World<test::CentimetreWorld<Up::y>>);
  CHECK_FALSE(World<test::BaseWorld>);
  CHECK_FALSE(World<int>);
}

struct ForgotConst : test::World {
  float loudness(Handle id) { return (*this)[id].loudness; }
};

TEST_CASE("an adapter whose optional member could never be called is not a World") {
  CHECK_FALSE(World<ForgotConst>);
}

TEST_CASE("there are 32 kinds, and they join and overlap as sets") {
  CHECK((kind(0) | kind(31)) == Kinds{0x80000001});
  CHECK(((kind(0) | kind(5)) & (kind(5) | kind(9))) == kind(5));
  CHECK_FALSE(static_cast<bool>(kind(0) & kind(1)));
  for (const int number : {-1, 32})
    CHECK(test::misuse_of([&] { CHECK(kind(number) == Kinds{}); }) != "");
}

}  // namespace world_test
}  // namespace
