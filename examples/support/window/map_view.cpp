#include "support/window/map_view.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include "support/refuse.hpp"

namespace example {
namespace {

constexpr float side_panel_pixels = 220, margin_pixels = 8, most_pixels_per_metre = 120;
constexpr ImU32 ground_color = IM_COL32(29, 34, 40, 255), wall_color = IM_COL32(88, 97, 110, 255);

/// From the 256-colour palette: a cube of six levels, then a ramp of greys.
ImU32 rgb(Color color, unsigned alpha = 255) {
  const auto number = static_cast<unsigned>(color);
  const auto level = [&](unsigned divisor) {
    const unsigned step = (number - 16) / divisor % 6;
    return number >= 232 ? 8 + 10 * (number - 232) : step == 0 ? 0 : 55 + 40 * step;
  };
  return IM_COL32(level(36), level(6), level(1), alpha);
}

/// Letters and marks stand on a disc. Specks, and what the font lacks, are plain shapes.
void draw_glyph(ImDrawList& shapes, ImVec2 at, float radius, Glyph glyph) {
  const ImU32 color = rgb(glyph.color);
  const auto square = [&](float half) {
    shapes.AddRectFilled({at.x - half, at.y - half}, {at.x + half, at.y + half}, color);
  };
  if (std::u32string_view(U"\".,·•").find(glyph.symbol) != std::u32string_view::npos)
    return square(std::max(1.0F, radius / 3.5F));
  if (radius < 2.5F || glyph.symbol > U'~') return square(radius * 0.7F);
  if (glyph.symbol == U'x') {
    const float arm = radius * 0.6F;
    shapes.AddLine({at.x - arm, at.y - arm}, {at.x + arm, at.y + arm}, color, 2);
    return shapes.AddLine({at.x - arm, at.y + arm}, {at.x + arm, at.y - arm}, color, 2);
  }
  shapes.AddCircleFilled(at, radius, color, 16);
  if (radius < 6 || glyph.symbol == U'o') return;
  const char letter[] = {static_cast<char>(glyph.symbol), '\0'};
  const ImVec2 size = ImGui::CalcTextSize(letter);
  shapes.AddText({std::round(at.x - size.x / 2), std::floor(at.y - size.y / 2)}, IM_COL32_BLACK,
                 letter);
}

}  // namespace

void MapView::begin(std::function<void()> underlay) {
  underlay_ = std::move(underlay);
  clear_panel();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  corner_ = ImGui::GetCursorScreenPos();
  size_ = {std::max(room.x - side_panel_pixels, 50.0F),
           std::max(room.y - ImGui::GetTextLineHeightWithSpacing(), 50.0F)};
  ImGui::InvisibleButton("map", size_);
  follow_mouse();
  layers_ = 0;
  begin_layer();
}

void MapView::follow_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  click_.reset();
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
    pan({-io.MouseDelta.x, -io.MouseDelta.y});
  const ImVec2 dragged = ImGui::GetMouseDragDelta();
  if (ImGui::IsItemDeactivated() && dragged.x == 0 && dragged.y == 0) click_ = io.MousePos;
  if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
  const Spot pointed = to_world(io.MousePos);
  zoom(std::pow(1.25F, io.MouseWheel));
  const ImVec2 now = to_screen(pointed);
  pan({now.x - io.MousePos.x, now.y - io.MousePos.y});
}

void MapView::begin_layer() {
  ImGui::SetCursorScreenPos(corner_);
  ImGui::BeginChild(static_cast<ImGuiID>(++layers_), size_, {},
                    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBackground);
}

/// A window's vertices have 16-bit indices, so a big picture is several windows deep.
ImDrawList& MapView::shapes() {
  if (ImGui::GetWindowDrawList()->VtxBuffer.Size > 60'000) {
    ImGui::EndChild();
    begin_layer();
  }
  return *ImGui::GetWindowDrawList();
}

