// Takes a creature or a subtree out of one system and puts it into another.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <string>
#include <string_view>
#include <wits/save/detail/packing.hpp>
#include <wits/save/save.hpp>

namespace wits {
namespace detail::saving {

template <class System>
std::string take_out(System& system, std::uint32_t root, std::uint32_t creature) {
  audit_each<System>();
  SystemState parcel = blank_state(core_of(system));
  pack(core_of(system).state, root, creature, parcel, catalogue_of(system));
  std::string bytes;
  write(catalogue_of(system), {field(parcel, "parcel")}, &bytes);
  return bytes;
}

}  // namespace detail::saving

/// Removes a node, all below it and their creatures, as bytes for `put_in`. No action exits: each
/// goes on where it arrives. The node's parent's orders are cancelled, claims are given up, and
/// pending requests are lost. Reservations are made again on arrival, where there is room.
template <class W, class... Types>
Result<std::string> take_out(AISystem<W, Types...>& system, NodeId node) {
  if (!detail::saving::at_rest(system)) return Error{detail::saving::mid_tick};
  if (system.node(node) == nullptr) return Error{"the node has been removed, or is no node"};
  return detail::saving::take_out(system, node.index, detail::none);
}

/// Removes one creature. If it has a node, this is `take_out` of that node.
template <class W, class... Types>
Result<std::string> take_out(AISystem<W, Types...>& system, typename W::Handle body) {
  if (!detail::saving::at_rest(system)) return Error{detail::saving::mid_tick};
  if (!system.contains(body)) return Error{"the body has no creature"};
  const auto& population = detail::core_of(system).state.population;
  const std::uint32_t number = population.find(from_engine<W>(body));
  return detail::saving::take_out(system, population.node(number), number);
}

/// Adds what `take_out` gave to a system with the same length of tick. The bodies must be alive in
/// `world`, which is sent each move that is under way. `offset` is added to every Point. It calls
/// no hook of any action, and if it fails it changes nothing.
template <class W, class... Types>
Result<Arrival> put_in(std::string_view bytes, AISystem<W, Types...>& system, W& world,
                       const LoadOptions& options = {}, Vec3 offset = {}) {
  using namespace detail::saving;
  if (!at_rest(system)) return Error{mid_tick};
  if (!detail::in_world(offset)) return Error{"the offset is out of the world"};
  auto& core = detail::core_of(system);
  detail::SystemState parcel = blank_state(core);
  const auto has_room = [&] {
    Result<> room = check_room(parcel, core.state);
    parcel.population.for_each([&](std::uint32_t number) {
      const EntityId id = parcel.population.slot(number).id;
      const bool taken = core.state.population.find(id) != detail::none;
      if (room && (taken || !detail::alive(world, id)))
        room = Error{fmt::format("the body {} {}", id.value(),
                                 taken ? "has a creature already" : "is not alive")};
    });
    return room;
  };
  const Result<> loaded = read(bytes, catalogue_of(system), {field(parcel, "parcel")}, options,
                               has_room, {core.bestiaries.data(), core.bestiaries.size()});
  if (!loaded) return loaded.error();
  core.use_tree();
  Arrival arrival = unpack(parcel, core.state, offset, catalogue_of(system));
  for (const EntityId id : arrival.bodies) resend_move(core.state, world, id);
  return arrival;
}

}  // namespace wits
