// What the tracer keeps of one creature: its latest think, and its latest actions.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <wits/agent/detail/contract.hpp>
#include <wits/blackboard/detail/tracking.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/debug/detail/dealings_text.hpp>
#include <wits/debug/format.hpp>
#include <wits/debug/surroundings.hpp>

namespace wits::detail {

/// A key that holds neither is unset.
struct KeyNote {
  Label key;
  std::optional<Label> text = {};
  std::optional<Sighting> sighting = {};
};

/// The views here and below are of static text.
struct CandidateNote {
  /// Of a routine or a query. On a path, `priority` is the depth.
  enum class Part : std::uint8_t { whole, path, branch, place };

  Label action;
  Source source = Source::choice;
  Priority priority = Priority::choice;
  std::string_view outcome;
  Label detail = {};  ///< The keys that a winner needs, an unset key, or what outranked it.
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

struct ActionNote {
  Label action;
  std::string_view event;  ///< "entered", "running", or the reason for an exit.
  Tick tick = 0;
};

struct Goal {
  Point place;
  MoveStatus status = MoveStatus::idle;

  friend bool operator==(const Goal&, const Goal&) = default;
};

/// Written by the thread that runs the creature's think.
struct ThinkRecord {
  explicit ThinkRecord(Memory* memory)
      : around(memory), noises(memory), keys(memory), candidates(memory) {}

  std::optional<Tick> tick;
  Body body;
  Senses senses;
  Surroundings around;
  Array<Sighting> noises;
  Array<KeyNote> keys;
  Array<CandidateNote> candidates;

  void open(const Context& self, const Senses& its_senses, const Percepts& seen) {
    tick = self.clock().now;
    body = {self.position(), self.facing()};
    senses = its_senses;
    noises.clear();
    for (const Sighting& noise : seen.noises()) noises.push_back(noise);
    sounds_ = Label(sounds_text(seen.noise_details()));
    candidates.clear();
  }

  void consider(const Context& self, const Candidate& candidate) {
    if (candidate.place) return consider_place(candidate);
    if (!candidate.branch.empty()) return consider_part(candidate);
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
        note.outcome = "cooling down";
        break;
      case Verdict::stepped_aside:
        note.outcome = "stepped aside after failing";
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
    creature.blackboard().for_each_key(
        [&]<class K>(K /*key*/) { note_key(name_of<K>, creature.template recall<K>()); });
    if constexpr (HasFields<Creature>) {
      for_each_field(creature,
                     [&](std::string_view name, const auto& field) { note_key(name, &field); });
    }
    // Once one of these has been listed it stays, so that a trace shows it being unset.
    unsigned bit = 1;
    const auto is_listed = [&](bool is_set) {
      const unsigned own = std::exchange(bit, bit * 2);
      if (is_set) listed_ |= own;
      return (listed_ & own) != 0;
    };
    if (is_listed(self.target() != nullptr)) note_key(target_key, self.target());
    const auto note_text = [&](std::string_view heading, std::string_view text) {
      if (is_listed(!text.empty()))
        keys.push_back({heading, text.empty() ? std::optional<Label>() : Label(text)});
    };
    note_text("Its sounds", sounds_.view());
    for_each_dealing<Creature>(self, kinds, note_text);
    const auto& store = Brain::actions(creature);
    for (std::size_t layer = 1; layer < StoreOf<Creature>::lane_count; ++layer)
      note_text(layer_keys[layer - 1], store.name_on_layer(layer));
    settle(ran, self.target() != nullptr);
  }

  static constexpr std::string_view won = "won";

 private:
  static constexpr std::string_view outranked = "outranked";
  static constexpr std::string_view held_off = "held off by the running action";
  static constexpr std::string_view target_key = "Its target";

  static constexpr std::string_view layer_keys[] = {"Its second layer", "Its third layer",
                                                    "Its fourth layer"};

  unsigned listed_ = 0;
  Label sounds_;

  /// A query may run twice in a think, as its action starts.
  void consider_place(const Candidate& one) {
    CandidateNote note{
        Label(fmt::format("({:.1f}, {:.1f})", one.place->x, one.place->y)),
        {},
        {},
        one.why,
        Label(one.detail.empty() ? fmt::format("{:.3f}", one.score)
                                 : fmt::format("test {}, {}", one.depth + 1, one.detail))};
    note.part = CandidateNote::Part::place;
    if (std::find(candidates.begin(), candidates.end(), note) == candidates.end())
      candidates.push_back(note);
  }

  /// A branch may be asked twice in a think, as its routine starts.
  void consider_part(const Candidate& part) {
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

  template <class Value>
  void note_key(std::string_view key, const Value* value) {
    KeyNote& note = keys.push_back({key});
    if (value == nullptr) return;
    if constexpr (is_one_of<Value, Sighting, std::optional<Sighting>>) {
      note.sighting = *value;
    } else if constexpr (is_tracks<Value>) {
      note.text = Label(tracks_text(*value, *tick));
    } else {
      std::string text;
      Describer{text, true}(*value);
      note.text = Label(text);
    }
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
