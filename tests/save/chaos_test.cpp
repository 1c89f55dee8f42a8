#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"

namespace {
namespace chaos_test {

using namespace cast;
using test::cause;
using troopers::Trooper;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float wild[] = {
    std::numeric_limits<float>::quiet_NaN(), infinity, -infinity, 3e38F, -1e20F, 9e7F};

void teleport(Game& game, EntityId id, Point to) {
  sim::Body body = game.body(id);
  body.position = to;
  game.set_body(id, body);
}

/// Holds each enter against its exit, and each order against its report.
struct Ledger {
  std::map<EntityId, std::string> running;
  std::set<OrderId> open_orders;
  std::set<OrderId> ended_orders;
  int entries = 0;

  void change(EntityId id, std::string_view action, bool entering) {
    if (entering) {
      REQUIRE(running.emplace(id, action).second);
      ++entries;
    } else {
      REQUIRE(running[id] == action);
      running.erase(id);
    }
  }
  void read_post(const System& ai) {
    for (const Report& report : ai.reports()) {
      if (report.order == OrderId::none) continue;
      REQUIRE(open_orders.erase(report.order) == 1);
      ended_orders.insert(report.order);
    }
    for (const SentOrder& sent : ai.orders()) {
      REQUIRE_FALSE(ended_orders.contains(sent.id));
      open_orders.insert(sent.id);
    }
  }
};

/// Holds each event against its reading, each request against the engine's list of them, and each
/// reservation against its limit.
struct Dealings {
  std::map<EntityId, std::uint32_t> told;
  Tick last_serial = 0;

  void tell(System& ai, EntityId id, troopers::Hurt hurt) {
    hurt.serial = ++last_serial;
    const Delivery delivery = ai.tell(id, hurt);
    REQUIRE((delivery == Delivery::unheard) == (ai.get<Trooper>(id) == nullptr));
    ++told[id];
  }

  void check(const System& ai, const Game& game) {
    const detail::SystemState& state = detail::core_of(ai).state;
    ai.for_each_creature([&](EntityId id, const Trooper& trooper) {
      const std::uint32_t number = state.population.find(id);
      const detail::EventRange<troopers::Hurt> unread(state.ledger.inboxes.first(number));
      REQUIRE(trooper.hurts + trooper.hurts_missed + unread.size() + unread.dropped() == told[id]);
      REQUIRE(trooper.in_order);
      if (state.ledger.control(number).stops_thinking(state.now))
        REQUIRE(trooper.running_name().empty());
      if (!game.alive(id)) return;
      const auto playing = std::ranges::count_if(game.animator.playing,
                                                 [&](const auto& one) { return one.body == id; });
      REQUIRE(state.ledger.requests.pending(number, 0) == static_cast<std::size_t>(playing));
    });
    for (const detail::Claim& claim : state.ledger.claims.all()) {
      REQUIRE((claim.tenure == detail::Tenure::game || ai.contains(claim.holder)));
      if (claim.waiting) REQUIRE(!ai.is_free(claim.target, claim.limit));
      const auto holders =
          std::ranges::count_if(state.ledger.claims.all(), [&](const detail::Claim& other) {
            return other.target == claim.target && !other.waiting && other.limit == claim.limit;
          });
      REQUIRE(holders <= claim.limit);
    }
    REQUIRE(game.animator.strays == 0);
  }
};

class Chaos {
 public:
  explicit Chaos(std::uint64_t seed) : random_(seed) {
    scene_.populate(seed);
    bench_ = scene_.muster();
    Config config = ai().config();
    config.max_events = 2;
    ai().set_config(config);
    scene_.hooks.on_change = [this](auto... what) { ledger_.change(what...); };
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      for (std::uint32_t events = random_.below(4); events != 0; --events) meddle();
      if (random_.chance(0.6F)) deal();
      if (random_.chance(0.1F)) move_house();
      random_.chance(0.1F) ? tick_with_twin() : tick();
    }
  }

  void wind_up() {
    ai().set_paused(false);
    for (const NodeId node : nodes()) static_cast<void>(ai().remove_node(node));
    for (const EntityId id : creatures()) scene_.despawn(id);
    for (int i = 0; i < 3; ++i) tick();
    CHECK(ledger_.running.empty());
    CHECK(ledger_.open_orders.empty());
    ai().release(EntityId(0), bench_);
    CHECK(detail::core_of(ai()).state.ledger.claims.all().empty());
    CHECK(ai().events_dropped() > 0);
    CHECK(game().animator.answered > 5);
    CHECK(ledger_.entries > 50);
    CHECK(ledger_.ended_orders.size() > 30);
  }

