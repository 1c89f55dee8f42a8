// The panels of a whole system: its controls, creatures, command tree, findings and time.
#pragma once

#include <fmt/format.h>
#include <imgui.h>
#include <algorithm>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include <wits/adapters/detail/imgui_widgets.hpp>

namespace wits::detail::panels {

inline void draw_controls(const LiveView& view) {
  using enum LiveState::Until;
  LiveState& state = view.state;
  const float em = ImGui::GetFontSize();
  const auto same_line_if_room = [&](float ems) {
    ImGui::SameLine(0, 1.5F * em);
    if (ImGui::GetContentRegionAvail().x < ems * em) ImGui::NewLine();
  };
  const bool stopped = state.until == paused || state.until == next_tick;
  if (ImGui::Button(stopped ? "Resume###pause" : "Pause###pause", {4.5F * em, 0}))
    state.until = stopped ? told : paused;
  ImGui::SameLine();
  if (ImGui::Button("Step")) state.until = next_tick;
  ImGui::SameLine();
  ImGui::BeginDisabled(state.subject() == nullptr || !state.subject()->state.empty());
  if (ImGui::Button("Next think")) state.until = next_think;
  ImGui::EndDisabled();
  same_line_if_room(18);
  ImGui::Checkbox("Pause when its action changes", &state.pauses_on_change);
  same_line_if_room(12);
  ImGui::Checkbox("Pause on a finding", &state.pauses_on_finding);
  same_line_if_room(20);
  const Clock clock = view.system.clock();
  text(fmt::format("tick {}, {:.1f} s, {} creatures", clock.now,
                   static_cast<double>(clock.now) * clock.tick_seconds,
                   view.system.population.size()),
       Ink::dim);
  if (view.system.paused) more_text("The game has paused its AI.", Ink::bad);
}

inline std::string_view activity(const Glance& one) {
  return !one.state.empty() ? one.state : one.action.empty() ? "nothing" : one.action;
}
inline Ink ink_of(const Glance& one) {
  return one.state.empty() && !one.action.empty() ? Ink::good : Ink::dim;
}

/// Each word must be the creature's id, or part of its species, its action or its node's name.
inline bool matches(const LiveView& view, std::uint32_t number, std::string_view words) {
  const Glance one = view.glance(number);
  const AINode* const node = view.node_of(number);
  const fmt::format_int id(one.id.value());
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(lesser(word.size() + 1, words.size()));
    const auto has_word = [&](std::string_view name) {
      return !std::ranges::search(name, word, {}, lower, lower).empty();
    };
    if (!(word.empty() || word == std::string_view(id.data(), id.size()) ||
          has_word(one.species.view()) || has_word(activity(one)) ||
          (node != nullptr && has_word(node->name()))))
      return false;
  }
  return true;
}

inline void draw_creatures(const LiveView& view) {
  constexpr std::size_t most_listed = 1000;
  char(&search)[sizeof(LiveState::search)] = view.state.search;
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##search", "id, name, species or action", search, sizeof(search),
                               ImGuiInputTextFlags_EnterReturnsTrue);
  std::vector<std::uint32_t> found;
  const Array<PageEntry>& pages = view.system.population.pages();
  for (std::uint32_t page = 0; page < pages.size() && found.size() <= most_listed; ++page) {
    for (std::uint64_t left = pages[page].used; left != 0; left &= left - 1) {
      const auto number = page * page_size + static_cast<std::uint32_t>(std::countr_zero(left));
      if (search[0] == '\0' || matches(view, number, search)) found.push_back(number);
    }
  }
  if (found.empty()) return paragraph("No creature matches.", Ink::dim);
  if (entered) view.state.select(view.glance(found[0]).id);
  if (found.size() > most_listed) text(fmt::format("The first {}:", most_listed), Ink::dim);
  if (ImGui::BeginChild("found")) {
    table("creatures", {5, 4}, [&] {
      visible_rows(lesser(found.size(), most_listed), [&](std::size_t i) {
        const Glance one = view.glance(found[i]);
        creature_cell(view, one.id, view.title(found[i]));
        short_cell(activity(one), ink_of(one));
      });
    });
  }
  ImGui::EndChild();
}

