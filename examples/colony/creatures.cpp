// Gives the creature file what the game knows, and reads it. Only this compiles the TOML parser.
#include "creatures.hpp"
#include <cstddef>
#include <wits/data/creature_file.hpp>
#include "colony.hpp"
#include "support/files.hpp"
#include "support/refuse.hpp"

namespace colony {

Bestiary<Creature> read_creatures(const std::string& path) {
  Bestiary<Creature> bestiary({{villager, "villager"}, {wolf, "wolf"}});
  const auto add = [&](Name name, auto read) { bestiary.add_reading<Colony>(name, read); };
  const auto carries = [](Load load) {
    return [load](const Colony& game, EntityId id) { return game.person(id).kit.load == load; };
  };
  const auto does = [](const char* tag) {
    return [tag](const Colony& game, EntityId id) { return game.person(id).does(tag); };
  };

  add("hour", [](const Colony& game, EntityId) { return game.hour(); });
  add("logs_in_store", [](const Colony& game, EntityId) { return game.store.logs; });
  add("meals_in_store", [](const Colony& game, EntityId) { return game.store.meals; });
  add("axes_in_store", [](const Colony& game, EntityId) { return game.store.axes; });
  add("speed", [](const Colony& game, EntityId id) { return length(game.velocity(id)); });
  add("axe_life", [](const Colony& game, EntityId id) { return game.person(id).kit.axe_life; });
  add("carries_log", carries(Load::log));
  add("carries_berries", carries(Load::berries));
  add("carries_new_axe", carries(Load::new_axe));
  add("asleep", does("sleep"));
  add("sitting", does("sit"));
  add("eating", does("eat"));

  const std::string text = example::or_refuse(example::read_file(path, std::size_t{256} * 1024));
  example::or_refuse(load_creature_file(bestiary, text, path));
  return bestiary;
}

}  // namespace colony
