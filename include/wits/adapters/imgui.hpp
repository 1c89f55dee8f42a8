// A LiveInspector's panels, drawn into a game's own Dear ImGui frame.
#pragma once

#include <imgui.h>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <wits/adapters/detail/imgui_creature.hpp>
#include <wits/adapters/detail/imgui_overview.hpp>
#include <wits/adapters/detail/imgui_routine.hpp>
#include <wits/debug/live_inspector.hpp>

/// The panels of the live inspector. Call these between ticks, inside an ImGui window.
namespace wits::imgui {

/// The last four are of the selected creature.
enum class Panel : std::uint8_t {
  controls,      ///< Pause and step.
  creatures,     ///< A list, with a search.
  command_tree,  ///< Each node, with its mode and its action.
  findings,      ///< The watchdog's.
  time,          ///< What each species takes.
  why,           ///< Why it acts as it does, and what it noticed and missed.
  state,         ///< Its layers, queue, claims, requests and keys.
  routine,       ///< Its behaviour tree or plan, lit as it runs.
  query,         ///< The candidates of its latest query.
};

/// Draws one panel into the current window, for a layout of your own.
inline void panel(const Inspection& inspection, Panel which) {
  using namespace detail::panels;
  constexpr void (*draw[])(const detail::LiveView&) = {
      draw_controls, draw_creatures, draw_command_tree, draw_findings, draw_time,
      draw_why,      draw_state,     draw_routine,      draw_query};
  const Id id(static_cast<std::size_t>(which));
  draw[static_cast<std::size_t>(which)](detail::core_of(inspection));
}

}  // namespace wits::imgui

namespace wits::detail::panels {

/// A box with a tab for each panel.
inline void draw_tabs(const Inspection& inspection, ImVec2 size,
                      std::initializer_list<imgui::Panel> panels) {
  constexpr const char* titles[] = {"",    "Creatures", "Command", "Findings", "Time",
                                    "Why", "State",     "Routine", "Query"};
  const std::uint64_t findings = core_of(inspection).state.findings_count;
  const Id id(static_cast<std::size_t>(*panels.begin()));
  if (ImGui::BeginChild("box", size, true) && ImGui::BeginTabBar("tabs")) {
    for (const imgui::Panel which : panels) {
      const bool counts = which == imgui::Panel::findings && findings != 0;
      const std::string title = fmt::format("{0}{1}###{0}", titles[static_cast<std::size_t>(which)],
                                            counts ? fmt::format(" {}", findings) : "");
      if (!ImGui::BeginTabItem(title.c_str())) continue;
      if (ImGui::BeginChild("panel")) imgui::panel(inspection, which);
      ImGui::EndChild();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::EndChild();
}

}  // namespace wits::detail::panels

namespace wits::imgui {

/// Fills the rest of the current window with every panel: in four columns, two or one, as it has
/// room.
inline void panels(const Inspection& inspection) {
  using detail::panels::draw_tabs;
  using enum Panel;
  panel(inspection, controls);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float ems = room.x / ImGui::GetFontSize();
  const auto overview = [&](ImVec2 size) {
    draw_tabs(inspection, size, {creatures, command_tree, findings, time});
  };
  if (ems < 95) {
    overview(ems < 50 ? ImVec2(0, room.y * 0.35F) : ImVec2(room.x * 0.45F, 0));
    if (ems >= 50) ImGui::SameLine();
    return draw_tabs(inspection, {0, 0}, {why, state, routine, query});
  }
  overview({room.x * 0.21F, 0});
  ImGui::SameLine();
  draw_tabs(inspection, {room.x * 0.25F, 0}, {why});
  ImGui::SameLine();
  draw_tabs(inspection, {room.x * 0.23F, 0}, {state});
  ImGui::SameLine();
  draw_tabs(inspection, {0, 0}, {routine, query});
}

}  // namespace wits::imgui
