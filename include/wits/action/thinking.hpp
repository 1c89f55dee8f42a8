// What lies behind a Context: the state of one think, and the letters that it can send the system.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/detail/claims.hpp>
#include <wits/action/detail/outbox.hpp>
#include <wits/core/random.hpp>
#include <wits/perception/detail/world_view.hpp>

namespace wits::detail {

/// The same for every think of a tick.
struct Frame {
  Clock clock;
  std::uint64_t seed = 0;
  const WorldView* view = nullptr;
  const PlayerTree* players = nullptr;  ///< Null outside a system, as is `claims`.
  const Claims* claims = nullptr;
};

/// A place in a formation, measured from a leader if there is one, and else from a fixed point.
struct FormationSlot {
  bool assigned = false;
  EntityId leader{};
  Point centre{};
  Vec3 facing{};
  Vec2 offset{};  ///< Ahead, and to the left.
  WITS_FIELDS(assigned, leader, centre, facing, offset)
};

struct ActionTimer {
  Tick entered = 0;
  std::uint16_t held_ticks = 0;  ///< Counted from the last think.
  std::uint8_t running = 0xFF;   ///< A position in the creature's Actions<...>, or 0xFF.
  std::uint8_t previous = 0xFF;  ///< The own choice that the running one displaced, or 0xFF.
};

struct ThinkState {
  const Frame* frame;
  Slot* slot;
  const Body* body;
  LetterWriter* writer;
  std::uint32_t sender = 0;
  Tick elapsed = 0;
  const Point* home = nullptr;
  ActionTimer* timer = nullptr;
  const Sighting* target = nullptr;  ///< Of the command being run.
  const FormationSlot* posting = nullptr;
  bool resuming = false;
  bool wrote_aim = false;
  mutable bool seeded = false;
  mutable Random dice = Random();

  /// Makes ready for the next creature of a batch.
  WITS_DETAIL_INLINE void turn_to(Slot* its_slot, const Body* its_body, std::uint32_t number) {
    slot = its_slot;
    body = its_body;
    sender = number;
    wrote_aim = false;
    seeded = false;
  }
};

struct ClaimLetter {
  EntityId target;  ///< Nobody, to release.
  std::uint32_t limit = 1;
};

struct JoinLetter {
  NodeId parent;  ///< No node, to leave.
};

struct OutcomeLetter {
  OrderId order{};
  Outcome outcome{};
  std::uint8_t issuer = 0;
};

}  // namespace wits::detail

namespace wits {

/// What a report says of its topic.
enum class Change : std::uint8_t {
  happened,  ///< A moment, with no end to follow.
  began,
  updated,  ///< It goes on, with another subject.
  ended,
};

namespace detail {

struct ReportLetter {
  Name topic;
  Change change{};
  std::optional<Sighting> subject;
};

}  // namespace detail
}  // namespace wits
