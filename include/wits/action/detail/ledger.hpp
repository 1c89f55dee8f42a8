// What a system keeps for only some of its creatures. Thinks read it, and change it by letter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/action/detail/claims.hpp>
#include <wits/action/detail/hostility.hpp>
#include <wits/action/detail/letter.hpp>
#include <wits/action/detail/notes.hpp>
#include <wits/action/detail/object_slots.hpp>
#include <wits/action/detail/option_log.hpp>
#include <wits/action/detail/requests.hpp>
#include <wits/perception/detail/inbox.hpp>

namespace wits::detail {

/// What the game has done to take a creature in hand.
struct Control {
  bool suspended = false;
  bool kept_awake = false;
  bool in_link = false;
  Tick stunned_until = 0;

  bool stops_thinking(Tick now) const { return suspended || now < stunned_until; }

  WITS_FIELDS(suspended, kept_awake, in_link, stunned_until)
};

/// A count or a timer of one node of a routine. It is also the letter that sets it, or with a value
/// of zero, erases it.
struct RoutineMark {
  /// For all the routines of a species.
  static constexpr std::size_t most = 4096;

  std::uint32_t shape = 0;  ///< Of the routine.
  std::uint16_t index = 0;
  Tick time = 0;  ///< When it was set.
  std::uint64_t value = 0;
};

/// A layer's place in the line for the budget of queries. It is also the letter that asks for one.
struct QueryWish {
  EntityId asker;
  std::uint32_t work = 0;
  std::uint8_t layer = 0;

  /// The creature's copy. Its value is zero while it waits, and then the work that it may do.
  Note note() const {
    static constexpr Name topics[] = {"wits.query_turn", "wits.query_turn_1", "wits.query_turn_2",
                                      "wits.query_turn_3"};
    return {topics[layer % 4]};
  }

  WITS_FIELDS(asker, work, layer)
};

/// An event from one creature to another.
struct Mail {
  EntityId to;
  Event event;
};

struct Ledger {
  explicit Ledger(Memory* memory)
      : options(memory),
        notes(memory),
        inboxes(memory),
        requests(memory),
        controls(memory),
        marks(memory),
        claims(memory),
        slots(memory),
        query_line(memory),
        mail(memory) {}

  OptionLog options;
  Notebook notes;
  Inboxes inboxes;
  RequestBook requests;
  ListsByCreature<Control> controls;  ///< One for a creature at most.
  ListsByCreature<RoutineMark> marks;
  Claims claims;
  ObjectSlots slots;
  Array<QueryWish> query_line;
  Hostility hostility;
  Array<Mail> mail;  ///< Only during a commit: it is delivered once inboxes have been emptied.

  Control control(std::uint32_t creature) const {
    return controls.has_any(creature) ? *controls.first(creature) : Control{};
  }
  void set_control(std::uint32_t creature, Control control, Tick now) {
    controls.clear(creature);
    if (control.stunned_until <= now) control.stunned_until = 0;
    if (control.kept_awake || control.in_link || control.stops_thinking(now))
      controls.add(creature, control);
  }

  /// Ends the reservations whose time is up, or whose holder, target or slot has gone.
  void sweep(Tick now, auto&& is_alive) {
    claims.sweep(now, [&](EntityId id) {
      return is_slot_id(id) ? slots.usable(id, is_alive) != nullptr
                            : !is_point_id(id) && is_alive(id);
    });
    slots.tidy(now, is_alive);
  }

  void forget(std::uint32_t creature, EntityId id) {
    options.clear(creature);
    notes.clear(creature);
    inboxes.clear(creature);
    requests.clear(creature);
    controls.clear(creature);
    marks.clear(creature);
    claims.release_all(id);
  }

  /// For a creature that moves to another system. The engine there knows nothing of its pending
  /// requests, so they are lost.
  void copy(const Ledger& from, std::uint32_t its_number, std::uint32_t creature, EntityId id) {
    from.options.for_each(its_number, [&](const OptionRecord& one) { options.add(creature, one); });
    from.notes.for_each(its_number, [&](const Note& one) { notes.add(creature, one); });
    from.inboxes.for_each(its_number, [&](const Event& one) { inboxes.add(creature, one); });
    from.controls.for_each(its_number, [&](const Control& one) { controls.add(creature, one); });
    from.marks.for_each(its_number, [&](const RoutineMark& one) { marks.add(creature, one); });
    from.requests.for_each(its_number, [&](const RequestRecord& one) {
      if (one.reply != Reply::pending) requests.add(creature, one);
    });
    from.claims.for_each_of(id, [&](const Claim& one) {
      if (one.tenure != Tenure::claim && !one.waiting && one.target) claims.request(one);
    });
  }
};

// The letters that change it. See LetterType.

struct ReleaseLetter {
  EntityId target;
};
/// An action that held claims or made requests has exited.
struct ExitLetter {
  std::uint8_t layer = 0;
};
struct InboxReadLetter {};

inline bool enter_in(Ledger& ledger, const Postmark& from, const OptionRecord& record) {
  ledger.options.reserve(from.creatures, from.creatures);
  ledger.options.note(from.number, record);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const NoteLetter& letter) {
  ledger.notes.write(from.number, letter);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const RoutineMark& mark) {
  ledger.marks.reserve(from.creatures);
  ledger.marks.remove_if(from.number, [&](const RoutineMark& old) {
    return old.shape == mark.shape && old.index == mark.index;
  });
  if (mark.value != 0) ledger.marks.add(from.number, mark);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const QueryWish& wish) {
  ledger.query_line.reserve(from.creatures);
  ledger.query_line.push_back(wish);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& /*from*/, const Claim& claim) {
  ledger.claims.request(claim);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const ReleaseLetter& letter) {
  const Claim* const own = ledger.claims.find(from.id, letter.target);
  if (own != nullptr && own->tenure != Tenure::game) ledger.claims.release(from.id, letter.target);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const ExitLetter& letter) {
  ledger.claims.let_go(from.id, letter.layer, from.now);
  ledger.requests.remove_if(
      from.number, [&](const RequestRecord& one) { return layer_of(one.ticket) == letter.layer; });
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const RequestRecord& request) {
  ledger.requests.reserve(from.creatures, from.creatures);
  ledger.requests.open(from.number, request);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const Abandoned& request) {
  return ledger.requests.close(from.number, request.ticket);
}
inline bool enter_in(Ledger& ledger, const Postmark& /*from*/, const Mail& mail) {
  ledger.mail.push_back(mail);
  return false;
}
inline bool enter_in(Ledger& ledger, const Postmark& from, const InboxReadLetter& /*letter*/) {
  ledger.inboxes.clear(from.number);
  return false;
}

}  // namespace wits::detail
