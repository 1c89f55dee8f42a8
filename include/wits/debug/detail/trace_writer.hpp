// The serial half of tracing: one line for each tick of a system.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <wits/debug/detail/trace_slots.hpp>
#include <wits/debug/detail/trace_tree.hpp>
#include <wits/debug/detail/trace_walls.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/system/ai_system.hpp>

namespace wits::detail {

class TraceWriter {
 public:
  TraceWriter(Recorder& model, std::size_t max_bytes, std::size_t max_bodies)
      : log(max_bytes, &model.memory),
        max_bodies_(max_bodies),
        bodies_(&model.memory),
        tree_(max_bodies, &model.memory),
        slots_(max_bodies, &model.memory),
        outlines_(&model.memory),
        findings_(&model.memory),
        walls_(&model.memory) {}

  TraceLog log;

  /// Writes the world as the thinks are about to see it.
  template <class W>
  void begin(Recorder& model, const auto& system, const W& world) {
    const bool restart = log.begin_line(system.clock().now);
    bodies_.begin_line(restart);
    if (restart) {
      tree_.forget();
      slots_.forget();
      outlines_.clear();
      walls_.forget();
      // The commonest texts get the shortest numbers.
      for (const std::string_view word : {"seen", "heard", "cone", "blocked", "quota", "moving"})
        log.text(word);
    }
    if constexpr (requires {
                    { world.map() } -> std::convertible_to<const GridMap*>;
                  })
      walls_.write(log, world.map());

    for (Traced& creature : model.traced) place(world, creature, restart);
    for (const EntityId player : core_of(system).state.players) bodies_.want(player, max_bodies_);
    std::uint64_t patience = system.clock().ticks(patience_seconds);
    if constexpr (HandsOverBodies<W>) {
      if (model.everyone && world.bodies().size() <= max_bodies_) {
        for (const typename W::Handle body : world.bodies())
          bodies_.want(from_engine<W>(body), max_bodies_);
      }
    } else if (model.everyone && bodies_.size() < max_bodies_ / 2) {
      patience = never;
    }
    bodies_.write_rest(log, world, patience);
  }

  template <class W>
  void commit(Recorder& model, const auto& system, const W& world) {
    for (Traced& creature : model.traced) {
      if (creature.body == none) continue;
      const TraceMind::Out out{log, bodies_, creature.body};
      if (creature.just_thought) {
        const ThinkRecord& thought = creature.thought;
        for (const Judged& other : thought.around.bodies()) discover(world, other);
        creature.written.write(out, thought,
                               number_of(model.outlines.find(thought.routine.outline)));
      }
      for (const ActionNote& note : creature.events) write_action(creature, note);
      creature.written.write(out, creature.goal);
    }
    tree_.write(log, bodies_, system, model);
    slots_.write(log, system);
    if (!findings_.empty()) log.member("findings", findings_ += ']');
    findings_.clear();
    log.end_line();
  }

  void flag(EntityId creature, std::string_view fault, std::string_view sentence) {
    findings_ += findings_.empty() ? '[' : ',';
    findings_ += fmt::format(R"({{"id":"{}","fault":)", creature.value());
    append_json(findings_, fault);
    append_json(findings_ += R"(,"sentence":)", sentence);
    findings_ += '}';
  }

 private:
  /// How long a body stays in the trace after the last creature had it in range.
  static constexpr float patience_seconds = 10;

  template <class W>
  void place(const W& world, Traced& creature, bool restart) {
    if (restart) creature.written.forget();
    const bool lives = alive(world, creature.id);
    creature.body = lives ? bodies_.want(creature.id, ~std::size_t{0}) : bodies_.find(creature.id);
    if (creature.body == none) return;
    const std::int64_t species = log.text(creature.species);
    const std::int64_t state =
        creature.state.empty() ? TraceLog::nothing : log.text(creature.state);
    if (lives) {
      bodies_.write(log, creature.body, body_of(world, creature.id), kinds_of(world, creature.id),
                    species, state);
    } else {
      bodies_.hold(log, creature.body, species, state);
    }
    if (!restart) return;
    for (const auto& running : creature.running) {
      if (running && std::ranges::count(creature.events, running->layer, &ActionNote::layer) == 0)
        write_action(creature, {running->action, "running", 0, running->layer});
    }
  }

  void write_action(const Traced& creature, const ActionNote& note) {
    const std::int64_t action = log.text(note.action);
    const std::int64_t event = log.text(note.event);
    if (note.layer == 0)
      log.row(TraceTable::actions, creature.body, {action, event});
    else
      log.row(TraceTable::layers, creature.body, {note.layer, action, event});
  }

  /// Writes an outline the first time that it is used.
  std::int64_t number_of(const Outline* outline) {
    if (outline == nullptr) return TraceLog::nothing;
    const std::int64_t number = std::ranges::find(outlines_, outline->key) - outlines_.begin();
    if (static_cast<std::size_t>(number) != outlines_.size()) return number;
    outlines_.push_back(outline->key);
    for (const OutlineRow& row : outline->rows) {
      log.row(TraceTable::outlines, number,
              {row.depth, log.text(row.word), log.text(row.label), log.text(row.action)});
    }
    return number;
  }

  /// The commit may have killed it, so the think's own copy says where it was.
  template <class W>
  void discover(const W& world, const Judged& other) {
    const EntityId id = other.sighting.id;
    const std::uint32_t number = bodies_.want(id, max_bodies_);
    if (number == none || bodies_[number].declared) return;
    const bool lives = alive(world, id);
    bodies_.write(log, number,
                  {other.sighting.position, lives ? body_of(world, id).facing : Vec3{}},
                  lives ? kinds_of(world, id) : other.kinds);
  }

  std::size_t max_bodies_;
  TraceBodies bodies_;
  TraceTree tree_;
  TraceSlots slots_;
  Array<std::uint64_t> outlines_;  // Their keys, by their numbers in this chapter.
  std::pmr::string findings_;      // The next line's, as an unfinished JSON list.
  TraceWalls walls_;
};

}  // namespace wits::detail
