// Wakes creatures at the start of a tick: for a noise, or because a player has come near.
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

  /// Gives each new noise to those who have it in earshot.
  template <class W>
  static void spread_noises(SystemState& state, const Neighbours<W>& neighbours,
                            const ThinkRates& rates, const Frame& frame) {
    if (state.noises.empty()) return;
    const float keenest = keenest_hearing(state, frame);
    for (const Noise& noise : state.noises) {
      const float loudness = clamp(noise.loudness, 0.0F, world_limit);
      const float radius =
          clamp(keenest * loudness, 0.0F, lesser(state.config.max_noise_distance, world_limit));
      std::uint32_t kept = none;
      neighbours.for_each_within(
          noise.position, every_grid, [&](float /*loudest*/) { return radius * 1.0001F; },
          [&](EntityId id, Vec3 at, Kinds /*kinds*/) {
            const float squared = length_squared(at - noise.position);
            const std::uint32_t number =
                squared <= radius * radius && id != noise.source ? state.population.find(id) : none;
            if (number == none || state.ledger.control(number).stops_thinking(state.now)) return;
            const Acuity acuity = state.population.senses(number, frame).acuity;
            if (!(acuity.interests & noise.kinds) || acuity.hearing * loudness == 0 ||
                !acuity.hears(squared, loudness))
              return;
            kept = state.heard.add(number, root(squared), noise, state.now, kept);
            state.rouse(number, rates.awake_thinks);
          });
    }
    state.noises.clear();
  }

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
  /// At least every creature's. Those whose senses can change are each asked, since the game may
  /// have changed them at any time, unless it is cheaper to search as far as any noise can carry.
  static float keenest_hearing(const SystemState& state, const Frame& frame) {
    constexpr std::size_t asked_for_one_far_search = 65536;
    const Population& population = state.population;
    float keenest = 0;
    std::size_t to_ask = 0;
    for (std::size_t i = 0; i < population.types().size(); ++i) {
      if (population.count(i) == 0) continue;
      if (const PreparedSenses* const fixed = population.types()[i]->fixed_senses)
        keenest = greater(keenest, fixed->acuity.hearing);
      else
        to_ask += population.count(i);
    }
    if (to_ask == 0) return keenest;
    if (to_ask / asked_for_one_far_search > state.noises.size()) return 1.0e6F;
    for (std::uint32_t i = 0; i < population.pages().size(); ++i) {
      const PageEntry& entry = population.pages()[i];
      if (entry.used == 0) continue;
      const SpeciesType& type = *population.types()[entry.species];
      if (type.fixed_senses != nullptr) continue;
      keenest = greater(keenest, type.keenest_hearing(entry.page->bytes(0), entry.page->slots,
                                                      entry.used, frame, i * page_size));
    }
    return keenest;
  }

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
