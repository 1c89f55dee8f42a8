// The smallest useful engine for tests: bodies in a list, walls as segments, a log of intents.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>
#include <wits/world/world.hpp>

namespace test {

inline constexpr wits::Kinds sheep = wits::kind(0);
inline constexpr wits::Kinds wolf = wits::kind(1);
inline constexpr wits::Kinds grass = wits::kind(2);
inline constexpr wits::Kinds player = wits::kind(3);

struct Body {
  wits::Kinds kinds{};
  wits::Point position{};
  wits::Vec3 facing{1, 0, 0};
  wits::Vec3 velocity{};
  float loudness = 1;
  bool alive = true;
  bool moving = false;
  wits::MoveTo<wits::Vec3> move{};
};

/// Everything but the neighbour query. Ids are never reused.
struct BaseWorld {
  using Handle = wits::EntityId;
  using Vector = wits::Vec3;
  static constexpr wits::Space space{};

  std::vector<Body> all;
  std::vector<Handle> living;
  std::vector<std::pair<wits::Vec2, wits::Vec2>> walls;
  std::vector<std::string> intents;  ///< Such as "3 move", in the order applied.

  Handle add(const Body& body) {
    all.push_back(body);
    return living.emplace_back(all.size() - 1);
  }
  void remove(Handle id) {
    (*this)[id].alive = false;
    std::erase(living, id);
  }
  Body& operator[](Handle id) { return all.at(id.value()); }
  const Body& operator[](Handle id) const { return all.at(id.value()); }

  bool alive(Handle id) const { return id.value() < all.size() && (*this)[id].alive; }
  Vector position(Handle id) const { return (*this)[id].position; }
  Vector velocity(Handle id) const { return (*this)[id].velocity; }
  Vector facing(Handle id) const { return (*this)[id].facing; }
  wits::Kinds kinds(Handle id) const { return (*this)[id].kinds; }
  float loudness(Handle id) const { return (*this)[id].loudness; }
  bool line_clear(Vector from, Vector to) const {
    const wits::Vec2 p = ground(from);
    const wits::Vec2 q = ground(to);
    bool clear = true;
    for (const auto& [a, b] : walls) {
      clear = clear && !(cross(q - p, a - p) * cross(q - p, b - p) <= 0 &&
                         cross(b - a, p - a) * cross(b - a, q - a) < 0);
    }
    return clear;
  }

  void apply(Handle id, const wits::MoveTo<Vector>& move) {
    (*this)[id].move = move;
    (*this)[id].moving = true;
    note(id, "move");
  }
  void apply(Handle id, wits::Stop /*intent*/) {
    (*this)[id].moving = false;
    note(id, "stop");
  }
  void apply(Handle id, const wits::Aim<Vector>& /*intent*/) { note(id, "aim"); }
  void apply(Handle id, wits::ClearAim /*intent*/) { note(id, "clear aim"); }
  void apply(Handle id, const wits::Fire<Vector>& /*intent*/) { note(id, "fire"); }
  void apply(Handle id, wits::Eat /*intent*/) { note(id, "eat"); }
  void note(Handle id, const char* what) {
    intents.push_back(std::to_string(id.value()) + " " + what);
  }

  /// Moves each body straight at its destination for one tick, and tells `system` of arrivals.
  void step(auto& system) {
    for (const Handle id : living) {
      Body& body = (*this)[id];
      body.velocity = {};
      if (!body.moving) continue;
      const float seconds = system.clock().tick_seconds;
      const Vector left = body.move.destination - body.position;
      body.facing = normalized(left, body.facing);
      body.moving = length(left) > body.move.speed * seconds;
      body.velocity = body.moving ? body.facing * body.move.speed : left / seconds;
      body.position += body.velocity * seconds;
      if (!body.moving) system.answer(id, body.move.ticket, wits::MoveStatus::arrived);
    }
  }
};

/// Hands over its bodies for the library to index.
struct World : BaseWorld {
  const std::vector<Handle>& bodies() const { return living; }
};

/// Answers radius queries itself, with every body, in the order of `living`.
struct QueryWorld : BaseWorld {
  void for_each_within(Vector /*centre*/, float /*radius*/, auto&& visit) const {
    for (const Handle id : living) visit(id);
  }
};

}  // namespace test
