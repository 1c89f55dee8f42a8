#include "support/window/screen.hpp"
#include <imgui.h>
#include <imgui_impl_opengl2.h>
#include <string_view>
#include "support/refuse.hpp"
#if IMGUI_VERSION_NUM < 18930
#include <imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

namespace example {
namespace {

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.FrameRounding = style.ChildRounding = style.TabRounding = 3;
  style.ScrollbarSize = 10;
  style.Colors[ImGuiCol_WindowBg] = ImColor(17, 20, 24);
  style.Colors[ImGuiCol_ChildBg] = ImColor(0, 0, 0, 0);
  style.Colors[ImGuiCol_Border] = ImColor(52, 58, 68);
  style.Colors[ImGuiCol_Text] = ImColor(226, 230, 236);
  style.Colors[ImGuiCol_TextDisabled] = ImColor(140, 149, 162);
}

}  // namespace

Screen::Screen() {
  const auto require = [](bool worked, const std::string& trouble) {
    if (!worked) refuse("--window: " + trouble + " (" + SDL_GetError() + ")");
  };
  const std::string no_display = "there is no display to open it on; set DISPLAY, or use xvfb-run";
  require(SDL_Init(SDL_INIT_VIDEO) == 0, no_display);
  // With no display, SDL falls back on a driver whose windows nobody can see or close.
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy") refuse("--window: " + no_display);
  window_ = SDL_CreateWindow("wits", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1440, 900,
                             SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  require(window_ != nullptr, "the display gave no OpenGL window");
  context_ = SDL_GL_CreateContext(window_);
  require(context_ != nullptr, "the display gave no OpenGL context");
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  set_style();
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL2_Init();
}

Screen::~Screen() {
  ImGui_ImplOpenGL2_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

bool Screen::poll(SDL_Event& event) {
  if (SDL_PollEvent(&event) == 0) return false;
  ImGui_ImplSDL2_ProcessEvent(&event);
  return true;
}

void Screen::begin_frame() {
  ImGui_ImplOpenGL2_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
}

/// The panels cover every pixel, so there is nothing to clear.
void Screen::end_frame(const std::string& title) {
  SDL_SetWindowTitle(window_, title.c_str());
  ImGui::Render();
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
  SDL_GL_SwapWindow(window_);
}

}  // namespace example
