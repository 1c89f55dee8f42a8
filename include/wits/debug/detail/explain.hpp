// Puts what the tracer keeps of a creature into words.
#pragma once

#include <fmt/format.h>
#include <string>
#include <string_view>
#include <wits/debug/detail/wording.hpp>

namespace wits::detail {

class Explainer {
 public:
  explicit Explainer(const Wording& words)
      : words_(words), creature_(words.creature), thought_(creature_.thought) {}

  std::string text() {
    headline();
    if (const auto& ended = creature_.ended) {
      line("before",
           fmt::format("{}, {} at tick {}", ended->action.view(), ended->event, ended->tick));
    }
    for (std::size_t layer = 1; layer < creature_.layers; ++layer) {
      const auto& running = creature_.running[layer];
      line(fmt::format("layer {}", layer + 1), running ? Wording::run(*running) : "nothing");
    }
    for (const CandidateNote& note : thought_.candidates) candidate(note);
    if (thought_.tick == thought_.query_tick) {
      for (const PlaceNote& note : thought_.places) {
        line("place", fmt::format("({:.1f}, {:.1f}): {}", note.place.x, note.place.y,
                                  Wording::outcome(note)));
      }
    }
    for (const CommandNote& note : creature_.queue) {
      if (note.source == Source::order)
        line("queued", fmt::format("{}, {}", note.action.view(), Wording::origin(note)));
    }
    for (std::span rest(thought_.keys.begin(), thought_.keys.end()); !rest.empty();) {
      const std::span<const KeyNote> rows = first_value(rest);
      line("knows", fmt::format("{}: {}", rows[0].key.view(), words_.value(rows)));
      rest = rest.subspan(rows.size());
    }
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
    std::string text = words_.name(creature_.id);
    if (const auto& running = creature_.running[0]) {
      text += " runs " + Wording::run(*running);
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
    if (note.part == CandidateNote::Part::path) return path(note);
    if (note.part == CandidateNote::Part::branch)
      return line("passed", fmt::format("{}: {}", note.action.view(), Wording::outcome(note)));
    const std::string offer = fmt::format("{} ({}, priority {})", note.title().view(), note.source,
                                          static_cast<int>(note.priority));
    if (note.outcome == ThinkRecord::won) return line("won", offer);
    line("lost", fmt::format("{}: {}", offer, Wording::outcome(note)));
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
                          words_.name(other.sighting.id), other.sighting.distance, other.verdict);
    }
    if (count != 0) line(heading, left_out != 0 ? list + " and more" : list);
  }

  void message(std::string_view heading, const std::optional<MessageNote>& note) {
    if (note) line(heading, fmt::format("{}, of tick {}", note->name.view(), note->tick));
  }

  Wording words_;
  const Traced& creature_;
  const ThinkRecord& thought_;
  std::string out_;
};

}  // namespace wits::detail
