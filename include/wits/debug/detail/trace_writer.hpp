// The serial half of tracing: one line for each tick of a system.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <wits/debug/detail/trace_tree.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/system/ai_system.hpp>

namespace wits::detail {

struct TraceLimits {
  bool everyone;
  std::size_t bytes, creatures, bodies;
};

class TraceWriter {
 public:
  TraceWriter(const TraceLimits& limits, Memory* memory)
      : traced(memory),
        watched(memory),
        log(limits.bytes, memory),
        limits_(limits),
        bodies_(memory),
        tree_(limits.bodies, memory),
        findings_(memory) {}

  TracedSet traced;
  Array<EntityId> watched;
  TraceLog log;

  /// Writes the world as the thinks are about to see it.
  template <class W, class System>
  void begin(const System& system, const W& world) {
    open_ = !system.paused();
    if (!open_) return;
    now_ = system.clock().now;
    const bool restart = log.begin_line(now_);
    bodies_.begin_line(restart);
    if (restart) {
      tree_.forget();
      walls_.reset();
      // The commonest texts get the shortest numbers.
      for (const std::string_view word : {"seen", "heard", "cone", "blocked", "quota", "moving"})
        log.text(word);
    }
    if constexpr (requires {
                    { world.map() } -> std::convertible_to<const GridMap*>;
                  })
      write_walls(world.map());

    enrol<W>(system);
    for (Traced& creature : traced) place(system, world, creature, restart);
    for (const EntityId player : core_of(system).state.players)
      bodies_.want(player, limits_.bodies);
    std::uint64_t patience = system.clock().ticks(patience_seconds);
    if constexpr (HandsOverBodies<W>) {
      if (limits_.everyone && world.bodies().size() <= limits_.bodies) {
        for (const typename W::Handle body : world.bodies())
          bodies_.want(from_engine<W>(body), limits_.bodies);
      }
    } else if (limits_.everyone && bodies_.size() < limits_.bodies / 2) {
      patience = never;
    }
    bodies_.write_rest(log, world, patience);
  }

  template <class W>
  void commit(const auto& system, const W& world) {
    if (!std::exchange(open_, false)) return;
    for (Traced& creature : traced) {
      if (creature.body == none) continue;
      const TraceMind::Out out{log, bodies_, creature.body};
      if (std::exchange(creature.thought_unwritten, false)) {
        for (const Judged& other : creature.thought.around.bodies()) discover(world, other);
        creature.written.write(out, creature.thought);
      }
      for (const ActionNote& note : creature.events) write_action(creature, note);
      creature.events.clear();
      creature.written.write(out, creature.goal);
    }
    tree_.write(log, bodies_, system, traced, limits_.everyone);
    if (!findings_.empty()) log.member("findings", findings_ += ']');
    findings_.clear();
    log.end_line();
    traced.drop_departed();
  }

  void flag(EntityId creature, std::string_view fault, std::string_view sentence) {
    findings_ += findings_.empty() ? '[' : ',';
    findings_ += fmt::format(R"({{"id":"{}","fault":)", creature.value());
    append_json(findings_, fault);
    append_json(findings_ += R"(,"sentence":)", sentence);
    findings_ += '}';
  }

  bool is_watched(EntityId id) const {
    return std::find(watched.begin(), watched.end(), id) != watched.end();
  }

 private:
  /// How long a body stays in the trace after the last creature had it in range.
  static constexpr float patience_seconds = 10;

  template <class W>
  void enrol(const auto& system) {
    for (const EntityId id : watched) {
      if (system.contains(to_engine<W>(id))) traced.add(id);
    }
    if (!limits_.everyone || traced.size() >= limits_.creatures) return;
    system.for_each_creature([&](typename W::Handle body, const auto& /*creature*/) {
      if (traced.size() < limits_.creatures) traced.add(from_engine<W>(body));
    });
  }

  /// Writes a creature's body, and catches up with what was done to it out of the tracer's sight:
  /// a load, a rollback or a despawn.
  template <class W, class System>
  void place(const System& system, const W& world, Traced& creature, bool restart) {
    if (restart) creature.written.forget();
    const auto& core = core_of(system);
    const std::uint32_t number = core.state.population.find(creature.id);
    const bool lives = alive(world, creature.id);
    creature.departed = number == none || !(limits_.everyone || is_watched(creature.id));
    const Control control = core.state.ledger.control(number);
    creature.state = !lives                                      ? "dead"
                     : control.suspended                         ? "suspended"
                     : control.stops_thinking(now_)              ? "stunned"
                     : system.dormant(to_engine<W>(creature.id)) ? "dormant"
                                                                 : "";
    Label action;
    if (number != none) {
      visit_creature(system, number, [&](const auto& brain) {
        creature.species = species_of(brain);
        action = Brain::actions(brain).name_on_layer(0);
      });
    }
    if (creature.running && !(creature.running->action == action)) {
      creature.exit({creature.running->action,
                     number != none ? "replaced"
                     : lives        ? "removed"
                                    : "died",
                     now_});
    }
    if (!creature.running && !action.view().empty()) creature.enter({action, "running", now_});

    creature.body = lives ? bodies_.want(creature.id, ~std::size_t{0}) : bodies_.find(creature.id);
    if (creature.body == none) return creature.events.clear();
    const std::int64_t species = log.text(creature.species);
    const std::int64_t state =
        creature.state.empty() ? TraceLog::nothing : log.text(creature.state);
    if (lives) {
      bodies_.write(log, creature.body, body_of(world, creature.id), kinds_of(world, creature.id),
                    species, state);
    } else {
      bodies_.hold(log, creature.body, species, state);
    }
    if (restart && creature.running && creature.events.empty()) {
      write_action(creature, {creature.running->action, "running"});
    }
  }

  void write_action(const Traced& creature, const ActionNote& note) {
    log.row(TraceTable::actions, creature.body, {log.text(note.action), log.text(note.event)});
  }

  /// The commit may have killed it, so the think's own copy says where it was.
  template <class W>
  void discover(const W& world, const Judged& other) {
    const EntityId id = other.sighting.id;
    const std::uint32_t number = bodies_.want(id, limits_.bodies);
    if (number == none || bodies_[number].declared) return;
    const bool lives = alive(world, id);
    bodies_.write(log, number,
                  {other.sighting.position, lives ? body_of(world, id).facing : Vec3{}},
                  lives ? kinds_of(world, id) : other.kinds);
  }

  void write_walls(const GridMap* map) {
    if (map == nullptr || map->width() == 0 || map->height() == 0 || walls_ == map->version())
      return;
    walls_ = map->version();
    std::string runs;
    std::int64_t run = 0;
    bool blocked = false;
    for (int y = 0; y < map->height(); ++y) {
      for (int x = 0; x < map->width(); ++x, ++run) {
        if (map->blocked(x, y) == blocked) continue;
        append_vlq(runs, std::exchange(run, 0));
        blocked = !blocked;
      }
    }
    append_vlq(runs, run);
    log.member("walls",
               fmt::format(R"({{"x":0,"y":0,"cell":1,"width":{},"height":{},"runs":"{}"}})",
                           map->width(), map->height(), runs));
  }

  TraceLimits limits_;
  TraceBodies bodies_;
  TraceTree tree_;
  std::pmr::string findings_;  // The next line's, as an unfinished JSON list.
  std::optional<std::uint64_t> walls_;
  Tick now_ = 0;
  bool open_ = false;
};

}  // namespace wits::detail
