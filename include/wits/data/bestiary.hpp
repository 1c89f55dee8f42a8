// Bestiary: holds the species and commanders of a creature file, and makes creatures of them.
#pragma once

#include <initializer_list>
#include <list>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <utility>
#include <wits/data/file_creature.hpp>
#include <wits/tree/behavior_state_machine.hpp>

namespace wits {
namespace detail::files {

struct NamedKinds {
  Name name;
  Kinds kinds;
};

struct NamedCommander {
  Name name;
  BehaviorStateMachine machine;
};

struct Definitions {
  explicit Definitions(Memory* memory)
      : kinds(memory), readings(memory), species(memory), commanders(memory) {}
  Definitions(Definitions&& other) noexcept
      : kinds(std::move(other.kinds)),
        readings(std::move(other.readings)),
        species(std::move(other.species)),
        commanders(std::move(other.commanders)),
        link(std::move(other.link)) {
    if (link) *link = &species;
  }

  Array<NamedKinds> kinds;
  Array<Reading> readings;
  std::pmr::list<Species> species;  ///< Creatures point into it, so a reload writes in place.
  Array<NamedCommander> commanders;
  std::shared_ptr<std::pmr::list<Species>*> link;  ///< Made by the first load.

  Species* find(std::string_view name) { return find_species(species, name); }
};

}  // namespace detail::files

/// `Creature` derives from FileCreature. It is empty until `load_creature_file` fills it. Moving it
/// does not disturb its creatures.
template <class Creature>
class Bestiary {
 public:
  /// `kinds` gives the names that files use for a kind, or a set of them: `{{wolf, "wolf"}}`.
  explicit Bestiary(std::initializer_list<std::pair<Kinds, Name>> kinds,
                    std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : core_(memory) {
    for (const auto& [bits, name] : kinds) core_.kinds.push_back({name, bits});
  }
  /// Its creatures and their species stay as they are.
  Bestiary(Bestiary&&) noexcept = default;
  Bestiary& operator=(Bestiary&&) = delete;

  /// Lets the files loaded from now on read a number from any body, as in `health < Target.health`.
  /// `read(const Game&, Game::Handle)` is called during thinks, on their threads, for bodies that
  /// are in the world. `Game` is the adapter's type. It replaces any reading of that name.
  template <class Game, class Read>
  void add_reading(Name name, Read read) {
    const detail::files::Reading reading(name, detail::Tag<Game>{}, read);
    for (std::size_t i = core_.readings.size(); i-- != 0;) {
      if (core_.readings[i].name() == name.view()) core_.readings.erase(i);
    }
    core_.readings.push_back(reading);
  }

  /// A creature to spawn, or to copy for many spawns. Its stats are rolled when it is spawned.
  Result<Creature> create(std::string_view species) {
    detail::files::Species* const found = core_.find(species);
    if (found == nullptr) return missing("species", species);
    found->used = true;
    Creature creature{};
    creature.name_ = found->name;
    creature.species_ = found;
    return creature;
  }

  /// A machine in its first state, for `AISystem::set_commander`. It is a copy: a reload leaves it
  /// as it is.
  Result<BehaviorStateMachine> commander(std::string_view name) const {
    for (const detail::files::NamedCommander& one : core_.commanders) {
      if (one.name.view() == name) return one.machine;
    }
    return missing("commander", name);
  }

  /// A save holds the names of species, not their definitions. After loading one, call this to
  /// join each `Creature` in `system` to its species here. If one is missing, nothing changes.
  /// From then on, as after a spawn, `put_in` finds the species of those that arrive.
  Result<> adopt(auto& system) {
    Result<> outcome;
    system.for_each_creature([&](auto /*body*/, const Creature& creature) {
      if (outcome && core_.find(creature.species_name()) == nullptr)
        outcome = missing("species", creature.species_name());
    });
    if (!outcome) return outcome;
    system.for_each_creature([&](auto /*body*/, Creature& creature) {
      creature.wits_join(*core_.find(creature.species_name()));
    });
    if constexpr (constexpr detail::Tag<Creature> type;
                  requires { wits_bestiary_in(system, type); })
      wits_bestiary_in(system, type) = detail::files::BestiaryLink(core_.link);
    return outcome;
  }

 private:
  friend struct detail::Facade;

  static Error missing(std::string_view what, std::string_view name) {
    return detail::error({"the creature file has no ", what, " called '", name, "'"});
  }

  detail::files::Definitions core_;
};

}  // namespace wits
