// Writes how one creature's thoughts differ from the last that were written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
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

  explicit TraceMind(Memory* memory)
      : verdicts_(memory), keys_(memory), candidates_(memory), lights_(memory) {}

  void forget() {
    senses_.reset();
    goal_.reset();
    verdicts_.clear();
    keys_.clear();
    candidates_.clear();
    candidates_known_ = places_known_ = false;
    outline_ = nothing;
    lights_.clear();
  }

  /// `outline` is the number of its routine's outline in the trace, if it has one.
  void write(const Out& out, const ThinkRecord& thought, std::int64_t outline) {
    out.log.row(TraceTable::thinks, out.number);
    write_senses(out, thought);
    write_verdicts(out, thought.around);
    std::size_t position = 0;
    for (std::span rest(thought.keys.begin(), thought.keys.end()); !rest.empty(); ++position) {
      const std::span<const KeyNote> rows = first_value(rest);
      write_key(out, *thought.tick, position, rows);
      rest = rest.subspan(rows.size());
    }
    write_candidates(out, thought.candidates);
    write_lights(out, outline, thought.routine.lights);
    write_places(out, thought);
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
      if (number == none || other.implied) continue;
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

  /// While a target stays in view, its own moves say where it is.
  static bool is_in_view(const Out& out, const Sighting& sighting, Tick now) {
    const std::uint32_t target = out.bodies.find(sighting.id);
    return target != none && sighting.time == now &&
           out.bodies[target].x == centimetres(sighting.position.x) &&
           out.bodies[target].y == centimetres(sighting.position.y);
  }

  /// The columns of `parts`, from the depth on.
  static std::array<std::int64_t, 8> part(const Out& out, const KeyNote& note, Tick now) {
    const EntityId id = note.sighting ? note.sighting->id : note.body;
    const bool placed = note.sighting && !is_in_view(out, *note.sighting, now);
    return {note.depth,
            out.log.text(note.key),
            note.text ? out.log.text(*note.text) : nothing,
            high_half(id),
            low_half(id),
            placed          ? std::int64_t{note.sighting->time}
            : note.sighting ? -1
                            : -2,
            placed ? centimetres(note.sighting->position.x) : 0,
            placed ? centimetres(note.sighting->position.y) : 0};
  }

  void write_key(const Out& out, Tick think, std::size_t i, std::span<const KeyNote> rows) {
    const KeyNote& note = rows[0];
    const std::int64_t key = out.log.text(note.key);
    if (i == keys_.size()) keys_.push_back({nothing});
    const auto changed = [&](const KnownKey& now) { return std::exchange(keys_[i], now) != now; };
    if (!note.sighting) {
      const std::int64_t text = note.body   ? out.log.text(Label(fmt::format("{}", note.body)))
                                : note.text ? out.log.text(*note.text)
                                            : nothing;
      const std::span<const KeyNote> parts = rows.subspan(note.body ? 0 : 1);
      std::uint64_t hash = 0;
      for (const KeyNote& one : parts) {
        for (const std::int64_t column : part(out, one, think))
          hash = mix(hash + 1) ^ static_cast<std::uint64_t>(column);
      }
      if (!changed({key, text, -2, static_cast<std::int64_t>(hash)})) return;
      out.log.row(TraceTable::values, out.number, {key, text});
      for (const KeyNote& one : parts) {
        const auto [depth, name, words, high, low, tick, x, y] = part(out, one, think);
        out.log.row(TraceTable::parts, out.number,
                    {key, depth, name, words, high, low, tick, x, y});
      }
      return;
    }
    const Sighting& sighting = *note.sighting;
    const std::int64_t x = centimetres(sighting.position.x);
    const std::int64_t y = centimetres(sighting.position.y);
    const std::int64_t target = out.bodies.reference(sighting.id);
    if (is_in_view(out, sighting, think)) {
      const auto visit =
          static_cast<std::int64_t>(out.bodies[static_cast<std::uint32_t>(target)].visit);
      if (changed({key, visit, -1}))
        out.log.row(TraceTable::sightings, out.number, {key, target, -1, 0, 0});
    } else if (changed({key, 0, sighting.time, x, y})) {
      const std::int64_t age = think - sighting.time;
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

  void write_lights(const Out& out, std::int64_t outline, const Array<Light>& now) {
    if (std::exchange(outline_, outline) == outline &&
        std::equal(now.begin(), now.end(), lights_.begin(), lights_.end()))
      return;
    lights_ = now;
    TraceLog& log = out.log;
    if (now.empty()) log.row(TraceTable::lights, out.number, {outline, nothing, nothing, nothing});
    for (const Light& light : now) {
      log.row(TraceTable::lights, out.number,
              {outline, light.row, log.text(light.outcome), log.text(light.detail)});
    }
  }

  void write_places(const Out& out, const ThinkRecord& thought) {
    // A rollback can leave the latest query in the future.
    const std::int64_t age = std::int64_t{*thought.tick} - thought.query_tick;
    if (age < 0 || (std::exchange(places_known_, true) && age != 0)) return;
    for (const PlaceNote& note : thought.places) {
      const auto [dx, dy] = offset(out, note.place);
      const std::int64_t thousandths = centimetres(note.score * 10);
      out.log.row(TraceTable::places, out.number,
                  {age, dx, dy, thousandths, out.log.text(enumerator_name(note.outcome)),
                   out.log.text(note.detail)});
    }
  }

  std::optional<std::array<std::int64_t, 4>> senses_;
  std::optional<Goal> goal_;
  Array<KnownVerdict> verdicts_;
  Array<KnownKey> keys_;
  Array<CandidateNote> candidates_;
  Array<Light> lights_;
  std::int64_t outline_ = nothing;
  bool candidates_known_ = false;
  bool places_known_ = false;
};

}  // namespace wits::detail
