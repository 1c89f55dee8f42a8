// The few widgets that the panels are made of. A game's text reaches ImGui only through these, and
// never as a format or a label, where "%" and "##" have meanings.
#pragma once

#include <imgui.h>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <wits/debug/detail/live_state.hpp>

namespace wits::detail::panels {

enum class Ink : std::uint8_t { plain, dim, good, bad, accent };

/// The game's own colours for text, and three more that suit a dark style or a light one.
inline ImU32 color_of(Ink ink, float alpha = 1) {
  const ImVec4 text = ImGui::GetStyleColorVec4(ImGuiCol_Text);
  const float level = text.x + text.y + text.z > 1.5F ? 1 : 0.55F;
  const auto hue = [&](float red, float green, float blue) {
    return ImGui::GetColorU32({red * level, green * level, blue * level, alpha});
  };
  switch (ink) {
    case Ink::good:
      return hue(0.45F, 0.88F, 0.56F);
    case Ink::bad:
      return hue(0.96F, 0.62F, 0.42F);
    case Ink::accent:
      return hue(0.48F, 0.75F, 1);
    default:
      return ImGui::GetColorU32(ink == Ink::dim ? ImGuiCol_TextDisabled : ImGuiCol_Text, alpha);
  }
}

/// Keeps apart the widgets that are made while it lives.
struct Id {
  explicit Id(std::uint64_t number) { ImGui::PushID(static_cast<int>(mix(number))); }
  ~Id() { ImGui::PopID(); }
  Id(const Id&) = delete;
  Id& operator=(const Id&) = delete;
};

inline void text(std::string_view words, Ink ink = Ink::plain) {
  std::string shown = printable(words);
  // ImGui's own font has no ellipsis.
  for (std::size_t at = 0; (at = shown.find(Label::cut, at)) != std::string::npos;)
    shown.replace(at, Label::cut.size(), "...");
  ImGui::PushStyleColor(ImGuiCol_Text, color_of(ink));
  ImGui::TextUnformatted(shown.data(), shown.data() + shown.size());
  ImGui::PopStyleColor();
}

/// On the same line, after a space. Nothing, if there are no words.
inline void more_text(std::string_view words, Ink ink = Ink::plain) {
  if (words.empty()) return;
  ImGui::SameLine(0, ImGui::CalcTextSize(" ").x);
  text(words, ink);
}

inline void paragraph(std::string_view words, Ink ink = Ink::plain) {
  ImGui::PushTextWrapPos();
  text(words, ink);
  ImGui::PopTextWrapPos();
}

inline void tooltip(std::string_view words) {
  ImGui::BeginTooltip();
  text(words);
  ImGui::EndTooltip();
}

inline void heading(std::string_view words) {
  ImGui::Spacing();
  text(words, Ink::accent);
  ImGui::Separator();
}

/// Calls `rows()` inside a table whose columns have these shares of the width.
void table(const char* id, std::initializer_list<float> shares, auto&& rows) {
  if (!ImGui::BeginTable(id, static_cast<int>(shares.size()), ImGuiTableFlags_NoSavedSettings))
    return;
  for (const float share : shares)
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, share);
  rows();
  ImGui::EndTable();
}

/// Wrapped.
inline void cell(std::string_view words, Ink ink = Ink::plain) {
  ImGui::TableNextColumn();
  paragraph(words, ink);
}

/// On one line, and whole under the mouse if it does not fit.
inline void short_text(std::string_view words, Ink ink = Ink::plain) {
  const float room = ImGui::GetContentRegionAvail().x;
  text(words, ink);
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  if (high.x - low.x > room && ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, high))
    tooltip(words);
}

inline void short_cell(std::string_view words, Ink ink = Ink::plain) {
  ImGui::TableNextColumn();
  short_text(words, ink);
}

/// Calls `row(index)` on those of `count` rows, each of one line, that are in sight.
void visible_rows(std::size_t count, auto&& row) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(count));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
      row(static_cast<std::size_t>(i));
  }
}

/// Makes the line or the row of a table clickable, behind the text that follows.
inline bool row_clicked(bool selected = false) {
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const bool clicked = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_SpanAllColumns);
  ImGui::SetCursorScreenPos(start);
  return clicked;
}

/// The first cell of a row that selects a creature.
inline void creature_cell(const LiveView& view, EntityId id, std::string_view name) {
  ImGui::TableNextColumn();
  const Id own(id.value());
  if (view.system.population.find(id) != none && row_clicked(id == view.state.selected()))
    view.state.select(id);
  short_text(name);
}

/// Whether a branch of an outline is open: as the user last left it, or else as the panel prefers.
/// It belongs to the Id in hand.
class Fold {
 public:
  explicit Fold(bool prefers_open)
      : key_(ImGui::GetID("fold")), open_(ImGui::GetStateStorage()->GetBool(key_, prefers_open)) {}

  bool open() const { return open_; }
  void toggle() const { ImGui::GetStateStorage()->SetBool(key_, !open_); }

 private:
  ImGuiID key_;
  bool open_;
};

/// Begins a line of an outline, with a triangle if it has a fold. Follow it with `more_text`.
inline void indent(unsigned depth, const Fold* fold) {
  const float em = ImGui::GetFontSize();
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = em * 0.7F * static_cast<float>(depth);
  ImGui::Dummy({width + em * 0.5F, em});
  if (fold == nullptr) return;
  const float x = start.x + width + em * 0.3F, y = start.y + em * 0.55F, r = em * 0.25F;
  ImDrawList& shapes = *ImGui::GetWindowDrawList();
  if (fold->open())
    shapes.AddTriangleFilled({x - r, y - r}, {x + r, y - r}, {x, y + r}, color_of(Ink::dim));
  else
    shapes.AddTriangleFilled({x - r, y - r}, {x + r, y}, {x - r, y + r}, color_of(Ink::dim));
}

/// The selected creature. If there is none, it says so and gives null.
inline const Traced* subject_or_say(const LiveView& view) {
  const Traced* const subject = view.state.subject();
  if (subject != nullptr) return subject;
  const EntityId id = view.state.selected();
  const Departure* const gone = id ? view.state.model.traced.departure(id) : nullptr;
  paragraph(!id ? "Pick a creature."
            : gone != nullptr
                ? fmt::format("{} {} {}.", gone->species.view(), id, Wording::fate(*gone))
                : fmt::format("Body {} has no creature now.", id),
            Ink::dim);
  return nullptr;
}

/// False, once it has said so, if no think of the creature's has been recorded.
inline bool has_think_or_say(const Traced& creature) {
  if (!creature.thought.tick) paragraph("This shows from its next think.", Ink::dim);
  return creature.thought.tick.has_value();
}

}  // namespace wits::detail::panels
