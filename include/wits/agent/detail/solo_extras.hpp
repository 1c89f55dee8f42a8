// What a Solo keeps in place of a system, once it has anything to keep.
#pragma once

#include <cstdint>
#include <utility>
#include <wits/agent/detail/node_commands.hpp>

namespace wits::detail {

struct SoloExtras {
  Ledger ledger{std::pmr::get_default_resource()};
  NodeMind node{BehaviorQueue(), InstinctModule()};
  const CommandSource* commands = nullptr;  ///< Null until it is given an order.
  std::uint32_t last_order = 0;
  // For its next think.
  Array<Noise> sounds{std::pmr::get_default_resource()};
  Array<Sighting> noises{std::pmr::get_default_resource()};

  /// `sounds` as heard from where the creature now is.
  Hearing hearing(const Context& self) {
    noises.clear();
    for (const Noise& one : sounds) {
      noises.push_back({one.source,
                        one.position,
                        {},
                        distance(one.position, self.position()),
                        self.clock().now});
    }
    return {noises.data(), sounds.data(), sounds.size()};
  }
};

/// Copies as its contents do, and costs one pointer until it is first changed.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& other) : held_(other.held_ != nullptr ? new T(*other.held_) : nullptr) {}
  Lazy(Lazy&& other) noexcept : held_(std::exchange(other.held_, nullptr)) {}
  Lazy& operator=(Lazy other) noexcept {
    std::swap(held_, other.held_);
    return *this;
  }
  ~Lazy() { delete held_; }

  /// Null until `made`.
  T* get() const { return held_; }
  T& made() { return held_ != nullptr ? *held_ : *(held_ = new T); }

 private:
  T* held_ = nullptr;
};

}  // namespace wits::detail
