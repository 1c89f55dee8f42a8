// Room for the one of a creature's actions that is running, and how each of them last ended.
#pragma once

#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <wits/action/detail/runner.hpp>

namespace wits::detail {

/// Nothing here calls a hook: that is for its Runner.
template <class... A>
struct ActionStore {
  static_assert(sizeof...(A) < no_action, "wits: a creature can have at most 254 actions");
  static constexpr bool trivial = (std::is_trivially_copyable_v<Run<A>> && ...);

  template <class One>
  static constexpr bool has = is_one_of<One, A...>;
  template <class One>
  static constexpr std::uint8_t index = index_of<One, A...>;
  static constexpr const ActionType* types[] = {&action_type<A>..., nullptr};
  static constexpr const ActionCode* codes[] = {&action_code<A>..., nullptr};

  RunState state;
  LastExit exits[largest({sizeof...(A)})];
  RoomFor<Run<A>...> room{};

  ActionStore() = default;
  ActionStore(const ActionStore&)
    requires trivial
  = default;
  ActionStore(const ActionStore& other) { *this = other; }
  ActionStore& operator=(const ActionStore&)
    requires trivial
  = default;
  ActionStore& operator=(const ActionStore& other) {
    if (this == &other) return *this;
    discard();
    if (other.state.running != no_action)
      types[other.state.running]->copy(room.bytes, other.room.bytes);
    state = other.state;
    std::memcpy(exits, other.exits, sizeof exits);
    return *this;
  }
  ~ActionStore()
    requires trivial
  = default;
  ~ActionStore() { discard(); }

  /// Empty if nothing is running.
  std::string_view running_name() const {
    return state.running != no_action ? types[state.running]->name : std::string_view();
  }

  WITS_DETAIL_INLINE Runner runner(Context& context) {
    return {codes, state, exits, room.bytes, context};
  }

  /// Something must be running: see `resume_run`.
  template <class Board>
  WITS_DETAIL_INLINE Status resume(const void* action, const Board& board, Context& context) {
    using Resume = Status (*)(void*, const void*, const Board&, Context&);
    static constexpr Resume all[] = {resumer<Board, A>(NeedsOf<A>{})..., nullptr};
    return all[state.running](room.bytes, action, board, context);
  }

  /// Makes a default `One` the running action, as loading does.
  template <class One>
  void put() {
    discard();
    new (room.bytes) Run<One>{};
    state.running = index<One>;
  }

 private:
  void discard() {
    if (state.running != no_action) types[state.running]->destroy(room.bytes);
    state.running = no_action;
  }
};

}  // namespace wits::detail
