// A scene with one of everything that the panels show, and a Dear ImGui with no display.
#pragma once

#include <doctest/doctest.h>
#include <imgui.h>
#include <string>
#include <string_view>
#include <wits/actions/go_to_best.hpp>
#include <wits/adapters/imgui.hpp>
#include <wits/game.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/routine/planner.hpp>
#include <wits/wits.hpp>
#include "debug/meadow.hpp"

namespace yard {

using namespace wits;
using imgui::Panel;
using meadow::Ewe;
using meadow::has;

struct Shout {};

/// It never answers.
struct World : test::World {
  using Intents = wits::Intents<Request<Shout>>;
  using test::World::apply;
  static void apply(Handle /*who*/, const Request<Shout>& /*request*/) {}
  static void apply(Handle /*who*/, Abandoned /*request*/) {}
};

struct Sentry
    : AIPlayer<Sentry, Keys<Threat>, Layers<Layer<GoToBest<Threat>, Wait>, Layer<Ask<Shout>>>> {
  static constexpr Senses senses{.interests = test::wolf, .sight = 30, .fov_degrees = 360};
  bool tired = false;
  Name motto = "%s%n ##shown";
  WITS_FIELDS(tired, motto)

  void analyze_world(const Percepts& seen) { remember<Threat>(seen.nearest(test::wolf)); }
  static void choose_action(auto& choice) { choice.attempt(Routine{"watch"}); }

  static constexpr auto routines() {
    using namespace bt;
    const GoToBest<Threat> post{
        .query = {.generator = places::Generator::ring,
                  .radius = 6,
                  .count = 8,
                  .tests = {{.from = places::Anchor::target, .min = 8, .weight = 1}}},
        .stays = true};
    return named("watch", alongside(reactive_selector(
                                        when("tired", &Sentry::tired, timeout(99, Wait{})), post),
                                    Ask<Shout>{}));
  }
};

struct Kit {
  bool has_axe = false;
  WITS_FIELDS(has_axe)
};

struct Woodcutter : AIPlayer<Woodcutter, Keys<>, Actions<Routine, GoTo>> {
  static constexpr Senses senses{};
  Kit kit;
  WITS_FIELDS(kit)

  static void analyze_world(const Percepts& /*seen*/) {}
  static void choose_action(auto& choice) { choice.attempt(Routine{"work"}); }

  static constexpr auto routines() {
    using namespace htn;
    return plan(
        {.name = "work"}, &Woodcutter::kit,
        task("get wood", method("chop", "get an axe", "to the forest")),
        task("get an axe", method("have one", &Kit::has_axe), method("fetch", "to the shed")),
        step("to the shed", GoTo({-5, 0})).effect([](Kit& now) { now.has_axe = true; }),
        step("to the forest", GoTo({50, 0})));
  }
};

struct Yard {
  World world;
  AISystem<World, Ewe, Sentry, Woodcutter, BehaviorStateMachine> ai{{.tick_seconds = 0.1F}};
  LiveInspector inspector;

  explicit Yard(LiveInspectorConfig config = {}) : inspector(named(config)) {}

  /// It faces along x.
  EntityId add(const auto& creature, Point at = {}) {
    const EntityId id = world.add({test::sheep, at});
    ai.spawn(world, id, creature);
    return id;
  }

  void run(int ticks, auto&& observer) {
    for (int i = 0; i < ticks; ++i) {
      ai.tick(world, observer);
      world.step(ai);
    }
  }
  void run(int ticks) { run(ticks, inspector); }
  Inspection look() { return inspector.look_at(ai, world); }

 private:
  static LiveInspectorConfig& named(LiveInspectorConfig& config) {
    config.kinds = meadow::named_kinds().kinds;
    return config;
  }
};

/// One window, with no padding, at the corner of the screen.
class Screen {
 public:
  ImVec2 size{900, 2000};

  Screen() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->Build();
    ImGui::GetStyle().WindowPadding = {0, 0};
  }
  ~Screen() { ImGui::DestroyContext(); }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  void frame(auto&& draw) const {
    ImGui::GetIO().DisplaySize = size;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(size);
    ImGui::Begin("game", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    draw();
    ImGui::End();
    ImGui::Render();
  }

  /// The words that are drawn, with one space between each two.
  std::string words(auto&& draw) const {
    frame(draw);  // Tables and tabs take a frame to lay themselves out.
    frame([&] {
      ImGui::LogToClipboard();
      ImGui::LogText(" ");
      draw();
      ImGui::LogFinish();
    });
    std::string text = " ";
    for (const char letter : std::string_view(ImGui::GetClipboardText())) {
      const bool is_gap = letter == ' ' || letter == '|' || letter == '\n' || letter == '\r';
      if (!is_gap || text.back() != ' ') text += is_gap ? ' ' : letter;
    }
    for (const std::string_view mark : {"##row ", "--------------------------------"}) {
      for (std::size_t at = 0; (at = text.find(mark)) != std::string::npos;)
        text.erase(at, mark.size() + (mark.ends_with(' ') ? 0 : 1));
    }
    return text;
  }
  std::string read(Yard& yard, Panel which) const {
    return words([&] { imgui::panel(yard.look(), which); });
  }

  void click(Yard& yard, Panel which, ImVec2 at) const {
    ImGui::GetIO().MousePos = at;
    for (const bool down : {false, false, true, false}) {
      ImGui::GetIO().MouseDown[0] = down;
      frame([&] { imgui::panel(yard.look(), which); });
    }
    ImGui::GetIO().MousePos = {-1, -1};
  }
  /// Of a panel that is all lines of text.
  static float middle_of_line(int line) {
    return (static_cast<float>(line) + 0.4F) * ImGui::GetTextLineHeightWithSpacing();
  }
};

}  // namespace yard

#define CHECK_SHOWS(text, part) CHECK_MESSAGE(meadow::has(text, part), text)
