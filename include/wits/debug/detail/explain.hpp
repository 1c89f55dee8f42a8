// Puts what the tracer keeps of a creature into words.
#pragma once

#include <fmt/format.h>
#include <string>
#include <string_view>
#include <wits/debug/detail/traced.hpp>

namespace wits::detail {

class Explainer {
 public:
  Explainer(const Traced& creature, const TracedSet& others, const KindLabels& kinds,
            float tick_seconds)
      : creature_(creature),
        thought_(creature.thought),
        others_(others),
        kinds_(kinds),
        tick_seconds_(tick_seconds) {}

  std::string text() {
    headline();
    if (const auto& ended = creature_.ended) {
      line("before",
           fmt::format("{}, {} at tick {}", ended->action.view(), ended->event, ended->tick));
    }
    for (const CandidateNote& note : thought_.candidates) candidate(note);
    for (const KeyNote& note : thought_.keys)
      line("knows", fmt::format("{}: {}", note.key.view(), value(note)));
    bodies("noticed", true);
    bodies("missed", false);
    for (const Sighting& noise : thought_.noises)
      line("heard", fmt::format("a noise at {:.1f} m", noise.distance));
    message("order", creature_.order);
    message("report", creature_.report);
    return out_;
  }

 private:
  static constexpr int most_listed = 5;

  void line(std::string_view heading, std::string_view text) {
    out_ += fmt::format("  {:<8}{}\n", heading, printable(text));
  }

  void headline() {
    std::string text = name(creature_.id);
    if (const auto& running = creature_.running) {
      text += fmt::format(" runs {} since {}tick {}", running->action.view(),
                          running->event == "entered" ? "" : "before ", running->tick);
    } else {
      text += creature_.state.empty() ? " runs nothing" : fmt::format(" is {}", creature_.state);
    }
    text += thought_.tick ? fmt::format("; it last thought at tick {}", *thought_.tick)
                          : "; no think is recorded yet";
    out_ = printable(text) + '\n';
  }

  /// Each element of a path but the first goes on the line that is there.
  void path(const CandidateNote& note) {
    if (note.priority == Priority{}) return line("path", note.action.view());
    out_.pop_back();
    out_ += fmt::format(" > {}\n", printable(note.action.view()));
  }

  void candidate(const CandidateNote& note) {
    const std::string_view detail = note.detail.view();
    if (note.part == CandidateNote::Part::path) return path(note);
    if (note.part == CandidateNote::Part::place)
      return line("place", fmt::format("{}: {} {}", note.action.view(), note.outcome, detail));
    if (note.part == CandidateNote::Part::branch) {
      return line("passed", fmt::format("{}: {}{}", note.action.view(), note.outcome,
                                        detail.empty() ? "" : fmt::format(" ({})", detail)));
    }
    const std::string offer = fmt::format("{} ({}, priority {})", note.title().view(), note.source,
                                          static_cast<int>(note.priority));
    if (note.outcome == ThinkRecord::won) return line("won", offer);
    line("lost", note.outcome == "unset" ? fmt::format("{}: {} is unset", offer, detail)
                 : detail.empty()        ? fmt::format("{}: {}", offer, note.outcome)
                                  : fmt::format("{}: {} by {}", offer, note.outcome, detail));
  }

  std::string value(const KeyNote& note) const {
    if (!note.sighting) return std::string(note.text ? note.text->view() : "unset");
    const Sighting& sighting = *note.sighting;
    const std::string where = fmt::format("{} at {:.1f} m", name(sighting.id),
                                          distance(sighting.position, thought_.body.position));
    const float age = Clock{*thought_.tick, tick_seconds_}.seconds_since(sighting.time);
    return age > 0 ? fmt::format("{}, as of {:.1f} s ago", where, age) : where;
  }

  /// The nearest few, but at least one of each kind.
  void bodies(std::string_view heading, bool noticed) {
    std::string list;
    Kinds listed;
    int count = 0;
    int left_out = 0;
    for (const Judged& other : thought_.around.bodies()) {
      if (other.noticed() != noticed) continue;
      if (++count > most_listed && (listed | other.kinds) == listed) {
        ++left_out;
        continue;
      }
      listed = listed | other.kinds;
      list += fmt::format("{}{} at {:.1f} m ({})", list.empty() ? "" : ", ",
                          name(other.sighting.id), other.sighting.distance, other.verdict);
    }
    if (count != 0) line(heading, left_out != 0 ? list + " and more" : list);
  }

  void message(std::string_view heading, const std::optional<MessageNote>& note) {
    if (note) line(heading, fmt::format("{}, of tick {}", note->name.view(), note->tick));
  }

  std::string name(EntityId id) const {
    if (!id) return "a place";
    std::string_view label = "body";
    for (const Judged& other : thought_.around.bodies()) {
      if (other.sighting.id != id || !other.kinds) continue;
      if (const Label& kind = kinds_[lowest_kind(other.kinds.bits)]; kind != Label())
        label = kind.view();
    }
    if (const Traced* const other = others_.find(id)) label = other->species.view();
    return fmt::format("{} {}", label, id);
  }

  const Traced& creature_;
  const ThinkRecord& thought_;
  const TracedSet& others_;
  const KindLabels& kinds_;
  float tick_seconds_;
  std::string out_;
};

}  // namespace wits::detail
