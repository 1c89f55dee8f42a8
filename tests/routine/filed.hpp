// The rig's actions for a creature whose trees and plans come from a file.
#pragma once

#include <string>
#include <string_view>
#include <wits/data/creature_file.hpp>
#include "routine/rig.hpp"

namespace rig {

struct Puppet
    : FileCreature<Puppet, Keys<Target>, Layers<Layer<Step, Hunt, Lunge>, Layer<Wave, Lunge>>> {
  static constexpr float hysteresis_seconds = 0;
};

/// The game's flags are the readings `f0` to `f7`.
struct Library {
  Bestiary<Puppet> bestiary{{}};

  Library() {
    for (unsigned i = 0; i < 8; ++i) {
      bestiary.add_reading<Game>(
          std::string_view(fmt::format("f{}", i)),
          [i](const Game& game, EntityId /*body*/) { return game.flags.at(i); });
    }
  }

  /// The error, if there is one.
  std::string load(std::string_view text) {
    return load_creature_file(bestiary, text, "troupe.toml").error().message;
  }
  Puppet puppet(std::string_view text) {
    REQUIRE(load(text) == "");
    return *bestiary.create("puppet");
  }
};

/// One creature of the file's species `puppet`.
struct Show : Library, Scene<Puppet> {
  explicit Show(std::string_view text) : Scene(puppet(text)) {}
};

}  // namespace rig
