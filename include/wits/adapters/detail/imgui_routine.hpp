// The panels of the selected creature's behaviour tree or plan, and of its latest query.
#pragma once

#include <fmt/format.h>
#include <imgui.h>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/adapters/detail/imgui_widgets.hpp>

namespace wits::detail::panels {

inline std::string_view name_of_row(const OutlineRow& row) {
  return (row.label != Label() ? row.label : row.action != Label() ? row.action : row.word).view();
}

/// `light` is the row's own, or for a folded branch the first beneath it.
inline void draw_outline_row(const Outline& outline, std::size_t at, const Light* light,
                             const Fold* fold) {
  const OutlineRow& row = outline.rows[at];
  const bool runs = light != nullptr && light->outcome == Light::running;
  std::string reason = light != nullptr && !runs ? Wording::outcome(*light) : "";
  if (light != nullptr && light->row != at)
    reason = fmt::format("{}: {}", name_of_row(outline.rows[light->row]), reason);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  if (runs) {
    const float gap = ImGui::GetStyle().ItemSpacing.y / 2;
    ImGui::GetWindowDrawList()->AddRectFilled(
        {start.x, start.y - gap},
        {start.x + ImGui::GetContentRegionAvail().x, start.y + ImGui::GetFontSize() + gap},
        color_of(Ink::good, fold == nullptr ? 0.26F : 0.09F));
  }
  if (row_clicked() && fold != nullptr) fold->toggle();
  const std::string_view word = row.word.view();
  if (ImGui::IsItemHovered()) {
    tooltip(fmt::format("{}{}{}{}", word, word.empty() ? "" : " ",
                        row.label != Label() ? row.label.view() : row.action.view(),
                        reason.empty() ? "" : ": " + reason));
  }
  indent(row.depth, fold);
  // What a guard aborts is left to the tooltip.
  more_text(word.substr(0, word.find(" (")), runs ? Ink::plain : Ink::dim);
  more_text(row.label.view(), runs ? Ink::good : Ink::plain);
  more_text(row.action.view(), runs ? Ink::good : Ink::accent);
  more_text(reason, reason == Light::done ? Ink::dim : Ink::bad);
}

/// The branches that run are open, until the user says otherwise.
inline void draw_routine(const LiveView& view) {
  const Traced* const creature = subject_or_say(view);
  if (creature == nullptr || !has_think_or_say(*creature)) return;
  const RoutineRecord& routine = creature->thought.routine;
  const Outline* const outline = view.state.model.outlines.find(routine.outline);
  if (outline == nullptr) return paragraph("It runs no behaviour tree or plan.", Ink::dim);

  const Id whole(outline->key);
  const Array<OutlineRow>& rows = outline->rows;
  for (std::size_t at = 0; at < rows.size();) {
    std::size_t end = at + 1;
    while (end < rows.size() && rows[end].depth > rows[at].depth) ++end;
    const Light* light = std::ranges::lower_bound(routine.lights, at, {}, &Light::row);
    if (light == routine.lights.end() || light->row >= end) light = nullptr;
    const Id id(at);
    const Fold fold(at == 0 || (light != nullptr && light->outcome == Light::running));
    if (light != nullptr && light->row != at && fold.open()) light = nullptr;
    draw_outline_row(*outline, at, light, end != at + 1 ? &fold : nullptr);
    at = fold.open() ? at + 1 : end;
  }
}

inline Ink ink_of(const PlaceNote& note) {
  using enum PlaceNote::Outcome;
  return note.outcome == chosen ? Ink::good : note.outcome == ruled_out ? Ink::bad : Ink::accent;
}

/// From above, with y down. The creature is the cross, and a better score is a bigger dot.
inline void plot_places(std::span<const PlaceNote> places, Point self) {
  Vec2 low = ground(self), high = low;
  float best = 0;
  for (const PlaceNote& note : places) {
    low = {lesser(low.x, note.place.x), lesser(low.y, note.place.y)};
    high = {greater(high.x, note.place.x), greater(high.y, note.place.y)};
    best = greater(best, note.score);
  }
  const float em = ImGui::GetFontSize();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(greater(ImGui::GetContentRegionAvail().x, 3 * em), 12 * em);
  const float scale = lesser((size.x - 2 * em) / greater(high.x - low.x, 1.0F),
                             (size.y - 2 * em) / greater(high.y - low.y, 1.0F));
  const auto pixel = [&](Point at) {
    const Vec2 offset = (ground(at) - (low + high) / 2) * scale;
    return ImVec2(corner.x + size.x / 2 + offset.x, corner.y + size.y / 2 + offset.y);
  };
  ImGui::Dummy(size);
  const bool hovered = ImGui::IsItemHovered();
  ImDrawList& shapes = *ImGui::GetWindowDrawList();
  shapes.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, color_of(Ink::dim, 0.1F));

  const ImVec2 mouse = ImGui::GetMousePos();
  const PlaceNote* pointed = nullptr;
  float nearest = em;
  for (const PlaceNote& note : places) {
    const ImVec2 at = pixel(note.place);
    const float share = best > 0 ? clamp(note.score / best, 0.0F, 1.0F) : 0;
    shapes.AddCircleFilled(at, em * (0.15F + 0.2F * share), color_of(ink_of(note)));
    if (note.outcome == PlaceNote::Outcome::chosen)
      shapes.AddCircle(at, em * 0.6F, color_of(Ink::good));
    if (const float away = std::hypot(at.x - mouse.x, at.y - mouse.y); hovered && away < nearest) {
      nearest = away;
      pointed = &note;
    }
  }
  const ImVec2 own = pixel(self);
  shapes.AddLine({own.x - em / 2, own.y}, {own.x + em / 2, own.y}, color_of(Ink::plain));
  shapes.AddLine({own.x, own.y - em / 2}, {own.x, own.y + em / 2}, color_of(Ink::plain));
  if (pointed != nullptr) tooltip(Wording::outcome(*pointed));
}

inline void draw_query(const LiveView& view) {
  const Traced* const creature = subject_or_say(view);
  if (creature == nullptr || !has_think_or_say(*creature)) return;
  const ThinkRecord& thought = creature->thought;
  if (thought.places.empty()) return paragraph("No query of its has been recorded.", Ink::dim);

  std::vector<PlaceNote> places(thought.places.begin(), thought.places.end());
  std::ranges::stable_sort(
      places, {}, [](const PlaceNote& note) { return std::pair(note.outcome, -note.score); });
  text(fmt::format("{} candidates at tick {}", places.size(), thought.query_tick));
  plot_places(places, thought.body.position);
  table("places", {4, 8}, [&] {
    visible_rows(places.size(), [&](std::size_t i) {
      short_cell(fmt::format("({:.1f}, {:.1f})", places[i].place.x, places[i].place.y));
      short_cell(Wording::outcome(places[i]), ink_of(places[i]));
    });
  });
}

}  // namespace wits::detail::panels
