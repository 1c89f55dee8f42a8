#include <doctest/doctest.h>
#include <algorithm>
#include <wits/action/detail/claims.hpp>
#include <wits/core/random.hpp>

namespace {
namespace claims_test {

using namespace wits;
using detail::Claim;
using detail::Tenure;

bool is_full(const detail::Claims& claims, EntityId target, std::uint32_t limit) {
  std::uint32_t holders = 0;
  for (const Claim& one : claims.all()) {
    if (one.target != target || one.waiting) continue;
    ++holders;
    if (one.tenure == Tenure::game) limit = std::min(limit, one.limit);
  }
  return holders >= limit;
}

TEST_CASE("what is known of each target stays true to the claims, whatever is done to them") {
  Random random(5);
  detail::Claims claims(std::pmr::get_default_resource());
  const auto ignore = [](EntityId /*evicted*/) {};
  std::size_t longest = 0;
  bool true_to_them = true;
  for (Tick now = 0; now < 4000; ++now) {
    const Claim wanted{.holder = EntityId(random.below(30)),
                       .target = EntityId(100 + random.below(4)),
                       .tenure = random.chance(0.1F) ? Tenure::game : Tenure::reservation,
                       .waiting = random.chance(0.7F),
                       .occupies = random.chance(0.2F),
                       .limit = 1 + random.below(4),
                       .keep_ticks = random.below(2) * 9,
                       .since = now};
    const std::uint32_t what = random.below(100);
    if (what < 60)
      claims.request(wanted);
    else if (what < 80)
      claims.release(wanted.holder, wanted.target);
    else if (what < 92)
      claims.let_go(wanted.holder, 0, now);
    else if (what < 95)
      claims.sweep(now, [](EntityId /*id*/) { return true; });
    else if (what < 98)
      claims.seize({wanted.holder, wanted.target, Tenure::game}, ignore);
    else if (what < 99)
      claims.revoke(wanted.target, ignore);
    else
      REQUIRE(claims.after_load());

    const bool occupied = std::ranges::any_of(claims.all(), [&](const Claim& one) {
      return one.target == wanted.target && !one.waiting &&
             (one.occupies || one.tenure == Tenure::game);
    });
    true_to_them = true_to_them && claims.is_occupied(wanted.target) == occupied;
    for (std::uint32_t limit = 0; limit < 6; ++limit) {
      true_to_them = true_to_them &&
                     claims.is_full(wanted.target, limit) == is_full(claims, wanted.target, limit);
    }
    for (const Claim& one : claims.all())
      true_to_them = true_to_them && (!one.waiting || is_full(claims, one.target, one.limit));
    longest = std::max(longest, claims.all().size());
  }
  CHECK(true_to_them);
  CHECK(longest > 30);
}

}  // namespace claims_test
}  // namespace
