// AISystem: owns a game's creatures and command trees, and makes them think.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <wits/agent/species.hpp>
#include <wits/system/detail/spawn_order.hpp>
#include <wits/system/detail/system_contract.hpp>
#include <wits/system/detail/ticker.hpp>

namespace wits {

/// `Types` lists every species, and every kind of commander, that the system will hold: that is how
/// it can save, load and explain them. Call it from one thread at a time, but for `think` and
/// the `answer` to a move.
///
/// A tick is `begin`, `think` over ranges, then `commit`. Between `begin` and `commit` the world
/// must not change, and despawns and tree edits wait for the commit. From inside the adapter's
/// `apply`, everything but ticking, saving and loading works at once.
///
/// A tree edit that fails changes nothing. One that has to wait is checked when it is made and
/// again at the commit; if it fails then, a report with `edit_refused_topic` says so.
template <class W, class... Types>
class AISystem {
  // A member that depends on the check keeps one fault from becoming many errors.
  static constexpr bool valid = detail::check_system<W, Types...>();
  using List = detail::SpeciesList<Types...>;
  using Edit = detail::TreeEdit::Kind;

 public:
  /// The adapter's name for an entity.
  using Handle = typename detail::HandleOf<W>::Type;

  /// An empty system, which takes all its memory from `memory`. Leave `scan` alone: it picks the
  /// vector instructions of the file that makes the system.
  explicit AISystem(
      const Config& config = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource(),
      detail::Scan scan = detail::scan_for<W, detail::NativeLanes, detail::WideLanes>())
      : core_(memory, species(), scan) {
    set_config(config);
  }

  // Ticking

  /// A whole tick on this thread. If a hook throws, the tick ends there: those who had yet to think
  /// do so on the next, whose commit also delivers any intents that were left.
  template <class Watcher = Observer>
  void tick([[maybe_unused]] W& world, [[maybe_unused]] Watcher&& observer = {}) {
    if constexpr (valid) {
      const detail::ScopeExit even_if_it_throws{[&] { core_.recover(); }};
      if (!open_tick(world, observer)) return;
      think(world, 0, core_.think_order.numbers.size(), observer);
      commit(world, observer);
    }
  }

  /// Delivers messages, runs commanders and indexes the world. Returns how many think this tick.
  template <class Watcher = Observer>
  std::size_t begin([[maybe_unused]] W& world, [[maybe_unused]] Watcher&& observer = {}) {
    if constexpr (valid) {
      if (!open_tick(world, observer)) return 0;
    }
    return core_.think_order.numbers.size();
  }

  /// As `begin`, but it reads the world's bodies on the engine's job system. `parallel_for(count,
  /// work)` must call `work(first, last)` for ranges that cover `count` once, and wait for them.
  template <class Watcher = Observer>
  std::size_t begin_parallel([[maybe_unused]] W& world, [[maybe_unused]] auto&& parallel_for,
                             [[maybe_unused]] Watcher&& observer = {}) {
    if constexpr (valid) {
      const auto run = [&](std::size_t count, detail::RangeWork work) {
        parallel_for(count, work);
      };
      if (!open_tick(world, observer, detail::Jobs::of(run))) return 0;
    }
    return core_.think_order.numbers.size();
  }

  /// Runs the thinks from `first` up to `last`. Cover each once, from any threads in any order; the
  /// result is the same. Ranges of a few hundred or more are the most efficient.
  template <class Watcher = Observer>
  void think([[maybe_unused]] const W& world, [[maybe_unused]] std::size_t first,
             [[maybe_unused]] std::size_t last, [[maybe_unused]] Watcher&& observer = {}) {
    if constexpr (valid && requires { observer.wits_focus(); }) {
      if (const std::optional<EntityId> only = observer.wits_focus())
        return core_.think_observing_one(world, first, last, List::observers(observer), *only);
    }
    if constexpr (valid) core_.think(world, first, last, List::observers(observer));
  }

  /// Settles messages and claims, hands intents to the world, makes the edits that waited, and
  /// moves the clock on.
  template <class Watcher = Observer>
  void commit([[maybe_unused]] W& world, [[maybe_unused]] Watcher&& observer = {}) {
    if constexpr (valid) {
      if (!core_.commit(world, List::observers(observer))) return;
      const detail::ScopedValue observing(core_.observing, true);
      observer.committed(std::as_const(*this), std::as_const(world));
    }
  }

