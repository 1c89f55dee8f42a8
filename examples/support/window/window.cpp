// The --window flag: the world above, and the live inspector's panels below.
#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <wits/adapters/imgui.hpp>
#include "support/inspected.hpp"
#include "support/pacer.hpp"
#include "support/window/map_view.hpp"
#include "support/window/screen.hpp"

namespace example {
namespace {

using namespace std::chrono_literals;

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ImU32 color_of(wits::Mark mark) {
  switch (mark) {
    case wits::Mark::cone:
      return IM_COL32(240, 220, 120, 130);
    case wits::Mark::hearing:
      return IM_COL32(120, 200, 240, 70);
    case wits::Mark::target:
      return IM_COL32(255, 120, 110, 190);
    case wits::Mark::memory:
      return IM_COL32(190, 140, 240, 130);
    case wits::Mark::path:
      return IM_COL32(110, 220, 140, 230);
    default:
      return IM_COL32(200, 200, 200, 90);
  }
}

class WindowRun {
 public:
  WindowRun(const RunOptions& options, const Simulation& simulation)
      : simulation_(simulation),
        inspected_(*simulation.inspected),
        inspector_(start(inspected_)),
        pacer_(options, simulation, [this] { return inspector_.paused(); }) {}

  std::uint32_t run() {
    pacer_.step();
    while (!pacer_.over()) {
      draw();
      SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(pacer_.wait(), 50ms).count()));
      for (SDL_Event event; Screen::poll(event);) handle(event);
      steer();
      pacer_.run_due();
    }
    return pacer_.ticks();
  }

 private:
  static wits::LiveInspector& start(Inspected& inspected) {
    return inspected.inspector.emplace(wits::LiveInspectorConfig{
        .kinds = inspected.kinds, .clock_seconds = steady_seconds, .record_all_up_to = 300});
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) pacer_.quit();
    if (event.type == SDL_TEXTINPUT && !ImGui::GetIO().WantTextInput) press(event.text.text[0]);
  }

  void press(char key) {
    switch (key) {
      case '+':
      case '=':
        return map_.zoom(1.5F);
      case '-':
        return map_.zoom(1 / 1.5F);
      case '>':
        return pacer_.scale_speed(2);
      case '<':
        return pacer_.scale_speed(0.5F);
      case ' ':
      case 'p':
        return inspector_.set_paused(!inspector_.paused());
      case '.':
        return inspector_.step();
      case 'q':
        return pacer_.quit();
      default:
        if (simulation_.key) simulation_.key(key);
    }
  }

  /// By the keys that are held.
  void steer() {
    const Uint8* const held = SDL_GetKeyboardState(nullptr);
    const auto either = [&](SDL_Scancode arrow, SDL_Scancode letter) {
      return held[arrow] != 0 || held[letter] != 0 ? 1.0F : 0.0F;
    };
    const wits::Vec2 way{
        either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A),
        either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S) - either(SDL_SCANCODE_UP, SDL_SCANCODE_W)};
    if (way == wits::Vec2{} || ImGui::GetIO().WantTextInput) return;
    if (simulation_.move) return pacer_.steer(normalized(way), simulation_.tick_seconds);
    const float pixels = 600 * ImGui::GetIO().DeltaTime;
    map_.pan({way.x * pixels, way.y * pixels});
  }

  void draw() {
    Screen::begin_frame();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("wits", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::BeginChild("world", {0, std::round(size.y * world_share_)}, {},
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_world();
    ImGui::EndChild();
    draw_divider(size.y);
    wits::imgui::panels(inspected_.look());
    ImGui::End();
    screen_.end_frame(title());
  }

  std::string title() const {
    std::string title = "wits: " + inspected_.title;
    if (inspector_.selected()) title += fmt::format(", creature {}", inspector_.selected());
    if (inspector_.paused()) title += fmt::format(", paused after {} ticks", pacer_.ticks());
    return title;
  }

  void draw_divider(float height) {
    ImGui::Button("##divider", {-1, 3});
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (ImGui::IsItemActive())
      world_share_ = std::clamp(world_share_ + ImGui::GetIO().MouseDelta.y / height, 0.15F, 0.9F);
  }

  void draw_world() {
    map_.begin([this] { draw_selection(); });
    simulation_.draw(map_);
    draw_creatures();
    map_.end(pacer_.speed() == 1 ? "" : fmt::format("x{}  ", pacer_.speed()),
             fmt::format("click: pick   wheel: zoom   arrows: {}   space: pause   .: step   "
                         "<>: speed   q: quit{}{}",
                         simulation_.move ? "move" : "pan",
                         simulation_.key_help.empty() ? "" : "   ", simulation_.key_help));
  }

  ImVec2 pixel_of(wits::Point at) const { return map_.to_screen(inspected_.spot_of(at)); }

  /// Shows which way each faces, rings the one that is selected, and picks the one at a click.
  void draw_creatures() {
    const float radius = map_.radius();
    const std::optional<ImVec2> click = map_.click();
    float nearest = radius + 12;
    wits::EntityId picked;
    inspected_.for_each_creature([&](wits::EntityId id, wits::Point at, wits::Vec3 facing) {
      const ImVec2 pixel = pixel_of(at);
      if (id == inspector_.selected() && id != shown_) map_.reveal(inspected_.spot_of(at));
      if (!map_.shows(pixel)) return;
      if (id == inspector_.selected())
        map_.shapes().AddCircle(pixel, radius + 4, IM_COL32_WHITE, 24, 2);
      const float away = click ? std::hypot(pixel.x - click->x, pixel.y - click->y) : nearest;
      if (away < nearest) {
        nearest = away;
        picked = id;
      }
      if (radius < 4) return;
      const ImVec2 ahead = pixel_of(at + normalized(facing) * 0.01F);
      const wits::Vec2 way = normalized(wits::Vec2{ahead.x - pixel.x, ahead.y - pixel.y}) * radius;
      map_.shapes().AddLine({pixel.x + way.x, pixel.y + way.y},
                            {pixel.x + way.x * 1.6F, pixel.y + way.y * 1.6F},
                            IM_COL32(226, 230, 236, 200), 1.5F);
    });
    shown_ = inspector_.selected();
    if (click) inspector_.select(picked);
  }

  void draw_selection() {
    inspected_.for_each_line([&](wits::Point from, wits::Point to, wits::Mark mark) {
      map_.shapes().AddLine(pixel_of(from), pixel_of(to), color_of(mark));
    });
    inspector_.for_each_place([&](wits::Point at, wits::Verdict verdict) {
      if (verdict == wits::Verdict::eligible)
        return map_.shapes().AddCircle(pixel_of(at), 5, color_of(wits::Mark::path), 12, 2);
      map_.shapes().AddCircle(pixel_of(at), 2.5F,
                              verdict == wits::Verdict::outranked ? IM_COL32(110, 220, 140, 170)
                                                                  : IM_COL32(255, 120, 110, 110),
                              8);
    });
  }

  const Simulation& simulation_;
  Inspected& inspected_;
  wits::LiveInspector& inspector_;
  Screen screen_;
  Pacer pacer_;
  MapView map_;
  float world_share_ = 0.52F;  // Of the window's height.
  wits::EntityId shown_;       // The selection, as the last frame had it.
};

/// To link this file is all that it takes to give an example its window.
[[maybe_unused]] const auto installed =
    run_in_window = [](const RunOptions& options, const Simulation& simulation) {
      return WindowRun(options, simulation).run();
    };

}  // namespace
}  // namespace example
