// Wrote the saves and the trace in files/, built against the release. See README.md.
#include "release/game.hpp"

namespace {

void write(const std::string& name, const std::string& bytes) {
  std::ofstream(WITS_SOURCE_DIR "/tests/release/files/" + name, std::ios::binary) << bytes;
}

void must(const Result<>& result) {
  if (!result) on_assert(result.error().message.c_str());
}

/// Each role is played three times: by choice, under an order, and by a creature from the file.
void write_stage() {
  Game game;
  must(game.read_creatures());
  Minds& minds = game.minds;
  GridMap map(128, 64);
  const NodeId director = *minds.add_node({.name = "director"});
  must(minds.set_commander(
      director, *BehaviorStateMachine::build(
                    {{.name = "pose", .formation = {Shape::ring, 3, Point(70, 52), {0, 1}}}})));

  for (int role = 0; role < static_cast<int>(roles.size()); ++role) {
    const int x = 8 + 20 * (role % 6);
    const int y = 8 + 20 * (role / 6);
    const Point mark(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
    for (int i = -3; i < 3; ++i) map.set_blocked(x + i, y + 6, true);
    const EntityId chooser = game.add_actor(mark, role);
    const EntityId ordered = game.add_actor(mark + Vec3{0, 2});
    const EntityId extra = game.add_extra(mark + Vec3{0, -2}, fmt::format("role{}", role));
    const std::string_view name = roles[static_cast<std::size_t>(role)];
    const Point at = mark + Vec3{name == "Boids" ? 3.0F : 7.0F, 0};
    const EntityId prop = game.level.add({.kinds = game::prop, .position = at, .radius = 0});

    const NodeId node = *minds.add_node({.name = name, .parent = director}, ordered);
    if (name == "KeepFormation") {
      for (const EntityId id : {chooser, extra}) *minds.add_node({.parent = director}, id);
    } else if (name == "ReturnHome") {
      minds.get<Actor>(chooser)->set_home(at);
      minds.get<Actor>(ordered)->set_home(at);
      minds.get<Extra>(extra)->set_home(at);
    }
    with_role(role, mark, [&](const auto& action) {
      Order order{action};
      if (role < 10 && name != "Boids") order.target = Sighting{.id = prop, .position = at};
      minds.order(node, order);
    });
  }
  game.level.set_map(map);
  game.run(32);
  write("stage.wits", save(minds, game.level));
}

NodeId enlist(Game& game, Point at, std::string_view name, NodeId parent = {}) {
  return *game.minds.add_node({.name = name, .parent = parent, .queue_capacity = 6},
                              game.add_actor(at));
}

void raise_army(Game& game) {
  Minds& minds = game.minds;
  const NodeId top =
      *minds.add_node({.name = "top", .max_children = 4, .succession = Succession::grandparent});
  game.node("top").state_manager().set_rule({.topic = "foe", .max_age_seconds = 5});

  const NodeId captain = enlist(game, {8, 8}, "captain", top);
  must(minds.set_commander(captain, *game.bestiary.commander("captain")));
  for (const Point at : {Point(6, 6), Point(10, 6), Point(13, 9)}) {
    const Extra scout = *game.bestiary.create("scout");
    AINode& node = *minds.node(*minds.add_node({.parent = captain}, game.add_extra(at, "scout")));
    for (const Instinct& instinct : scout.node_instincts()) node.instincts().set(instinct);
  }
  enlist(game, {8, 4}, "runner", captain);

  NeuralCommander network = *NeuralCommander::build(
      {.topics = {"foe"},
       .roles = {{"form", {KeepFormation{}}}, {"strike", {Attack{.range = 4}}, "foe"}},
       .formation = {.shape = Shape::line, .centre = Point(26, 6)},
       .hidden = 2});
  std::vector<float> weights(network.weights().size());
  Random random(3);
  for (float& weight : weights) weight = random.uniform(-1, 1);
  network.set_weights(weights);
  const NodeId pack = *minds.add_node({.name = "pack", .parent = top});
  must(minds.set_commander(pack, network));
  for (const Point at : {Point(20, 8), Point(30, 4)}) {
    AINode& node = *minds.node(enlist(game, at, {}, pack));
    node.instincts().set({.when_set = key_id<Target>, .reports = "foe"});
  }

  const NodeId crew = *minds.add_node({.name = "crew", .parent = top});
  must(minds.set_commander(crew, Foreman{}));
  enlist(game, {40, 4}, "porter", crew);
}

/// Something of every kind is running, waiting, pre-empted or in flight.
void write_campaign() {
  Game game;
  must(game.read_creatures());
  Minds& minds = game.minds;
  Level& level = game.level;
  minds.set_config({.seed = 7,
                    .tick_seconds = ai::tick_seconds,
                    .close_distance = 30,
                    .distant_think_seconds = 0.4F,
                    .dormant_distance = 55,
                    .max_thinks = 17});
  // So little search in a step that a path is often half found.
  level = Level({.paths = {.work_per_update = 25}, .avoid = true});
  GridMap map(64, 64);
  for (int x = 0; x < 56; ++x) map.set_blocked(x, 24, true);
  map.set_weight(58, 30, 4);
  level.set_map(map);
  level.share_goal(1, {50, 30}, 2);
  minds.add_player(level.add({.kinds = game::person, .position = {24, 12}}));
  raise_army(game);
  for (const char* const species : {"grazer", "ram", "sums"}) game.add_extra({4, 18}, species);
  level.add({.kinds = game::prop, .position = {2, 20}, .radius = 0});
  game.add_actor({62, 62}, 10);  // Dormant.

  const EntityId spot = level.add({.position = {36, 18}, .radius = 0});
  const NodeId holder = enlist(game, {35, 18}, "holder");
  const NodeId rival = enlist(game, {37, 18}, "rival");
  const NodeId busy = enlist(game, {44, 18}, "busy");
  const NodeId alarmed = enlist(game, {48, 18}, "alarmed");
  const NodeId taunter = enlist(game, {52, 14}, "taunter");
  const NodeId walker = enlist(game, {50, 21}, "walker");
  const NodeId marcher = enlist(game, {53, 21}, "marcher");
  const NodeId late = enlist(game, {46, 22}, "late");
  const NodeId later = enlist(game, {42, 22}, "later");
  const NodeId fallen = enlist(game, {30, 20}, "fallen");
  enlist(game, {28, 20}, "heir", fallen);
  game.node("alarmed").instincts().set({"duck", Wait{3}, Priority::instinct, {}, "alarm"});

  Tracer tracer({.title = "campaign", .kinds = {{game::actor, "actor"}, {game::foe, "foe"}}});
  const auto run = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      minds.tick(level, tracer);
      level.step(minds);
    }
  };

