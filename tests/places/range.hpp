// A ready-made world that counts what queries ask of it, and a creature that only obeys orders.
#pragma once

#include <doctest/doctest.h>
#include <cstdint>
#include <string_view>
#include <vector>
#include <wits/actions/fire_at_will.hpp>
#include <wits/actions/flank.hpp>
#include <wits/actions/go_to_best.hpp>
#include <wits/actions/keep_range.hpp>
#include <wits/actions/peek_and_fire.hpp>
#include <wits/actions/suppress.hpp>
#include <wits/actions/take_cover.hpp>
#include <wits/actions/use_object.hpp>
#include <wits/actions/wait.hpp>
#include <wits/debug/watchdog.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>

namespace range {

using namespace wits;

inline constexpr Kinds ours = kind(0), theirs = kind(1);

struct Ground : sim::World {
  using Intents = wits::Intents<Request<places::Use>>;
  using World::apply;
  using World::World;

  struct Shot {
    Point from;
    Fire<Vec3> at;
  };
  std::vector<Shot> shots;
  std::vector<Request<places::Use>> uses;
  int abandoned = 0;
  mutable std::uint32_t work = 0;

  bool line_clear(Vec3 from, Vec3 to) const { return ++work, World::line_clear(from, to); }
  PathStatus find_path(Vec3 from, Vec3 to, auto&& visit) const {
    return work += 32, World::find_path(from, to, visit);
  }
  float rate_place(EntityId /*asker*/, Vec3 place, unsigned which) const {
    return work += 4,
           static_cast<float>((static_cast<unsigned>(place.x * place.x) + which) % 5) / 4;
  }

  void apply(EntityId id, const Fire<Vec3>& shot) { shots.push_back({position(id), shot}); }
  void apply(EntityId /*id*/, const Request<places::Use>& use) { uses.push_back(use); }
  void apply(EntityId /*id*/, Abandoned /*request*/) { ++abandoned; }
};

enum class Job : std::uint8_t { nothing, cover, fight, flank, range, suppress, sleep };

struct Hand : AIPlayer<Hand, Keys<Threat, Target>,
                       Actions<Routine, TakeCover, PeekAndFire, Flank, KeepRange, Suppress,
                               UseObject, GoToBest<>, Attack, Wait>> {
  static constexpr Senses senses{.interests = ours | theirs, .sight = 60, .fov_degrees = 360};
  Job job = Job::nothing;
  Name spots{};
  EntityId known{};  ///< A body that it is told of, wherever that is.

  void analyze_world(const Percepts& seen) {
    remember<Threat>(known ? context().locate(known) : std::nullopt);
    remember<Threat>(seen.nearest(theirs));
  }
  void choose_action(auto& choice) const {
    if (job == Job::cover) choice.attempt(TakeCover{.tag = spots, .stays = true});
    if (job == Job::fight) choice.attempt(Routine{"fight"});
    if (job == Job::flank && !last_exit<Flank>()) choice.attempt(Flank{});
    if (job == Job::range) choice.attempt(KeepRange{});
    if (job == Job::suppress && !last_exit<Suppress>()) choice.attempt(Suppress{});
    if (job == Job::sleep && !last_exit<UseObject>()) choice.attempt(UseObject{.tag = "sleep"});
  }
  static constexpr auto routines() {
    return bt::named("fight", bt::sequence(TakeCover{}, PeekAndFire{}));
  }

  WITS_FIELDS(job, spots, known)
};

/// Forty metres square, and open until walls are added.
struct Range {
  Ground ground{sim::WorldConfig{.avoid = true}};
  AISystem<Ground, Hand> ai{{.tick_seconds = 0.05F}};
  Watchdog watchdog;

  Range() { ground.set_map(GridMap(40, 40)); }

  void wall(int x, int y, int width = 1, int height = 1) {
    for (int i = 0; i < width * height; ++i)
      ground.map()->set_blocked(x + i % width, y + i / width, true);
  }
  EntityId enemy(Point at) { return ground.add({theirs, at}); }
  EntityId hand(Point at, Job job, EntityId known = {}) {
    const EntityId id = ground.add({ours, at});
    Hand& one = *ai.spawn(ground, id, Hand{});
    one.job = job;
    one.known = known;
    return id;
  }
  Hand& operator[](EntityId id) { return *ai.get<Hand>(id); }
  Point at(EntityId id) const { return ground.position(id); }
  bool sees(EntityId a, EntityId b) const { return ground.line_clear(at(a), at(b)); }
  void put(EntityId id, Point place) {
    sim::Body body = ground.body(id);
    body.position = place;
    ground.set_body(id, body);
  }

  void tick() {
    ai.tick(ground, watchdog);
    ground.step(ai);
  }
  void run(float seconds) {
    for (Tick left = ai.clock().ticks(seconds); left != 0; --left) tick();
  }
  std::string findings() const {
    std::string all;
    for (const Finding& one : watchdog.findings()) all += one.sentence;
    return all;
  }
};

}  // namespace range
