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
