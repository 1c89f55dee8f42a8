// What the tracer keeps of one creature: its latest think, and its latest actions.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <wits/agent/detail/contract.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/debug/detail/dealing_notes.hpp>
#include <wits/debug/detail/routine_outline.hpp>
#include <wits/debug/format.hpp>
#include <wits/debug/surroundings.hpp>

namespace wits::detail {

/// The views here and below are of static text.
struct CandidateNote {
  /// Of a routine. On a path, `priority` is the depth.
  enum class Part : std::uint8_t { whole, path, branch };

  Label action;
  Source source = Source::choice;
  Priority priority = Priority::choice;
  std::string_view outcome;
  /// The keys that a winner needs, an unset key, what outranked it, or when its wait is over.
  Label detail = {};
  Label option = {};
  Part part = Part::whole;
  bool overt = true;  ///< If it runs, the first layer's enters and exits say so.

  std::string_view origin() const {
    return part == Part::whole ? enumerator_name(source) : enumerator_name(part);
  }

  /// Such as "Attack" or "Attack as knife".
  Label title() const {
    Label whole = action;
    if (option.view().empty()) return whole;
    whole.append(" as ");
    whole.append(option.view());
    return whole;
  }

  friend bool operator==(const CandidateNote&, const CandidateNote&) = default;
};

/// One of a query's candidates.
struct PlaceNote {
  /// The score of one that is `bounded` is the most that it could have had, had its tests gone on.
  enum class Outcome : std::uint8_t { chosen, scored, bounded, ruled_out };

  Point place;
  float score = 0;
  Outcome outcome = Outcome::scored;
  Label detail = {};  ///< The test that ruled it out.

  friend bool operator==(const PlaceNote&, const PlaceNote&) = default;
};

struct ActionNote {
  Label action;
  std::string_view event;  ///< "entered", "running", or the reason for an exit.
  Tick tick = 0;
  std::uint8_t layer = 0;
};

struct Goal {
  Point place;
  MoveStatus status = MoveStatus::idle;

  friend bool operator==(const Goal&, const Goal&) = default;
};

/// Written by the thread that runs the creature's think.
struct ThinkRecord {
  explicit ThinkRecord(Memory* memory)
      : around(memory),
        noises(memory),
        keys(memory),
        candidates(memory),
        routine(memory),
        places(memory),
        sounds_(memory) {}

  std::optional<Tick> tick;
  Body body;
  Senses senses;
  Surroundings around;
  Array<Sighting> noises;
  Array<KeyNote> keys;
  std::size_t first_dealing = 0;  ///< Of the keys, those from here on are dealings with the game.
  Array<CandidateNote> candidates;
  RoutineRecord routine;
  Array<PlaceNote> places;  ///< Of the latest think that ran a query, which was at `query_tick`.
  Tick query_tick = 0;

  void open(const Context& self, const Senses& its_senses, const Percepts& seen) {
    tick = self.clock().now;
    body = {self.position(), self.facing()};
    senses = its_senses;
    noises.clear();
    for (const Sighting& noise : seen.noises()) noises.push_back(noise);
    sounds_.clear();
    // Those with no sort are no more than where they were.
    for (const Noise& sound : seen.noise_details()) {
      if (sound.sort != Name()) sounds_.push_back(sound);
    }
    queried_ = false;
    candidates.clear();
  }

  void consider(const Context& self, const Candidate& candidate) {
    if (candidate.place) return consider_place(candidate, self.clock().now);
    if (!candidate.branch.empty()) return consider_part(candidate, core_of(self).stage);
    CandidateNote note{candidate.action, candidate.source, candidate.priority, won, {},
                       candidate.option};
    const ThinkState& think = core_of(self);
    note.overt = think.turn.layer == 0 && (think.stage == nullptr || candidate.action != "Routine");
    switch (candidate.verdict) {
      case Verdict::eligible:
        for (const std::string_view key : candidate.needs) {
          if (!note.detail.view().empty()) note.detail.append(", ");
          note.detail.append(key);
        }
        break;
      case Verdict::key_unset:
        note.outcome = "unset";
        note.detail = candidate.unset_key;
        break;
      case Verdict::cannot_start:
        note.outcome = "not ready to start";
        break;
      case Verdict::outranked:
        note.outcome = outranked;
        break;
      case Verdict::held_off:
        note.outcome = held_off;
        if (candidate.source != Source::choice) break;
        // An own choice was offered already, with its priority.
        for (CandidateNote& offered : candidates) {
          if (offered.outcome != won || !(offered.action == note.action)) continue;
          offered.outcome = held_off;
          offered.detail = {};
        }
        return;
      case Verdict::cooling_down:
      case Verdict::stepped_aside:
        note.outcome = candidate.verdict == Verdict::cooling_down ? "cooling down"
                                                                  : "stepped aside after failing";
        if (candidate.ready != 0)
          note.detail = Label(fmt::format("until tick {}", candidate.ready));
        break;
      case Verdict::unknown:
        note.outcome = "not one of its actions";
        break;
    }
    candidates.push_back(note);
  }

