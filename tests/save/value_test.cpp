#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <string>
#include <vector>
#include "portability/layouts.hpp"
#include "save/checks.hpp"
#include "save/forge.hpp"
#include "support/misuse.hpp"

namespace {
namespace value_test {

using namespace wits;
using namespace std::string_literals;
using test::cause;
using test::check_refused;

enum class Mood : std::int8_t { cross = -3, calm };

struct Branch {
  std::vector<Branch> twigs;
  WITS_FIELDS(twigs)
};

struct Everything {
  bool flag = false;
  char letter = 0;
  std::int8_t tiny = 0;
  std::int64_t lowest = 0;
  std::uint64_t highest = 0;
  float single = 0;
  double twice = 0;
  Mood mood = Mood::calm;
  EntityId someone, nobody{3};
  Vec2 flat;
  Point place;
  Name name;
  std::string text;
  std::optional<int> some, nothing = 1;
  int grid[2][2] = {};
  std::array<float, 2> pair{};
  std::deque<std::string> words{"stale"};
  InlineVector<short, 3> few;
  Branch tree;
  WITS_FIELDS(flag, letter, tiny, lowest, highest, single, twice, mood, someone, nobody, flat,
              place, name, text, some, nothing, grid, pair, words, few, tree)
};

TEST_CASE("each kind of field comes back as it was saved") {
  const Everything saved{true,
                         '\xF0',
                         -128,
                         INT64_MIN,
                         UINT64_MAX,
                         -0.0F,
                         1e300,
                         Mood::cross,
                         EntityId(~0ULL - 1),
                         {},
                         {1, 2},
                         {3, 4, 5},
                         "name",
                         "a\0b"s + std::string(5000, 'c'),
                         -7,
                         {},
                         {{1, 2}, {3, 4}},
                         {5, 6},
                         {"", "x"},
                         {8, 9},
                         {{{}, {{{}}}}}};
  Everything loaded;
  REQUIRE(cause(load(save(saved), loaded)) == "");
  CHECK(save(loaded) == save(saved));
  CHECK(loaded.letter == '\xF0');
  CHECK(loaded.tiny == -128);
  CHECK(loaded.lowest == INT64_MIN);
  CHECK(loaded.highest == UINT64_MAX);
  CHECK(std::signbit(loaded.single));
  CHECK(loaded.mood == Mood::cross);
  CHECK(loaded.someone == saved.someone);
  CHECK_FALSE(static_cast<bool>(loaded.nobody));
  CHECK(loaded.text == saved.text);
  CHECK_FALSE(loaded.nothing.has_value());
  CHECK(loaded.grid[1][0] == 3);
  CHECK(loaded.words == saved.words);
  CHECK(loaded.tree.twigs.at(1).twigs.size() == 1);
}

struct Tiny {
  std::uint32_t n = 0;
  std::int16_t i = 0;
  std::vector<float> xs;
  WITS_FIELDS(n, i, xs)
};
const std::string tiny_shapes = "\0\1\4game\1r"s + "\0\3\1n\1u\1i\1i\2xs\2*f"s;

TEST_CASE("the bytes are those that the format's page gives") {
  const Tiny tiny{300, -2, {1}};
  const std::string bytes = save(tiny);
  CHECK(bytes == test::framed("\1\2\xAC\2\3\1\0\0\x80\x3F"s, tiny_shapes));
  CHECK(bytes.starts_with("\x89wits\r\n\x1A\1\0\0\0"s));
  CHECK(state_hash(tiny) == 5121316050824082809ULL);
  CHECK(state_hash(tiny) == detail::saving::little_endian<std::uint64_t>(&bytes[bytes.size() - 8]));
}

TEST_CASE("every NaN has one hash") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  CHECK(state_hash(nan) == state_hash(-nan));
  CHECK(state_hash(double{nan}) == state_hash(double{-nan}));
  CHECK(state_hash(nan) != state_hash(std::numeric_limits<float>::infinity()));
}

TEST_CASE("a save that is cut short or has a flipped bit is refused, and changes nothing") {
  const std::string bytes = save(Tiny{300, -2, {1, 2}});
  Tiny kept{7, 7, {}};
  for (std::size_t size = 1; size < bytes.size(); ++size)
    check_refused(load(bytes.substr(0, size), kept), "cut short");
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    std::string flipped = bytes;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    check_refused(load(flipped, kept), bit < 64   ? "not a wits save"
                                       : bit < 96 ? "of format"
                                                  : "checksum");
  }
  check_refused(load("", kept), "empty");
  check_refused(load(bytes + "\n", kept), "checksum");
  CHECK(kept.n == 7);
}

