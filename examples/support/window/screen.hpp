// An SDL window with a Dear ImGui context.
#pragma once

#include <SDL.h>
#include <string>

namespace example {

class Screen {
 public:
  /// Refuses if there is no display.
  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  /// Takes the next event, if there is one, and shows it to ImGui.
  static bool poll(SDL_Event& event);
  static void begin_frame();
  void end_frame(const std::string& title);

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace example