  /// `ran` is the action that this think executed.
  template <class Creature>
  void close(const Context& self, const Creature& creature, const Label& ran,
             const KindLabels& kinds) {
    keys.clear();
    KeyWriter out(keys, kinds, self.clock().now);
    creature.blackboard().for_each_key(
        [&]<class K>(K /*key*/) { out.key(name_of<K>, creature.template recall<K>()); });
    note_fields(out, creature);
    first_dealing = keys.size();
    note_dealings<EventsOf<Creature>>(out, self, {sounds_.data(), sounds_.size()});
    drop_unlisted(first_dealing);
    settle(ran, self.target() != nullptr);
  }

  static constexpr std::string_view won = "won";

 private:
  static constexpr std::string_view outranked = "outranked";
  static constexpr std::string_view held_off = "held off by the running action";

  unsigned listed_ = 0;
  Array<Noise> sounds_;
  bool queried_ = false;

  /// A creature from a file has its stats, by name, in place of the fields of its base.
  template <class Creature>
  static void note_fields(KeyWriter& out, const Creature& creature) {
    [[maybe_unused]] const auto note = [&](std::string_view name, const auto& field) {
      out.key(name, &field);
    };
    if constexpr (requires { file_routines(creature); }) {
      using Base = std::remove_reference_t<decltype(std::declval<Creature&>().base())>;
      for_each_file_stat(creature, note);
      // One that lists no fields of its own inherits the list.
      [[maybe_unused]] const auto owner_of = [](auto* owner, const auto&... /*fields*/) {
        return owner;
      };
      if constexpr (!std::is_same_v<decltype(std::declval<Creature&>().wits_fields(owner_of)),
                                    Base*>) {
        for_each_field(creature, [&]<class Field>(std::string_view name, const Field& field) {
          if constexpr (!std::is_same_v<Field, Base>) note(name, field);
        });
      }
    } else if constexpr (HasFields<Creature>) {
      for_each_field(creature, note);
    }
  }

  /// A dealing is listed once it has been set, and then stays, so that a trace shows it being
  /// unset.
  void drop_unlisted(std::size_t first) {
    std::size_t kept = first;
    unsigned bit = 1;
    for (std::size_t i = first; i < keys.size(); ++i) {
      if (keys[i].depth == 0) {
        bit *= 2;
        if (keys[i].text || keys[i].sighting) listed_ |= bit;
      }
      if ((listed_ & bit) != 0) keys[kept++] = keys[i];
    }
    keys.resize(kept);
  }

  /// A query may run twice in a think, as its action starts.
  void consider_place(const Candidate& one, Tick now) {
    using enum PlaceNote::Outcome;
    if (!std::exchange(queried_, true)) places.clear();
    query_tick = now;
    PlaceNote note{*one.place, one.score, one.why == "scores" ? scored : bounded};
    if (one.verdict == Verdict::eligible) note.outcome = chosen;
    if (one.verdict == Verdict::cannot_start)
      note = {*one.place, 0, ruled_out,
              Label(fmt::format("test {}, {}", one.depth + 1, one.detail))};
    if (std::find(places.begin(), places.end(), note) == places.end()) places.push_back(note);
  }

  /// A branch may be asked twice in a think, as its routine starts.
  void consider_part(const Candidate& part, const Stage* stage) {
    if (stage != nullptr && !part.why.empty())
      routine.refuse(stage->refused, part.why, part.detail);
    CandidateNote note{part.branch, {}, {}, part.why, part.detail};
    note.part = part.why.empty() ? CandidateNote::Part::path : CandidateNote::Part::branch;
    if (part.why.empty()) {
      note.priority = static_cast<Priority>(part.depth);
      note.outcome = "running";
    } else if (std::find(candidates.begin(), candidates.end(), note) != candidates.end()) {
      return;
    }
    candidates.push_back(note);
  }

  void settle(const Label& ran, bool has_target) {
    for (CandidateNote& note : candidates) {
      if (note.outcome == outranked) note.detail = ran;
      if (note.outcome != won || !note.overt) continue;
      if (!(note.action == ran)) {
        note.outcome = held_off;
        note.detail = {};
      } else if (has_target) {  // It stands in for the first need.
        const Label needs = std::exchange(note.detail, Label(target_key));
        note.detail.append(
            needs.view().substr(lesser(needs.view().find(','), needs.view().size())));
      }
    }
  }
};

}  // namespace wits::detail