/// Roots, and the way to the selected creature, are open until the user says otherwise.
inline void draw_command_tree(const LiveView& view) {
  const Forest& forest = view.system.tree.forest;
  const Population& population = view.system.population;
  std::vector<std::uint32_t> above;
  if (const AINode* const own = view.node_of(population.find(view.state.selected()))) {
    for (std::uint32_t at = own->id().index; at != none; at = forest[at].parent)
      above.push_back(at);
    std::ranges::sort(above);
  }

  struct Line {
    std::uint32_t node;
    unsigned depth;
    Fold fold;
  };
  std::vector<Line> lines;
  for (std::uint32_t root = 0; root < forest.nodes.size(); ++root) {
    if (!forest.shown_at(root) || forest[root].parent != none) continue;
    unsigned depth = 0;
    for (std::uint32_t at = root; at != none;) {
      const Id id(at);
      lines.push_back({at, depth, Fold(depth == 0 || std::ranges::binary_search(above, at))});
      if (forest[at].first_child != none && lines.back().fold.open()) {
        at = forest[at].first_child;
        ++depth;
        continue;
      }
      for (; at != root && forest[at].next_sibling == none; --depth) at = forest[at].parent;
      at = at != root ? forest[at].next_sibling : none;
    }
  }
  if (lines.empty()) return paragraph("There are no nodes.", Ink::dim);

  visible_rows(lines.size(), [&](std::size_t i) {
    const auto& [index, depth, fold] = lines[i];
    const AINode& node = forest.nodes[index];
    const std::uint32_t number = population.find(node.body());
    const Id id(index);
    const bool clicked = row_clicked(number != none && node.body() == view.state.selected());
    indent(depth, node.child_count() != 0 ? &fold : nullptr);
    if (clicked) {
      const bool on_triangle = ImGui::GetMousePos().x < ImGui::GetItemRectMax().x + 4;
      on_triangle || number == none ? fold.toggle() : view.state.select(node.body());
    }
    more_text(!node.name().empty() ? std::string(node.name())
              : number != none     ? view.title(number)
                                   : forest.label(index));
    if (node.child_count() != 0) more_text(fmt::format("({})", node.child_count()), Ink::dim);
    more_text(node.mode(), Ink::accent);
    if (number == none) return;
    const Glance one = view.glance(number);
    more_text(activity(one), ink_of(one));
  });
}

inline void draw_findings(const LiveView& view) {
  const auto& findings = view.state.findings;
  if (findings.empty())
    return paragraph("None so far. They come from a tick with watchdog.with(inspector).", Ink::dim);
  for (std::size_t i = findings.size(); i-- != 0;) {
    const LiveFinding& found = findings[i];
    const Id id(view.state.findings_count - findings.size() + i);
    if (row_clicked(found.creature == view.state.selected())) view.state.select(found.creature);
    text(found.fault.view(), Ink::bad);
    more_text(fmt::format("at tick {}", found.tick), Ink::dim);
    paragraph(found.sentence);
    ImGui::Spacing();
  }
  if (const std::uint64_t dropped = view.state.findings_count - findings.size())
    text(fmt::format("{} earlier ones are left out.", dropped), Ink::dim);
}

inline std::string duration_text(double seconds) {
  if (seconds < 0.9995e-6) return fmt::format("{:.0f} ns", seconds * 1e9);
  return seconds < 1e-3 ? fmt::format("{:.1f} us", seconds * 1e6)
                        : fmt::format("{:.2f} ms", seconds * 1e3);
}

inline void draw_time(const LiveView& view) {
  SpeciesTimes& times = view.state.times;
  if (!times.has_clock())
    return paragraph("Give LiveInspectorConfig::clock_seconds your engine's clock.", Ink::dim);
  times.want();
  const std::size_t ticks = times.ticks();
  if (ticks == 0) return paragraph("This shows from the next tick.", Ink::dim);

  float plotted[SpeciesTimes::window] = {};
  double sum = 0;
  for (std::size_t back = 0; back < ticks; ++back) {
    plotted[SpeciesTimes::window - 1 - back] = static_cast<float>(1000 * times.tick_seconds(back));
    sum += times.tick_seconds(back);
  }
  const auto count = static_cast<double>(ticks);
  paragraph(fmt::format("Thinks and commit: {} a tick", duration_text(sum / count)));
  ImGui::PlotHistogram("##ticks", plotted, SpeciesTimes::window, 0, nullptr, 0, FLT_MAX,
                       {ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize()});
  table("species", {5, 4, 4, 4}, [&] {
    for (const char* title : {"Species", "A tick", "A think", "Slowest"}) cell(title, Ink::accent);
    times.for_each([&](std::string_view species, const SpeciesTimes::Total& total) {
      creature_cell(view, total.slowest, species);
      short_cell(duration_text(total.seconds / count));
      short_cell(duration_text(total.seconds / static_cast<double>(total.thinks)));
      short_cell(duration_text(total.worst_seconds));
    });
  });
  paragraph(fmt::format("Over {} ticks. A species' time is what follows perception, summed over "
                        "threads. Click a row for its slowest creature.",
                        ticks),
            Ink::dim);
}

}  // namespace wits::detail::panels
