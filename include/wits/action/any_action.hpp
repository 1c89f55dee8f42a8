// An action of any type, held by value, as orders and instincts carry it.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <string_view>
#include <wits/action/action.hpp>
#include <wits/action/detail/action_code.hpp>

namespace wits {
namespace detail {

template <class A>
concept LooksLikeAction = requires { &A::execute; } || requires { typename A::Needs; };

/// Holds a Run of any type that fits, or nothing.
struct ActionBox {
  static constexpr std::size_t capacity = 240;
  /// Enough for a `double` or a 64-bit id, which on 32-bit targets need more than a pointer does.
  static constexpr std::size_t alignment = 8;
  template <class A>
  static constexpr bool fits = sizeof(Run<A>) <= capacity && alignof(Run<A>) <= alignment;

  alignas(alignment) std::byte bytes[capacity];
  // Constant data about the type; saved as its name. It comes last to share a cache line with the
  // members that follow an action, which are read far more often than its bytes.
  const ActionType* type = nullptr;

  ActionBox() {}  // NOLINT(modernize-use-equals-default): `ActionBox{}` would then clear its room.
  ActionBox(const ActionBox& other) { *this = other; }
  ActionBox& operator=(const ActionBox& other) {
    if (this == &other) return *this;
    if (type != nullptr) std::exchange(type, nullptr)->destroy(bytes);
    if (other.type != nullptr) other.type->copy(bytes, other.bytes);
    type = other.type;
    return *this;
  }
  ~ActionBox() {
    if (type != nullptr) type->destroy(bytes);
  }

  /// Zero if it is empty.
  TypeId id() const { return type != nullptr ? type->id : 0; }
  std::span<const std::string_view> needs() const {
    return type != nullptr ? type->needs : std::span<const std::string_view>();
  }
  /// It must hold an `A`.
  template <class A>
  Run<A>& run() const {
    return run_at<A>(const_cast<std::byte*>(bytes));
  }
};

}  // namespace detail

/// An action of any type, held by value, as orders and instincts carry it. Empty by default. The
/// action's tuning and State must fit in `capacity` bytes.
class AnyAction {
 public:
  /// The most bytes that an action and its State may take together.
  static constexpr std::size_t capacity = detail::ActionBox::capacity;

  /// Holds no action.
  AnyAction() {}  // NOLINT(modernize-use-equals-default): `AnyAction{}` would then clear its room.
  /// Holds a copy of `action`, with a fresh State.
  template <detail::LooksLikeAction A>
  AnyAction(const A& action) {
    static_assert(
        detail::ActionBox::fits<A>,
        "wits: to be ordered or be an instinct, an action and its State must fit in 240 bytes");
    new (core_.bytes) detail::Run<A>{action};
    core_.type = &detail::action_type<A>;
  }

  /// Whether it holds an action.
  explicit operator bool() const { return core_.type != nullptr; }
  /// The `name_of` the action's type, or empty.
  std::string_view name() const { return *this ? core_.type->name : std::string_view(); }

  /// The action's tuning, or null unless it is an `A`.
  template <class A>
  const A* get() const {
    return core_.id() == detail::type_id<A> ? &core_.run<A>().action : nullptr;
  }

 private:
  friend struct detail::Facade;
  detail::ActionBox core_;
};

}  // namespace wits
