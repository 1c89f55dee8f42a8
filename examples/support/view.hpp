// One picture of a simulation, for a terminal or a window: the map, a legend, counts and a status.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace example {

/// Metres on the ground; y runs down the screen. Anything with an x and a y converts to it.
struct Spot {
  float x = 0;
  float y = 0;

  Spot() = default;
  Spot(float at_x, float at_y) : x(at_x), y(at_y) {}
  template <class Vector>
    requires requires(Vector vector) { vector.x + vector.y; }
  Spot(const Vector& vector) : x(vector.x), y(vector.y) {}
};

/// Numbers from the 256-colour palette. The dark ones are for `shade`.
enum class Color : std::uint8_t {
  white = 231,
  grey = 245,
  red = 203,
  orange = 215,
  yellow = 227,
  green = 77,
  cyan = 87,
  blue = 75,
  magenta = 213,
  brown = 137,
  dark_red = 52,
  dark_yellow = 58,
  dark_green = 22,
  dark_blue = 17,
};

struct Glyph {
  /// One column wide.
  char32_t symbol = U' ';
  Color color = Color::white;
};

struct Scene {
  /// The corner with the lowest x and y.
  Spot origin = {};
  float width = 1;
  float height = 1;
  /// Whether the square metre at (x, y) is a wall. Asked only inside the scene.
  std::function<bool(int, int)> blocked = {};
  /// What to keep in sight when the scene is too big to show whole. Without one it is shrunk to
  /// fit.
  std::optional<Spot> follow = {};
};

class View {
 public:
  /// Comes first in each picture.
  virtual void scene(const Scene& scene) = 0;

  /// A later glyph covers an earlier one. Whatever is out of sight, or not a number, is left out.
  virtual void put(Spot at, Glyph glyph) = 0;
  virtual void line(Spot from, Spot to, Glyph glyph) = 0;
  /// Tints the ground, but not the walls, wherever `inside` holds: a pen, a cone of sight.
  virtual void shade(Color color, const std::function<bool(Spot)>& inside) = 0;

  void legend(Glyph glyph, std::string_view label, std::optional<std::uint64_t> number = {});
  /// Adds to a row under the legend: call it with each creature's action. Rows start each picture
  /// at zero and, once seen, keep their place.
  void count(std::string_view label, std::uint64_t number = 1);
  /// A line at the foot of the side panel, such as a commander's mode.
  void note(std::string_view text, Color color = Color::white);
  void status(std::string_view text) { status_ = text; }

 protected:
  struct PanelRow {
    Glyph glyph;
    std::string label;
    std::optional<std::uint64_t> number;
  };

  ~View() = default;

  void clear_panel();
  /// The legend, the counts and the notes, with a blank row between them.
  std::vector<PanelRow> panel() const;

  std::string status_;

 private:
  std::vector<PanelRow> legend_;
  std::vector<PanelRow> counts_;
  std::vector<PanelRow> notes_;
};

}  // namespace example
