// Moves every place that a system remembers, for an engine that shifts its world's origin.
#pragma once

#include <wits/save/detail/rewriter.hpp>
#include <wits/save/detail/system.hpp>

namespace wits {

/// Adds `offset`, in wits' own metres and axes, to every Point: homes, sightings, moves, orders,
/// formations, and those in the game's own creatures, keys, actions and commanders. Between two
/// ticks, move every body and every move under way by as much. No intent is sent.
template <class W, class... Types>
void shift_origin(AISystem<W, Types...>& system, Vec3 offset) {
  using namespace detail::saving;
  if (!at_rest(system) ||
      !detail::expect(detail::in_world(offset), "the origin cannot shift that far"))
    return;
  auto& core = detail::core_of(system);
  Rewriter rewriter(catalogue_of(system), {.offset = offset});
  rewriter.element(codec_of<detail::SystemState>, &core.state, 0);
  rewriter.element(codec_of<decltype(core.dispatcher.orders)>, &core.dispatcher.orders, 0);
  rewriter.element(codec_of<decltype(core.dispatcher.reports)>, &core.dispatcher.reports, 0);
  core.index.invalidate();
}

}  // namespace wits
