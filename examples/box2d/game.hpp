// A top-down game on Box2D. It knows nothing of wits.
#pragma once

#include <box2d/box2d.h>
#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace farm {

enum class Type : std::uint8_t { sheep, wolf, grass };

/// Slots are reused, so a handle says which of a slot's tenants it means.
struct Handle {
  std::uint32_t slot = 0;
  std::uint32_t generation = 0;
};

enum class Progress : std::uint8_t { walking, arrived, blocked };

struct Walk {
  b2Vec2 to{0, 0};
  float speed = 0;
  bool brake = true;
  std::uint16_t tag = 0;  ///< Given back with its progress.
  Progress progress = Progress::walking;
};

struct Entity {
  Handle handle;
  Type type{};
  b2Body* body = nullptr;  ///< Null while the slot is free.
  b2Vec2 heading{1, 0};
  std::optional<Walk> walk{};
  float blocked_seconds = 0;
};

class Game {
 public:
  static constexpr float body_radius = 0.4F;

  b2World physics{{0, 0}};
  std::vector<Entity> entities;

  Entity& operator[](Handle handle) { return entities[handle.slot]; }
  const Entity& operator[](Handle handle) const { return entities[handle.slot]; }
  bool exists(Handle handle) const {
    return handle.slot < entities.size() && (*this)[handle].body != nullptr &&
           (*this)[handle].handle.generation == handle.generation;
  }

  void add_wall(const b2AABB& box) {
    b2PolygonShape shape;
    shape.SetAsBox(box.GetExtents().x, box.GetExtents().y, box.GetCenter(), 0);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.filter.categoryBits = wall_category;
    const b2BodyDef fixed;
    physics.CreateBody(&fixed)->CreateFixture(&fixture);
  }

  Handle create(Type type, b2Vec2 at) {
    auto entity = std::ranges::find(entities, nullptr, &Entity::body);
    if (entity == entities.end()) {
      const Handle fresh{.slot = static_cast<std::uint32_t>(entities.size())};
      entity = entities.insert(entity, Entity{.handle = fresh});
    }
    b2BodyDef body;
    body.type = type == Type::grass ? b2_staticBody : b2_dynamicBody;
    body.position = at;
    body.fixedRotation = true;
    body.userData.pointer = entity->handle.slot;
    b2CircleShape shape;
    shape.m_radius = body_radius;
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 100;
    fixture.isSensor = type == Type::grass;
    *entity = {entity->handle, type, physics.CreateBody(&body)};
    entity->body->CreateFixture(&fixture);
    return entity->handle;
  }

  void destroy(Handle handle) {
    if (!exists(handle)) return;
    physics.DestroyBody((*this)[handle].body);
    (*this)[handle] = {{handle.slot, handle.generation + 1}};
  }

  bool hits_wall(b2Vec2 from, b2Vec2 to) const {
    struct Ray : b2RayCastCallback {
      bool hit = false;
      float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                          float /*fraction*/) override {
        hit = is_wall(fixture);
        return hit ? 0 : -1;  // End the ray, or pass through.
      }
    } ray;
    if (b2DistanceSquared(from, to) > 0) physics.RayCast(&ray, from, to);
    return ray.hit;
  }

  /// Casts a ray along each flank of a body, and one to its nose. They are set in a
  /// little, so that a body which touches a wall can still walk along it.
  bool has_room(b2Vec2 from, b2Vec2 to) const {
    b2Vec2 ahead = to - from;
    ahead.Normalize();
    ahead *= 0.9F * body_radius;
    const b2Vec2 aside = ahead.Skew();
    return !hits_wall(from, to + ahead) && !hits_wall(from + aside, to + aside) &&
           !hits_wall(from - aside, to - aside);
  }

  template <class Visit>
  void for_each_in(const b2AABB& box, Visit& visit) const {
    struct Query : b2QueryCallback {
      const Game& game;
      Visit& found;
      Query(const Game& of, Visit& with) : game(of), found(with) {}
      bool ReportFixture(b2Fixture* fixture) override {
        if (!is_wall(fixture))
          found(game.entities[fixture->GetBody()->GetUserData().pointer].handle);
        return true;
      }
    } query(*this, visit);
    physics.QueryAABB(&query, box);
  }

  /// Calls `report(handle, walk)` for each walk whose progress has changed.
  void step(float seconds, auto&& report) {
    for (Entity& entity : entities) {
      if (entity.body == nullptr || entity.type == Type::grass) continue;
      push(entity, seconds);
      if (!entity.walk) {
        entity.blocked_seconds = 0;
        continue;
      }
      const Progress progress = judge(entity, seconds);
      if (progress == entity.walk->progress) continue;
      entity.walk->progress = progress;
      report(entity.handle, *entity.walk);
    }
    physics.Step(seconds, 6, 2);
  }

 private:
  static constexpr std::uint16_t wall_category = 2;

  static bool is_wall(const b2Fixture* fixture) {
    return fixture->GetFilterData().categoryBits == wall_category;
  }

  /// Applies the force that would reach the wanted velocity, as far as legs allow.
  static void push(Entity& entity, float seconds) {
    b2Vec2 wanted{0, 0};
    if (entity.walk && entity.walk->progress != Progress::arrived) {
      b2Vec2 way = entity.walk->to - entity.body->GetPosition();
      const float left = way.Normalize();
      if (left > 0) entity.heading = way;
      wanted = std::min(entity.walk->speed, entity.walk->brake ? 4 * left : b2_maxFloat) * way;
    }
    b2Vec2 change = wanted - entity.body->GetLinearVelocity();
    const float acceleration = std::min(change.Normalize() / seconds, 20.0F);
    entity.body->ApplyForceToCenter(entity.body->GetMass() * acceleration * change, true);
  }

  static Progress judge(Entity& entity, float seconds) {
    const Walk& walk = *entity.walk;
    const bool there = walk.progress == Progress::arrived ||
                       b2Distance(walk.to, entity.body->GetPosition()) < 0.3F;
    // Being shoved about is not walking, and a moment's headway does not wipe out a hold-up.
    const bool slow = b2Dot(entity.body->GetLinearVelocity(), entity.heading) < 0.3F * walk.speed;
    entity.blocked_seconds =
        there ? 0 : std::clamp(entity.blocked_seconds + (slow ? seconds : -seconds), 0.0F, 2.1F);
    if (there) return Progress::arrived;
    return entity.blocked_seconds > 2 ? Progress::blocked : Progress::walking;
  }
};

}  // namespace farm
