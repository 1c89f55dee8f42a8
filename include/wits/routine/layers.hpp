// Layers: several actions at once, as legs that take cover while arms reload.
#pragma once

#include <type_traits>
#include <wits/routine/routine.hpp>

namespace wits {
namespace detail {

/// Adds the actions of each layer to a list, once each.
template <class List, class... L>
struct Joined {
  static_assert(sizeof...(L) == 0, "wits: each of a creature's Layers<...> must be a Layer<...>");
  using Type = List;
};
template <class List, class... L>
struct Joined<List, Layer<>, L...> : Joined<List, L...> {};
template <class... Have, class Next, class... Rest, class... L>
struct Joined<Actions<Have...>, Layer<Next, Rest...>, L...>
    : Joined<std::conditional_t<is_one_of<Next, Have...>, Actions<Have...>, Actions<Have..., Next>>,
             Layer<Rest...>, L...> {};

template <class... L>
struct Layered : Joined<Actions<>, L..., Layer<Routine, LayerList<L...>>> {
  static_assert(sizeof...(L) >= 2 && sizeof...(L) <= routines::max_layers,
                "wits: a creature has from two to four layers; for one, use Actions<...>");
  static_assert(LayerList<L...>::template of<Routine>() == 1,
                "wits: leave Routine out of the layers; its leaves say which layers it uses");
};

}  // namespace detail

/// The actions that run on one layer. One that is listed in several layers occupies them all.
using detail::Layer;

/// Stands in place of a creature's Actions<...>, and includes Routine:
///
///     using Legs = Layer<GoTo, TakeCover, Lunge>;
///     using Arms = Layer<Shoot, Reload, Lunge>;
///     struct Soldier : AIPlayer<Soldier, Keys<Target>, Layers<Legs, Arms>> {...};
///
/// Only actions on the first layer can move the body, and only those on the second can aim.
/// `choose_action` is called once for each layer that is free, and an attempt of another layer's
/// action is false. An order or an instinct takes the first layer as well as its own.
template <class... L>
using Layers = typename detail::Layered<L...>::Type;

}  // namespace wits
