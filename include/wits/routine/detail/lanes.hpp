// What a creature that lists Routine holds beyond others: a cursor, and a lane for each layer.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/action/detail/action_store.hpp>
#include <wits/routine/detail/definition.hpp>

namespace wits::detail {

template <class... A>
struct Layer {
  using WitsLayer = void;
  template <class One>
  static constexpr bool has = is_one_of<One, A...>;
};

/// The last of a creature's Actions<...> if it has layers. It is there only to say what they are,
/// and never starts.
template <class... L>
struct LayerList {
  static constexpr auto stable_name = "Layers";
  static constexpr std::size_t count = sizeof...(L);

  template <class A>
  static constexpr std::uint8_t of() {
    unsigned bits = 0;
    unsigned bit = 1;
    for (const bool has : {L::template has<A>...}) {
      bits |= has ? bit : 0;
      bit *= 2;
    }
    return static_cast<std::uint8_t>(bits != 0 ? bits : 1);
  }

  static bool can_start(const Context& /*self*/) { return false; }
  static Status execute(Context& /*self*/) { return Status::failed; }
};

template <class... A>
struct LayersAmong {
  using Type = LayerList<Layer<>>;
};
template <class First, class... Rest>
struct LayersAmong<First, Rest...> : LayersAmong<Rest...> {};
template <class... L>
struct LayersAmong<LayerList<L...>> {
  using Type = LayerList<L...>;
};

/// Where a routine has got to. Its counts and timers are marks in the ledger.
struct RoutineCursor {
  std::uint32_t shape = 0;    ///< Zero if none is running.
  std::uint8_t led = 0;       ///< A bit for each lane that runs one of its leaves.
  std::uint8_t activity = 0;  ///< Not state: it only orders thinks. See SpeciesType::activity.
};

/// An action runs in the lane of its first layer. The first lane is only for leaves, since the
/// first layer's own choice or order is the ActionStore's.
template <class... A>
struct RunLanes : RoutineCursor {
  using Layers = typename LayersAmong<A...>::Type;
  static constexpr std::size_t lane_count = Layers::count;
  static constexpr std::uint8_t layers_of[] = {Layers::template of<A>()...};

  static constexpr unsigned first_layer(std::size_t action) {
    return static_cast<unsigned>(std::countr_zero(layers_of[action]));
  }

  /// The deepest running node of each parallel branch, counted from 1, or zero.
  routines::NodeIndex tips[lane_count] = {};
  RunStore<A...> lanes[lane_count];
};

}  // namespace wits::detail
