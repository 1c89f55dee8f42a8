// Saves, loads and hashes a system, a value of the game's own, or both together.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/save/detail/audit.hpp>
#include <wits/save/detail/writer.hpp>
#include <wits/save/reader.hpp>

namespace wits {
namespace detail::saving {

template <class T>
inline constexpr bool is_system = false;
template <class W, class... Types>
inline constexpr bool is_system<AISystem<W, Types...>> = true;

template <class T>
concept GameValue = !is_system<T> && !std::is_same_v<T, LoadOptions>;

template <class T>
Field part(const T& value, std::string_view name) {
  return field(const_cast<T&>(value), name);
}

inline std::uint64_t write(const Catalogue& catalogue, std::initializer_list<Field> parts,
                           std::string* out) {
  Writer writer(catalogue, out);
  writer.record({nullptr, {parts.begin(), parts.size()}});
  return writer.finish();
}

template <class System, class... Game>
std::uint64_t write_system(std::string* out, const System& system, const Game&... game) {
  if (!at_rest(system)) return 0;
  return write(catalogue_of(system), {part(core_of(system).state, "system"), part(game, "game")...},
               out);
}

/// `accept()` is the last check, on parts that have been read whole.
Result<> read(std::string_view bytes, const Catalogue& catalogue,
              std::initializer_list<Field> parts, const LoadOptions& options, auto&& accept,
              std::span<const std::any> bestiaries = {}) {
  const Result<File> file = File::open(bytes);
  if (!file) return file.error();
  Cursor start{file->root};
  const StoredShape* const root = file->shape(start);
  for (const Field& wanted : parts) {
    bool found = root == nullptr;  // The reader says that it is damaged.
    for (std::size_t i = 0; !found && i < root->fields.size(); ++i)
      found = root->fields[i].name == wanted.name &&
              Wire{root->fields[i].type[0]} == wanted.codec->wire;
    if (!found) return Error{fmt::format("the save holds no {} of this kind", wanted.name)};
  }
  Reader reader(catalogue, *file, options);
  reader.bestiaries = bestiaries;
  reader.record({nullptr, {parts.begin(), parts.size()}});
  if (Result<> whole = reader.finish(); !whole) return whole;
  if (Result<> accepted = accept(); !accepted) return accepted;
  reader.report_losses();
  return {};
}

/// On failure `game` is left half read, so it must be a copy.
template <class System, class... Game>
Result<> read_system(std::string_view bytes, System& system, const LoadOptions& options,
                     Game&... game) {
  if (!at_rest(system)) return Error{mid_tick};
  SystemState state = blank_state(core_of(system));
  return read(bytes, catalogue_of(system), {field(state, "system"), field(game, "game")...},
              options, [&]() -> Result<> {
                if (!at_rest(system)) return Error{mid_tick};  // `remap` may have begun one.
                core_of(system).state = std::move(state);
                core_of(system).use_tree();
                core_of(system).forget_caches();
                return Result<>{};
              });
}

template <class W>
void resend_move(SystemState& state, W& world, EntityId id) {
  const std::uint32_t number = state.population.find(id);
  if (number == none) return;
  Slot slot = state.population.slot(number);  // A copy, because `apply` may despawn.
  if (slot.status != MoveStatus::moving && slot.status != MoveStatus::stuck) return;
  slot.set(Slot::move_changed);
  deliver_slot(world, slot);
}

}  // namespace detail::saving

/// The bytes of a save, to be written in binary mode. A `game` is any value that WITS_FIELDS can
/// name, such as a sim::World. A system must be between ticks.
template <class W, class... Types, class... Game>
  requires(sizeof...(Game) <= 1)
std::string save(const AISystem<W, Types...>& system, const Game&... game) {
  detail::saving::audit_each<AISystem<W, Types...>, Game...>();
  std::string bytes;
  detail::saving::write_system(&bytes, system, game...);
  return bytes;
}
/// The bytes of a save that holds only a value of the game's own.
template <detail::saving::GameValue Game>
std::string save(const Game& game) {
  detail::saving::audit_each<Game>();
  std::string bytes;
  detail::saving::write({}, {detail::saving::part(game, "game")}, &bytes);
  return bytes;
}

/// The checksum that `save` would end with, without keeping the bytes. It is not cryptographic.
template <class W, class... Types, class... Game>
  requires(sizeof...(Game) <= 1)
std::uint64_t state_hash(const AISystem<W, Types...>& system, const Game&... game) {
  return detail::saving::write_system(nullptr, system, game...);
}
/// The checksum of a value of the game's own.
template <detail::saving::GameValue Game>
std::uint64_t state_hash(const Game& game) {
  return detail::saving::write({}, {detail::saving::part(game, "game")}, nullptr);
}

/// Replaces all of the system, its Config included, and calls no hook of any action. Pointers to
/// its creatures and nodes do not last. A load that fails changes nothing.
template <class W, class... Types>
Result<> load(std::string_view bytes, AISystem<W, Types...>& system,
              const LoadOptions& options = {}) {
  return detail::saving::read_system(bytes, system, options);
}
/// A field of `game` that the save lacks keeps its value.
template <class W, class... Types, detail::saving::GameValue Game>
Result<> load(std::string_view bytes, AISystem<W, Types...>& system, Game& game,
              const LoadOptions& options = {}) {
  Game copy(game);
  Result<> loaded = detail::saving::read_system(bytes, system, options, copy);
  if (loaded) game = std::move(copy);
  return loaded;
}
/// Loads only a value of the game's own. A load that fails changes nothing.
template <detail::saving::GameValue Game>
Result<> load(std::string_view bytes, Game& game, const LoadOptions& options = {}) {
  Game copy(game);
  return detail::saving::read(bytes, {}, {detail::saving::field(copy, "game")}, options, [&] {
    game = std::move(copy);
    return Result<>{};
  });
}

/// A creature does not repeat a move that it has sent. So if the engine does not save the moves
/// that are under way, call this after a load to be given them again. Pending requests become
/// `lost`, so that they can be made again too.
template <class W, class... Types>
void resend_moves(AISystem<W, Types...>& system, W& world) {
  if (!detail::saving::at_rest(system)) return;
  detail::SystemState& state = detail::core_of(system).state;
  std::vector<EntityId> bodies;
  state.population.for_each([&](std::uint32_t number) {
    bodies.push_back(state.population.slot(number).id);
    state.ledger.requests.remove_if(number, [](const detail::RequestRecord& one) {
      return one.reply == detail::Reply::pending;
    });
  });
  for (detail::LooseEnd& end : state.loose_ends) end.abandoned = {};
  for (const EntityId id : bodies) detail::saving::resend_move(state, world, id);
}

}  // namespace wits
