// The panels of why the selected creature acts as it does, and of what it holds.
#pragma once

#include <fmt/format.h>
#include <imgui.h>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <wits/adapters/detail/imgui_widgets.hpp>

namespace wits::detail::panels {

inline void draw_headline(const LiveView& view, const Traced& creature) {
  const std::uint32_t number = view.system.population.find(creature.id);
  paragraph(number != none ? view.title(number)
                           : view.state.model.wording(creature).name(creature.id));
  if (creature.has_left()) {
    paragraph(
        Wording::fate({creature.id, {}, creature.state_since, creature.state == Traced::dead}),
        Ink::bad);
  } else if (!creature.state.empty()) {
    paragraph(fmt::format("is {}", creature.state), Ink::bad);
  } else if (creature.running[0]) {
    paragraph("runs " + Wording::run(*creature.running[0]), Ink::good);
  } else {
    paragraph(creature.layers == 1 ? "runs nothing" : "runs nothing on its first layer", Ink::dim);
  }
  if (const auto& ended = creature.ended) {
    paragraph(
        fmt::format("before: {}, {} at tick {}", ended->action.view(), ended->event, ended->tick),
        Ink::dim);
  }
}

inline void draw_candidates(const ThinkRecord& thought) {
  heading(fmt::format("Its choice at tick {}", *thought.tick));
  if (thought.candidates.empty()) return text("It tried nothing.", Ink::dim);
  table("candidates", {5, 7}, [&] {
    for (const CandidateNote& note : thought.candidates) {
      if (note.part == CandidateNote::Part::path) continue;
      const bool won = note.outcome == ThinkRecord::won;
      cell(note.title().view(), won ? Ink::good : Ink::plain);
      std::string outcome = Wording::outcome(note);
      if (note.part == CandidateNote::Part::whole && (won || note.source != Source::choice))
        outcome += fmt::format(" ({}, priority {})", note.source, static_cast<int>(note.priority));
      cell(outcome, won ? Ink::good : Ink::dim);
    }
  });
}

inline std::string_view words_for(Perceived verdict) {
  switch (verdict) {
    case Perceived::cone:
      return "outside its cone";
    case Perceived::vetoed:
      return "ignored by it";
    case Perceived::blocked:
      return "no line of sight";
    case Perceived::quota:
      return "its quota is full";
    default:
      return enumerator_name(verdict);
  }
}

inline void draw_perception(const LiveView& view, const Traced& creature) {
  const ThinkRecord& thought = creature.thought;
  const Wording words = view.state.model.wording(creature);
  const Array<Judged>& bodies = thought.around.bodies();
  heading("Noticed and missed");
  table("bodies", {5, 3, 7}, [&] {
    visible_rows(bodies.size(), [&](std::size_t i) {
      const Judged& other = bodies[i];
      creature_cell(view, other.sighting.id, words.name(other.sighting.id));
      short_cell(fmt::format("{:4.1f} m", other.sighting.distance), Ink::dim);
      short_cell(words_for(other.verdict), other.noticed() ? Ink::good : Ink::bad);
    });
  });
  for (const Sighting& noise : thought.noises)
    text(fmt::format("It heard a noise at {:.1f} m.", noise.distance));
  const Senses& senses = thought.senses;
  paragraph(
      fmt::format("It sees {:g} m over {:g} degrees, and hears {:g} m. Other bodies are {}out "
                  "of range, or of no interest.",
                  senses.sight, senses.fov_degrees, senses.hearing,
                  thought.around.crowded() ? "too many to list, " : ""),
      Ink::dim);
}

inline void draw_why(const LiveView& view) {
  const Traced* const creature = subject_or_say(view);
  if (creature == nullptr) return;
  draw_headline(view, *creature);
  if (!has_think_or_say(*creature)) return;
  draw_candidates(creature->thought);
  draw_perception(view, *creature);
}

/// A field or an item is under its key, which folds.
inline void draw_keys(const LiveView& view, const Wording& words, std::span<const KeyNote> rows) {
  for (std::size_t position = 0; !rows.empty(); ++position) {
    const std::span<const KeyNote> value = first_value(rows);
    rows = rows.subspan(value.size());
    const KeyNote& note = value[0];
    const Id id(hash_text(note.key.view()) + (note.depth != 0 ? position : 0));
    const Fold fold(note.depth == 0);
    const bool folds = value.size() > 1;
    const EntityId body = note.sighting ? note.sighting->id : note.body;

    ImGui::TableNextColumn();
    if ((folds || view.system.population.find(body) != none) && row_clicked())
      folds ? fold.toggle() : view.state.select(body);
    indent(note.depth, folds ? &fold : nullptr);
    ImGui::PushTextWrapPos();
    more_text(note.key != Label() || !folds ? std::string(note.key.view())
                                            : fmt::format("[{}]", position),
              note.depth == 0 ? Ink::plain : Ink::dim);
    ImGui::PopTextWrapPos();
    const bool is_set = note.text || note.sighting || note.body;
    cell(fold.open() ? words.value(note) : words.value(value), is_set ? Ink::plain : Ink::dim);
    if (fold.open()) draw_keys(view, words, value.subspan(1));
  }
}

inline void draw_queue(const LiveView& view, const BehaviorQueue& queue) {
  heading(fmt::format("Queue, {} of {}", queue.size(), queue.capacity()));
  for (const Command& command : queue) {
    const CommandNote note = view.state.model.orders.describe(command);
    text(note.action.view(), queue.is_running(command) ? Ink::good : Ink::plain);
    more_text(fmt::format("priority {}", static_cast<int>(note.priority)), Ink::dim);
    ImGui::Indent();
    paragraph(note.source == Source::order ? Wording::origin(note) : "an instinct", Ink::dim);
    ImGui::Unindent();
  }
}

inline void draw_state(const LiveView& view) {
  const Traced* const creature = subject_or_say(view);
  if (creature == nullptr) return;
  table("layers", {1, 4}, [&] {
    for (std::size_t layer = 0; layer < creature->layers; ++layer) {
      const auto& running = creature->running[layer];
      cell(creature->layers == 1 ? "Action" : fmt::format("Layer {}", layer + 1));
      running ? cell(Wording::run(*running), Ink::good) : cell("nothing", Ink::dim);
    }
  });
  if (const AINode* const node = view.node_of(view.system.population.find(creature->id)))
    draw_queue(view, node->queue());

  const ThinkRecord& thought = creature->thought;
  const std::span<const KeyNote> rows(thought.keys.begin(), thought.keys.end());
  const auto section = [&](const char* title, std::span<const KeyNote> part) {
    if (part.empty()) return;
    heading(title);
    table(title, {5, 9}, [&] { draw_keys(view, view.state.model.wording(*creature), part); });
  };
  section("Keys and fields", rows.first(thought.first_dealing));
  section("Claims, requests and events", rows.subspan(thought.first_dealing));
}

}  // namespace wits::detail::panels
