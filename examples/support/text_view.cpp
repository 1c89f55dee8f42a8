#include "support/text_view.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "support/refuse.hpp"

namespace example {
namespace {

// Steps on the palette's grey ramp.
constexpr std::uint8_t outside_grey = 232;
constexpr std::uint8_t ground_grey = 234;
constexpr std::uint8_t wall_grey = 241;

constexpr int footer_rows = 2;

std::string utf8(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>(0xFF80U >> more | code >> 6 * more));
  for (unsigned i = more; i-- > 0;) bytes += static_cast<char>(0x80U | (code >> 6 * i & 0x3FU));
  return bytes;
}

std::string ink(Color color) { return fmt::format("\x1b[38;5;{}m", static_cast<int>(color)); }

/// `text`, made harmless, then cut or padded to `width` columns.
std::string fitted(std::string_view text, int width) {
  return width > 0 ? fmt::format("{0:<{1}.{1}}", harmless(text), width) : "";
}

/// Where to centre one axis of a window that is `span` metres long.
float settle(float centre, std::optional<float> follow, float span, float low, float length) {
  if (length <= span) return low + length / 2;
  // The window stays still until its subject nears an edge, which is easier on the eye.
  if (follow) centre = std::clamp(centre, *follow - span / 5, *follow + span / 5);
  return std::max(low + span / 2, std::min(centre, low + length - span / 2));
}

}  // namespace

void TextView::begin(int columns, int rows) {
  panel_columns_ = std::min(26, columns / 3);
  columns_ = std::max(1, columns - panel_columns_);
  rows_ = std::max(1, rows - footer_rows);
  cells_.assign(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_),
                {.glyph = {}, .background = ground_grey});
  clear_panel();
}

void TextView::zoom(float factor) {
  // Powers of two keep the edges of walls on the edges of characters.
  const float exponent = std::log2(metres_per_row_ / factor);
  metres_per_row_ =
      std::exp2(std::clamp(factor > 1 ? std::ceil(exponent) : std::floor(exponent), -2.0F, 20.0F));
  chosen_metres_per_row_ = metres_per_row_;
}

void TextView::pan(Spot direction) {
  if (!centre_) return;
  centre_->x += direction.x * metres_per_row_ * 3;
  centre_->y += direction.y * metres_per_row_ * 3;
}

void TextView::aim_camera(const Scene& scene) {
  const float width = static_cast<float>(columns_) / 2;
  const auto height = static_cast<float>(rows_);
  float whole = std::max({scene.width / width, scene.height / height, 0.25F});
  if (whole < 1) whole = std::exp2(std::ceil(std::log2(whole)));
  const float usual = scene.follow && whole > 3 ? 1 : whole;
  metres_per_row_ = std::clamp(chosen_metres_per_row_.value_or(usual), 0.25F, whole);

  const Spot span(width * metres_per_row_, height * metres_per_row_);
  const Spot middle(scene.origin.x + scene.width / 2, scene.origin.y + scene.height / 2);
  const Spot was = centre_.value_or(scene.follow.value_or(middle));
  std::optional<float> follow_x;
  std::optional<float> follow_y;
  if (scene.follow) {
    follow_x = scene.follow->x;
    follow_y = scene.follow->y;
  }
  centre_ = Spot(settle(was.x, follow_x, span.x, scene.origin.x, scene.width),
                 settle(was.y, follow_y, span.y, scene.origin.y, scene.height));
  const auto snap = [](float at, float step) { return std::round(at / step) * step; };
  corner_ = {scene.origin.x + snap(centre_->x - span.x / 2 - scene.origin.x, metres_per_row_ / 2),
             scene.origin.y + snap(centre_->y - span.y / 2 - scene.origin.y, metres_per_row_)};
}

Spot TextView::to_screen(Spot at) const {
  return {(at.x - corner_.x) * 2 / metres_per_row_, (at.y - corner_.y) / metres_per_row_};
}

Spot TextView::to_world(float column, float row) const {
  return {corner_.x + column * metres_per_row_ / 2, corner_.y + row * metres_per_row_};
}

