// A View in Dear ImGui's shapes, which the mouse pans and zooms.
#pragma once

#include <imgui.h>
#include <functional>
#include <optional>
#include <string_view>
#include "support/view.hpp"

namespace example {

class MapView final : public View {
 public:
  /// The picture fills the current ImGui window. Draw between these two. `underlay` draws on the
  /// ground, beneath the glyphs.
  void begin(std::function<void()> underlay);
  void end(std::string_view state, std::string_view keys);

  void scene(const Scene& scene) override;
  void put(Spot at, Glyph glyph) override;
  void line(Spot from, Spot to, Glyph glyph) override;
  void shade(Color color, const std::function<bool(Spot)>& inside) override;

  void zoom(float factor);
  void pan(ImVec2 pixels);
  /// Pans, if need be, to have it in sight.
  void reveal(Spot at);

  /// Where the map was clicked in this frame, in pixels.
  std::optional<ImVec2> click() const { return click_; }
  ImVec2 to_screen(Spot at) const;
  bool shows(ImVec2 pixel) const;
  /// Of a glyph, in pixels.
  float radius() const;
  /// To draw a few shapes over those before.
  ImDrawList& shapes();

 private:
  void follow_mouse();
  void aim_camera(const Scene& scene);
  void begin_layer();
  Spot to_world(ImVec2 pixel) const;
  bool is_wall(Spot at) const;
  /// Fills each square of this side, in the scene and in sight, whose middle is `inside`.
  void fill(float metres, ImU32 color, const std::function<bool(Spot)>& inside);
  void side_panel() const;

  ImVec2 corner_, size_;  // Of the map, in pixels.
  Scene scene_;
  std::function<void()> underlay_;
  float pixels_per_metre_ = 1;
  float zoom_ = 1;
  std::optional<Spot> centre_;
  std::optional<Spot> followed_;
  std::optional<ImVec2> click_;
  int layers_ = 0;
};

}  // namespace example
