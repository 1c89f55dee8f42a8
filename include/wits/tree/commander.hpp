// The commander interface, "reports in, orders out", and a box that holds any commander.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/name.hpp>

namespace wits {

class Squad;

/// A copyable value whose `command` is called once a tick, in `begin`, to read the squad's reports
/// and give its orders. BehaviorStateMachine is one. It may add `mode() const`, which returns
/// a word for traces as a view or as a string.
template <class T>
concept Commander = std::is_copy_assignable_v<T> && std::is_default_constructible_v<T> &&
                    requires(T& commander, Squad& squad) { commander.command(squad); };

namespace detail {

struct CommanderType {
  std::string_view name;
  TypeId id;
  void* (*create)(Memory*);
  void (*destroy)(Memory*, void*);
  void (*assign)(void* to, const void* from);
  void (*command)(void*, Squad&);
  std::string_view (*mode)(const void*);
};

template <class T>
concept HasMode = requires(const T& commander) { commander.mode(); };

/// Its `mode` returns text that ends with the call, such as a std::string.
template <class T>
concept MakesItsMode =
    HasMode<T> && !std::is_trivially_destructible_v<decltype(std::declval<const T&>().mode())>;

/// A commander's allocation. The commander comes first, so the two have one address.
template <class T>
struct CommanderRoom {
  explicit CommanderRoom(Memory* /*memory*/) {}

  std::string_view mode() const {
    if constexpr (!HasMode<T>) {
      return {};
    } else if constexpr (requires(const T& own) { std::string_view(own.mode()); }) {
      return std::launder(reinterpret_cast<const T*>(commander))->mode();
    } else {
      static_assert(
          sizeof(T) == 0,
          "wits: a commander's `mode() const` must return a std::string_view or a string");
      return {};
    }
  }

  alignas(T) std::byte commander[sizeof(T)];
};

template <MakesItsMode T>
struct CommanderRoom<T> {
  explicit CommanderRoom(Memory* memory) : text(memory) {}

  /// An unchanged mode leaves `text` alone, so that earlier views of it stay good.
  std::string_view mode() const {
    const auto made = std::launder(reinterpret_cast<const T*>(commander))->mode();
    if (std::string_view(made) != std::string_view(text.data(), text.size())) {
      text.clear();
      for (const char letter : std::string_view(made)) text.push_back(letter);
    }
    return {text.data(), text.size()};
  }

  alignas(T) std::byte commander[sizeof(T)];
  mutable Array<char> text;
};

template <class T, class Room = CommanderRoom<T>>
inline constexpr CommanderType commander_type{
    name_of<T>,
    type_id<T>,
    [](Memory* memory) -> void* {
      Room* const room = new (memory->allocate(sizeof(Room), alignof(Room))) Room(memory);
      if constexpr (std::is_constructible_v<T, Memory*> && !std::is_aggregate_v<T>)
        return new (room->commander) T(memory);
      else
        return new (room->commander) T();
    },
    [](Memory* memory, void* object) {
      static_cast<T*>(object)->~T();
      std::launder(static_cast<Room*>(object))->~Room();
      memory->deallocate(object, sizeof(Room), alignof(Room));
    },
    [](void* to, const void* from) { *static_cast<T*>(to) = *static_cast<const T*>(from); },
    [](void* object, Squad& squad) { static_cast<T*>(object)->command(squad); },
    [](const void* object) { return std::launder(static_cast<const Room*>(object))->mode(); }};

class AnyCommander {
 public:
  explicit AnyCommander(Memory* memory) : memory_(memory) {}
  AnyCommander(const AnyCommander& other) : memory_(other.memory_) { *this = other; }
  AnyCommander(AnyCommander&& other) noexcept : memory_(other.memory_) { swap(other); }
  AnyCommander& operator=(const AnyCommander& other) {
    if (this != &other) assign(other.type_, other.object_);
    return *this;
  }
  AnyCommander& operator=(AnyCommander&& other) noexcept {
    swap(other);
    return *this;
  }
  ~AnyCommander() { reset(); }

  explicit operator bool() const { return type_ != nullptr; }
  std::string_view name() const { return type_ != nullptr ? type_->name : std::string_view(); }
  std::string_view mode() const {
    return type_ != nullptr ? type_->mode(object_) : std::string_view();
  }
  WITS_DETAIL_INLINE void prefetch_object() const { prefetch(object_); }
  void command(Squad& squad) { type_->command(object_, squad); }

  template <class T>
  T* get() const {
    return type_ != nullptr && type_->id == type_id<T> ? static_cast<T*>(object_) : nullptr;
  }
  template <class T>
  void set(const T& commander) {
    assign(&commander_type<T>, &commander);
  }
  void reset() { assign(nullptr, nullptr); }

  void swap(AnyCommander& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(type_, other.type_);
    std::swap(object_, other.object_);
  }

 private:
  void assign(const CommanderType* type, const void* object) {
    if (type != type_) {
      if (type_ != nullptr) type_->destroy(memory_, object_);
      type_ = type;
      object_ = type != nullptr ? type->create(memory_) : nullptr;
    }
    if (type != nullptr && object != object_) type->assign(object_, object);
  }

  Memory* memory_;
  const CommanderType* type_ = nullptr;
  void* object_ = nullptr;
};

}  // namespace detail
}  // namespace wits
