#include "support/view.hpp"

namespace example {

void View::legend(Glyph glyph, std::string_view label, std::optional<std::uint64_t> number) {
  legend_.push_back({glyph, std::string(label), number});
}

void View::count(std::string_view label, std::uint64_t number) {
  for (PanelRow& row : counts_) {
    if (row.label != label) continue;
    *row.number += number;
    return;
  }
  counts_.push_back({{}, std::string(label), number});
}

void View::note(std::string_view text, Color color) {
  notes_.push_back({{U' ', color}, std::string(text), {}});
}

void View::clear_panel() {
  legend_.clear();
  notes_.clear();
  status_.clear();
  for (PanelRow& row : counts_) row.number = 0;
}

std::vector<View::PanelRow> View::panel() const {
  std::vector<PanelRow> rows;
  for (const std::vector<PanelRow>* part : {&legend_, &counts_, &notes_}) {
    if (!rows.empty() && !part->empty()) rows.emplace_back();
    rows.insert(rows.end(), part->begin(), part->end());
  }
  return rows;
}

}  // namespace example
