// Which lists of a derived type's fields are refused. tests/compile_fail holds the messages.
#include <optional>
#include <string>
#include <vector>
#include <wits/core/name.hpp>
#include <wits/save/detail/complete.hpp>
#include <wits/sim/world.hpp>

namespace {
namespace lists_test {

using wits::Result;
using wits::detail::saving::Gap;
using wits::sim::World;

template <class T>
constexpr Gap gap = wits::detail::saving::gap_in<T, wits::detail::saving::NoBase>();

template <class Forgotten>
struct Farm : World {
  int bites = 0;
  Forgotten more{};
  double gold = 0;
  WITS_FIELDS(base(), bites, gold)
};
template <class... T>
constexpr bool misses_none = ((gap<Farm<T>> == Gap::member) && ...);
static_assert(misses_none<bool, double, wits::Name, wits::Point, std::string, std::optional<int>,
                          std::vector<int>, int[2]>);

template <class Forgotten>
struct Built : World {
  using World::World;
  std::vector<int> scores;
  int bites = 0;
  Forgotten more{};
  WITS_FIELDS(base(), scores, bites)
};
static_assert(gap<Built<wits::Name>> == Gap::member);
// Microsoft's layout cannot tell a small member from padding.
static_assert((gap<Built<bool>> == Gap::member && gap<Built<double>> == Gap::member) ||
              wits::detail::saving::microsoft_layout);

struct Barn : World {
  int bites = 0;
  WITS_FIELDS(bites)
};
struct CheckedBarn : World {
  int bites = 0;
  WITS_FIELDS(bites)
  Result<> after_load() const { return {}; }
};
static_assert(gap<Barn> == Gap::base && gap<CheckedBarn> == Gap::base);

struct Cached : World {
  int side = 0;
  double area = 0;
  WITS_FIELDS(base(), side)
  Result<> after_load() const { return {}; }
};
struct OnCached : Cached {
  double gold = 0;
  WITS_FIELDS(base(), side, gold)
};
struct ForgetsOwn : Cached {
  double gold = 0;
  WITS_FIELDS(base(), side)
};
struct ForgetsParents : Cached {
  double gold = 0;
  WITS_FIELDS(base(), gold)
};
static_assert(gap<Cached> == Gap::none && gap<OnCached> == Gap::none);
static_assert(gap<ForgetsOwn> == Gap::member && gap<ForgetsParents> == Gap::base);

// Version 1.0 did not check the lists of these, and they lose nothing.

struct Shuffled : World {
  using World::World;
  bool day = false;
  double gold = 0;
  bool rain = false;
  WITS_FIELDS(gold, day, rain, base())
};

struct Tag {};
struct Tagged : World, Tag {
  int bites = 0;
  WITS_FIELDS(base(), bites)
};

struct Drawn {
  virtual ~Drawn() = default;
};
struct Heard {
  virtual ~Heard() = default;
};
struct Faced : World, Drawn, Heard {
  int bites = 0;
  WITS_FIELDS(base(), bites)
};
struct FacedAndForgetful : World, Drawn {
  int bites = 0;
  double gold = 0;
  WITS_FIELDS(base(), bites)
};

struct Score {
  int points = 0;
};
struct Scored : Score, World {
  bool won = false;
  WITS_FIELDS(base(), points, won)
};

struct Mixin {
  Result<> after_load() const { return {}; }
};
struct Mixed : Mixin {
  int side = 0;
  int area = 0;
  WITS_FIELDS(side)
};

static_assert(gap<Shuffled> == Gap::none && gap<Tagged> == Gap::none && gap<Faced> == Gap::none);
static_assert(gap<Scored> == Gap::none && gap<Mixed> == Gap::none);
static_assert(gap<FacedAndForgetful> == Gap::member);

}  // namespace lists_test
}  // namespace
