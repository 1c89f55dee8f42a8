#include <doctest/doctest.h>
#include <string>
#include <type_traits>
#include <wits/core/fields.hpp>

namespace {
namespace fields_test {

using wits::detail::for_each_field;

class Legs {
 public:
  int count = 4;
  WITS_FIELDS(count, hooves_)

 private:
  int hooves_ = 2;
};

static_assert(wits::detail::HasFields<const Legs> && !wits::detail::HasFields<std::string>);

TEST_CASE("fields are visited in order, by name, without a trailing underscore") {
  const Legs legs;
  std::string seen;
  for_each_field(legs, [&]<class Member>(std::string_view name, Member& member) {
    static_assert(std::is_const_v<Member>);
    seen += std::string(name) + "=" + std::to_string(member) + ";";
  });
  CHECK(seen == "count=4;hooves=2;");
}

TEST_CASE("a visitor can write the fields of an object that is not const") {
  Legs legs;
  for_each_field(legs, [](std::string_view /*name*/, int& member) { member *= 2; });
  CHECK(legs.count == 8);
}

}  // namespace fields_test
}  // namespace
