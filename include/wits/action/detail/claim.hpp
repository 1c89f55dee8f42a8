// One claim on a target, and an index that answers for a target however many claim it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/blackboard/detail/cells.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>

namespace wits::detail {

enum class Tenure : std::uint8_t {
  claim,  ///< A creature has one of these at most.
  reservation,
  game,  ///< Made by the game, for any body. No action's exit ends it.
};

struct Claim {
  EntityId holder;
  EntityId target;
  Tenure tenure = Tenure::claim;
  bool waiting = false;    ///< In line for it.
  bool of_body = false;    ///< The target has been seen alive, so it can be lost.
  bool occupies = false;   ///< It is in use, and not only spoken for.
  std::uint8_t layer = 0;  ///< Whose action's exit lets it go.
  std::uint32_t limit = 1;
  Tick keep_ticks = 0;   ///< After its action exits.
  Tick expires = never;  ///< Set by that exit.
  Tick since = 0;        ///< When it joined the line.
  Name role{};           ///< Of a reservation. A holder has one in each role.

  /// Whether it takes the place of another of its holder's.
  bool replaces(const Claim& other) const {
    return other.target != target && other.tenure == tenure &&
           (tenure == Tenure::claim ? other.layer == layer : role != Name() && other.role == role);
  }

  WITS_FIELDS(holder, target, tenure, waiting, of_body, limit, keep_ticks, expires, since, role,
              layer, occupies)
};

/// A cache of an array of claims. Take a claim out before changing it, and put it back after.
class ClaimsByTarget {
 public:
  struct Tally {
    EntityId target;
    std::uint32_t first = none;  ///< Of its claims, which are in no order that may be relied on.
    std::uint32_t holders = 0;
    std::uint32_t occupiers = 0;
    std::uint32_t game_limit = ~0U;  ///< While the game holds it, that limit binds everyone.
    std::uint32_t widest_wait = 0;   ///< At least the limit of each who waits.

    bool is_full(std::uint32_t limit) const { return holders >= lesser(limit, game_limit); }
  };

  explicit ClaimsByTarget(Memory* memory) : tallies_(memory), index_(memory), links_(memory) {}

  Tally tally(EntityId target) const {
    const std::uint32_t at = find(target);
    return at != none ? tallies_[at] : Tally{target};
  }

  /// Calls `visit(position)` on each of a target's claims.
  void for_each(const Tally& tally, auto&& visit) const {
    for (std::uint32_t i = tally.first; i != none; i = links_[i].next) visit(i);
  }

  /// Makes room for `count`, in place, or ticks that a rollback plays again would allocate.
  void clear(std::size_t count) {
    tallies_.clear();
    index_.clear(count);
  }

  void insert(const Array<Claim>& claims, std::uint32_t i) {
    const Claim& claim = claims[i];
    std::uint32_t at = find(claim.target);
    if (at == none) {
      at = static_cast<std::uint32_t>(tallies_.size());
      tallies_.reserve(claims.capacity());
      tallies_.push_back({claim.target});
      index_.insert(at, KeyOf{tallies_});
    }
    Tally& tally = tallies_[at];
    links_.resize(claims.size());
    links_[i] = {none, tally.first};
    if (tally.first != none) links_[tally.first].previous = i;
    tally.first = i;
    tally.holders += std::uint32_t{!claim.waiting};
    tally.occupiers += std::uint32_t{is_occupier(claim)};
    if (claim.waiting) tally.widest_wait = greater(tally.widest_wait, claim.limit);
    if (binds_all(claim)) tally.game_limit = lesser(tally.game_limit, claim.limit);
  }

  void erase(const Array<Claim>& claims, std::uint32_t i) {
    const Claim& claim = claims[i];
    const std::uint32_t at = find(claim.target);
    Tally& tally = tallies_[at];
    const auto [previous, next] = links_[i];
    (previous != none ? links_[previous].next : tally.first) = next;
    if (next != none) links_[next].previous = previous;
    tally.holders -= std::uint32_t{!claim.waiting};
    tally.occupiers -= std::uint32_t{is_occupier(claim)};
    if (tally.first == none) return drop(at);
    if (binds_all(claim)) recount(claims, claim.target);
  }

  /// Makes the tally's limits exact again.
  void recount(const Array<Claim>& claims, EntityId target) {
    Tally& tally = tallies_[find(target)];
    tally.game_limit = ~0U;
    tally.widest_wait = 0;
    for_each(tally, [&](std::uint32_t i) {
      if (claims[i].waiting) tally.widest_wait = greater(tally.widest_wait, claims[i].limit);
      if (binds_all(claims[i])) tally.game_limit = lesser(tally.game_limit, claims[i].limit);
    });
  }

 private:
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;
  };
  struct KeyOf {
    const Array<Tally>& tallies;
    std::uint64_t operator()(std::uint32_t at) const { return tallies[at].target.value(); }
  };

  static bool binds_all(const Claim& one) { return !one.waiting && one.tenure == Tenure::game; }
  static bool is_occupier(const Claim& one) {
    return binds_all(one) || (!one.waiting && one.occupies);
  }

  std::uint32_t find(EntityId target) const {
    return index_.find(target.value(),
                       [&](std::uint32_t at) { return tallies_[at].target == target; });
  }

  void drop(std::uint32_t at) {
    const auto last = static_cast<std::uint32_t>(tallies_.size() - 1);
    index_.erase(at, KeyOf{tallies_});
    if (at != last) {
      index_.erase(last, KeyOf{tallies_});
      tallies_[at] = tallies_[last];
      index_.insert(at, KeyOf{tallies_});
    }
    tallies_.pop_back();
  }

  Array<Tally> tallies_;
  HashIndex index_;
  Array<Link> links_;  // One for each claim.
};

}  // namespace wits::detail
