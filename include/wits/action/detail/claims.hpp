// Who has claimed which target or cover spot.
#pragma once

#include <cstdint>
#include <wits/action/status.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>

namespace wits::detail {

struct Claim {
  EntityId holder;
  EntityId target;
  WITS_FIELDS(holder, target)
};

/// A holder has one claim at most. Thinks read this; only the commit writes it.
class Claims {
 public:
  explicit Claims(Memory* memory) : claims_(memory), by_holder_(memory), by_target_(memory) {}

  const Array<Claim>& all() const { return claims_; }

  ClaimStatus status(EntityId holder, EntityId target, std::uint32_t limit) const {
    const std::uint32_t own = find(holder);
    if (own != none && claims_[own].target == target) return ClaimStatus::held;
    std::uint32_t holders = 0;
    by_target_.find(target.value(), [&](std::uint32_t i) {
      return claims_[i].target == target && ++holders >= limit;
    });
    return holders >= limit ? ClaimStatus::taken : ClaimStatus::pending;
  }

  /// Granting it gives up the holder's last claim.
  void request(EntityId holder, EntityId target, std::uint32_t limit) {
    if (status(holder, target, limit) != ClaimStatus::pending) return;
    release(holder);
    claims_.push_back({holder, target});
    index(last());
  }

  void release(EntityId holder) {
    const std::uint32_t at = find(holder);
    if (at == none) return;
    unindex(at);
    if (at != last()) {
      unindex(last());
      claims_[at] = claims_.back();
      index(at);
    }
    claims_.pop_back();
  }

  WITS_FIELDS(claims_)
  Result<> after_load() {
    by_holder_.clear();
    by_target_.clear();
    for (std::uint32_t i = 0; i < claims_.size(); ++i) {
      if (find(claims_[i].holder) != none) return Error{"one creature holds two claims"};
      index(i);
    }
    return {};
  }

 private:
  struct KeyOf {
    const Array<Claim>& claims;
    EntityId Claim::*member;
    std::uint64_t operator()(std::uint32_t i) const { return (claims[i].*member).value(); }
  };

  std::uint32_t last() const { return static_cast<std::uint32_t>(claims_.size() - 1); }
  std::uint32_t find(EntityId holder) const {
    return by_holder_.find(holder.value(),
                           [&](std::uint32_t i) { return claims_[i].holder == holder; });
  }
  void index(std::uint32_t i) {
    by_holder_.insert(i, KeyOf{claims_, &Claim::holder});
    by_target_.insert(i, KeyOf{claims_, &Claim::target});
  }
  void unindex(std::uint32_t i) {
    by_holder_.erase(i, KeyOf{claims_, &Claim::holder});
    by_target_.erase(i, KeyOf{claims_, &Claim::target});
  }

  Array<Claim> claims_;
  HashIndex by_holder_;
  HashIndex by_target_;
};

}  // namespace wits::detail
