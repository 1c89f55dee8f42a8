// Two minds for a squad's commander. They give the same four orders, and know the same things.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>
#include <wits/learn/neural_commander.hpp>
#include <wits/routine/routine.hpp>
#include "skirmish/adapter.hpp"

namespace skirmish {

enum class Job : std::uint8_t { suppress, flank, hold, assault };

/// A man is left to a new job for at least this long.
constexpr float commitment_seconds = 1.5F;

/// Each job is one of the soldier's routines. The order lapses unless it is given again.
inline Role role_for(Job job) {
  constexpr std::string_view names[] = {"suppress", "flank", "hold", "assault"};
  const std::string_view name = names[static_cast<std::size_t>(job)];
  return {name, {.action = Routine(name), .expires_seconds = 45}};
}

/// What a commander knows of one man. Of the enemy he knows how many are left, and where each has
/// lately fired from.
struct Situation {
  Trooper man;
  Danger danger;
  int lead = 0;  ///< How many more men his side has.

  Situation(const Adapter& game, const Sighting& body)
      : man(game.get<Trooper>(body.id)),
        danger(game.danger_at(ground(body.position), man.side)),
        lead(game.lead_of(man.side)) {}
};

/// All pin the enemy down at first. Then two who are fit and out of the line of fire go round.
struct Sergeant {
  struct Duty {
    NodeId man{};
    Job job = Job::suppress;
    float seconds = 0;
    WITS_FIELDS(man, job, seconds)
  };
  std::vector<Duty> duties{};
  float seconds_in_contact = 0;

  Job job_for(const Situation& now, const Duty& former) const {
    if (now.man.health < 15) return Job::hold;
    if (now.lead >= 3) return Job::assault;
    if (former.job == Job::flank) return now.danger.exposed > 1 ? Job::suppress : Job::flank;
    const bool is_time = seconds_in_contact > 7 && former.seconds > 5;
    const bool can_be_spared = count(Job::flank) < 2 && count(Job::suppress) > 2;
    const bool has_opening = now.danger.facing == 0 && now.danger.nearest < 1.2F * rifle_range;
    const bool goes = is_time && can_be_spared && has_opening && now.man.health >= 70;
    return goes ? Job::flank : Job::suppress;
  }

  void command(Squad& squad) {
    if (squad.roster_changed()) call_roll(squad);
    if (squad.world<Adapter>().tally.shots != 0) seconds_in_contact += squad.clock().tick_seconds;
    squad.for_each_member([&](const Member& man) {
      const auto duty = std::ranges::find(duties, man.id, &Duty::man);
      if (duty == duties.end() || !man.body) return;
      duty->seconds += squad.clock().tick_seconds;
      if (man.busy && duty->seconds < commitment_seconds) return;
      const Job job = job_for({squad.world<Adapter>(), *man.body}, *duty);
      if (man.busy && job == duty->job) return;
      *duty = {man.id, job};
      squad.order(man.id, role_for(job).order);
    });
  }

  void call_roll(const Squad& squad) {
    std::vector<Duty> kept;
    squad.for_each_member([&](const Member& man) {
      const auto duty = std::ranges::find(duties, man.id, &Duty::man);
      kept.push_back(duty != duties.end() ? *duty : Duty{man.id});
    });
    duties = kept;
  }

  std::ptrdiff_t count(Job job) const { return std::ranges::count(duties, job, &Duty::job); }

  std::string_view mode() const {
    if (count(Job::assault) != 0) return "close in";
    return count(Job::flank) != 0 ? "suppress and flank" : "suppress";
  }

  WITS_FIELDS(duties, seconds_in_contact)
};

/// A network in the sergeant's place. It knows nothing until it is given weights.
struct Brain {
  NeuralCommander network = *NeuralCommander::build(
      {.roles = {role_for(Job::suppress), role_for(Job::flank), role_for(Job::hold),
                 role_for(Job::assault)},
       .hidden = 0,
       .readings = {"health", "rounds", "pinned", "range", "facing", "exposed", "lead"},
       .commitment_seconds = commitment_seconds});

  void command(Squad& squad) {
    network.command(squad, [&](const Member& member, std::span<float> readings) {
      if (!member.body) return;
      const Situation now(squad.world<Adapter>(), *member.body);
      const auto share = [](int part, float whole) { return static_cast<float>(part) / whole; };
      std::ranges::copy(
          std::array{2 * share(now.man.health, full_health) - 1,
                     2 * share(now.man.rounds, full_magazine) - 1, now.man.pinned,
                     2 * now.danger.nearest / rifle_range - 1.5F, share(now.danger.facing, 2),
                     share(now.danger.exposed, 1), share(now.lead, 2)},
          readings.begin());
    });
  }
  std::string_view mode() const { return network.mode(); }

  WITS_FIELDS(network)
};

}  // namespace skirmish
