// The test world as an engine with other axes and units would show it.
#pragma once

#include "support/test_world.hpp"

namespace test {

/// The test goes on reading and writing bodies in the library's axes and metres.
template <wits::Up Axis>
struct CentimetreWorld : BaseWorld {
  struct Vector {
    double x = 0, y = 0, z = 0;
  };
  static constexpr wits::Space space{.up = Axis, .units_per_metre = 100};

  static Vector out(wits::Vec3 v) {
    if (Axis == wits::Up::y) return {v.x * 100.0, v.z * 100.0, v.y * -100.0};
    return {v.x * 100.0, v.y * 100.0, v.z * 100.0};
  }
  static wits::Vec3 in(Vector v) {
    const auto metres = [](double part) { return static_cast<float>(part / 100); };
    if (Axis == wits::Up::y) return {metres(v.x), metres(-v.z), metres(v.y)};
    return {metres(v.x), metres(v.y), metres(v.z)};
  }

  Vector position(Handle id) const { return out(BaseWorld::position(id)); }
  Vector velocity(Handle id) const { return out(BaseWorld::velocity(id)); }
  Vector facing(Handle id) const { return out(BaseWorld::facing(id) / 100); }
  bool line_clear(Vector from, Vector to) const { return BaseWorld::line_clear(in(from), in(to)); }

  /// Gives each body twice, as a broad phase does for a body of two shapes.
  void for_each_within(Vector centre, float radius, auto&& visit) const {
    for (const Handle id : living) {
      if (!(distance(BaseWorld::position(id), in(centre)) * 100 <= radius)) continue;
      visit(id);
      visit(id);
    }
  }

  using BaseWorld::apply;
  void apply(Handle id, const wits::MoveTo<Vector>& move) {
    apply(id, wits::MoveTo<wits::Vec3>{in(move.destination), move.speed / 100, move.arrive,
                                       move.pathfind, move.ticket});
  }
};

}  // namespace test
