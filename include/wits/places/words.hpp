// The words of spatial queries and smart objects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/action/context.hpp>
#include <wits/blackboard/key.hpp>

namespace wits {

/// The enemy that a creature takes cover from. It lasts long, since from cover it cannot be seen.
struct Threat : Key<Sighting> {
  /// Long enough to hide, reload and look again.
  static constexpr float memory_seconds = 20;
};

/// Spatial queries, which find where to stand, and the slots of smart objects.
namespace places {

/// A place at a smart object, or a designer's spot, for `AISystem::add_slot`.
///
///     EntityId object;             // The body that offers it, if any. It goes when that does.
///     Point place;                 // Where to stand.
///     Vec3 facing;                 // Which way to look, or zero for any.
///     InlineVector<Name, 4> tags;  // What it is for, such as "sleep".
///     float use_seconds;           // At zero, the engine is asked: see Use.
///     float longest_seconds;       // How long the engine may then take, for a watchdog.
///     bool has_tag(const Name&) const;
using Slot = detail::ObjectSlot;

/// What `AISystem::slot_state` says: `free`, `claimed` by one who is on the way, `occupied` by one
/// who is using it, or `disabled`.
using SlotState = detail::SlotState;

/// What UseObject asks of the engine, as a `Request<Use>`, once it stands at a slot.
struct Use {
  EntityId object{};  ///< The body that offers the slot, if any.
  EntityId slot{};    ///< As `AISystem::add_slot` returned it.
  Name tag{};         ///< Which of the slot's uses is wanted.
  WITS_FIELDS(object, slot, tag)
};

/// A point that a query makes candidates round, or that a test measures from or to.
enum class Anchor : std::uint8_t {
  place,   ///< The candidate being tested.
  self,    ///< The creature that asks.
  target,  ///< `Anchors::target`.
  home,    ///< The creature's home.
  other,   ///< `Anchors::other`.
};
/// How a query makes its candidates: at most `count`, within `radius` of `around`.
enum class Generator : std::uint8_t {
  ring,    ///< Points on the circle.
  arc,     ///< Points on `degrees` of the circle, on the asker's side or else facing the target.
  grid,    ///< The nearest points of a grid, `spacing` apart.
  bodies,  ///< The nearest bodies of `kinds` that the creature perceives.
  slots,   ///< The nearest free slots with the `tag`.
  /// Open cells of the adapter's `map()` with a wall on the target's side; else a grid.
  cover,
};
/// What a test finds out about a place. From the cheapest to the costliest.
enum class Measure : std::uint8_t {
  distance,  ///< In metres.
  bearing,   ///< In degrees, as seen at `from`, between the place and `to`.
  free,      ///< 1 if nobody else has reserved the place, and otherwise 0.
  crowding,  ///< Metres to the nearest other body of the query's `kinds`, up to 8.
  line,      ///< 1 if the line is clear. With a `width`, the share of three lines that are.
  game,      ///< What the adapter's `rate_place` says.
  path,      ///< Metres of path. A place with no path is ruled out.
};
/// Which of the places that pass a query returns.
enum class Pick : std::uint8_t {
  best,         ///< The one with the highest score.
  one_of_best,  ///< One at random from the best `few`.
  all,          ///< Every one, best first.
};

/// The most that `Query::count` can be.
inline constexpr std::size_t max_candidates = 128;

/// One test of a query. Rules out a place whose measure is outside `min` to `max`. Otherwise it
/// adds `weight` to the score at `ideal`, and less in a straight line, down to nothing at the
/// farther of those ends.
struct Test {
  Measure measure = Measure::distance;  ///< What it finds out about the place.
  Anchor from = Anchor::self;           ///< One end of the measure.
  Anchor to = Anchor::place;            ///< The other end.
  std::uint8_t which = 0;               ///< For the adapter's `rate_place`.
  float min = 0;                        ///< The least that passes.
  float max = forever;                  ///< The most that passes.
  float ideal = 0;                      ///< The measure that scores best.
  float weight = 0;                     ///< With zero, the test only rules places out.

