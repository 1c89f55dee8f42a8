// An action of any type, held by value, as orders and instincts carry it.
#pragma once

#include <cstddef>
#include <new>
#include <string_view>
#include <wits/action/action.hpp>

namespace wits {
namespace detail {

struct ActionType {
  std::string_view name;
  std::uint64_t hash;
  std::span<const std::string_view> needs;
  void (*copy)(void* to, const void* from);
  void (*destroy)(void* run);
};

template <class A>
inline constexpr ActionType action_type{
    name_of<A>, name_hash<A>, names_of(NeedsOf<A>{}),
    [](void* to, const void* from) {
      new (to) Run<A>(*std::launder(static_cast<const Run<A>*>(from)));
    },
    [](void* run) { std::launder(static_cast<Run<A>*>(run))->~Run(); }};

template <class A>
concept LooksLikeAction = requires { &A::execute; } || requires { typename A::Needs; };

}  // namespace detail

/// Empty by default. The action's tuning and State must fit in `capacity` bytes.
class AnyAction {
 public:
  static constexpr std::size_t capacity = 240;

  AnyAction() {}  // NOLINT(modernize-use-equals-default): `AnyAction{}` would then clear its room.
  template <detail::LooksLikeAction A>
  AnyAction(const A& action) : type_(&detail::action_type<A>) {
    static_assert(
        sizeof(detail::Run<A>) <= capacity && alignof(detail::Run<A>) <= alignof(void*),
        "wits: to be ordered or be an instinct, an action and its State must fit in 240 bytes");
    new (bytes_) detail::Run<A>{action};
  }
  AnyAction(const AnyAction& other) { *this = other; }
  AnyAction& operator=(const AnyAction& other) {
    if (this == &other) return *this;
    if (type_ != nullptr) type_->destroy(bytes_);
    type_ = other.type_;
    if (type_ != nullptr) type_->copy(bytes_, other.bytes_);
    return *this;
  }
  ~AnyAction() {
    if (type_ != nullptr) type_->destroy(bytes_);
  }

  explicit operator bool() const { return type_ != nullptr; }
  std::string_view name() const { return type_ != nullptr ? type_->name : std::string_view(); }

  /// Null unless it holds an `A`.
  template <class A>
  const A* get() const {
    return type_ != nullptr && type_->hash == detail::name_hash<A> ? &run<A>().action : nullptr;
  }

 private:
  friend struct detail::Inside<AnyAction>;

  template <class A>
  const detail::Run<A>& run() const {
    return *std::launder(reinterpret_cast<const detail::Run<A>*>(bytes_));
  }

  alignas(void*) std::byte bytes_[capacity];
  // Constant data about the type; saved as its name. It comes last to share a cache line with the
  // members that follow an action, which are read far more often than its bytes.
  const detail::ActionType* type_ = nullptr;
};

template <>
struct detail::Inside<AnyAction> {
  static std::uint64_t hash(const AnyAction& any) {
    return any.type_ != nullptr ? any.type_->hash : 0;
  }

  static std::span<const std::string_view> needs(const AnyAction& any) {
    return any.type_ != nullptr ? any.type_->needs : std::span<const std::string_view>();
  }

  /// `any` must hold an `A`.
  template <class A>
  static Run<A>& run(AnyAction& any) {
    return const_cast<Run<A>&>(any.run<A>());
  }
  template <class A>
  static const Run<A>& run(const AnyAction& any) {
    return any.run<A>();
  }
};

}  // namespace wits