  /// For a frame rate that varies: runs the ticks that are due, and returns how many they were.
  /// `after_tick()` follows each, for whatever must keep step with the AI.
  template <class AfterTick = void (*)(), class Watcher = Observer>
  std::uint32_t advance(
      W& world, float frame_seconds, AfterTick&& after_tick = [] {}, Watcher&& observer = {}) {
    static_assert(
        std::is_invocable_v<AfterTick&>,
        "wits: `advance` takes a function to call after each tick, and then the observer: "
        "`advance(world, seconds, [] {}, observer)`");
    const std::uint32_t due = take_due_ticks(frame_seconds);
    std::uint32_t ran = 0;
    for (; ran < due && !paused(); ++ran) {
      tick(world, observer);
      if constexpr (std::is_invocable_v<AfterTick&>) after_tick();
    }
    return ran;
  }
  /// `advance` for a job system: the caller must run this many ticks. They add up to at most
  /// `max_catch_up_seconds`, and there are none while paused.
  std::uint32_t take_due_ticks(float frame_seconds) {
    return paused() ? 0 : core_.frame_timer.take_ticks(frame_seconds, config());
  }
  /// How much of the next tick has passed, from 0 to 1, to draw bodies between two ticks.
  float tick_fraction() const { return core_.frame_timer.fraction(); }

  /// AI time. It moves on at each commit.
  Clock clock() const { return state().clock(); }
  /// How many turns to think it has given out.
  std::uint64_t thinks() const { return state().thinks; }

  /// As given to the constructor or `set_config`, or loaded.
  const Config& config() const { return state().config; }
  /// Replaces the settings. A change of rates reaches every creature within the new
  /// `think_seconds`.
  void set_config(const Config& config) {
    if (not_thinking() && detail::expect(config.tick_seconds > 0 && config.tick_seconds < forever,
                                         "Config::tick_seconds must be above zero")) {
      core_.set_config(config);
    }
  }

  /// While paused, a tick does nothing and AI time stands still.
  void set_paused(bool paused) {
    core_.exclusively([&] { state().paused = paused; });
  }
  /// Whether `set_paused(true)` holds.
  bool paused() const { return state().paused; }

  // Creatures

  /// Makes `creature` the brain of a living body that has none. It first thinks on the next tick.
  /// The pointer lasts until it is despawned or found dead, or the system is restored.
  template <class Creature>
  Creature* spawn([[maybe_unused]] const W& world, [[maybe_unused]] Handle body,
                  [[maybe_unused]] Creature creature) {
    if constexpr (listed<Creature>() && valid) {
      const EntityId id = from_engine<W>(body);
      if (!core_.may_spawn(world, id)) return nullptr;
      detail::awaken(creature, detail::position_of(world, id), clock().now);
      if constexpr (detail::RollsStats<Creature>) {
        core_.introduce(world, id, &creature, &detail::roll_stats<Creature>);
        if (!core_.may_spawn(world, id)) return nullptr;
      }
      detail::Population& population = state().population;
      constexpr std::uint32_t species = detail::index_of<Creature, Types...>;
      if constexpr (requires(std::any& link) { wits_note_bestiary(creature, link); })
        wits_note_bestiary(creature, core_.bestiary_of(species));
      const std::uint32_t number = population.next_number(species);
      auto* const placed = new (population.room(number, species)) Creature(std::move(creature));
      core_.enrol(number, id);
      return placed;
    }
    return nullptr;
  }

  /// Spawns `make(body)` for each of a range of handles, a neighbourhood at a time. Those who think
  /// together then lie together in memory, which makes a large population much faster.
  void spawn_all(const W& world, const auto& bodies, auto&& make) {
    if constexpr (valid) {
      if (!not_thinking()) return;
      for (const EntityId id : detail::ordered_by_place(world, bodies, core_.memory))
        spawn(world, to_engine<W>(id), make(to_engine<W>(id)));
    }
  }

