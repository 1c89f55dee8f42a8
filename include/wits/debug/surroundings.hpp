// Works out why a creature did or did not perceive each body round it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/perception/percepts.hpp>

namespace wits {

/// What a creature made of a body. Of the reasons for a miss, the first that holds is given.
enum class Perceived : std::uint8_t {
  seen,     ///< In range, in the cone and in the clear.
  heard,    ///< Noticed, but not seen.
  ignored,  ///< Not of a kind that it has an interest in.
  range,    ///< Out of sight range, and not heard.
  cone,     ///< Outside the cone, and not heard.
  vetoed,   ///< The creature's `ignores` said so.
  blocked,  ///< Behind a wall, and not heard.
  quota,    ///< Nearer bodies filled the quota of its kind.
  unknown,  ///< The trace does not say.
};

namespace detail {

struct Judged {
  Sighting sighting;
  Kinds kinds;
  Perceived verdict = Perceived::unknown;
  /// A trace leaves it out, since it follows from the cone or from a nearer body's `quota`.
  bool implied = false;

  bool noticed() const { return verdict == Perceived::seen || verdict == Perceived::heard; }
};

/// The bodies of interest that were in range at one think, nearest first. Perception stops at the
/// first that fills a quota and keeps no reasons, so this looks again, at the tracer's expense.
class Surroundings {
 public:
  // Misses are counted for each kind, so that a crowd of friends cannot hide why a wolf was missed.

  /// Beyond this many, a full quota is reason enough, and no line or veto is tried.
  static constexpr unsigned most_examined = 12;
  static constexpr unsigned most_missed = 256;

  explicit Surroundings(Memory* memory) : bodies_(memory) {}

  const Array<Judged>& bodies() const { return bodies_; }
  /// The kinds of which some in range were left out.
  Kinds crowded() const { return crowded_; }

  template <class W>
  void survey(const Neighbours<W>& neighbours, EntityId self, const Body& body,
              const Senses& senses, Tick now, auto&& ignores, const Percepts& seen) {
    const W& world = neighbours.world;
    const Acuity acuity(senses);
    const Sightings noticed = seen.all();
    const auto heard = [&](EntityId id, float squared) {
      return acuity.hears(squared, loudness_of(world, id, neighbours.max_loudness));
    };
    bodies_.clear();
    crowded_ = {};
    std::size_t trim_at = std::size_t{2} * most_missed;
    neighbours.for_each_within(
        body.position, senses.interests.bits, [&](float loudest) { return acuity.reach(loudest); },
        [&](EntityId id, Vec3 at, Kinds kinds) {
          const float squared = length_squared(at - body.position);
          if (id == self || !(acuity.in_range(squared) || heard(id, squared))) return;
          Judged found{{id, at, {}, std::sqrt(squared), now}, kinds & senses.interests};
          for (const Sighting& sighting : noticed) {
            if (sighting.id == id) found.verdict = Perceived::seen;
          }
          bodies_.push_back(found);
          if (bodies_.size() < trim_at) return;
          trim();
          trim_at = bodies_.size() + most_missed;
        });
    trim();

    Tally examined;
    Kinds filled;
    for (Judged& other : bodies_) {
      Sighting& sighting = other.sighting;
      sighting.velocity = velocity_of(world, sighting.id);
      const Vec3 offset = sighting.position - body.position;
      const float squared = length_squared(offset);
      const bool in_view = acuity.in_range(squared) && acuity.in_cone(body.facing, offset, squared);
      const auto clear = [&] { return line_clear(world, body.position, sighting.position); };
      const bool audible = heard(sighting.id, squared);
      if (other.noticed()) {
        other.verdict = !audible || (in_view && clear()) ? Perceived::seen : Perceived::heard;
        continue;
      }
      const bool examine = examined.admits(other.kinds, most_examined) || audible;
      if (!in_view && !audible) {
        other.verdict = Perceived::cone;
        other.implied = !examine;
      } else if (!examine && (filled | other.kinds) == filled) {
        other.verdict = Perceived::quota;
        other.implied = true;
      } else if (ignores(sighting)) {
        other.verdict = Perceived::vetoed;
      } else {
        other.verdict = audible || clear() ? Perceived::quota : Perceived::blocked;
        if (other.verdict == Perceived::quota) filled = filled | other.kinds;
      }
    }
  }

 private:
  class Tally {
   public:
    /// Counts a body, and returns whether it is among the first `most` of any of its kinds.
    bool admits(Kinds kinds, unsigned most) {
      bool among = false;
      for (std::uint32_t left = kinds.bits; left != 0; left &= left - 1) {
        if (++counts_[lowest_kind(left)] <= most) among = true;
      }
      return among;
    }

   private:
    unsigned counts_[32] = {};
  };

  /// Sorts them, and drops the farthest misses of a kind that has too many.
  void trim() {
    std::sort(bodies_.begin(), bodies_.end(),
              [](const Judged& a, const Judged& b) { return closer(a.sighting, b.sighting); });
    Tally missed;
    std::size_t kept = 0;
    for (const Judged& other : bodies_) {
      if (other.noticed() || missed.admits(other.kinds, most_missed))
        bodies_[kept++] = other;
      else
        crowded_ = crowded_ | other.kinds;
    }
    bodies_.resize(kept);
  }

  Array<Judged> bodies_;
  Kinds crowded_;
};

}  // namespace detail
}  // namespace wits
