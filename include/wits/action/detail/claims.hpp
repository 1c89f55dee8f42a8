// Who holds which target, token or spot, and who is waiting for it.
#pragma once

#include <cstdint>
#include <wits/action/detail/claim.hpp>
#include <wits/action/status.hpp>
#include <wits/core/detail/sort.hpp>
#include <wits/core/result.hpp>

namespace wits::detail {

/// Nothing here depends on the order in which an index finds things, which a load changes.
class Claims {
 public:
  explicit Claims(Memory* memory)
      : claims_(memory),
        by_holder_(memory),
        by_target_(memory),
        listed_(memory),
        scratch_(memory) {}

  const Array<Claim>& all() const { return claims_; }

  /// Null if it neither holds the target nor waits for it.
  const Claim* find(EntityId holder, EntityId target) const {
    const std::uint32_t at = position(holder, target);
    return at != none ? &claims_[at] : nullptr;
  }
  bool holds(EntityId holder, EntityId target) const {
    const Claim* const own = find(holder, target);
    return own != nullptr && !own->waiting;
  }
  bool is_full(EntityId target, std::uint32_t limit) const {
    return by_target_.tally(target).is_full(limit);
  }
  bool is_occupied(EntityId target) const { return by_target_.tally(target).occupiers != 0; }

  /// The holder with the lowest id, or nobody.
  EntityId a_holder_of(EntityId target) const {
    EntityId lowest;
    by_target_.for_each(by_target_.tally(target), [&](std::uint32_t i) {
      if (!claims_[i].waiting) lowest = lesser(lowest, claims_[i].holder);
    });
    return lowest;
  }

  /// Takes the target from all who hold it or wait for it.
  void revoke(EntityId target, auto&& evicted) {
    for_each_on(target, [&](std::uint32_t at) {
      evicted(claims_[at].holder);
      remove(at);
    });
  }
  ClaimStatus status(EntityId holder, EntityId target, std::uint32_t limit) const {
    if (holds(holder, target)) return ClaimStatus::held;
    return is_full(target, limit) ? ClaimStatus::taken : ClaimStatus::pending;
  }

  /// Calls `visit(claim)` on each of a holder's, in the order of `all`.
  void for_each_of(EntityId holder, auto&& visit) const {
    for (std::uint32_t at = next_of(holder, 0); at != none; at = next_of(holder, at + 1))
      visit(claims_[at]);
  }

  /// Grants it if there is room, and else puts it in line if it is `waiting`. One that is held
  /// already takes the new terms. Returns whether it is held.
  bool request(Claim wanted) {
    if (const std::uint32_t at = position(wanted.holder, wanted.target); at != none) {
      Claim& own = claims_[at];
      if (own.tenure == Tenure::game && wanted.tenure != Tenure::game) return true;
      if (!own.waiting || wanted.waiting) {
        by_target_.erase(claims_, at);
        own.layer = wanted.layer;
        own.occupies = wanted.occupies;
        const bool may_make_room = std::exchange(own.limit, wanted.limit) != wanted.limit;
        own.keep_ticks = wanted.keep_ticks;
        own.expires = wanted.expires;
        if (wanted.tenure != Tenure::claim) own.tenure = wanted.tenure;
        by_target_.insert(claims_, at);
        if (may_make_room || own.waiting) hand_on(own.target);
        const bool held = !own.waiting;
        if (wanted.tenure != Tenure::claim && std::exchange(own.role, wanted.role) != wanted.role)
          release_replaced(wanted);
        return held;
      }
      remove(at);
    }
    const bool full = is_full(wanted.target, wanted.limit);
    if (full && !wanted.waiting) return false;
    release_replaced(wanted);
    wanted.waiting = full;
    wanted.since = full ? wanted.since : 0;
    add(wanted);
    return !full;
  }

  /// Takes the target from all who hold it, for `wanted`, and tells `evicted` of each.
  void seize(const Claim& wanted, auto&& evicted) {
    for_each_on(wanted.target, [&](std::uint32_t at) {
      if (claims_[at].waiting) return;
      if (claims_[at].holder != wanted.holder) evicted(claims_[at].holder);
      remove(at);
    });
    request(wanted);
  }

  bool release(EntityId holder, EntityId target) {
    const std::uint32_t at = position(holder, target);
    if (at != none) release(at);
    return at != none;
  }
  void release_all(EntityId holder) {
    release_if(holder, [](const Claim& /*own*/) { return true; });
  }

  /// The action of one of the holder's layers has exited.
  void let_go(EntityId holder, unsigned layer, Tick now) {
    release_if(holder, [&](Claim& own) {
      if (own.tenure == Tenure::game || own.layer != layer) return false;
      if (own.occupies) change(own, [&] { own.occupies = false; });
      if (own.expires == never) own.expires = now + lesser(own.keep_ticks, never - 1 - now);
      return own.waiting || own.keep_ticks == 0;
    });
  }

  /// The actions of these layers are gone for good, so nothing is kept for the next.
  void release_layers(EntityId holder, unsigned layers) {
    release_if(holder, [&](const Claim& own) {
      return own.tenure != Tenure::game && own.expires == never &&
             (layers >> own.layer % 32U & 1U) != 0;
    });
  }

