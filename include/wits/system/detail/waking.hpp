// Wakes the dormant creatures that a player has come near, at the start of a tick.
#pragma once

#include <cstdint>
#include <wits/core/detail/sort.hpp>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/perception/detail/players.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail {

template <class W>
concept HasOwnMetric =
    requires(const W& world, typename W::Handle handle) { world.think_distance(handle); };

/// Holds only scratch space.
class Waker {
 public:
  explicit Waker(Memory* memory) : keys_(memory), scratch_(memory), cells_(memory) {}

  /// Sleepers are never visited one by one. The ground round the players is searched instead, a
  /// share of it on each tick, so the cost follows those who are awake.
  template <class W>
  void wake_near_players(SystemState& state, const Neighbours<W>& neighbours,
                         const ThinkRates& rates, const PlayerTree& players) {
    const Tick period = state.players_changed ? 1 : rates.slowest;
    state.players_changed = false;
    if (state.sleepers == 0) return;
    if (players.all().empty()) {
      state.population.for_each([&](std::uint32_t number) {
        if (state.population.slot(number).due == dormant) state.rouse(number, 0);
      });
      state.sleepers = 0;
      return;
    }
    const float range = clamp(rates.dormant_distance, 0.0F, world_limit);
    const auto is_turn = [&](std::uint64_t hash) {
      return (static_cast<Tick>(hash >> 40U) + state.now) % period == 0;
    };
    const IndexedBody* guess = nullptr;
    constexpr std::size_t most = 32;
    EntityId in_range[most];
    std::size_t count = 0;
    const auto rouse_listed = [&] {
      state.population.find_each(in_range, count, [&](std::uint32_t number) {
        if (state.population.slot(number).due == dormant) state.rouse(number, 0);
      });
      count = 0;
    };
    const auto wake = [&](EntityId id, Vec3 at) {
      if (players.distance_from(at, guess) > range) return;
      in_range[count++] = id;
      if (count == most) rouse_listed();
    };
    if constexpr (HandsOverBodies<W>) {
      // By cells, so that ground which many players share is searched once.
      const float side = greater(range / 2, 1.0F);
      list_cells(players, range, side, is_turn);
      for (const Vec2 centre : cells_) {
        const Vec2 corner = centre - Vec2{0.5F, 0.5F};
        neighbours.index->for_each_within(
            lifted(centre * side), every_grid, [&](float /*loudest*/) { return side * 0.501F; },
            Everyone{},
            [&](const IndexedBody& body, unsigned /*grid*/) {
              if (cell_of(ground(body.position), side) == corner) wake(body.id, body.position);
            });
      }
    } else {
      for (const IndexedBody& player : players.all()) {
        if (!is_turn(mix(player.id.value()))) continue;
        neighbours.for_each_within(
            player.position, every_grid, [&](float /*loudest*/) { return range * 1.0001F; },
            [&](EntityId id, Vec3 at, Kinds /*kinds*/) {
              if (distance(at, player.position) <= range) wake(id, at);
            });
      }
    }
    rouse_listed();
  }

 private:
  static Vec2 cell_of(Vec2 at, float side) {
    return {static_cast<float>(floor_to_int(at.x / side)),
            static_cast<float>(floor_to_int(at.y / side))};
  }

  /// Lists, once each, the centres of the cells in range of a player whose turn it is.
  void list_cells(const PlayerTree& players, float range, float side, auto&& is_turn) {
    constexpr int around = 2;
    constexpr std::size_t per_player = (2 * around + 1) * (2 * around + 1);
    const auto centre = [&](std::uint32_t code) {
      const Vec2 own = cell_of(ground(players.all()[code / per_player].position), side);
      const int step = static_cast<int>(code % per_player);
      const int across = step % (2 * around + 1) - around;
      const int along = step / (2 * around + 1) - around;
      return own + Vec2{static_cast<float>(across) + 0.5F, static_cast<float>(along) + 0.5F};
    };
    keys_.clear();
    keys_.reserve(players.all().size() * per_player);
    for (std::uint32_t code = 0; code < players.all().size() * per_player; ++code) {
      const Vec2 cell = centre(code);
      if (distance(cell * side, ground(players.all()[code / per_player].position)) >
          range + side * 0.71F)
        continue;
      const std::uint64_t hash = mix(std::uint64_t{std::bit_cast<std::uint32_t>(cell.x)} << 32U |
                                     std::bit_cast<std::uint32_t>(cell.y));
      if (is_turn(hash)) keys_.push_back({static_cast<std::uint32_t>(hash), code});
    }
    sort_by_key(keys_, scratch_);
    cells_.clear();
    cells_.reserve(keys_.capacity());
    for (const Keyed& key : keys_) {
      if (cells_.empty() || cells_.back() != centre(key.value)) cells_.push_back(centre(key.value));
    }
  }

  Array<Keyed> keys_;
  Array<Keyed> scratch_;
  Array<Vec2> cells_;
};

}  // namespace wits::detail