  /// Exits its action now, and removes it and its node. Call this before the body goes, with `died`
  /// or `removed`. Otherwise it is found dead on its next think, which a dormant one may never
  /// have.
  template <class Watcher = Observer>
  void despawn(W& world, Handle body, ExitReason reason = ExitReason::removed,
               Watcher&& observer = {}) {
    intervene(world, body, {{}, reason}, observer);
  }

  /// How many creatures it has, dormant ones included.
  std::size_t size() const { return state().population.size(); }
  /// Whether the body has a creature here.
  bool contains(Handle body) const { return number_of(body) != detail::none; }
  /// Whether the body's creature has stopped thinking because no player is near.
  bool dormant(Handle body) const {
    const std::uint32_t number = number_of(body);
    return number != detail::none && !suspended(body) &&
           (state().population.slot(number).flags & detail::Slot::asleep) != 0;
  }

  /// The body's creature: `ai.get<Sheep>(body)`. Null unless it has one of this species.
  template <class Creature>
  const Creature* get([[maybe_unused]] Handle body) const {
    if constexpr (listed<Creature>()) {
      const std::uint32_t number = number_of(body);
      if (number != detail::none &&
          state().population.species(number) == detail::index_of<Creature, Types...>) {
        return &state().population.template creature<Creature>(number);
      }
    }
    return nullptr;
  }
  /// The creature, to change between ticks. Null unless the body has one of this species.
  template <class Creature>
  Creature* get(Handle body) {
    return const_cast<Creature*>(std::as_const(*this).template get<Creature>(body));
  }

  /// Calls `visit(body, creature)` on each creature whose species it accepts, in the commit's
  /// order. One that is spawned meanwhile may be passed over.
  void for_each_creature(auto&& visit) { each<false>(visit); }
  /// Visits each creature as const.
  void for_each_creature(auto&& visit) const { each<true>(visit); }

  // From the engine

  /// Says how a move is going. It need only be called when that changes. Between ticks, threads may
  /// answer for different bodies at once.
  void answer(Handle body, Ticket ticket, MoveStatus status) {
    const std::uint32_t number = not_thinking() ? number_of(body) : detail::none;
    if (number != detail::none) state().population.slot(number).answer(ticket, status);
  }

  /// Says whether the body is in a jump, a ladder or a door: see Context::in_link.
  void set_in_link(Handle body, bool in_link) {
    const std::uint32_t number = not_thinking() ? number_of(body) : detail::none;
    if (number == detail::none) return;
    detail::Control control = state().ledger.control(number);
    if (std::exchange(control.in_link, in_link) != in_link)
      state().ledger.set_control(number, control, clock().now);
  }

  /// Answers a request with `done` or `refused`, and wakes the creature. False, changing nothing,
  /// if the ticket is stale: the request has been abandoned or answered, or the creature has gone.
  bool answer(Handle body, detail::RequestId ticket, detail::Reply reply) {
    const std::uint32_t number = not_thinking() ? number_of(body) : detail::none;
    if (number == detail::none || !state().ledger.requests.answer(number, ticket, reply))
      return false;
    wake(body);
    return true;
  }

  /// Puts an event in the creature's inbox, and wakes it to read it. See wits/agent/events.hpp.
  template <class Event>
  detail::Delivery tell(Handle body, const Event& event) {
    return not_thinking() ? state().tell(from_engine<W>(body), detail::Event::of(event))
                          : detail::Delivery::unheard;
  }
  /// How many events, from the game and from creatures, have ever found an inbox full.
  std::uint64_t events_dropped() const { return state().events_dropped; }

  /// Makes it think on the next tick, even if it is dormant. Call this when it is hurt.
  void wake(Handle body) {
    core_.exclusively([&] { state().to_wake.push_back(from_engine<W>(body)); });
  }

  /// Makes a noise on the game's behalf. It is heard on the next tick. Convert its position with
  /// `from_engine`.
  void make_noise(const Noise& noise) {
    core_.exclusively([&] { state().noises.push_back(noise); });
  }

  /// Makes a body a player. Players set how often creatures think. Any body can be one, a camera
  /// included.
  void add_player(Handle body) {
    core_.exclusively([&] {
      state().drop_player(from_engine<W>(body));
      state().players.push_back(from_engine<W>(body));
      state().players_changed = true;
    });
  }
  /// With no players left, every creature thinks at the base rate.
  void remove_player(Handle body) {
    core_.exclusively([&] { state().drop_player(from_engine<W>(body)); });
  }