  minds.order(holder, {Occupy{spot, 12}});
  minds.order(busy, {Wait{6}});
  minds.order(alarmed, {Wait{7}});
  minds.order(walker, {GoTo({44, 30}, 2.5F)});
  minds.order(marcher, {GoTo({50, 30}, 2)});
  run(20);
  const EntityId body = minds.node(fallen)->body();
  minds.despawn(level, body, ExitReason::died, tracer);
  level.remove(body);
  level.add({.kinds = game::foe, .position = {17, 8}});
  minds.make_noise({.position = {8, 12}, .loudness = 3});
  run(14);
  minds.order(busy,
              {.action = Wait{2}, .priority = Priority::forced, .queueing = Queueing::append});
  minds.order(busy, {.action = Wait{1}, .queueing = Queueing::append, .expires_seconds = 60});
  minds.order(busy, {.action = Wait{1}, .queueing = Queueing::append, .expires_seconds = 2});
  minds.order(alarmed, {.target = Sighting{.position = {1, 2}, .time = 30}, .signal = "alarm"});
  minds.order(taunter, {Taunt{.team = Team::blue, .line = "ha"}, Sighting{.position = {1, 1}}});
  run(4);
  minds.order(taunter, {Wait{1}});
  minds.order(late, {GoTo({40, 30}, 4)});
  minds.order(later, {GoTo({34, 34}, 4)});
  run(3);
  minds.make_noise({.position = {24, 10}, .loudness = 20});
  minds.order(rival, {.queueing = Queueing::cancel});
  run(1);
  minds.make_noise({.position = {35, 19}, .loudness = 2, .kinds = game::foe, .source = spot});
  minds.order(rival, {Occupy{spot, 1}});
  minds.order(minds.find_node("heir"),
              {.action = GoTo({0, 0}, 3), .target = Sighting{.position = {32, 20}}});
  minds.wake(minds.node(holder)->body());
  write("campaign.wits", save(minds, level));
  write("campaign.jsonl", tracer.text());

  // Arrival renumbers nodes and orders. A parcel that has arrived once keeps its numbers.
  Game border;
  border.await_parcel();
  const Arrival arrival =
      *put_in(*take_out(minds, minds.find_node("top")), border.minds, border.level);
  write("army.parcel", *take_out(border.minds, arrival.node));
}

void write_appointments() {
  Game game;
  must(game.read_creatures());
  game.appoint_from_file();
  write("appointments.wits", save(game.minds));
}

}  // namespace

int main() {
  write_stage();
  write_campaign();
  write_appointments();
}