TEST_CASE("a right checksum does not excuse a huge count, a bad shape or a bad number") {
  Tiny tiny;
  const auto with_root = [&](const std::string& root) {
    return load(test::framed(root, tiny_shapes), tiny);
  };
  CHECK(cause(with_root("\1\2\1\1\0"s)) == "");
  CHECK(cause(with_root("\1\2\1\1\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F"s)) ==
        "game.xs: the save is damaged");
  CHECK(cause(with_root("\1\2\x80\x80\x80\x80\x10\1\0"s)) == "game.n: 4294967296 is out of range");
  CHECK(cause(with_root("\1\2\1\x81\x80\4\0"s)) == "game.i: -32769 is out of range");
  check_refused(with_root("\1\3\1\1\0"s), "damaged");
  check_refused(with_root("\1\2\1\1\0\0"s), "damaged");
  check_refused(with_root("\1\2"s + std::string(11, '\xFF') + "\1\1\0"s), "damaged");
  check_refused(load(test::framed("\1\1", "\0\1\4game\2r*"s), tiny), "shapes");
  check_refused(load(test::framed("\1\1", "\0\xFF\xFF\xFF\x7F"s), tiny), "shapes");
}

TEST_CASE("endless nesting is refused, both where it is read and where it is passed over") {
  const std::string bytes = test::framed(
      "\1" +
          [] {
            std::string nest;
            for (int i = 0; i < 50'000; ++i) nest += "\2\1";
            return nest;
          }(),
      "\0\1\4game\1r\0\1\5twigs\2*r"s);
  Branch branch;
  check_refused(load(bytes, branch), "nested too deeply");
  Tiny tiny;
  std::vector<std::string> dropped;
  check_refused(load(bytes, tiny, {.dropped = &dropped}), "damaged");
  CHECK(dropped.empty());
  check_refused(compare_saves(bytes, bytes), "damaged");
}

struct Grown {
  std::vector<double> xs;
  int added = 42;
  float i = 0;
  std::int64_t n = 0;
  WITS_FIELDS(xs, added, i, n)
};

TEST_CASE("fields may be added, reordered and widened") {
  Grown grown;
  REQUIRE(cause(load(save(Tiny{300, -2, {1.5F}}), grown)) == "");
  CHECK(grown.xs == std::vector{1.5});
  CHECK(grown.added == 42);
  CHECK(grown.i == -2);
  CHECK(grown.n == 300);
}

struct Shrunk {
  std::string n;
  InlineVector<float, 1> xs;
  WITS_FIELDS(n, xs)
};

TEST_CASE("what has no home fails the load, unless the caller asks for a list of it") {
  const std::string bytes = save(Tiny{300, -2, {1, 2, 3}});
  Shrunk shrunk;
  CHECK(cause(load(bytes, shrunk)) == "game.n: the game has no place for its old type, 'u'");
  std::vector<std::string> dropped;
  REQUIRE(cause(load(bytes, shrunk, {.dropped = &dropped})) == "");
  CHECK(dropped == std::vector<std::string>{"game.n: its old type, 'u'", "game: the field 'i'",
                                            "game.xs: more than 1 elements"});
  CHECK(shrunk.xs[0] == 1);
}

TEST_CASE("an order that is saved with no system to know its action is misuse") {
  const Order order{.action = Wait{3}};
  CHECK(test::misuse_of([&] { save(order); }).find("beside a system") != std::string::npos);
  cast::System system;
  Order loaded;
  REQUIRE(cause(load(save(system, order), system, loaded)) == "");
  CHECK(loaded.action.get<Wait>()->seconds == 3);
}

struct Cached {
  int side = 0;
  int area = 0;
  WITS_FIELDS(side)
  Result<> after_load() {
    if (side < 0 || side > 100) return Error{"a side is from 0 to 100"};
    area = side * side;
    return {};
  }
};

TEST_CASE("after_load rebuilds caches and can refuse the file") {
  std::vector<Cached> squares;
  REQUIRE(cause(load(save(std::vector<Cached>{{3}}), squares)) == "");
  CHECK(cause(load(save(std::vector<Cached>{{1}, {-1}}), squares)) ==
        "game[1]: a side is from 0 to 100");
  CHECK(squares.at(0).area == 9);
}

namespace completeness {

using detail::saving::leaves_out;
using detail::saving::NoBase;
using detail::saving::VirtualTable;

struct Flags {
  float speed;
  bool a, b;
};
static_assert(!leaves_out<Flags, NoBase, bool, float, bool>());
static_assert(leaves_out<Flags, NoBase, float, bool>());
static_assert(!leaves_out<Senses, NoBase, Kinds, float, float, float, Quota[4]>());
static_assert(leaves_out<Senses, NoBase, Kinds, float, float, Quota[4]>());

struct Stateless : Behavior<> {
  Status execute(Context& /*self*/) override { return Status::done; }
};
struct Counter : Stateless {
  float step = 0;
  bool odd = false;
};
static_assert(!leaves_out<Stateless, VirtualTable>());
static_assert(!leaves_out<Counter, VirtualTable, float, bool>());
static_assert(leaves_out<Counter, VirtualTable, float>());

/// Its one member fits in the padding at the end of its base.
struct Odder : Counter {
  bool very = false;
};
static_assert(sizeof(Odder) == sizeof(Counter) && leaves_out<Odder, Counter>());

}  // namespace completeness

}  // namespace value_test
}  // namespace
