// The words for the parts of a creature's record, so that every view of it says the same.
#pragma once

#include <fmt/format.h>
#include <span>
#include <string>
#include <string_view>
#include <wits/debug/detail/traced.hpp>

namespace wits::detail {

/// What it returns may hold a game's own text, control characters and all.
struct Wording {
  const Traced& creature;
  const TracedSet& others;
  const KindLabels& kinds;
  float tick_seconds;

  /// Such as "Sheep 17", "grass 3" or "slot 2". A body that it knows nothing of is "body 17".
  std::string name(EntityId id) const {
    if (!id || is_point_id(id)) return "a place";
    if (is_slot_id(id)) return fmt::format("{}", id);
    std::string_view label = "body";
    for (const Judged& other : creature.thought.around.bodies()) {
      if (other.sighting.id != id || !other.kinds) continue;
      if (const Label& kind = kinds[lowest_kind(other.kinds.bits)]; kind != Label())
        label = kind.view();
    }
    if (const Traced* const other = others.find(id))
      label = other->species.view();
    else if (const Departure* const gone = others.departure(id))
      label = gone->species.view();
    return fmt::format("{} {}", label, id);
  }

  /// Of one row, without its key and without the rows beneath it.
  std::string value(const KeyNote& note) const {
    if (note.body)
      return note.text ? fmt::format("{} {}", name(note.body), note.text->view()) : name(note.body);
    if (!note.sighting) return std::string(note.text ? note.text->view() : "unset");
    const ThinkRecord& thought = creature.thought;
    const Sighting& sighting = *note.sighting;
    const std::string where = fmt::format("{} at {:.1f} m", name(sighting.id),
                                          distance(sighting.position, thought.body.position));
    const float age = Clock{thought.tick.value_or(0), tick_seconds}.seconds_since(sighting.time);
    return age > 0 ? fmt::format("{}, as of {:.1f} s ago", where, age) : where;
  }

  /// A row and those beneath it, on one line.
  std::string value(std::span<const KeyNote> rows) const {
    const KeyNote& top = rows[0];
    std::string text = value(top);
    if (rows.size() == 1) return text;
    const bool is_list = text.empty();
    text += !is_list ? "{" : top.depth != 0 ? "[" : "";
    std::string_view gap;
    for (auto rest = rows.subspan(1); !rest.empty();) {
      const std::span<const KeyNote> part = first_value(rest);
      text += std::exchange(gap, is_list ? "; " : ", ");
      if (part[0].key != Label()) (text += part[0].key.view()) += is_list ? ' ' : '=';
      text += value(part);
      rest = rest.subspan(part.size());
    }
    return text += !is_list ? "}" : top.depth != 0 ? "]" : "";
  }

  /// Such as "Attack since tick 40".
  static std::string run(const ActionNote& note) {
    return fmt::format("{} since {}tick {}", note.action.view(),
                       note.event == "entered" ? "" : "before ", note.tick);
  }

  /// Why a candidate lost, or a branch was passed over.
  static std::string outcome(const CandidateNote& note) {
    if (note.part == CandidateNote::Part::branch) return with_detail(note.outcome, note.detail);
    const std::string_view detail = note.detail.view();
    if (detail.empty() || note.outcome == ThinkRecord::won) return std::string(note.outcome);
    if (note.outcome == "unset") return fmt::format("{} is unset", detail);
    return fmt::format("{} {}{}", note.outcome, note.outcome == "outranked" ? "by " : "", detail);
  }
  static std::string outcome(const Light& light) {
    return with_detail(light.outcome, light.detail);
  }
  static std::string outcome(const PlaceNote& note) {
    using enum PlaceNote::Outcome;
    if (note.outcome == ruled_out) return fmt::format("ruled out by {}", note.detail.view());
    return fmt::format("{} {:.3f}",
                       note.outcome == chosen   ? "chosen, with"
                       : note.outcome == scored ? "scores"
                                                : "scores at most",
                       note.score);
  }

  /// Such as "from Blue 7 at tick 40". Empty for an instinct.
  static std::string origin(const CommandNote& note) {
    if (note.source != Source::order) return {};
    const std::string from = fmt::format("from {}", note.giver.view());
    return note.given ? fmt::format("{} at tick {}", from, *note.given) : from;
  }

  /// Such as "died at tick 40".
  static std::string fate(const Departure& gone) {
    return fmt::format("{} at tick {}", gone.died ? "died" : "was removed", gone.tick);
  }

 private:
  static std::string with_detail(std::string_view words, const Label& detail) {
    return detail == Label() ? std::string(words) : fmt::format("{} ({})", words, detail.view());
  }
};

}  // namespace wits::detail
