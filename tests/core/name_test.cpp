#include <doctest/doctest.h>
#include <string>
#include <wits/core/name.hpp>
#include "portability/names.hpp"
#include "support/misuse.hpp"

namespace {
namespace name_test {

using wits::Name;
using wits::name_of;

struct Sheep {
  class Lamb {};
};
template <class First, class Second>
struct Pair {};
enum class Mood { cross };
template <Mood>
struct Feeling {};
struct Renamed {
  static constexpr auto stable_name = "Original";
};

TEST_CASE("a type's name has no scopes, so that every compiler agrees on it") {
  CHECK(std::string(name_of<Sheep>) == "Sheep");
  CHECK(std::string(name_of<Sheep::Lamb>) == "Lamb");
  CHECK(std::string(name_of<Feeling<Mood::cross>>) == "Feeling<cross>");
  CHECK(std::string(name_of<Pair<Pair<Sheep, int>, Pair<Name, Sheep>>>) ==
        "Pair<Pair<Sheep,int>,Pair<Name,Sheep>>");
}

TEST_CASE("a type's former name is the one that version 1.0 gave it") {
  using wits::detail::former_name;
#ifdef __clang__
  CHECK(std::string(former_name<Pair<long long, Sheep*>>) == "Pair<long,*>");
#else
  CHECK(std::string(former_name<Pair<long long, Sheep*>>) == "Pair<int,Sheep*>");
#endif
  CHECK(std::string(former_name<Renamed>) == "Original");
}

TEST_CASE("a stable name replaces the type's own") {
  CHECK(std::string(name_of<Renamed>) == "Original");
  CHECK(wits::detail::name_hash<Renamed> == wits::detail::hash_text("Original"));
}

TEST_CASE("text is hashed with FNV-1a") {
  CHECK(wits::detail::hash_text("a") == 0xAF63DC4C8601EC8CULL);
}

TEST_CASE("a name owns its text and compares by it") {
  std::string text = "alarm";
  const Name name(text);
  text[0] = 'x';
  CHECK(name == Name("alarm"));
  CHECK(name != Name("alarms"));
  CHECK(Name().empty());
}

TEST_CASE("a name that is too long is misuse, and is not cut short") {
  CHECK(Name(std::string(Name::capacity, 'x')).view().size() == Name::capacity);
  const std::string message =
      test::misuse_of([] { CHECK(Name(std::string(Name::capacity + 1, 'x')).empty()); });
  CHECK(message == "a Name holds at most 31 bytes");
}

}  // namespace name_test
}  // namespace
