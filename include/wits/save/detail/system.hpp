// The record of a whole system, and the catalogue of the types that it lists.
#pragma once

#include <fmt/format.h>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>
#include <wits/save/detail/creature.hpp>
#include <wits/save/detail/tree_check.hpp>
#include <wits/system/ai_system.hpp>

namespace wits::detail::saving {

inline void open_resident(Archive& archive, void* at) {
  auto& resident = *static_cast<CreaturePlace*>(at);
  const std::span<const Alternative> species = archive.catalogue.species;
  if (archive.reads()) {
    if (archive.absent(false)) return;
    const std::string_view name = archive.next_shape().name;
    const Alternative* const known = find(species, name);
    if (known == nullptr) {
      archive.homeless(fmt::format("the species '{}'", quoted(name)));
      return resident.dropped.creature(Doings::of(archive, archive.bookmark()));
    }
    resident.species = static_cast<std::uint32_t>(known - species.data());
  } else {
    const PageEntry& page = resident.state.population.pages()[resident.number / page_size];
    if (archive.absent(((page.used >> (resident.number % page_size)) & 1U) == 0)) return;
    resident.species = page.species;
  }
  species[resident.species].open(archive, at);
}
inline constexpr Codec resident_codec{Wire::record, &open_resident};

/// A creature's position in the list is its number, so a vacancy costs a byte, and a file cannot
/// claim a number that it has not paid for.
inline void open_creatures(Archive& archive, void* at) {
  auto& resident = *static_cast<CreaturePlace*>(at);
  const Array<PageEntry>& pages = resident.state.population.pages();
  std::size_t used = pages.size();
  while (used != 0 && pages[used - 1].used == 0) --used;
  const std::size_t count = archive.count(
      used != 0 ? used * page_size - static_cast<unsigned>(std::countl_zero(pages[used - 1].used))
                : 0);
  for (resident.number = 0; resident.number < count && archive.ok(); ++resident.number)
    archive.element(resident_codec, at, resident.number);
}
inline constexpr Codec creatures_codec{Wire::list, &open_creatures, &resident_codec};

struct NodeCursor {
  Forest& forest;
  std::vector<Link> links{};  ///< Those that have been read.
  std::uint32_t index = 0;
};

inline void open_children(Archive& archive, void* at) {
  auto& cursor = *static_cast<NodeCursor*>(at);
  const std::size_t count = archive.count(cursor.forest[cursor.index].child_count);
  std::uint32_t child = cursor.forest[cursor.index].first_child;
  for (std::size_t i = 0; i < count && archive.ok(); ++i) {
    archive.element(codec_of<std::uint32_t>, &child, i);
    if (archive.reads())
      cursor.links.push_back({cursor.index, child});
    else
      child = cursor.forest[child].next_sibling;
  }
}
inline constexpr Codec children_codec{Wire::list, &open_children, &codec_of<std::uint32_t>};

inline void open_node(Archive& archive, void* at) {
  auto& cursor = *static_cast<NodeCursor*>(at);
  const ScopedValue recipient(archive.recipient, EntityId{});
  archive.peek(field(archive.recipient, "body"));
  if (!archive.ok()) return;
  cursor.forest[cursor.index].wits_fields(
      [&](const void* /*owner*/, std::string_view names, auto&... members) {
        const Field fields[] = {field(members)..., {&children_codec, at, "children"}};
        archive.record({&open_node, fields, names});
      });
}
inline constexpr Codec node_codec{Wire::record, &open_node};

inline void open_nodes(Archive& archive, void* at) {
  auto& cursor = *static_cast<NodeCursor*>(at);
  const std::size_t count = archive.count(cursor.forest.nodes.size());
  for (cursor.index = 0; cursor.index < count && archive.ok(); ++cursor.index) {
    if (archive.reads()) cursor.forest.nodes.resize(cursor.index + std::size_t{1});
    archive.element(node_codec, at, cursor.index);
  }
}
inline constexpr Codec nodes_codec{Wire::list, &open_nodes, &node_codec};

/// Gives each FileCreature its species. One that has none is left out.
inline void rejoin(Archive& archive, SystemState& state) {
  std::vector<std::uint32_t> lost;
  state.population.for_each([&](std::uint32_t number) {
    const std::uint32_t species = state.population.species(number);
    if (species >= archive.bestiaries.size()) return;
    const std::string_view missing = archive.catalogue.calls[species].rejoin(
        state.population.address(number), archive.bestiaries[species]);
    if (missing.empty()) return;
    archive.homeless(fmt::format("the species '{}', which the creature file lacks", missing));
    lost.push_back(number);
  });
  for (const std::uint32_t number : lost) state.erase_lone(number);
}

/// To be read, a state must be new.
template <>
struct Custom<SystemState> {
  static void open(Archive& archive, void* at) {
    auto& state = *static_cast<SystemState*>(at);
    Tree& tree = state.tree;
    NodeCursor nodes{tree.forest};
    Dropped dropped(state);
    CreaturePlace creatures{state, 0, dropped};
    const ScopedValue<const SystemState*> system(archive.system,
                                                 archive.reads() ? &state : nullptr);
    const Field fields[] = {field(state.config, "config"),
                            field(state.now, "now"),
                            field(state.paused, "paused"),
                            {&creatures_codec, &creatures, "creatures"},
                            {&nodes_codec, &nodes, "nodes"},
                            field(tree.forest.free, "vacant_nodes"),
                            field(tree.orders, "orders"),
                            field(tree.reports, "reports"),
                            field(tree.last_order, "last_order"),
                            field(tree.disturbed, "disturbed"),
                            field(state.ledger.claims, "claims"),
                            field(state.players, "players"),
                            field(state.players_changed, "players_changed"),
                            field(state.noises, "noises"),
                            field(state.to_wake, "to_wake"),
                            field(state.schedule.cursor, "next_turn"),
                            field(state.thinks, "thinks"),
                            field(state.events_dropped, "events_dropped"),
                            field(state.ledger.hostility, "hostility"),
                            field(state.ledger.slots, "slots"),
                            field(state.ledger.query_line, "query_line"),
                            field(state.loose_ends, "loose_ends")};
    archive.record({&open, fields});
    if (!archive.reads() || !archive.ok()) return;
    if (state.now >= dead) return archive.fail("the clock is out of range");
    state.population.for_each([&](std::uint32_t number) { state.enrol(number); });
    dropped.finish();
    if (!archive.bestiaries.empty()) rejoin(archive, state);
    TreeCheck(archive, state).run(nodes.links);
    for (std::size_t i = state.ledger.claims.all().size(); i-- != 0;) {
      const Claim claim = state.ledger.claims.all()[i];
      if (claim.tenure == Tenure::game || state.population.find(claim.holder) != none) continue;
      archive.homeless("a claim whose creature is missing");
      state.ledger.claims.release(claim.holder, claim.target);
    }
  }
};

template <class T>
struct Entry {
  static constexpr Alternative species{};
  static constexpr std::span<const Alternative> actions{};
  static constexpr Alternative commander = alternative<T>(&open_commander<T>);
  static bool has_key(std::uint64_t /*key*/) { return false; }
  static bool lacks_routine(const void* /*creature*/, const AnyAction& /*action*/) { return false; }
  static std::string_view rejoin(void* /*creature*/, const std::any& /*bestiary*/) { return {}; }
};
template <IsCreature T>
struct Entry<T> {
  static constexpr Alternative species = alternative<T>(&open_creature<T>);
  static constexpr std::span<const Alternative> actions = Custom<StoreOf<T>>::boxed;
  static constexpr Alternative commander{};
  static bool has_key(std::uint64_t key) { return Custom<BoardOf<T>>::has(key); }
  static bool lacks_routine([[maybe_unused]] const void* creature,
                            [[maybe_unused]] const AnyAction& action) {
    if constexpr (StoreOf<T>::lane_count != 0)
      return Director<T>::lacks_routine(*static_cast<const T*>(creature), action);
    else
      return false;
  }
  static std::string_view rejoin([[maybe_unused]] void* creature,
                                 [[maybe_unused]] const std::any& bestiary) {
    if constexpr (requires(T& one) { wits_rejoin(one, bestiary); })
      return wits_rejoin(*static_cast<T*>(creature), bestiary);
    else
      return {};
  }
};

/// It does not depend on the world, so systems that differ only in that share the code.
template <class... Types>
struct Listing {
  static constexpr Alternative species[] = {Entry<Types>::species..., {}};
  static constexpr std::span<const Alternative> actions[] = {Entry<Types>::actions..., {}};
  static constexpr Alternative commanders[] = {Entry<Types>::commander..., {}};
  static constexpr SpeciesCalls calls[] = {
      {&Entry<Types>::has_key, &Entry<Types>::lacks_routine, &Entry<Types>::rejoin}..., {}};
  static constexpr Catalogue catalogue{species, actions, commanders, calls};
};

template <class W, class... Types>
const Catalogue& catalogue_of(const AISystem<W, Types...>& /*system*/) {
  return Listing<Types...>::catalogue;
}

/// An empty state for the same types, on the same memory.
inline SystemState blank_state(const SystemCore& core) {
  return {{}, core.memory, core.state.population.types()};
}

inline constexpr const char* mid_tick =
    "a system can be saved, loaded, hashed or shifted only between ticks";

/// One that may be changed is first rid of a tick that an exception cut short.
template <class System>
bool at_rest(System& system) {
  if constexpr (!std::is_const_v<System>) core_of(system).recover();
  return expect(core_of(system).at_rest(), mid_tick);
}

}  // namespace wits::detail::saving