 private:
  System& ai() { return scene_.ai; }
  Game& game() { return scene_.game; }

  std::vector<EntityId> creatures() {
    std::vector<EntityId> all;
    ai().for_each_creature([&](EntityId id, const auto& /*creature*/) { all.push_back(id); });
    return all;
  }
  std::vector<NodeId> nodes() {
    std::vector<NodeId> all;
    ai().for_each_node([&](const AINode& node) { all.push_back(node.id()); });
    return all;
  }
  template <class T>
  T any(const std::vector<T>& among) {
    return among.empty() ? T{} : among[random_.below(static_cast<std::uint32_t>(among.size()))];
  }
  Point anywhere() { return {random_.uniform(0, 40), random_.uniform(0, 40)}; }
  Point nowhere() {
    return {wild[random_.below(6)], random_.chance(0.5F) ? 5 : wild[random_.below(6)]};
  }
  Point somewhere() { return random_.chance(0.1F) ? nowhere() : anywhere(); }

  Order any_order() {
    const std::vector<AnyAction> actions{
        GoTo(somewhere()), Wait{1}, Attack{}, Occupy(EntityId(1), 1), KeepFormation{}, Fly{}, {}};
    Order order{.action = any(actions),
                .priority = any(std::vector{Priority::idle, Priority::order, Priority::forced}),
                .queueing = any(std::vector{Queueing::replace, Queueing::append, Queueing::append,
                                            Queueing::cancel}),
                .expires_seconds = any(std::vector{forever, 0.0F, 1.0F}),
                .signal = any(std::vector<Name>{"", "prey"})};
    if (random_.chance(0.5F))
      order.target =
          Sighting{.id = any(creatures()), .position = somewhere(), .time = ai().clock().now};
    return order;
  }

  /// Edits are made at random, so many are refused.
  void meddle() {
    const EntityId someone = any(creatures());
    const NodeId node = any(nodes());
    const NodeId other = any(nodes());
    switch (random_.below(16)) {
      case 0:
        scene_.spawn<Sheep>(somewhere());
        break;
      case 1:
      case 2:
        static_cast<void>(ai().move(scene_.enlist(somewhere(), {}), node));
        break;
      case 3:
        scene_.despawn(someone, ExitReason::died);
        game().remove(someone);
        break;
      case 4:
        game().remove(someone);
        break;
      case 5:
        static_cast<void>(random_.chance(0.8F) ? ai().move(node, other) : ai().detach(node));
        break;
      case 6:
        if (random_.chance(0.5F))
          static_cast<void>(ai().remove_node(node));
        else
          static_cast<void>(ai().add_node({.parent = node, .succession = Succession::grandparent}));
        break;
      case 7:
        static_cast<void>(random_.chance(0.5F) ? ai().set_commander(node, hunting_party())
                                               : ai().set_commander(node, Foreman{}));
        break;
      case 8:
        if (game().alive(someone))
          teleport(game(), someone, random_.chance(0.5F) ? nowhere() : anywhere());
        break;
      case 9:
        ai().make_noise({.position = somewhere(),
                         .loudness = random_.chance(0.8F) ? 3 : wild[random_.below(6)]});
        ai().set_paused(random_.chance(0.05F) && !ai().paused());
        break;
      case 10:
        teleport(game(), EntityId(0), somewhere());
        break;
      default:
        ai().order(node, any_order());
    }
  }

  /// Mostly with troopers, but any creature can be taken in hand.
  void deal() {
    std::vector<EntityId> company;
    ai().for_each_creature([&](EntityId id, const Trooper& /*one*/) { company.push_back(id); });
    const EntityId someone = any(random_.chance(0.8F) ? company : creatures());
    if (company.size() < 5) {
      const EntityId id = scene_.recruit({random_.uniform(4, 10), random_.uniform(4, 10)},
                                         random_.chance(0.3F) ? troopers::blue : troopers::red);
      if (random_.chance(0.5F)) static_cast<void>(ai().add_node({.parent = any(nodes())}, id));
    } else if (random_.chance(0.4F)) {
      for (std::uint32_t hurts = 1 + random_.below(3); hurts != 0; --hurts)
        dealings_.tell(ai(), someone, {any(creatures()), somewhere()});
    } else {
      troopers::take_a_hand(ai(), game(), random_, someone, EntityId(0), bench_, scene_.hooks);
    }
  }