  /// Teams are kinds. This makes each of `a` and each of `b` hostile to one another, or ends that.
  /// A body changes sides when the engine changes its kinds.
  void set_hostile(Kinds a, Kinds b, bool hostile = true) {
    if (!not_thinking()) return;
    set_hostile_towards(a, b, hostile);
    set_hostile_towards(b, a, hostile);
  }
  /// As `set_hostile`, in one direction only.
  void set_hostile_towards(Kinds from, Kinds to, bool hostile = true) {
    if (not_thinking()) state().ledger.hostility.set(from, to, hostile);
  }
  /// The teams that any of `teams` is hostile to.
  Kinds enemies_of(Kinds teams) const { return state().ledger.hostility.enemies_of(teams); }

  // Taking control

  /// Exits its action as `preempted`, even through a hold, and stops it. It thinks again on the
  /// next tick, or after `stun_seconds`. An order that was running then resumes. Like `suspend` and
  /// `resume`, this acts at once between ticks, and during a tick at the end of its commit.
  template <class Watcher = Observer>
  void interrupt(W& world, Handle body, float stun_seconds = 0, Watcher&& observer = {}) {
    intervene(world, body, {{}, ExitReason::preempted, &detail::stun, clock().ticks(stun_seconds)},
              observer);
  }
  /// Exits its action as `dormant` and stops it, and leaves the body to the game. Nothing but
  /// `resume` makes it think again; its orders and events wait.
  template <class Watcher = Observer>
  void suspend(W& world, Handle body, Watcher&& observer = {}) {
    intervene(world, body, {{}, ExitReason::dormant, &detail::suspend}, observer);
  }
  /// Ends a `suspend`.
  void resume(W& world, Handle body) {
    intervene(world, body, {{}, {}, &detail::resume}, Observer{});
  }
  /// Whether the body's creature is between `suspend` and `resume`.
  bool suspended(Handle body) const { return state().ledger.control(number_of(body)).suspended; }

  /// While this is on it never goes dormant, and far from the players thinks at the distant rate.
  void keep_awake(Handle body, bool on = true) {
    const std::uint32_t number = not_thinking() ? number_of(body) : detail::none;
    if (number == detail::none) return;
    detail::Control control = state().ledger.control(number);
    if (std::exchange(control.kept_awake, on) == on) return;
    state().ledger.set_control(number, control, clock().now);
    if (on) wake(body);
  }

  // Reservations that the game makes

  /// Reserves something for a player or any other living body, until it is released or either is
  /// gone. False if `limit` others hold it. While it lasts, no creature's own limit counts as
  /// higher.
  bool reserve(Handle holder, EntityId what, std::uint32_t limit = 1) {
    return not_thinking() && state().ledger.claims.request({.holder = from_engine<W>(holder),
                                                            .target = what,
                                                            .tenure = detail::Tenure::game,
                                                            .limit = limit});
  }
  /// Reserves something, and takes it from whoever holds it. They wake, and find it `taken`.
  void seize(Handle holder, EntityId what) {
    if (!not_thinking()) return;
    state().ledger.claims.seize({from_engine<W>(holder), what, detail::Tenure::game},
                                [&](EntityId evicted) { state().to_wake.push_back(evicted); });
  }
  /// Ends a reservation, or a creature's own claim. False if there was none.
  bool release(Handle holder, EntityId what) {
    return not_thinking() && state().ledger.claims.release(from_engine<W>(holder), what);
  }
  /// Whether `holder` has claimed or reserved it, as a creature or through `reserve`.
  bool holds_claim(Handle holder, EntityId what) const {
    return state().ledger.claims.holds(from_engine<W>(holder), what);
  }
  /// Whether fewer than `limit` hold it.
  bool is_free(EntityId what, std::uint32_t limit = 1) const {
    return !state().ledger.claims.is_full(what, limit);
  }

  // The slots of smart objects

