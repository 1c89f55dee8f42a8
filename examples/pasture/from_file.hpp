// The pasture's sheep and wolf as a creature file describes them.
#pragma once

#include <string>
#include <wits/data/bestiary.hpp>
#include "pasture.hpp"
#include "support/refuse.hpp"
#include "support/view.hpp"

namespace pasture {

/// All that the file may name.
struct Animal : FileCreature<Animal, Keys<Predator, Food, Friend, Target>,
                             Actions<FleePredator, Forage, GotoFood, FlockWithFriends, WanderSimple,
                                     Attack, Chase, Wait, Play, JoinHerd>> {};

class FileBreeds : public Breeds<Animal, Animal> {
 public:
  /// A bad file is refused.
  explicit FileBreeds(std::string path);

  void adopt(auto& ai) { example::or_refuse(bestiary_.adopt(ai), path_); }

  /// Reloads the file if it has changed, and shows how the last reload went.
  void refresh(example::View& view);

 private:
  void reload();

  Bestiary<Animal> bestiary_{
      {{pasture::sheep, "sheep"}, {pasture::wolf, "wolf"}, {grass, "grass"}, {person, "person"}}};
  std::string path_;
  std::string text_;
  std::string fault_;
  int reloads_ = 0;
};

}  // namespace pasture
