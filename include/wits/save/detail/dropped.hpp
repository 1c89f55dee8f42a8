// An action that the game no longer has cannot exit. This does for it what its exit would have.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>
#include <wits/save/detail/library_types.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail::saving {

/// What a stored creature was doing, whether or not the game still has a place for it.
struct Doings {
  EntityId body{};
  unsigned lanes = 0;  ///< A bit for each that was running something.
  std::vector<RequestRecord> requests{};

  /// Of the creature whose record has just been passed.
  static Doings of(Archive& archive, const Archive::Bookmark& start) {
    static constexpr Codec action{Wire::record, &open_action};
    Doings was;
    archive.go_back(start);
    archive.peek(field(was.body, "id"));
    archive.peek({&action, &was, "action"});
    archive.peek(field(was.requests, "requests"));
    archive.skip();
    return was;
  }

 private:
  static void open_running(Archive& archive, void* at) {
    *static_cast<bool*>(at) = !archive.next_shape().name.empty();
    archive.skip();
  }
  static constexpr Codec running{Wire::record, &open_running};

  static void open_lane(Archive& archive, void* at) {
    archive.peek({&running, at, "running"});
    archive.skip();
  }
  static constexpr Codec lane{Wire::record, &open_lane};

  static void open_lanes(Archive& archive, void* at) {
    for (std::size_t i = 0, count = archive.count(0); i < count && archive.ok(); ++i) {
      bool busy = false;
      archive.element(lane, &busy, i);
      if (busy && i < 8) *static_cast<unsigned*>(at) |= 1U << i;
    }
  }

  static void open_action(Archive& archive, void* at) {
    static constexpr Codec all_lanes{Wire::list, &open_lanes, &lane};
    archive.peek({&all_lanes, &static_cast<Doings*>(at)->lanes, "lanes"});
    archive.skip();
  }
};

/// Takes note of the running actions that one load leaves out.
class Dropped {
 public:
  explicit Dropped(SystemState& state) : state_(state) {}

  /// The whole creature is left out, though its body is still the engine's.
  void creature(const Doings& was) { tell_engine(was, ~0U, true); }

  /// Of a creature that has been read. Returns whether its move is to end.
  template <class Store>
  bool actions(const Archive& archive, const Doings& was, Store& store, std::uint32_t number) {
    const auto is_cut = [&](const RunState& run) {
      return std::ranges::count(archive.cut_short, &run) != 0;
    };
    unsigned layers = unsigned{is_cut(store.state)} | was.lanes >> Store::lane_count
                                                                       << Store::lane_count;
    bool may_be_aiming = false;
    if constexpr (Store::lane_count != 0) {
      unsigned emptied = was.lanes;
      for (unsigned i = 0; i < Store::lane_count; ++i) {
        layers |= unsigned{is_cut(store.lanes[i].state)} << i;
        if (store.lanes[i].state.running != no_action) emptied &= ~(1U << i);
      }
      if ((emptied & store.led) != 0) forget_routine(store, number);
      store.led = static_cast<std::uint8_t>(store.led & ~emptied);
      may_be_aiming = store.any_run([&](const RunState& run) {
        return run.running != no_action && !is_cut(run) &&
               (Store::layers_of[run.running] & 2U) != 0;
      });
    }
    if (layers == 0) return false;
    state_.ledger.requests.remove_if(
        number, [&](const RequestRecord& one) { return is_among(one, layers); });
    tell_engine(was, layers, !may_be_aiming);
    layers_.emplace_back(was.body, layers);
    return (layers & 1U) != 0;
  }

  /// Call this once the whole system has been read.
  void finish() const {
    for (const auto& [body, layers] : layers_) state_.ledger.claims.release_layers(body, layers);
    for (const LooseEnd& end : ends_) state_.loose_ends.push_back(end);
  }

 private:
  static bool is_among(const RequestRecord& request, unsigned layers) {
    return (layers >> layer_of(request.ticket) & 1U) != 0;
  }

  /// Its other leaves exit in its next think, as after any change of a routine.
  template <class Store>
  void forget_routine(Store& store, std::uint32_t number) {
    const std::uint32_t shape = std::exchange(store.shape, 0);
    state_.ledger.marks.remove_if(number,
                                  [&](const RoutineMark& mark) { return mark.shape == shape; });
    for (auto& tip : store.tips) tip = 0;
    store.state.held_ticks = 0;
  }

  void tell_engine(const Doings& was, unsigned layers, bool clear_aim) {
    if (!was.body) return;
    ends_.push_back({was.body, (layers & 1U) != 0, clear_aim});
    for (const RequestRecord& one : was.requests) {
      if (one.reply == Reply::pending && is_among(one, layers))
        ends_.push_back({.body = was.body, .abandoned = one.ticket});
    }
  }

  SystemState& state_;
  std::vector<std::pair<EntityId, unsigned>> layers_;
  std::vector<LooseEnd> ends_;
};

}  // namespace wits::detail::saving
