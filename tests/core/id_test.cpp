#include <doctest/doctest.h>
#include <wits/core/id.hpp>

namespace {
namespace id_test {

using wits::EntityId;

TEST_CASE("only the default id means nobody") {
  CHECK_FALSE(static_cast<bool>(EntityId()));
  CHECK(static_cast<bool>(EntityId(0)));
  CHECK(static_cast<bool>(EntityId(0xFFFFFFFFULL)));
}

TEST_CASE("ids keep all 64 bits and order as numbers") {
  CHECK(EntityId(0x0123456789ABCDEFULL).value() == 0x0123456789ABCDEFULL);
  CHECK(EntityId(1) != EntityId(0x100000001ULL));
  CHECK(EntityId(2) < EntityId(0x100000001ULL));
}

}  // namespace id_test
}  // namespace
