// The game: the time of day, what each villager holds and uses, and what has to grow back.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/sim/world.hpp>
#include "chores.hpp"
#include "creatures.hpp"
#include "land.hpp"
#include "support/refuse.hpp"

namespace colony {

inline constexpr float tick_seconds = 0.1F;
inline constexpr std::uint32_t ticks_an_hour = 75, ticks_a_day = 24 * ticks_an_hour;

/// A use of an object that is under way.
struct Task {
  places::Use use;
  RequestId ticket{};
  std::uint32_t ticks_spent = 0;
  WITS_FIELDS(use, ticket, ticks_spent)
};

struct Person {
  Kit kit;
  std::optional<Task> task;
  bool on_a_job = false;     ///< As of the last tick.
  bool interrupted = false;  ///< A wolf drove it from its job, and it has done none of that since.

  bool does(std::string_view tag) const { return task && task->use.tag.view() == tag; }

  WITS_FIELDS(kit, task, on_a_job, interrupted)
};

/// A stump, or a bush that has been picked bare.
struct Regrowth {
  EntityId object;
  EntityId slot;
  std::uint32_t due = 0;
  WITS_FIELDS(object, slot, due)
};

class Colony : public sim::World {
 public:
  using Intents = wits::Intents<Request<places::Use>>;
  using World::apply;

  std::uint32_t time = 6 * ticks_an_hour;
  std::vector<Person> people;  ///< By id, since villagers are the first bodies.
  std::vector<Regrowth> regrowing;
  Store store;
  std::array<std::uint64_t, std::size(chores)> done{};  ///< How often each chore has been.
  std::uint64_t jobs_interrupted = 0;
  std::uint64_t jobs_resumed = 0;
  /// Uses begun at a slot that, by `people`, somebody else was using.
  std::uint64_t double_booked = 0;

  Colony() : World({.avoid = true}) {}

  void found(const Land& land, Bestiary<Creature>& bestiary, auto& ai) {
    set_map(land.map);
    const auto spawn = [&](Kinds kinds, std::string_view species, Point home) {
      ai.spawn(*this, add({kinds, home}), example::or_refuse(bestiary.create(species)));
    };
    for (const auto& [species, home] : land.villagers) spawn(villager, species, home);
    for (const Point den : land.dens) spawn(wolf, "wolf", den);
    for (const Land::Object& object : land.objects) place(object, ai);
    people.resize(land.villagers.size());
    const auto count = static_cast<std::uint32_t>(people.size());
    store = {.logs = count / 4, .meals = count, .axes = count};
  }

  float hour() const { return static_cast<float>(time % ticks_a_day) / ticks_an_hour; }

  /// A wolf holds nothing and does no chore.
  const Person& person(EntityId id) const {
    static constexpr Person nobody{};
    return id.value() < people.size() ? people[id.value()] : nobody;
  }

  void apply(EntityId id, const Request<places::Use>& request) {
    if (id.value() >= people.size()) return;
    people[id.value()].task.reset();
    double_booked += std::ranges::any_of(people, [&](const Person& other) {
      return other.task && other.task->use.slot == request.what.slot;
    });
    people[id.value()].task = {request.what, request.ticket};
  }
  void apply(EntityId id, Abandoned request) {
    if (const auto& task = person(id).task; task && task->ticket == request.ticket)
      people[id.value()].task.reset();
  }

  /// The rest of a tick, once the creatures have thought.
  void advance(auto& ai) {
    ++time;
    for (std::uint64_t i = 0; i < people.size(); ++i) {
      note_interruption(people[i], ai.template get<Creature>(EntityId(i)));
      work(EntityId(i), people[i], ai);
    }
    std::erase_if(regrowing, [&](const Regrowth& plant) {
      if (plant.due <= time) ai.enable_slot(plant.slot, true);
      return plant.due <= time;
    });
    step(ai);
  }

  WITS_FIELDS(base(), time, people, regrowing, store, done, jobs_interrupted, jobs_resumed,
              double_booked)

 private:
  void place(const Land::Object& object, auto& ai) {
    const EntityId id = add({.kinds = object.kinds,
                             .position = object.position,
                             .radius = object.radius,
                             .gives_way = false});
    for (const Point spot : object.places) {
      places::Slot slot{.object = id, .place = spot, .tags = {object.tag}};
      if (!object.other_tag.empty()) slot.tags.push_back(object.other_tag);
      for (const Name& tag : slot.tags) {
        if (const Chore* const chore = find_chore(tag.view()))
          slot.longest_seconds = std::max(slot.longest_seconds, chore->seconds);
      }
      if (object.kinds != bench) slot.facing = normalized(object.position - spot);
      ai.add_slot(slot);
    }
  }

  void note_interruption(Person& one, const Creature* mind) {
    if (mind == nullptr) return;
    const bool was_on_a_job = std::exchange(one.on_a_job, mind->running<Routine>());
    if (was_on_a_job && mind->is_alarmed() && !std::exchange(one.interrupted, true))
      ++jobs_interrupted;
  }

  void work(EntityId id, Person& one, auto& ai) {
    if (!one.task) return;
    const Chore* const chore = find_chore(one.task->use.tag.view());
    if (chore != nullptr && ++one.task->ticks_spent < ai.clock().ticks(chore->seconds)) return;
    const Task task = *std::exchange(one.task, std::nullopt);
    const bool worked = chore != nullptr && chore->finish(one.kit, store);
    ai.answer(id, task.ticket, worked ? Reply::done : Reply::refused);
    if (!worked) return;
    ++done[static_cast<std::size_t>(chore - chores)];
    if (one.on_a_job && std::exchange(one.interrupted, false)) ++jobs_resumed;
    if (chore->regrow_seconds > 0) {
      ai.enable_slot(task.use.slot, false);
      regrowing.push_back(
          {task.use.object, task.use.slot, time + ai.clock().ticks(chore->regrow_seconds)});
    }
  }
};

}  // namespace colony
