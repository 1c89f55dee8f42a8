// The engine as one value that wits can save beside its system, since a registry is not one.
#pragma once

#include <optional>
#include <vector>
#include "skirmish/engine.hpp"

namespace skirmish {

struct StoredEntity {
  Body body;
  std::optional<Trooper> trooper{};
  std::optional<Blip> blip{};
  std::optional<Walk> walk{};
  std::optional<Animation> animation{};
  std::optional<Grenade> grenade{};

  void for_each_optional(auto&& visit) {
    visit(trooper);
    visit(blip);
    visit(walk);
    visit(animation);
    visit(grenade);
  }

  WITS_FIELDS(body, trooper, blip, walk, animation, grenade)
};

/// No entity is ever destroyed, so creating them again in order gives them the same ids.
struct Stored {
  std::vector<StoredEntity> entities;
  wits::GridMap level;
  wits::Navigator<wits::GridMap> navigator;
  wits::Random dice;
  Tally tally;

  static Stored of(const Engine& engine) {
    Stored stored{{}, engine.level, engine.navigator, engine.dice, engine.tally};
    const auto bodies = engine.registry.view<Body>();
    stored.entities.resize(bodies.size());
    for (const auto [entity, body] : bodies.each()) {
      StoredEntity& one = stored.entities[entt::to_entity(entity)];
      one.body = body;
      one.for_each_optional([&, from = entity]<class C>(std::optional<C>& component) {
        if (const C* const found = engine.registry.try_get<C>(from)) component = *found;
      });
    }
    return stored;
  }

  void restore(Engine& engine) {
    engine.registry = {};
    engine.present.clear();
    for (StoredEntity& one : entities) {
      const entt::entity entity = engine.registry.create();
      engine.registry.emplace<Body>(entity, one.body);
      one.for_each_optional([&]<class C>(const std::optional<C>& component) {
        if (component) engine.registry.emplace<C>(entity, *component);
      });
      if (!one.body.gone) engine.present.push_back(entity);
    }
    engine.level = level;
    engine.navigator = navigator;
    engine.dice = dice;
    engine.tally = tally;
  }

  WITS_FIELDS(entities, level, navigator, dice, tally)
  wits::Result<> after_load() const {
    for (const StoredEntity& one : entities) {
      if (one.trooper.has_value() == one.grenade.has_value())
        return wits::Error{"an entity is either a trooper or a grenade"};
    }
    return {};
  }
};

}  // namespace skirmish