  /// Ends the reservations whose time is up, or whose holder or target has gone.
  void sweep(Tick now, auto&& is_alive) {
    for (std::uint32_t at = last(); at != none; --at) {
      Claim& one = claims_[at];
      if (one.tenure == Tenure::claim) continue;
      const bool was_alive = std::exchange(one.of_body, is_alive(one.target));
      if (now >= one.expires || (was_alive && !one.of_body) || !is_alive(one.holder)) release(at);
    }
  }

  WITS_FIELDS(claims_)
  Result<> after_load() {
    by_holder_.clear();
    by_target_.clear(claims_.size());
    for (std::uint32_t i = 0; i < claims_.size(); ++i) {
      const Claim& one = claims_[i];
      const std::uint32_t twin = by_holder_.find(one.holder.value(), [&](std::uint32_t j) {
        const Claim& other = claims_[j];
        return other.holder == one.holder && one.holder &&
               ((other.target == one.target && one.target) ||
                (other.tenure == Tenure::claim && one.tenure == Tenure::claim &&
                 other.layer == one.layer));
      });
      if (twin != none) return Error{"one creature holds two claims"};
      index(i);
    }
    return {};
  }

 private:
  struct KeyOf {
    const Array<Claim>& claims;
    std::uint64_t operator()(std::uint32_t i) const { return claims[i].holder.value(); }
  };

  /// `none` if there are no claims.
  std::uint32_t last() const { return static_cast<std::uint32_t>(claims_.size() - 1); }

  std::uint32_t position(EntityId holder, EntityId target) const {
    return by_holder_.find(holder.value(), [&](std::uint32_t i) {
      return claims_[i].holder == holder && claims_[i].target == target;
    });
  }
  /// The holder's first from position `from` on, or `none`.
  std::uint32_t next_of(EntityId holder, std::uint32_t from) const {
    std::uint32_t first = none;
    by_holder_.find(holder.value(), [&](std::uint32_t i) {
      if (claims_[i].holder == holder && i >= from) first = lesser(first, i);
      return false;
    });
    return first;
  }

  /// From the last to the first, so that `visit(position)` may remove the one that it is given.
  void for_each_on(EntityId target, auto&& visit) {
    by_target_.for_each(by_target_.tally(target), [&](std::uint32_t at) {
      listed_.push_back({at, at});
    });
    sort_by_key(listed_, scratch_);
    scratch_.clear();
    for (; !listed_.empty(); listed_.pop_back()) visit(listed_.back().value);
  }

  void change(const Claim& one, auto&& edit) {
    const auto at = static_cast<std::uint32_t>(&one - claims_.data());
    by_target_.erase(claims_, at);
    edit();
    by_target_.insert(claims_, at);
  }

  void release_if(EntityId holder, auto&& ends) {
    for (std::uint32_t at = next_of(holder, 0); at != none; at = next_of(holder, at)) {
      if (ends(claims_[at]))
        release(at);
      else
        ++at;
    }
  }

  void release_replaced(const Claim& wanted) {
    release_if(wanted.holder, [&](const Claim& own) { return wanted.replaces(own); });
  }

  void release(std::uint32_t at) {
    const EntityId target = claims_[at].target;
    remove(at);
    hand_on(target);
  }
  /// Fills what room there is from those who have waited longest.
  void hand_on(EntityId target) {
    for (;;) {
      const ClaimsByTarget::Tally tally = by_target_.tally(target);
      if (tally.is_full(tally.widest_wait)) return;
      Claim* next = nullptr;
      by_target_.for_each(tally, [&](std::uint32_t i) {
        Claim& one = claims_[i];
        if (one.waiting && !tally.is_full(one.limit) && (next == nullptr || is_before(one, *next)))
          next = &one;
      });
      if (next == nullptr) return by_target_.recount(claims_, target);
      change(*next, [&] {
        next->waiting = false;
        next->since = 0;
      });
    }
  }
  static bool is_before(const Claim& a, const Claim& b) {
    return a.since != b.since ? static_cast<std::int32_t>(a.since - b.since) < 0
                              : a.holder < b.holder;
  }

  /// The indexes grow in place, or ticks that a rollback plays again would allocate every time.
  void add(const Claim& claim) {
    claims_.push_back(claim);
    if (by_holder_.has_room(claims_.size())) return index(last());
    by_holder_.clear(claims_.size());
    by_target_.clear(claims_.size());
    for (std::uint32_t i = 0; i < claims_.size(); ++i) index(i);
  }
  void remove(std::uint32_t at) {
    unindex(at);
    if (at != last()) {
      unindex(last());
      claims_[at] = claims_.back();
      index(at);
    }
    claims_.pop_back();
  }
  void index(std::uint32_t i) {
    by_holder_.insert(i, KeyOf{claims_});
    by_target_.insert(claims_, i);
  }
  void unindex(std::uint32_t i) {
    by_holder_.erase(i, KeyOf{claims_});
    by_target_.erase(claims_, i);
  }

  Array<Claim> claims_;
  HashIndex by_holder_;
  ClaimsByTarget by_target_;
  Array<Keyed> listed_;  // These two are empty between calls.
  Array<Keyed> scratch_;
};

}  // namespace wits::detail
