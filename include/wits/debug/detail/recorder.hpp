// Keeps what is known now of the creatures that it follows. A trace and the live panels show this.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <wits/debug/detail/order_book.hpp>
#include <wits/debug/detail/traced.hpp>
#include <wits/debug/detail/wording.hpp>
#include <wits/debug/kind_name.hpp>
#include <wits/system/ai_system.hpp>

namespace wits::detail {

/// Why a creature does not think, or nothing while it is awake.
inline std::string_view wakefulness(const SystemState& state, std::uint32_t number) {
  const Control control = state.ledger.control(number);
  return control.suspended                                           ? "suspended"
         : control.stops_thinking(state.now)                         ? "stunned"
         : (state.population.slot(number).flags & Slot::asleep) != 0 ? "dormant"
                                                                     : "";
}

/// After `committed`, and once its news has been read, call `end_tick`.
class Recorder : public Observer {
 public:
  explicit Recorder(Memory* upstream) : memory(upstream) {}

  LockedMemory memory;

  bool everyone = true;           ///< If false, only the `watched` are followed.
  std::size_t max_creatures = 0;  ///< Beyond this, likewise.
  Array<EntityId> watched{&memory};
  KindLabels kinds{};

  TracedSet traced{&memory};
  Outlines outlines{&memory};
  OrderBook orders{&memory};
  float tick_seconds = Config{}.tick_seconds;

  bool is_watched(EntityId id) const {
    return std::find(watched.begin(), watched.end(), id) != watched.end();
  }

  void name_kinds(std::span<const KindName> names) {
    for (const KindName& named : names) {
      for (std::uint32_t left = named.kinds.bits; left != 0; left &= left - 1)
        kinds[lowest_kind(left)] = named.name;
    }
  }

  /// Between ticks, brings the record of a watched creature up to date. Until it thinks, that has
  /// its keys as they are now.
  template <class W>
  void look_at(const auto& system, const W& world, EntityId id) {
    const auto& core = core_of(system);
    const std::uint32_t number = core.state.population.find(id);
    if (number != none) traced.add(id);
    Traced* const one = traced.find(id);
    if (one == nullptr) return;
    now_ = system.clock().now;
    catch_up(system, world, *one);
    if (one->thought.tick || one->has_left()) return;

    one->thought.body = body_of(world, id);
    const ViewOf<W> view({world, nullptr, core.max_loudness()});
    const Frame frame = core.frame_of(view);
    const Context self(
        {&frame, &core.state.population.slot(number), &one->thought.body, nullptr, {}, number});
    visit_creature(system, number,
                   [&](const auto& creature) { one->thought.close(self, creature, {}, kinds); });
  }

  Wording wording(const Traced& creature) const { return {creature, traced, kinds, tick_seconds}; }

  template <class W>
  void began(const auto& system, const W& world) {
    tick_seconds = system.clock().tick_seconds;
    now_ = system.clock().now;
    survey_ = &survey<W>;
    enrol<W>(system);
    for (Traced& creature : traced) catch_up(system, world, creature);
  }

  template <class Creature>
  void perceived(const Context& self, const Creature& creature, const Percepts& seen) {
    Traced* const one = traced.find(self.id());
    if (one == nullptr) return;
    one->thought.open(self, senses_of(creature), seen);
    survey_(one->thought, self, seen, &creature, &vetoes<Creature>);
  }
  void considered(const Context& self, const Candidate& candidate) {
    if (Traced* const one = traced.find(self.id())) one->thought.consider(self, candidate);
  }
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    if (Traced* const one = traced.find(self.id()))
      one->exit({action, enumerator_name(reason), self.clock().now, core_of(self).turn.layer});
  }
  void entered(const Context& self, std::string_view action) {
    if (Traced* const one = traced.find(self.id()))
      one->enter({action, "entered", self.clock().now, core_of(self).turn.layer});
  }
  void thought(const Context& self, const auto& creature) {
    Traced* const one = traced.find(self.id());
    if (one == nullptr) return;
    one->thought.close(self, creature, one->ran(self.clock().now), kinds);
    if (Stage* const stage = core_of(self).stage) one->thought.routine.close(*stage, outlines);
    one->goal = {self.destination(), self.move_status()};
    one->just_thought = true;
  }

  template <class W>
  void committed(const auto& system, const W& /*world*/) {
    orders.update(system, [&](const AINode& node) { return name_of_node(system, node); });
    for (Traced& creature : traced) {
      creature.queue.clear();
      const AINode* const node = system.node(system.node_of(to_engine<W>(creature.id)));
      if (node == nullptr) continue;
      for (const Command& command : node->queue())
        creature.queue.push_back(orders.describe(command));
    }
    for (const SentOrder& sent : system.orders()) {
      if (Traced* const to = creature_at(system, sent.to)) to->order = {title(sent), sent.time};
    }
    for (const Report& report : system.reports()) {
      if (Traced* const from = creature_at(system, report.from); from != nullptr && travels(report))
        from->report = {report.topic.view(), report.time};
    }
  }

