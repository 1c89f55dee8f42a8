// The save's check for forgotten members, held to the layouts on which ABIs differ.
#pragma once

#include <string>
#include <wits/save/save.hpp>
#include <wits/wits.hpp>

namespace layouts {

using wits::detail::saving::check_complete;
using wits::detail::saving::NoBase;
using wits::detail::saving::outgrows;
using wits::detail::saving::VirtualTable;

// Each has a constructor, so that only its size can tell what it holds.

struct Stats {
  explicit Stats(int start = 9) : health(start) {}
  int health;
  bool alive = true;
  WITS_FIELDS(health, alive)
};
static_assert(check_complete<Stats>());
static_assert(outgrows<Stats, NoBase, int>());

struct Boss : Stats {
  Boss() : Stats(99) {}
  bool enraged = false;
  WITS_FIELDS(health, alive, enraged)
};
static_assert(check_complete<Boss>());
static_assert(outgrows<Boss, NoBase, int, bool>());

struct LastBoss : Boss {
  explicit LastBoss(char first = 'a') : phase(first) {}
  char phase;
  float rage = 0;
  WITS_FIELDS(health, alive, enraged, phase, rage)
};
static_assert(check_complete<LastBoss>());
static_assert(outgrows<LastBoss, NoBase, int, bool, bool, char>());

struct Red {};
struct Tall {};
struct Loud {};

struct Tagged : Red, Tall {
  explicit Tagged(int start = 0) : count(start) {}
  int count;
  wits::Vec3 heading{};
  WITS_FIELDS(count, heading)
};
static_assert(check_complete<Tagged>());
static_assert(outgrows<Tagged, NoBase, int>());

struct Sealed final : Red, Tall, Loud {
  explicit Sealed(char start = 0) : mark(start) {}
  char mark;
  WITS_FIELDS(mark)
};
static_assert(check_complete<Sealed>());

struct TaggedLast : Stats, Red, Tall {
  TaggedLast() : Stats(1) {}
  std::string title;
  WITS_FIELDS(health, alive, title)
};
static_assert(check_complete<TaggedLast>());
static_assert(outgrows<TaggedLast, NoBase, int, bool>());

struct OnlyTags : Red, Tall {
  explicit OnlyTags(int /*unused*/ = 0) {}
};
static_assert(check_complete<OnlyTags>());

struct Timer {
  virtual ~Timer() = default;
  int laps = 0;
  double seconds = 0;
  WITS_FIELDS(laps, seconds)
};
static_assert(check_complete<Timer>());
static_assert(outgrows<Timer, VirtualTable, int>());

}  // namespace layouts
