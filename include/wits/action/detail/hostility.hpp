// Which teams are hostile to which. A team is a kind, so finding an enemy is finding a kind.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/world/kinds.hpp>

namespace wits::detail {

struct Hostility {
  Kinds teams{};  ///< Every kind that the table has been told of.
  std::uint32_t foes[32] = {};

  void set(Kinds from, Kinds to, bool hostile) {
    teams = teams | from | to;
    for (std::uint32_t left = from.bits; left != 0; left &= left - 1) {
      std::uint32_t& its = foes[std::countr_zero(left)];
      its = hostile ? its | to.bits : its & ~to.bits;
    }
  }

  Kinds enemies_of(Kinds own) const {
    Kinds all;
    for (std::uint32_t left = (own & teams).bits; left != 0; left &= left - 1)
      all.bits |= foes[std::countr_zero(left)];
    return all;
  }

  bool at_peace(Kinds own, Kinds other) const {
    return (own & teams) && (other & teams) && !(enemies_of(own) & other);
  }

  WITS_FIELDS(teams, foes)
};

}  // namespace wits::detail