  /// Forgets this tick's news, and the creatures that have left.
  void end_tick() {
    for (Traced& creature : traced) {
      creature.events.clear();
      creature.just_thought = false;
    }
    traced.drop_departed();
    // Each reload of a creature file may leave outlines behind.
    if (outlines.size() < sweep_outlines_at_) return;
    outlines.keep_if([&](std::uint64_t key) {
      return std::any_of(traced.begin(), traced.end(),
                         [&](const Traced& one) { return one.thought.routine.outline == key; });
    });
    sweep_outlines_at_ = outlines.size() + spare_outlines;
  }

  const Traced* creature_at(const auto& system, NodeId id) const {
    const AINode* const node = system.node(id);
    return node != nullptr ? traced.find(node->body()) : nullptr;
  }
  Traced* creature_at(const auto& system, NodeId id) {
    return const_cast<Traced*>(std::as_const(*this).creature_at(system, id));
  }

  static Label title(const SentOrder& sent) {
    const Order& order = sent.order;
    const std::string_view named = order.action ? order.action.name() : order.signal.view();
    return named.empty() ? "all orders" : named;
  }
  /// False of a report to a node's own commander.
  static bool travels(const Report& report) {
    return report.from != report.to || report.order != OrderId::none;
  }

 private:
  static constexpr std::size_t spare_outlines = 64;

  // `began` knows the world's type and `perceived` the creature's; these join the two.
  using Veto = bool (*)(const void* creature, const Context&, const Sighting&);
  using Survey = void (*)(ThinkRecord&, const Context&, const Percepts&, const void*, Veto);

  template <class Creature>
  static bool vetoes([[maybe_unused]] const void* creature, [[maybe_unused]] const Context& self,
                     [[maybe_unused]] const Sighting& sighting) {
    if constexpr (HasVeto<Creature>) {
      return static_cast<const Creature*>(creature)->ignores(sighting, self.kinds(sighting.id));
    }
    return false;
  }

  template <class W>
  static void survey(ThinkRecord& thought, const Context& self, const Percepts& seen,
                     const void* creature, Veto veto) {
    ThinkState& thinking = core_of(const_cast<Context&>(self));
    // A veto may draw random numbers, and the think must go on as if it had not been asked again.
    const ThinkState before = thinking;
    thought.around.survey(
        static_cast<const ViewOf<W>*>(thinking.frame->view)->neighbours, self.id(), thought.body,
        thought.senses, self.clock().now,
        [&](const Sighting& sighting) { return veto(creature, self, sighting); }, seen);
    thinking = before;
  }

  static Label name_of_node(const auto& system, const AINode& node) {
    if (!node.name().empty()) return node.name();
    Label name(fmt::format("node {}", node.id().index));
    const std::uint32_t number = core_of(system).state.population.find(node.body());
    if (number == none) return name;
    visit_creature(system, number, [&](const auto& brain) {
      name = Label(fmt::format("{} {}", std::string_view(species_of(brain)), node.body()));
    });
    return name;
  }

  template <class W>
  void enrol(const auto& system) {
    for (const EntityId id : watched) {
      if (system.contains(to_engine<W>(id))) traced.add(id);
    }
    if (!everyone || traced.size() >= max_creatures) return;
    system.for_each_creature([&](typename W::Handle body, const auto& /*creature*/) {
      if (traced.size() < max_creatures) traced.add(from_engine<W>(body));
    });
  }

  /// Notes what was done to a creature out of the recorder's sight: a load, a rollback or a
  /// despawn.
  template <class W>
  void catch_up(const auto& system, const W& world, Traced& creature) {
    const auto& state = core_of(system).state;
    const std::uint32_t number = state.population.find(creature.id);
    // A game may leave the corpse in its world.
    const bool has_died = !alive(world, creature.id) ||
                          (number == none && creature.ended && creature.ended->event == "died");
    creature.departed = number == none || !(everyone || is_watched(creature.id));
    const std::string_view was = creature.state;
    creature.state = has_died         ? Traced::dead
                     : number == none ? Traced::removed
                                      : wakefulness(state, number);
    if (creature.state != was) creature.state_since = now_;

    std::string_view actions[routines::max_layers];
    if (number != none) {
      visit_creature(system, number, [&]<class Creature>(const Creature& brain) {
        creature.species = species_of(brain);
        creature.layers = greater<std::size_t>(StoreOf<Creature>::lane_count, 1);
        for (std::size_t layer = 0; layer < creature.layers; ++layer)
          actions[layer] = Brain::actions(brain).name_on_layer(layer);
      });
    }
    const std::string_view reason = number != none ? "replaced" : has_died ? "died" : "removed";
    for (std::size_t i = 0; i < creature.layers; ++i) {
      const auto layer = static_cast<std::uint8_t>(i);
      const auto& running = creature.running[layer];
      if (running && running->action != Label(actions[layer]))
        creature.exit({running->action, reason, now_, layer});
      if (!running && !actions[layer].empty())
        creature.enter({actions[layer], "running", now_, layer});
    }
  }

  Survey survey_ = nullptr;
  Tick now_ = 0;
  std::size_t sweep_outlines_at_ = spare_outlines;
};

}  // namespace wits::detail
