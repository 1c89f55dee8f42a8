// The axes along which a game's creatures grow. Each is made at a scale of 1 or 10.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/actions/go_to.hpp>
#include <wits/agent/events.hpp>
#include <wits/places/query.hpp>
#include "bench/frame/scene.hpp"
#include "bench/report.hpp"

namespace bench::growth {

inline std::uint32_t usual_flock() { return sized(10000U, 100); }
inline std::uint32_t times(int scale, std::uint32_t usual) {
  return static_cast<std::uint32_t>(scale) * usual;
}

/// The scene of `frame`. The engine's own movement is part of each tick.
template <class OneSheep = Sheep>
struct Scene : Frame<OneSheep> {
  wits::Random random{4};

  explicit Scene(std::uint32_t flock = usual_flock(), float in_range = 16)
      : Frame<OneSheep>(flock, in_range) {}

  void tick() {
    Frame<OneSheep>::tick();
    this->move();
  }
  void check() const {
    require(this->run.system.thinks() > this->run.field.animals(), "everyone thought");
  }
  std::uint32_t any_sheep() { return random.below(this->run.field.sheep_count); }

  /// How many sheep `holds` is true of.
  std::size_t count(auto&& holds) const {
    std::size_t total = 0;
    this->run.system.for_each_creature(
        [&](std::uint32_t /*body*/, const OneSheep& one) { total += holds(one) ? 1U : 0U; });
    return total;
  }
};

struct Creatures : Scene<> {
  explicit Creatures(int scale) : Scene(times(scale, usual_flock())) {}
};

struct Density : Scene<> {
  explicit Density(int scale) : Scene(usual_flock(), 16.0F * static_cast<float>(scale)) {}
};

/// A tenth of the flock, and then all of it, starts on one point.
struct OnePoint : Scene<> {
  explicit OnePoint(int scale) {
    for (std::uint32_t i = 0; i < times(scale, usual_flock() / 10); ++i)
      run.field.all[i].position = run.field.all[0].position;
  }
};

struct Players : Scene<> {
  explicit Players(int scale) {
    for (std::uint32_t i = 0; i < times(scale, sized(100U, 5)); ++i) run.system.add_player(i);
  }
};

template <std::size_t Number>
struct Breed : Sheep {};

template <class Numbers>
struct Breeds;
template <std::size_t... Number>
struct Breeds<std::index_sequence<Number...>> {
  Run<WalledField, Wolf, Breed<Number>...> run{frame_field(usual_flock()), frame_config};

  explicit Breeds(int scale) {
    for (std::uint32_t i = 0; i < run.field.animals(); ++i) {
      const std::size_t breed = i % times(scale, sizeof...(Number) / 10);
      if (i >= run.field.sheep_count)
        run.system.spawn(run.field, i, Wolf{});
      else
        ((breed == Number && run.system.spawn(run.field, i, Breed<Number>{})), ...);
    }
  }
  void tick() { run.tick(); }
  void check() const {
    require(run.system.size() == run.field.animals(), "every breed was spawned");
  }
};
using Species = Breeds<std::make_index_sequence<20>>;

struct Poke {};

/// It has senses of its own, and counts what it hears and is told.
struct Listener : Sheep {
  using Events = wits::Events<Poke>;
  wits::Senses senses = Sheep::senses;
  std::size_t heard = 0;
  std::size_t poked = 0;

  void analyze_world(const wits::Percepts& seen) {
    heard += seen.noises().size();
    poked += seen.events<Poke>().size();
    Sheep::analyze_world(seen);
  }
};

/// Shots that are heard within 12 m, with or without a budget that leaves most hearers waiting.
template <bool Budget>
struct Shots : Scene<Listener> {
  std::uint32_t each_tick;

  explicit Shots(int scale) : each_tick(times(scale, usual_flock() / 100)) {
    wits::Config config = frame_config;
    if (Budget) config.max_thinks = usual_flock() / 20;
    run.system.set_config(config);
  }
  void tick() {
    for (std::uint32_t i = 0; i < each_tick; ++i)
      run.system.make_noise({lifted(run.field.position(any_sheep())), 4});
    Scene::tick();
  }
  void check() const {
    require(count([](const Listener& one) { return one.heard != 0; }) != 0, "shots were heard");
  }
};

struct Events : Scene<Listener> {
  std::uint32_t each_tick;

  explicit Events(int scale) : each_tick(times(scale, usual_flock() / 100)) {}
  void tick() {
    for (std::uint32_t i = 0; i < each_tick; ++i) run.system.tell(any_sheep(), Poke{});
    Scene::tick();
  }
  void check() const {
    require(count([](const Listener& one) { return one.poked != 0; }) != 0, "events were read");
  }
};

/// Waits in line for a token, holds it for a think, and joins the line again.
struct TakeTurns {
  std::uint32_t token = 0;

  wits::Status execute(wits::Context& self) const {
    const wits::EntityId what(token);
    const bool held = self.reserve(what, {.limit = 2, .wait = true}) == wits::ClaimStatus::held;
    return held ? wits::Status::done : wits::Status::running;
  }
  WITS_FIELDS(token)
};

/// Looks for a place with a clear line back, among 16.
struct Survey {
  static wits::Status execute(wits::Context& self) {
    using namespace wits::places;
    static constexpr Query ring{.generator = Generator::ring,
                                .radius = 8,
                                .count = 16,
                                .tests = {{.measure = Measure::line, .min = 1}}};
    return find(self, ring) ? wits::Status::done : wits::Status::running;
  }
};

struct Worker : wits::AIPlayer<Worker, wits::Keys<>,
                               wits::Actions<TakeTurns, Survey, wits::GoTo, wits::WanderSimple>> {
  static constexpr wits::Senses senses = Sheep::senses;
  std::uint32_t token = ~0U;
  bool surveys = false;

  void analyze_world(const wits::Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (token != ~0U && choice.attempt(TakeTurns{token})) return;
    if (surveys && choice.attempt(Survey{})) return;
    choice.otherwise(wits::WanderSimple{});
  }
};

/// Ten to a token, or all in one line.
template <bool OneLine>
struct Claims : Scene<Worker> {
  explicit Claims(int scale) {
    for (std::uint32_t i = 0; i < times(scale, usual_flock() / 10); ++i)
      run.system.get<Worker>(i)->token = OneLine ? 0 : i / 10;
  }
  void check() const { require(!run.system.is_free(wits::EntityId(0)), "the first token is held"); }
};

struct Queries : Scene<Worker> {
  explicit Queries(int scale) {
    for (std::uint32_t i = 0; i < times(scale, usual_flock() / 10); ++i)
      run.system.get<Worker>(i)->surveys = true;
  }
  void check() const {
    require(count([](const Worker& one) {
              return one.last_exit<Survey>() == wits::ExitReason::done;
            }) != 0,
            "queries were answered");
  }
};

struct Orders : Scene<Worker> {
  std::uint32_t each_tick;

  explicit Orders(int scale) : each_tick(times(scale, usual_flock() / 100)) {}
  void tick() {
    for (std::uint32_t i = 0; i < each_tick; ++i) {
      const std::uint32_t body = any_sheep();
      const wits::Point to = lifted(run.field.position(body)) + random.direction();
      run.system.order(body, {wits::GoTo(to)});
    }
    Scene::tick();
  }
  void check() const {
    require(count([](const Worker& one) { return one.running<wits::GoTo>(); }) != 0,
            "orders were taken up");
  }
};

}  // namespace bench::growth