  /// Offers a slot to creatures, and returns the id to reserve it by.
  EntityId add_slot(const detail::ObjectSlot& slot) {
    return not_thinking() ? state().ledger.slots.add(slot) : EntityId{};
  }
  /// Whoever has the slot loses it. False if there is no such slot.
  bool remove_slot(EntityId id) {
    return enable_slot(id, false) && state().ledger.slots.remove(id);
  }
  /// Turns a slot off, or on again. Whoever has it loses it. False if there is no such slot.
  bool enable_slot(EntityId id, bool on = true) {
    if (!not_thinking() || !state().ledger.slots.enable(id, on)) return false;
    if (!on)
      state().ledger.claims.revoke(id,
                                   [&](EntityId evicted) { state().to_wake.push_back(evicted); });
    return true;
  }

  /// The slot with this id. Null once it has been removed, or a tick after its object goes; with
  /// many slots, a tick for each 256.
  const detail::ObjectSlot* find_slot(EntityId id) const {
    const detail::ObjectSlots::Entry* const found = state().ledger.slots.find(id);
    return found != nullptr ? &found->slot : nullptr;
  }
  /// Whether a slot is in use. One that the game has reserved is occupied, and one that is gone is
  /// disabled.
  detail::SlotState slot_state(EntityId id) const {
    using enum detail::SlotState;
    const detail::ObjectSlots::Entry* const found = state().ledger.slots.find(id);
    if (found == nullptr || !found->enabled) return disabled;
    return is_free(id)                             ? detail::SlotState::free
           : state().ledger.claims.is_occupied(id) ? occupied
                                                   : claimed;
  }

  // The command tree

  /// Adds a headquarters, which has no body.
  Result<NodeId> add_node(const NodeConfig& config) { return core_.add_node(config, {}); }
  /// Adds a node for a creature that has been spawned.
  Result<NodeId> add_node(const NodeConfig& config, Handle body) {
    return core_.add_node(config, from_engine<W>(body));
  }

  /// Puts a root under `parent`.
  Result<> attach(NodeId root, NodeId parent) { return core_.edit({Edit::attach, root, parent}); }
  /// Makes it a root, and cancels its parent's orders.
  Result<> detach(NodeId child) { return core_.edit({Edit::detach, child}); }
  /// Detaches and attaches as one edit.
  Result<> move(NodeId child, NodeId parent) { return core_.edit({Edit::move, child, parent}); }
  /// Removes a node. Its children go as its Succession says. Its creature lives on outside the
  /// tree.
  Result<> remove_node(NodeId id) { return core_.edit({Edit::remove, id}); }

  /// The node with this id, or null if the id is stale.
  AINode* node(NodeId id) {
    return forest().shows(id) ? &state().tree.forest.nodes[id.index] : nullptr;
  }
  /// The node as const, or null if the id is stale.
  const AINode* node(NodeId id) const {
    return forest().shows(id) ? &forest().nodes[id.index] : nullptr;
  }
  /// The node with this name, or no node.
  NodeId find_node(std::string_view name) const { return forest().find(name); }
  /// The node of the body's creature, or no node.
  NodeId node_of(Handle body) const {
    const std::uint32_t number = number_of(body);
    return number != detail::none ? forest().shown_at(state().population.node(number)) : NodeId{};
  }
  /// Calls `visit(const AINode&)` on each. Adding a node moves the one being visited.
  void for_each_node(auto&& visit) const {
    for (std::uint32_t i = 0; i < forest().nodes.size(); ++i) {
      if (forest().shown_at(i)) visit(forest().nodes[i]);
    }
  }

  /// Gives a node a copy of `commander`, in place of any that it had.
  template <Commander T>
  Result<> set_commander(NodeId id, const T& commander) {
    if (!forest().shows(id)) return Error{"the node has been removed, or is no node"};
    if (core_.dispatcher.commanding == id.index)
      return Error{"a commander cannot be replaced while it is running"};
    core_.exclusively([&] {
      if constexpr (listed<T>()) state().tree.forest[id.index].commander.set(commander);
      state().tree.commanders_stale = true;
    });
    return {};
  }

  /// An order from the game. It arrives on the next tick, and its end comes in `reports`.
  OrderId order(NodeId to, const Order& order) {
    return core_.exclusively([&] {
      core_.use_tree();
      return state().tree.send({}, to, order, clock().now);
    });
  }

