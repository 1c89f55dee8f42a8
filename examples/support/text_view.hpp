// A View in text, for a terminal.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "support/view.hpp"

namespace example {

class TextView final : public View {
 public:
  void scene(const Scene& scene) override;
  void put(Spot at, Glyph glyph) override;
  void line(Spot from, Spot to, Glyph glyph) override;
  void shade(Color color, const std::function<bool(Spot)>& inside) override;

  void begin(int columns, int rows);
  /// Each row as escape codes and text. `state` leads the status line and `keys` goes below it.
  std::vector<std::string> finish(std::string_view state, std::string_view keys) const;
  void zoom(float factor);
  void pan(Spot direction);

 private:
  struct Cell {
    Glyph glyph;
    std::uint8_t background = 0;
  };

  void aim_camera(const Scene& scene);
  std::uint8_t background_at(const Scene& scene, int column, int row) const;
  Spot to_screen(Spot at) const;
  Spot to_world(float column, float row) const;
  std::string map_row(int row) const;
  std::string panel_row(const PanelRow& row) const;

  int columns_ = 0;
  int rows_ = 0;
  int panel_columns_ = 0;
  /// A character is twice as tall as it is wide, so a column is half of this.
  float metres_per_row_ = 1;
  std::optional<float> chosen_metres_per_row_;
  std::optional<Spot> centre_;
  Spot corner_;
  std::vector<Cell> cells_;
};

}  // namespace example
