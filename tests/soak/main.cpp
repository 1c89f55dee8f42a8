// Runs every bundled action through seeded random scenes, and prints the seed of each finding.
#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>
#include <wits/sim/moving_ai.hpp>
#include "soak/judge.hpp"

namespace soak {
namespace {

constexpr const char* usage = R"(Usage: tests/run soak [FLAG...]
  --scenes N     how many scenes to run (default 2000, or 1 with --seed)
  --seed N       the first scene's seed (default 0)
  --action NAME  only the scenes of this action
  --trace FILE   write the first scene as an inspector page
  --maps FOLDER  use its Moving AI .map files too (default ../shared/maps, if it is there)
  --no-maps      use generated maps only
  --glue         plant a fault: the engine moves nobody
It exits with 1 if there is a finding that an unreachable goal does not excuse.
)";

[[noreturn]] void refuse(const std::string& why) {
  fmt::print(stderr, "soak: {}\n", why);
  std::exit(2);
}

std::uint32_t whole_number(std::string_view flag, std::string_view text) {
  std::uint32_t value = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc() || stop != end)
    refuse(fmt::format("{} takes a whole number, not '{}'", flag, text));
  return value;
}

struct Options {
  std::optional<std::uint32_t> scenes, seed;
  std::string action, trace;
#ifdef WITS_SHARED_DIR
  std::string maps = WITS_SHARED_DIR "/maps";
#else
  std::string maps;
#endif
  bool glue = false;

  explicit Options(const std::vector<std::string_view>& words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view flag = words[i];
      const auto value = [&] {
        if (++i == words.size()) refuse(fmt::format("{} needs a value", flag));
        return words[i];
      };
      if (flag == "--scenes") {
        scenes = whole_number(flag, value());
      } else if (flag == "--seed") {
        seed = whole_number(flag, value());
      } else if (flag == "--action") {
        action = value();
      } else if (flag == "--trace") {
        trace = value();
      } else if (flag == "--maps") {
        maps = value();
      } else if (flag == "--no-maps") {
        maps.clear();
      } else if (flag == "--glue") {
        glue = true;
      } else if (flag == "--help") {
        fmt::print("{}", usage);
        std::exit(0);
      } else {
        refuse(fmt::format("there is no flag '{}'\n{}", flag, usage));
      }
    }
  }
};

/// In order of name, so that a seed means the same scene on any machine.
std::vector<Terrain> read_maps(const std::string& folder) {
  std::vector<Terrain> maps;
  if (folder.empty()) return maps;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() != ".map") continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const Result<GridMap> map = read_moving_ai_map(text.str(), entry.path().string());
    if (!map) refuse(map.error().message);
    maps.push_back({entry.path().filename().string(), *map});
  }
  if (maps.empty()) refuse(folder + " holds no .map file");
  std::ranges::sort(maps, {}, &Terrain::name);
  return maps;
}

/// The first seed from `seed` on that tests the action, or any if it is empty.
std::uint64_t next_seed(std::uint64_t seed, const std::string& action) {
  for (const std::uint64_t end = seed + role_count; seed != end; ++seed) {
    if (action.empty() || Tuning{Scene::role_of(seed)}.name().starts_with(action)) return seed;
  }
  refuse(fmt::format("no bundled action is called '{}'", action));
}

int run(const Options& options) {
  const std::vector<Terrain> maps = read_maps(options.maps);
  const std::uint32_t scenes = options.scenes.value_or(options.seed ? 1 : 2000);
  std::map<std::string, std::uint64_t> tally;
  std::uint64_t findings = 0, excused = 0, faulty_scenes = 0;
  std::uint64_t seed = options.seed.value_or(0);
  for (std::uint32_t i = 0; i < scenes; ++i, ++seed) {
    seed = next_seed(seed, options.action);
    Scene scene(seed, maps);
    std::optional<Tracer> tracer;
    if (i == 0 && !options.trace.empty()) {
      tracer.emplace(
          TraceConfig{.title = scene.description(),
                      .kinds = {{subject, "subject"}, {stranger, "stranger"}, {food, "food"}}});
    }
    std::vector<Complaint> complaints = play(scene, tracer ? &*tracer : nullptr, options.glue);
    if (tracer && !(std::ofstream(options.trace, std::ios::binary) << tracer->page()).flush())
      refuse("cannot write " + options.trace);

    excused += std::erase_if(complaints, [](const Complaint& one) { return one.excused; });
    if (complaints.empty()) continue;
    findings += complaints.size();
    ++faulty_scenes;
    fmt::print("seed {}: {}\n", seed, scene.description());
    for (const Complaint& one : complaints) {
      fmt::print("  seed {}, tick {}, {}: {}\n", seed, one.tick, one.fault, one.sentence);
      ++tally[fmt::format("{} in scenes of {}", one.fault, scene.action())];
    }
  }
  for (const auto& [what, count] : tally) fmt::print("{:6} {}\n", count, what);
  fmt::print("{} findings in {} of {} scenes, and {} excused by a goal out of reach\n", findings,
             faulty_scenes, scenes, excused);
  if (findings == 0) return 0;
  fmt::print("To replay one, give the same maps and --seed N --trace page.html\n");
  return 1;
}

}  // namespace
}  // namespace soak

int main(int argc, char** argv) { return soak::run(soak::Options({argv + 1, argv + argc})); }
