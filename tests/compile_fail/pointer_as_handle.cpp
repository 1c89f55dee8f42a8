// expect: use an index with a generation
#include "beginner.hpp"

struct Actor;

struct Game {
  using Handle = Actor*;
  using Vector = Vec2;
  static constexpr Space space{};

  bool alive(Actor* actor) const;
  Vec2 position(Actor* actor) const;
  Vec2 velocity(Actor* actor) const;
  Vec2 facing(Actor* actor) const;
  Kinds kinds(Actor* actor) const;
  bool line_clear(Vec2 from, Vec2 to) const;
  std::span<Actor* const> bodies() const;
  void apply(Actor* actor, const auto& intent);
};

int main() { play<Lamb, Game>(); }
