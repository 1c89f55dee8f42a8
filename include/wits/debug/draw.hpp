// Debug drawing: what creatures sense and intend, as lines for the engine to render.
#pragma once

#include <cstdint>
#include <wits/blackboard/detail/tracking.hpp>
#include <wits/system/ai_system.hpp>

namespace wits {

/// What a line shows. Give each its colour, and skip those that you do not want.
enum class Mark : std::uint8_t {
  cone,     ///< The edge of its sight.
  hearing,  ///< How far it hears a body of loudness 1.
  target,   ///< To a sighting on its blackboard from its latest think.
  memory,   ///< To the place of an older one.
  path,     ///< To its destination.
  link,     ///< To the nearest node above its own that has a body.
};

namespace detail {

template <class W, class... Types>
void draw_creature(const AISystem<W, Types...>& system, const W& world, EntityId id, auto& line) {
  const auto& core = core_of(system);
  const std::uint32_t number = core.state.population.find(id);
  if (number == none || !alive(world, id)) return;
  const Body body = body_of(world, id);
  if (!in_world(body.position)) return;

  const auto segment = [&](Vec3 from, Vec3 to, Mark mark) {
    if (in_world(to) && from != to) line(to_engine<W>(from), to_engine<W>(to), mark);
  };
  const auto arc = [&](float radius, float degrees, Mark mark) {
    const Vec3 ahead = lifted(normalized(ground(body.facing), {1, 0})) * radius;
    const int steps = floor_to_int(degrees / 15) + 1;
    const auto rim = [&](int step) {
      const float share = static_cast<float>(step) / static_cast<float>(steps);
      return body.position + rotated(ahead, degrees * (share - 0.5F));
    };
    for (int step = 0; step < steps; ++step) segment(rim(step), rim(step + 1), mark);
    if (degrees >= 360) return;
    segment(body.position, rim(0), mark);
    segment(body.position, rim(steps), mark);
  };

  visit_creature(system, number, [&](const auto& creature) {
    const ViewOf<W> view({world, nullptr, core.max_loudness()});
    const PreparedSenses senses = core.state.population.senses(number, core.frame_of(view));
    const Acuity& acuity = senses.acuity;
    const bool all_round = acuity.cone_for(body.facing) == Acuity::all_round;
    arc(acuity.sight, all_round ? 360 : clamp(senses.fov_degrees, 0.0F, 360.0F), Mark::cone);
    arc(acuity.hearing, 360, Mark::hearing);
    [[maybe_unused]] const auto point_at = [&](const Sighting& known) {
      const bool fresh = known.time == Brain::state(creature).last_think;
      segment(body.position, known.position, fresh ? Mark::target : Mark::memory);
    };
    creature.blackboard().for_each_key([&]<class K>(K /*key*/) {
      const auto* const known = creature.template recall<K>();
      if (known == nullptr) return;
      if constexpr (IsSightingKey<K>) {
        point_at(*known);
      } else if constexpr (IsTrackKey<K>) {
        for (const Sighting& one : *known) point_at(one);
      }
    });
  });

  const typename W::Handle handle = to_engine<W>(id);
  const Slot& slot = core.state.population.slot(number);
  if (slot.status != MoveStatus::idle && slot.status != MoveStatus::arrived) {
    Vec3 from = body.position;
    if constexpr (requires { world.path(handle); }) {
      for (const typename W::Vector& corner : world.path(handle)) {
        const Vec3 to = from_engine<W>(corner);
        segment(std::exchange(from, to), to, Mark::path);
      }
    }
    segment(from, slot.destination, Mark::path);
  }

  const AINode* node = system.node(system.node_of(handle));
  while (node != nullptr && (node = system.node(node->parent())) != nullptr && !node->body()) {
  }
  if (node != nullptr && alive(world, node->body())) {
    segment(body.position, position_of(world, node->body()), Mark::link);
  }
}

}  // namespace detail

/// Calls `line(from, to, mark)`, in the engine's own vectors, for one creature. Call it between
/// ticks; it needs no tracer. If the World adapter has `path(Handle) const`, a range of the
/// waypoints ahead, the path goes through them.
template <class W, class... Types>
void draw(const AISystem<W, Types...>& system, const std::type_identity_t<W>& world,
          typename W::Handle creature, auto&& line) {
  detail::draw_creature(system, world, from_engine<W>(creature), line);
}

/// Draws every creature that is awake.
template <class W, class... Types>
void draw(const AISystem<W, Types...>& system, const std::type_identity_t<W>& world, auto&& line) {
  system.for_each_creature([&](typename W::Handle body, const auto& /*creature*/) {
    if (!system.dormant(body)) draw(system, world, body, line);
  });
}

}  // namespace wits