/// A character that covers many square metres is as light as its share of walls.
std::uint8_t TextView::background_at(const Scene& scene, int column, int row) const {
  const int side = metres_per_row_ > 1 ? 4 : 1;
  const auto offset = [side](int whole, int part) {
    return static_cast<float>(whole) + (static_cast<float>(part) + 0.5F) / static_cast<float>(side);
  };
  int inside = 0;
  int walls = 0;
  for (int sample = 0; sample < side * side; ++sample) {
    const Spot at = to_world(offset(column, sample % side), offset(row, sample / side));
    const Spot local(at.x - scene.origin.x, at.y - scene.origin.y);
    if (!(local.x >= 0 && local.x < scene.width && local.y >= 0 && local.y < scene.height))
      continue;
    ++inside;
    if (scene.blocked &&
        scene.blocked(static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y)))) {
      ++walls;
    }
  }
  if (inside == 0) return outside_grey;
  return static_cast<std::uint8_t>(ground_grey + (wall_grey - ground_grey) * walls / inside);
}

void TextView::scene(const Scene& scene) {
  aim_camera(scene);
  auto cell = cells_.begin();
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column, ++cell) {
      cell->background = background_at(scene, column, row);
      // Walls have a symbol too, for a screen without colour.
      if (cell->background > (ground_grey + wall_grey) / 2) {
        cell->glyph = {U'#', static_cast<Color>(cell->background + 1)};
      }
    }
  }
}

void TextView::put(Spot at, Glyph glyph) {
  const auto [x, y] = to_screen(at);
  if (!(x >= 0 && x < static_cast<float>(columns_) && y >= 0 && y < static_cast<float>(rows_))) {
    return;
  }
  cells_.begin()[static_cast<int>(y) * columns_ + static_cast<int>(x)].glyph = glyph;
}

void TextView::line(Spot from, Spot to, Glyph glyph) {
  const Spot along(to.x - from.x, to.y - from.y);
  const float columns = std::max(std::abs(along.x) * 2, std::abs(along.y)) / metres_per_row_;
  const int steps = columns < 4096 ? static_cast<int>(columns) + 1 : 4096;
  for (int step = 0; step <= steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    put({from.x + along.x * share, from.y + along.y * share}, glyph);
  }
}

void TextView::shade(Color color, const std::function<bool(Spot)>& inside) {
  auto cell = cells_.begin();
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column, ++cell) {
      if (cell->background == outside_grey || cell->background > ground_grey) continue;
      if (inside(to_world(static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F))) {
        cell->background = static_cast<std::uint8_t>(color);
      }
    }
  }
}

std::string TextView::map_row(int row) const {
  std::string text;
  int color = -1;
  int background = -1;
  for (int column = 0; column < columns_; ++column) {
    const Cell& cell = cells_.begin()[row * columns_ + column];
    if (cell.background != background) {
      background = cell.background;
      text += fmt::format("\x1b[48;5;{}m", background);
    }
    if (cell.glyph.symbol != U' ' && static_cast<int>(cell.glyph.color) != color) {
      color = static_cast<int>(cell.glyph.color);
      text += ink(cell.glyph.color);
    }
    text += harmless(utf8(cell.glyph.symbol));
  }
  return text;
}

std::string TextView::panel_row(const PanelRow& row) const {
  const std::string number = row.number ? fmt::format(" {} ", *row.number) : "";
  const std::string symbol = row.glyph.symbol == U' ' ? " " : " " + utf8(row.glyph.symbol) + " ";
  const int room = panel_columns_ - static_cast<int>(number.size());
  return fmt::format("\x1b[48;5;{}m{}{}{}", outside_grey,
                     ink(row.number == 0U && symbol == " " ? Color::grey : row.glyph.color),
                     fitted(symbol + row.label, room),
                     fitted(number, std::min(panel_columns_, panel_columns_ - room)));
}

std::vector<std::string> TextView::finish(std::string_view state, std::string_view keys) const {
  std::vector<PanelRow> panel = View::panel();
  panel.resize(static_cast<std::size_t>(rows_));

  std::vector<std::string> rows;
  rows.reserve(panel.size() + footer_rows);
  for (const PanelRow& side : panel) {
    rows.push_back(map_row(static_cast<int>(rows.size())) + panel_row(side) + "\x1b[0m");
  }
  const int width = columns_ + panel_columns_;
  rows.push_back("\x1b[7m" + fitted(fmt::format(" {}  {}", state, status_), width) + "\x1b[0m");
  rows.push_back(fitted(fmt::format(" {}", keys), width));
  return rows;
}

}  // namespace example
