// What lies behind a Context: the state of one think.
#pragma once

#include <cstdint>
#include <wits/action/detail/formation_slot.hpp>
#include <wits/action/detail/ledger.hpp>
#include <wits/action/detail/messages.hpp>
#include <wits/action/detail/outbox.hpp>
#include <wits/action/detail/slot.hpp>
#include <wits/core/random.hpp>
#include <wits/perception/detail/world_view.hpp>

namespace wits {
class Context;
}

namespace wits::detail {

class CommandSource;
struct NodeMind;
struct ObserverCode;
struct Stage;

/// The same for every think of a tick.
struct Frame {
  Clock clock;
  std::uint64_t seed = 0;
  const WorldView* view = nullptr;
  const Ledger* ledger = nullptr;
  const PlayerTree* players = nullptr;      ///< Null outside a system.
  const CommandSource* commands = nullptr;  ///< Null until the system has a node.
};

/// The part of a creature that does not depend on its type.
struct MindState {
  Context* context = nullptr;  ///< Not state: it is set only during a think.
  Point home;
  Tick last_think = 0;
};

/// What the runner knows of the running action.
struct RunState {
  Tick entered = 0;
  std::uint16_t held_ticks = 0;        ///< Counted from the last think.
  std::uint8_t running = no_action;    ///< A position in the creature's Actions<...>.
  std::uint8_t displaced = no_action;  ///< The own choice that the running one pushed aside.
  OptionKey option{};                  ///< Zero unless an own choice is running.

  /// Returns whether it still holds.
  bool count_down_hold(Tick elapsed) {
    held_ticks = static_cast<std::uint16_t>(held_ticks - lesser<Tick>(held_ticks, elapsed));
    return held_ticks != 0;
  }
};

/// The game's observer, with its type hidden so that no species is compiled again for it.
struct ObserverRef {
  const ObserverCode* code = nullptr;  ///< Null if nobody is watching.
  void* object = nullptr;
};

/// How an own choice or a command stands to the running action.
enum class Bid : std::uint8_t {
  nothing,
  running,    ///< It is the command that is running.
  retuned,    ///< It is the same action, which can go on with new tuning or a new target.
  returning,  ///< The running action displaced it too lately, so that to go back would be flicker.
  other,
};

/// What a node's queue brings to one think. As it is by default, the queue is empty.
struct QueueView {
  std::optional<Priority> rival{};  ///< Of the top.
  Bid top = Bid::nothing;
  std::uint8_t top_action = no_action;  ///< Unless the top is running.
  bool commanded = false;  ///< The running action is a command's, which may have left the queue.
  bool lost = false;       ///< That command has lost a key or its target.
  const Sighting* target = nullptr;  ///< Of that command.
};

/// How the layers of a creature that has several keep out of each other's way.
class LayerRules {
 public:
  /// Exits whatever else occupies the layers of an action that `run` is about to enter.
  virtual void make_way(const RunState& run, std::uint8_t action) = 0;
  /// Whether one of those is holding.
  virtual bool holds_off(std::uint8_t action) const = 0;
  /// Whether an earlier layer's action, or a routine's leaf, occupies one of them.
  virtual bool is_taken(std::uint8_t action) const = 0;
  /// Whether the running action occupies the layer that aims.
  virtual bool may_aim() const = 0;

 protected:
  ~LayerRules() = default;
};

/// One layer's claims and requests in this think.
struct Dealings {
  std::uint16_t requests = 0;       ///< The number of the next that it makes.
  std::uint16_t first_request = 0;  ///< The first that is the running action's.
  bool exited = false;              ///< An action with claims or requests has exited.
  std::uint8_t layer = 0;
  bool queried = false;  ///< It has used its turn under the budget for queries.
};

/// What each think starts afresh.
struct TurnState : Dealings {
  bool wrote_aim = false;
  mutable bool seeded = false;
  std::uint64_t released = 0;  ///< A bit for each target that it has released. They share bits.
};

struct ThinkState {
  const Frame* frame;
  Slot* slot;
  const Body* body;
  LetterWriter* writer;
  ObserverRef observer{};
  std::uint32_t sender = 0;  ///< The creature's number.
  Tick elapsed = 0;
  MindState* mind = nullptr;
  RunState* run = nullptr;
  NodeMind* node = nullptr;
  QueueView queue{};
  const Sighting* target = nullptr;  ///< Of the command being run.
  const FormationSlot* posting = nullptr;
  const void* creature = nullptr;
  Eyes (*eyes)(const void* creature) = nullptr;
  LayerRules* layers = nullptr;    ///< Null for a creature with one layer.
  Stage* stage = nullptr;          ///< Null for a creature that does not list Routine.
  Source source = Source::choice;  ///< Of the running action. Meaningless with no node.
  bool waking = false;             ///< It has been dormant since its last think.
  bool guarded = false;  ///< It has a rival or logged options, which its attempts must check.
  bool resuming = false;
  TurnState turn{};
  mutable Random dice = Random();

  /// Makes ready for the next creature of a batch.
  WITS_DETAIL_INLINE void turn_to(Slot* its_slot, const Body* its_body, std::uint32_t number) {
    slot = its_slot;
    body = its_body;
    sender = number;
    turn = {};
  }

  /// In a system with a tree, this follows `turn_to`.
  WITS_DETAIL_INLINE void turn_to_node(NodeMind* its_node) {
    node = its_node;
    queue = {};
    target = nullptr;
    posting = nullptr;
  }

  /// Lets go of the creature, whose think is over.
  WITS_DETAIL_INLINE void unbind() {
    if (mind != nullptr) mind->context = nullptr;
    mind = nullptr;
  }

  /// Whether the option is the own choice that is running.
  WITS_DETAIL_INLINE bool runs(std::uint8_t action, OptionKey option) const {
    return run->running == action && run->option.is(option) && !queue.commanded;
  }

  /// Nothing unless the option has been logged.
  std::optional<Ending> last_ending(std::uint8_t action, OptionKey option) const {
    const Ending* const last = frame->ledger->options.last(sender, action, option);
    return last != nullptr ? std::optional(*last) : std::nullopt;
  }

  bool has_vanished(const Sighting& sighting) const {
    return sighting.id && !frame->view->alive(sighting.id);
  }
};

}  // namespace wits::detail
