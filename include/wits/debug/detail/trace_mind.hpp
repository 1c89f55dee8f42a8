// Writes how one creature's thoughts differ from the last that were written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <wits/debug/detail/think_record.hpp>
#include <wits/debug/detail/trace_bodies.hpp>
#include <wits/debug/reflect.hpp>

namespace wits::detail {

class TraceMind {
 public:
  /// Where one creature's rows go.
  struct Out {
    TraceLog& log;
    const TraceBodies& bodies;
    std::uint32_t number;
  };

  explicit TraceMind(Memory* memory) : verdicts_(memory), keys_(memory), candidates_(memory) {}

  void forget() {
    senses_.reset();
    goal_.reset();
    verdicts_.clear();
    keys_.clear();
    candidates_.clear();
    candidates_known_ = false;
  }

  void write(const Out& out, const ThinkRecord& thought) {
    out.log.row(TraceTable::thinks, out.number);
    write_senses(out, thought);
    write_verdicts(out, thought.around);
    for (std::size_t i = 0; i < thought.keys.size(); ++i) write_key(out, thought, i);
    write_candidates(out, thought.candidates);
    for (const Sighting& noise : thought.noises) {
      const auto [dx, dy] = offset(out, noise.position);
      out.log.row(TraceTable::noises, out.number, {dx, dy});
    }
  }

  void write(const Out& out, const Goal& goal) {
    if (goal_ == goal) return;
    goal_ = goal;
    if (goal.status == MoveStatus::idle)
      return out.log.row(TraceTable::goals, out.number, {nothing, 0, 0});
    const auto [dx, dy] = offset(out, goal.place);
    out.log.row(TraceTable::goals, out.number,
                {out.log.text(enumerator_name(goal.status)), dx, dy});
  }

 private:
  static constexpr std::int64_t nothing = TraceLog::nothing;

  struct KnownVerdict {
    std::uint32_t number = 0;
    std::uint64_t visit = 0;
    Perceived verdict = Perceived::unknown;
    bool current = false;
  };

  /// The row that was written, but with a sighting's tick and place in full.
  using KnownKey = std::array<std::int64_t, 5>;

  static std::array<std::int64_t, 2> offset(const Out& out, Point place) {
    const TraceBodies::Entry& self = out.bodies[out.number];
    return {centimetres(place.x) - self.x, centimetres(place.y) - self.y};
  }

  void write_senses(const Out& out, const ThinkRecord& thought) {
    const Acuity acuity(thought.senses);
    const bool all_round = acuity.cone_for(thought.body.facing) == Acuity::all_round;
    const std::array<std::int64_t, 4> now = {
        acuity.interests.bits, centimetres(acuity.sight),
        all_round ? 360 : floor_to_int(clamp(thought.senses.fov_degrees, 0.0F, 360.0F) + 0.5F),
        centimetres(acuity.hearing)};
    if (senses_ != now)
      out.log.row(TraceTable::senses, out.number, {now[0], now[1], now[2], now[3]});
    senses_ = now;
  }

  void write_verdicts(const Out& out, const Surroundings& around) {
    for (const Judged& other : around.bodies()) {
      const std::uint32_t number = out.bodies.find(other.sighting.id);
      if (number == none) continue;
      const std::uint64_t visit = out.bodies[number].visit;
      KnownVerdict* known = std::find_if(verdicts_.begin(), verdicts_.end(),
                                         [&](const KnownVerdict& k) { return k.visit == visit; });
      if (known == verdicts_.end()) known = &verdicts_.push_back({number, visit});
      if (known->verdict != other.verdict) {
        out.log.row(TraceTable::verdicts, out.number,
                    {number, out.log.text(enumerator_name(other.verdict))});
      }
      *known = {number, visit, other.verdict, true};
    }
    std::size_t kept = 0;
    for (KnownVerdict& known : verdicts_) {
      if (std::exchange(known.current, false)) {
        verdicts_[kept++] = known;
      } else if (out.bodies[known.number].visit == known.visit) {
        out.log.row(TraceTable::verdicts, out.number, {known.number, nothing});
      }
    }
    verdicts_.resize(kept);
  }

  void write_key(const Out& out, const ThinkRecord& thought, std::size_t i) {
    const KeyNote& note = thought.keys[i];
    const std::int64_t key = out.log.text(note.key);
    if (i == keys_.size()) keys_.push_back({nothing});
    const auto changed = [&](const KnownKey& now) { return std::exchange(keys_[i], now) != now; };
    if (!note.sighting) {
      const std::int64_t text = note.text ? out.log.text(*note.text) : nothing;
      if (changed({key, text, -2})) out.log.row(TraceTable::values, out.number, {key, text});
      return;
    }
    const Sighting& sighting = *note.sighting;
    const std::int64_t x = centimetres(sighting.position.x);
    const std::int64_t y = centimetres(sighting.position.y);
    const std::int64_t target = out.bodies.reference(sighting.id);
    const TraceBodies::Entry& body =
        out.bodies[target < 0 ? out.number : static_cast<std::uint32_t>(target)];
    // While a target stays in view, its own moves say where it is.
    const bool in_view = target >= 0 && sighting.time == thought.tick && body.x == x && body.y == y;
    const auto visit = static_cast<std::int64_t>(body.visit);
    if (in_view) {
      if (changed({key, visit, -1}))
        out.log.row(TraceTable::sightings, out.number, {key, target, -1, 0, 0});
    } else if (changed({key, 0, sighting.time, x, y})) {
      const std::int64_t age = *thought.tick - sighting.time;
      const auto [dx, dy] = offset(out, sighting.position);
      out.log.row(TraceTable::sightings, out.number, {key, target, age, dx, dy});
    }
  }

  void write_candidates(const Out& out, const Array<CandidateNote>& now) {
    const bool known = std::exchange(candidates_known_, true);
    if (known && std::equal(now.begin(), now.end(), candidates_.begin(), candidates_.end())) return;
    candidates_ = now;
    TraceLog& log = out.log;
    if (now.empty())
      log.row(TraceTable::candidates, out.number, {nothing, nothing, 0, nothing, nothing});
    for (const CandidateNote& note : now) {
      log.row(TraceTable::candidates, out.number,
              {log.text(note.title()), log.text(note.origin()), static_cast<int>(note.priority),
               log.text(note.outcome), log.text(note.detail)});
    }
  }

  std::optional<std::array<std::int64_t, 4>> senses_;
  std::optional<Goal> goal_;
  Array<KnownVerdict> verdicts_;
  Array<KnownKey> keys_;
  Array<CandidateNote> candidates_;
  bool candidates_known_ = false;
};

}  // namespace wits::detail