  WITS_FIELDS(measure, from, to, which, min, max, ideal, weight)
};

/// Makes candidate places, and then rules out and scores them. Run it with `find`.
struct Query {
  Generator generator = Generator::ring;  ///< How it makes candidates.
  Anchor around = Anchor::self;           ///< Their centre.
  Pick pick = Pick::best;                 ///< Which it returns.
  std::uint8_t few = 3;                   ///< For `Pick::one_of_best`.
  float radius = 10;                      ///< In metres.
  std::uint32_t count = 16;               ///< The most candidates, from 1 to `max_candidates`.
  float degrees = 180;                    ///< Of an arc.
  float spacing = 2;                      ///< Of a grid.
  Kinds kinds{};                          ///< Of `bodies`, and of those that `crowding` counts.
  Name tag{};                             ///< Of `slots`.
  float height = 0;                       ///< Of both ends of a `line`.
  float width = 0;                        ///< Of the body at the place, for a `line`.
  float commitment = 0.25F;               ///< What the current place gains in score.
  /// A place must pass them all. Their order does not matter.
  InlineVector<Test, 6> tests{};

  WITS_FIELDS(generator, around, pick, few, radius, count, degrees, spacing, kinds, tag, height,
              width, commitment, tests)
  /// Refuses a query that makes no sense, and says why.
  Result<> after_load() const;
};

/// Somewhere to stand, which can be reserved.
struct Place {
  EntityId id{};     ///< What to reserve: a slot, a body, or the square metre that a point is in.
  Point position{};  ///< Where to walk to.

  WITS_FIELDS(id, position)
};

/// A place that has passed a query.
struct Scored : Place {
  float score = 0;  ///< The sum of what its tests gave it.
};

/// The places that a query has picked, best first. It is empty if none passed.
using Results = InlineVector<Scored, max_candidates + 1>;

/// What one run of a query is about.
struct Anchors {
  /// If the query needs one and it is left out, that of the running order.
  std::optional<Sighting> target{};
  Point other{};  ///< Any further point that the tests refer to.
  /// The place that the creature has. It is tried too, with the query's `commitment`.
  std::optional<Place> current{};
};

/// The id that a mere point is reserved by. Floors that are 3 m apart have their own.
constexpr EntityId id_of(Point place) { return detail::point_id_of(place); }

}  // namespace places

namespace detail::querying {

/// Null if the query makes sense.
constexpr const char* fault_of(const places::Query& query) {
  using namespace places;
  if (query.generator > places::Generator::cover || query.pick > Pick::all)
    return "a query has an unknown generator or pick";
  if (query.around == Anchor::place || query.around > Anchor::other)
    return "a query is 'around' self, target, home or other";
  if (query.count < 1 || query.count > max_candidates) return "a query's 'count' is from 1 to 128";
  if (query.few < 1) return "a query's 'few' is 1 or more";
  if (query.generator == places::Generator::slots && query.tag.empty())
    return "a query of slots needs a 'tag'";
  if (query.generator == places::Generator::bodies && !query.kinds)
    return "a query of bodies needs 'kinds'";
  for (const Test& test : query.tests) {
    if (test.measure > Measure::path || test.from > Anchor::other || test.to > Anchor::other)
      return "a query's test has an unknown measure or anchor";
    if (test.measure == Measure::crowding && !query.kinds)
      return "a query that tests crowding needs 'kinds'";
    if (test.from == test.to || (test.measure == Measure::bearing && test.from == Anchor::place))
      return "a query's test needs two anchors that differ, and a bearing cannot be 'from' the "
             "place";
  }
  return nullptr;
}

}  // namespace detail::querying

inline Result<> places::Query::after_load() const {
  if (const char* const fault = detail::querying::fault_of(*this)) return Error{fault};
  return {};
}

}  // namespace wits