void MapView::end(std::string_view state, std::string_view keys) {
  ImGui::EndChild();
  ImGui::SameLine();
  side_panel();
  ImGui::TextUnformatted(harmless(fmt::format("{}{}", state, status_)).c_str());
  const std::string help(keys);
  ImGui::SameLine();
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(help.c_str()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  ImGui::TextDisabled("%s", help.c_str());
}

void MapView::side_panel() const {
  ImGui::BeginChild("legend", {0, size_.y});
  const float height = ImGui::GetTextLineHeight();
  for (const PanelRow& row : panel()) {
    const bool has_glyph = row.glyph.symbol != U' ';
    if (has_glyph) {
      const ImVec2 at = ImGui::GetCursorScreenPos();
      draw_glyph(*ImGui::GetWindowDrawList(), {at.x + 8, at.y + height / 2}, 7, row.glyph);
      ImGui::SetCursorScreenPos({at.x + 22, at.y});
    }
    const Color color = has_glyph ? Color::white : row.number == 0U ? Color::grey : row.glyph.color;
    ImGui::TextColored(ImColor(rgb(color, 230)), "%s", harmless(row.label).c_str());
    if (!row.number) continue;
    const std::string number = std::to_string(*row.number);
    ImGui::SameLine(side_panel_pixels - 30 - ImGui::CalcTextSize(number.c_str()).x);
    ImGui::TextDisabled("%s", number.c_str());
  }
  ImGui::EndChild();
}

void MapView::zoom(float factor) {
  factor = std::min(factor, most_pixels_per_metre / pixels_per_metre_);
  zoom_ *= factor;
  pixels_per_metre_ *= factor;
}

void MapView::pan(ImVec2 pixels) {
  if (!centre_) return;
  centre_->x += pixels.x / pixels_per_metre_;
  centre_->y += pixels.y / pixels_per_metre_;
}

void MapView::reveal(Spot at) {
  if (!shows(to_screen(at)) && std::isfinite(at.x + at.y)) centre_ = at;
}

void MapView::aim_camera(const Scene& scene) {
  const float whole = std::min((size_.x - 2 * margin_pixels) / scene.width,
                               (size_.y - 2 * margin_pixels) / scene.height);
  const float usual = scene.follow && whole < 4 ? 10 : whole;
  pixels_per_metre_ = std::max(usual * zoom_, whole);
  zoom_ = pixels_per_metre_ / usual;

  const Spot middle(scene.origin.x + scene.width / 2, scene.origin.y + scene.height / 2);
  const Spot span(size_.x / pixels_per_metre_, size_.y / pixels_per_metre_);
  Spot centre = centre_.value_or(scene.follow.value_or(middle));
  // What is followed is kept near the middle, until the user looks elsewhere.
  if (followed_ && scene.follow && shows(to_screen(*followed_))) {
    const auto keep = [](float& at, float was, float now, float length) {
      const float slack = std::max(length / 5, std::abs(at - was));
      at = std::clamp(at, now - slack, now + slack);
    };
    keep(centre.x, followed_->x, scene.follow->x, span.x);
    keep(centre.y, followed_->y, scene.follow->y, span.y);
  }
  followed_ = scene.follow;
  const auto within = [](float at, float half_way, float spare) {
    return std::clamp(at, half_way - std::max(spare, 0.0F) / 2,
                      half_way + std::max(spare, 0.0F) / 2);
  };
  centre_ = Spot(within(centre.x, middle.x, scene.width - span.x),
                 within(centre.y, middle.y, scene.height - span.y));
}

ImVec2 MapView::to_screen(Spot at) const {
  const Spot centre = centre_.value_or(Spot{});
  return {corner_.x + size_.x / 2 + (at.x - centre.x) * pixels_per_metre_,
          corner_.y + size_.y / 2 + (at.y - centre.y) * pixels_per_metre_};
}

Spot MapView::to_world(ImVec2 pixel) const {
  const ImVec2 origin = to_screen({});
  return {(pixel.x - origin.x) / pixels_per_metre_, (pixel.y - origin.y) / pixels_per_metre_};
}

bool MapView::shows(ImVec2 pixel) const {
  return pixel.x >= corner_.x && pixel.x < corner_.x + size_.x && pixel.y >= corner_.y &&
         pixel.y < corner_.y + size_.y;
}

float MapView::radius() const {
  return pixels_per_metre_ < 11 ? std::max(1.5F, pixels_per_metre_ * 0.55F)
                                : std::max(7.0F, pixels_per_metre_ * 0.4F);
}

void MapView::fill(float metres, ImU32 color, const std::function<bool(Spot)>& inside) {
  const Spot low = to_world(corner_), high = to_world({corner_.x + size_.x, corner_.y + size_.y});
  const auto first = [&](float seen, float origin) {
    return static_cast<int>(std::max(seen - origin, 0.0F) / metres);
  };
  const auto last = [&](float seen, float origin, float length) {
    return static_cast<int>(std::min(seen - origin + metres, length) / metres);
  };
  const auto spot = [&](int column, int row, float part = 0) {
    return Spot(scene_.origin.x + (static_cast<float>(column) + part) * metres,
                scene_.origin.y + (static_cast<float>(row) + part) * metres);
  };
  const int columns = last(high.x, scene_.origin.x, scene_.width);
  const int rows = last(high.y, scene_.origin.y, scene_.height);
  for (int row = first(low.y, scene_.origin.y); row < rows; ++row) {
    for (int column = first(low.x, scene_.origin.x); column < columns; ++column) {
      const int start = column;
      while (column < columns && inside(spot(column, row, 0.5F))) ++column;
      if (column == start) continue;
      shapes().AddRectFilled(to_screen(spot(start, row)), to_screen(spot(column, row + 1)), color);
    }
  }
}

void MapView::scene(const Scene& scene) {
  aim_camera(scene);
  scene_ = scene;
  shapes().AddRectFilled(to_screen(scene.origin),
                         to_screen({scene.origin.x + scene.width, scene.origin.y + scene.height}),
                         ground_color);
  fill(std::ceil(2 / pixels_per_metre_), wall_color, [this](Spot at) { return is_wall(at); });
  underlay_();
}

bool MapView::is_wall(Spot at) const {
  return scene_.blocked &&
         scene_.blocked(static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y)));
}

void MapView::shade(Color color, const std::function<bool(Spot)>& inside) {
  fill(std::exp2(std::ceil(std::log2(2.5F / pixels_per_metre_))), rgb(color, 110),
       [&](Spot at) { return inside(at) && !is_wall(at); });
}

void MapView::put(Spot at, Glyph glyph) {
  if (const ImVec2 pixel = to_screen(at); shows(pixel))
    draw_glyph(shapes(), pixel, radius(), glyph);
}

/// A line of dots is a stroke, and any other is a thing with a length, such as a bench.
void MapView::line(Spot from, Spot to, Glyph glyph) {
  if (!std::isfinite(from.x + from.y + to.x + to.y)) return;
  const bool is_stroke = glyph.symbol == U'·';
  shapes().AddLine(to_screen(from), to_screen(to), rgb(glyph.color), is_stroke ? 1 : radius());
  if (!is_stroke) put({(from.x + to.x) / 2, (from.y + to.y) / 2}, glyph);
}

}  // namespace example