  /// Orders a creature, in a tree or not. For one that is in no tree, this is misuse between
  /// `begin` and `commit`.
  template <std::convertible_to<Handle> Body>
  OrderId order(const Body& body, const Order& what) {
    const std::optional<NodeId> to = core_.node_to_order(from_engine<W>(body));
    return to ? order(*to, what) : OrderId::none;
  }

  /// The orders that the latest tick delivered.
  std::span<const SentOrder> orders() const {
    return {core_.dispatcher.orders.data(), core_.dispatcher.orders.size()};
  }
  /// The reports that the latest tick delivered. Those for the game are `to` no node.
  std::span<const Report> reports() const {
    return {core_.dispatcher.reports.data(), core_.dispatcher.reports.size()};
  }

 private:
  friend struct detail::Facade;

  template <class UnlistedType>
  static constexpr bool listed() {
    static_assert(detail::is_one_of<UnlistedType, Types...>,
                  "wits: this species or commander is not one of the system's; add it to "
                  "AISystem<World, ...>");
    return detail::is_one_of<UnlistedType, Types...>;
  }

  detail::SystemState& state() { return core_.state; }
  const detail::SystemState& state() const { return core_.state; }
  const detail::Forest& forest() const { return state().tree.forest; }
  std::uint32_t number_of(Handle body) const {
    return state().population.find(from_engine<W>(body));
  }

  static std::span<const detail::SpeciesType* const> species() {
    if constexpr (valid) return List::types();
    return {};
  }

  bool open_tick(W& world, auto& observer, detail::Jobs jobs = {}) {
    if (!core_.begin(world, jobs)) return false;
    bool returned = false;
    const detail::ScopeExit even_if_it_throws{[&] { core_.broken = core_.broken || !returned; }};
    observer.began(std::as_const(*this), std::as_const(world));
    return returned = true;
  }

  void intervene([[maybe_unused]] W& world, [[maybe_unused]] Handle body,
                 [[maybe_unused]] detail::Intervention what, [[maybe_unused]] auto&& observer) {
    if constexpr (valid) {
      what.id = from_engine<W>(body);
      core_.intervene(world, what, List::observers(observer));
    }
  }

  bool not_thinking() { return core_.may_change_creatures(); }

  template <bool Const>
  void each(auto& visit) const {
    state().population.for_each([&](std::uint32_t number) {
      List::visit(state().population, number, [&]<class C>(C& creature) {
        using Seen = std::conditional_t<Const, const C&, C&>;
        if constexpr (std::is_invocable_v<decltype(visit), Handle, Seen>) {
          visit(to_engine<W>(state().population.slot(number).id), static_cast<Seen>(creature));
        }
      });
    });
  }

  detail::Ticker<W> core_;
};

namespace detail {

/// Calls `with(creature)` on the creature of this number, with its true type.
template <class W, class... Types>
void visit_creature(const AISystem<W, Types...>& system, std::uint32_t number, auto&& with) {
  SpeciesList<Types...>::visit(core_of(system).state.population, number, with);
}

template <class Creature, class W, class... Types>
  requires is_one_of<Creature, Types...>
std::any& wits_bestiary_in(AISystem<W, Types...>& system, Tag<Creature> /*type*/) {
  return core_of(system).bestiary_of(index_of<Creature, Types...>);
}

}  // namespace detail

}  // namespace wits

/// Put this after a World adapter in its header, outside any namespace. Files that run a system on
/// it then leave the tick, the index and the tree to the one that has WITS_DEFINE_WORLD, which must
/// be compiled for the same vector instructions.
#define WITS_DECLARE_WORLD(...) WITS_DETAIL_WORLD(extern template, __VA_ARGS__)

/// Put this in one source file, outside any namespace. That file need know of no species.
#define WITS_DEFINE_WORLD(...) WITS_DETAIL_WORLD(template, __VA_ARGS__)

#define WITS_DETAIL_WORLD(how, ...)             \
  how struct wits::detail::Ticker<__VA_ARGS__>; \
  how wits::detail::Scan                        \
  wits::detail::scan_for<__VA_ARGS__, wits::detail::NativeLanes, wits::detail::WideLanes>()
