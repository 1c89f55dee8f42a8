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
  static constexpr float memory_seconds = 20;
};

namespace places {

using Slot = detail::ObjectSlot;
using detail::SlotState;

/// What UseObject asks of the engine, as a `Request<Use>`, once it stands at a slot.
struct Use {
  EntityId object{};
  EntityId slot{};
  Name tag{};
  WITS_FIELDS(object, slot, tag)
};

enum class Anchor : std::uint8_t { place, self, target, home, other };
enum class Generator : std::uint8_t { ring, arc, grid, bodies, slots, cover };
/// From the cheapest to the costliest.
enum class Measure : std::uint8_t { distance, bearing, free, crowding, line, game, path };
enum class Pick : std::uint8_t { best, one_of_best, all };

inline constexpr std::size_t max_candidates = 128;

/// Rules out a place whose measure is outside `min` to `max`. Otherwise it adds `weight` to the
/// score at `ideal`, and less in a straight line, down to nothing at the farther of those ends.
struct Test {
  Measure measure = Measure::distance;
  Anchor from = Anchor::self;
  Anchor to = Anchor::place;
  std::uint8_t which = 0;  ///< For the adapter's `rate_place`.
  float min = 0;
  float max = forever;
  float ideal = 0;
  float weight = 0;

  WITS_FIELDS(measure, from, to, which, min, max, ideal, weight)
};

struct Query {
  Generator generator = Generator::ring;
  Anchor around = Anchor::self;
  Pick pick = Pick::best;
  std::uint8_t few = 3;
  float radius = 10;
  std::uint32_t count = 16;
  float degrees = 180;       ///< Of an arc.
  float spacing = 2;         ///< Of a grid.
  Kinds kinds{};             ///< Of `bodies`, and of those that `crowding` counts.
  Name tag{};                ///< Of `slots`.
  float height = 0;          ///< Of both ends of a `line`.
  float width = 0;           ///< Of the body at the place, for a `line`.
  float commitment = 0.25F;  ///< What the current place gains in score.
  InlineVector<Test, 6> tests{};

  WITS_FIELDS(generator, around, pick, few, radius, count, degrees, spacing, kinds, tag, height,
              width, commitment, tests)
  Result<> after_load() const;
};

struct Place {
  EntityId id{};  ///< What to reserve: a slot, a body, or the square metre that a point is in.
  Point position{};

  WITS_FIELDS(id, position)
};

struct Scored : Place {
  float score = 0;
};

/// Best first.
using Results = InlineVector<Scored, max_candidates + 1>;

struct Anchors {
  /// If the query needs one and it is left out, that of the running order.
  std::optional<Sighting> target{};
  Point other{};
  std::optional<Place> current{};
};

/// The id that a mere point is reserved by. Floors that are 3 m apart have their own.
constexpr EntityId id_of(Point place) {
  const auto bits = [](float metres, unsigned count) {
    return std::uint64_t{static_cast<std::uint32_t>(detail::floor_to_int(metres))} %
           (std::uint64_t{1} << count);
  };
  return EntityId(detail::point_ids | bits(place.z / 3 + 0.5F, 8) << 48U |
                  bits(place.y, 24) << 24U | bits(place.x, 24));
}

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
