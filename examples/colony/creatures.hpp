// All that colony.toml may name. Every villager and wolf is this one type.
#pragma once

#include <string>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/return_home.hpp>
#include <wits/actions/use_object.hpp>
#include <wits/actions/wait.hpp>
#include <wits/data/bestiary.hpp>
#include <wits/routine/routine.hpp>

namespace colony {

using namespace wits;

struct Creature : FileCreature<Creature, Keys<Predator, Target>,
                               Actions<Routine, UseObject, FleePredator, Chase, ReturnHome, Wait>> {
  bool is_alarmed() const { return running<FleePredator>() || running<Wait>("keep_watch"); }
};

/// A bad file is refused.
Bestiary<Creature> read_creatures(const std::string& path);

}  // namespace colony
