// Room for the one of a creature's actions that is running, and how each of them last ended.
#pragma once

#include <cstdint>
#include <new>
#include <string_view>
#include <type_traits>
#include <wits/action/detail/runner.hpp>

namespace wits::detail {

/// Holds one running action. Nothing here calls a hook: that is for its Runner.
template <class... A>
struct RunStore {
  static constexpr bool trivial = (std::is_trivially_copyable_v<Run<A>> && ...);
  static constexpr const ActionType* types[] = {&action_type<A>..., nullptr};

  RunState state;
  RoomFor<Run<A>...> room{};

  RunStore() = default;
  RunStore(const RunStore&)
    requires trivial
  = default;
  RunStore(const RunStore& other) { *this = other; }
  RunStore& operator=(const RunStore&)
    requires trivial
  = default;
  RunStore& operator=(const RunStore& other) {
    if (this == &other) return *this;
    discard();
    if (other.state.running != no_action)
      types[other.state.running]->copy(room.bytes, other.room.bytes);
    state = other.state;
    return *this;
  }
  ~RunStore()
    requires trivial
  = default;
  ~RunStore() { discard(); }

  /// Empty if nothing is running.
  std::string_view running_name() const {
    return state.running != no_action ? types[state.running]->name : std::string_view();
  }

  /// Makes a default `One` the running action, as loading does.
  template <class One>
  void put() {
    discard();
    new (room.bytes) Run<One>{};
    state.running = index_of<One, A...>;
  }

  /// Something must be running: see `resume_run`.
  template <class Board>
  WITS_DETAIL_INLINE Status resume(const void* action, const Board& board, Context& context) {
    using Resume = Status (*)(void*, const void*, const Board&, Context&);
    static constexpr Resume all[] = {resumer<Board, A>(NeedsOf<A>{})..., nullptr};
    return all[state.running](room.bytes, action, board, context);
  }

 private:
  void discard() {
    if (state.running != no_action) types[state.running]->destroy(room.bytes);
    state.running = no_action;
  }
};

/// A lane is room for a further running action: a routine's leaf, or that of another layer. Only a
/// creature that lists Routine has any: see routine/detail/lanes.hpp.
struct NoLanes {
  static constexpr std::size_t lane_count = 0;
};

template <class... A>
struct RunLanes;

template <class... A>
struct ActionStore : RunStore<A...>,
                     std::conditional_t<(IsRoutine<A> || ...), RunLanes<A...>, NoLanes> {
  static_assert(sizeof...(A) < no_action, "wits: a creature can have at most 254 actions");

  template <class One>
  static constexpr bool has = is_one_of<One, A...>;
  template <class One>
  static constexpr std::uint8_t index = index_of<One, A...>;
  static constexpr const ActionCode* codes[] = {&action_code<A>..., nullptr};

  LastExit exits[largest({sizeof...(A)})];

  /// Whether `matches(state)` for the action that was chosen or ordered, or for that of any lane.
  bool any_run(auto&& matches) const {
    if constexpr (ActionStore::lane_count != 0) {
      for (const RunStore<A...>& lane : this->lanes) {
        if (matches(lane.state)) return true;
      }
    }
    return matches(this->state);
  }

  /// Of what a layer runs, which for a routine is its leaf. Empty if there is none.
  std::string_view name_on_layer([[maybe_unused]] std::size_t layer) const {
    if constexpr (ActionStore::lane_count != 0) {
      if (layer != 0 || this->state.running == no_action || codes[this->state.running]->leads())
        return this->lanes[layer].running_name();
    }
    return this->running_name();
  }

  /// Of the first layer that runs anything. A routine is named only between its leaves.
  std::string_view leading_name() const {
    for (std::size_t layer = 0; layer != ActionStore::lane_count; ++layer) {
      if (const std::string_view name = name_on_layer(layer); !name.empty()) return name;
    }
    return this->running_name();
  }

  WITS_DETAIL_INLINE Runner runner(Context& context) {
    return {codes, this->state, exits, this->room.bytes, context};
  }
};

}  // namespace wits::detail