  /// Takes a creature or a subtree out and puts it back, which renumbers its orders.
  void move_house() {
    const std::string before = scene_.save();
    const NodeId node = any(nodes());
    const Result<std::string> parcel =
        random_.chance(0.5F) ? take_out(ai(), node) : take_out(ai(), any(creatures()));
    if (!parcel) return;
    const Result<Arrival> arrival = put_in(*parcel, ai(), game());
    if (!arrival) {
      REQUIRE(cause(arrival).ends_with("is not alive"));
      REQUIRE(cause(scene_.load(before)) == "");
      return;
    }
    for (const EntityId id : arrival->bodies) {
      std::erase_if(game().animator.playing, [&](const troopers::Animator::Playing& one) {
        if (one.body == id) REQUIRE(!ai().answer(id, one.ticket, Reply::done));
        return one.body == id;
      });
    }
    // A commander may also remember an order that has ended, or that ends where it was left.
    std::set<OrderId> carried;
    // Among these are the hidden nodes that hold the orders of lone creatures.
    for (const AINode& one : detail::core_of(ai()).state.tree.forest.nodes) {
      for (const Command& command : one.queue()) {
        if (command.source == Source::order) carried.insert(OrderId{command.id});
      }
    }
    for (const Report& report : detail::core_of(ai()).state.tree.reports)
      carried.insert(report.order);
    for (const auto& [old, renamed] : arrival->orders) {
      if (carried.contains(renamed) && ledger_.open_orders.erase(old) == 1)
        ledger_.open_orders.insert(renamed);
    }
  }

  void tick() {
    scene_.tick();
    ledger_.read_post(ai());
    dealings_.check(ai(), game());
  }

  /// Runs on, goes back by a load or a snapshot, and runs the same ticks again.
  void tick_with_twin() {
    const std::string before = scene_.save();
    const Snapshot snapshot(ai());
    const Game world = game();
    const Hooks watching = std::exchange(scene_.hooks, {});
    scene_.tick(3);
    scene_.hooks = watching;
    const std::string expected = scene_.save();
    if (random_.chance(0.5F)) {
      REQUIRE(cause(scene_.load(before)) == "");
    } else {
      snapshot.restore(ai());
      game() = world;
    }
    for (int i = 0; i < 3; ++i) tick();
    REQUIRE(test::difference(scene_.save(), expected) == "");
  }

  Random random_;
  Scene scene_;
  Ledger ledger_;
  Dealings dealings_;
  EntityId bench_;
};

#ifndef WITS_CHAOS_SEEDS
#define WITS_CHAOS_SEEDS 3
#endif

TEST_CASE(
    "through any chaos, enters match exits, every order ends in one report, and no event, "
    "request or reservation is lost") {
  for (std::uint64_t seed = 1; seed <= WITS_CHAOS_SEEDS; ++seed) {
    CAPTURE(seed);
    Chaos chaos(seed);
    chaos.run(300);
    chaos.wind_up();
  }
}

TEST_CASE("a body that is thrown out of the world in mid-stride is loaded as it was saved") {
  for (const float bad : wild) {
    Scene scene;
    const EntityId id = scene.game.add({});
    scene.game.apply(id, MoveTo<Vec3>{{30, 0}, 4});
    scene.tick(9);
    teleport(scene.game, id, {5, bad});
    scene.tick();
    const std::string saved = scene.save();
    REQUIRE(cause(scene.load(saved)) == "");
    CHECK(test::difference(scene.save(), saved) == "");
  }
}

TEST_CASE("a body at NaN or far away does not change what the rest do") {
  for (const float bad : wild) {
    CAPTURE(bad);
    Scene plain;
    Scene troubled;
    for (Scene* scene : {&plain, &troubled}) {
      scene->populate();
      Config config = scene->ai.config();
      config.max_thinks = ~0U;  // The bad bodies would rightly take turns from the budget.
      scene->ai.set_config(config);
    }
    troubled.spawn<Sheep>({bad, 20});
    troubled.enlist({20, bad}, {});
    troubled.ai.add_player(troubled.game.add({.kinds = person, .position = {bad, bad}}));
    plain.tick(60);
    troubled.tick(60);
    for (const EntityId id : plain.game.bodies())
      CHECK(troubled.game.position(id) == plain.game.position(id));
  }
}

}  // namespace chaos_test
}  // namespace
