// A game whose creatures are in the middle of everything, with a hook for each way to patch it.
// mine.wits was written from `Shipped`, so that may gain things but must not lose any.
#pragma once

#include <cstdint>
#include <vector>
#include <wits/actions/sequence.hpp>
#include <wits/actions/wait.hpp>
#include <wits/agent/events.hpp>
#include <wits/blackboard/tracks.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/save/transfer.hpp>
#include "support/test_world.hpp"

namespace mine {

using namespace wits;

struct Clip {};

struct Pit : test::World {
  using Intents = wits::Intents<Request<Clip>>;
  using World::apply;
  void apply(Handle id, const Request<Clip>& /*request*/) { note(id, "request"); }
  void apply(Handle id, Abandoned /*request*/) { note(id, "abandoned"); }

  Pit() {
    for (int i = 0; i < 4; ++i) add({});
  }
};

/// Takes hold of all that an action can, and keeps it. Its token is its number plus the body's.
template <unsigned Number>
struct Busy {
  struct State {
    RequestId ticket{};
    WITS_FIELDS(ticket)
  };

  static Status execute(Context& self, State& state) {
    if (self.reply(state.ticket) == Reply::lost) {
      state.ticket = self.request(Clip{});
      self.move_to({50, 0});
      self.aim({0, 50});
    }
    self.reserve(EntityId(Number + self.id().value()), {.keep_seconds = 100});
    self.hold(100);
    return Status::running;
  }
};
struct Dig : Busy<100> {};
struct Haul : Busy<200> {};
struct Wave : Busy<300> {};
struct Lift : Busy<400> {};

/// Waits in line for the first miner's token.
struct Queue {
  static Status execute(Context& self) {
    self.reserve(EntityId(100), {.wait = true});
    return Status::running;
  }
};

struct Nap {
  int depth = 0;
  WITS_FIELDS(depth)
  static Status execute(Context& /*self*/) { return Status::done; }
};

struct Shout {
  int loudness = 0;
  WITS_FIELDS(loudness)
};
struct Mood : Key<int> {
  static constexpr float memory_seconds = forever;
};
struct Foes : TrackKey<2> {};
struct Foreman {
  void command(Squad& /*squad*/) {}
};

struct Shipped {
  using Own = Dig;
  using Step = Nap;
  struct Shift : Sequence<Nap, Lift> {};
  using KeyList = Keys<Mood, Foes>;
  using EventList = Events<Shout>;
  using Leaf = Haul;
  using Arm = Wave;
  using Limbs = Layers<Layer<Haul, Wait>, Layer<Wave>>;
  static constexpr std::string_view encore = "encore";
  using Boss = Foreman;
};

template <class Own, class Step, class Shift, class KeyList, class EventList>
struct MinerOf : AIPlayer<MinerOf<Own, Step, Shift, KeyList, EventList>, KeyList,
                          Actions<Own, Sequence<Step, Lift>, Shift, Queue>> {
  static constexpr auto stable_name = "Miner";
  static constexpr Senses senses{};
  using Events = EventList;
  int shouts = 0;
  WITS_FIELDS(shouts)

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (this->context().id() == EntityId(0)) choice.attempt(Own{}, {.name = "work"});
    if (this->context().id() == EntityId(2)) choice.attempt(Queue{});
  }
};
template <class P>
using Miner = MinerOf<typename P::Own, typename P::Step, typename P::Shift, typename P::KeyList,
                      typename P::EventList>;

template <class Leaf, class Arm, class Limbs, const std::string_view& Encore>
struct JugglerOf : AIPlayer<JugglerOf<Leaf, Arm, Limbs, Encore>, Keys<>, Limbs> {
  static constexpr auto stable_name = "Juggler";
  static constexpr Senses senses{};

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (!choice.attempt(Routine{"show"})) choice.attempt(Arm{});
  }
  static constexpr auto routines() {
    return std::tuple{bt::named("show", bt::timeout(1000, Leaf{})), bt::named(Encore, Wait{})};
  }
};
template <class P>
using Juggler = JugglerOf<typename P::Leaf, typename P::Arm, typename P::Limbs, P::encore>;

template <class P>
using System = AISystem<Pit, Miner<P>, Juggler<P>, typename P::Boss>;

/// Miner 0 digs, 1 is on the second step of an order and has two more queued, and 2 waits for the
/// token of 0. Body 3 hauls as the leaf of a tree, and waves on its second layer.
inline void start_work(System<Shipped>& ai, Pit& pit) {
  ai.set_config({.tick_seconds = 1, .think_seconds = 1});
  for (unsigned i = 0; i < 3; ++i) ai.spawn(pit, EntityId(i), Miner<Shipped>{});
  ai.spawn(pit, EntityId(3), Juggler<Shipped>{});
  const NodeId crew = *ai.add_node({.name = "crew"});
  static_cast<void>(ai.set_commander(crew, Foreman{}));
  const NodeId hand = *ai.add_node({.name = "hand", .parent = crew}, EntityId(1));
  ai.order(hand, {.action = Sequence{Nap{7}, Lift{}}});
  ai.order(hand, {.action = Shipped::Shift{}, .queueing = Queueing::append});
  ai.order(hand, {.action = Dig{}, .queueing = Queueing::append});
  ai.node(*ai.add_node({.name = "star"}, EntityId(3)))
      ->instincts()
      .set({.name = "bow", .action = Routine{"encore"}, .when_reported = "applause"});
  for (int i = 0; i < 4; ++i) ai.tick(pit);

  auto& first = *ai.get<Miner<Shipped>>(EntityId(0));
  first.remember<Mood>(5);
  Tracks<2> foes;
  for (unsigned i = 1; i < 3; ++i) foes.update({{.id = EntityId(i), .time = 3}});
  first.remember<Foes>(foes);
  ai.tell(EntityId(0), Shout{3});
}

}  // namespace mine
