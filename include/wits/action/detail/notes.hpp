// Notes: what a creature's actions keep from one run to the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/lists_by_creature.hpp>
#include <wits/core/name.hpp>
#include <wits/perception/sighting.hpp>

namespace wits::detail {

/// Known to users as Context::Note.
struct Note {
  Name topic{};
  EntityId subject{};
  Point place{};
  float value = 0;
  bool by_place = false;  ///< It is told apart from others by its place too.
  Tick until = 0;         ///< The first tick on which it is gone. `Context::note` sets it.

  bool replaces(const Note& old) const {
    return subject == old.subject && (!by_place || place == old.place) && topic == old.topic;
  }

  WITS_FIELDS(topic, subject, place, value, by_place, until)
};

struct NoteLetter {
  Note note;
  Tick now = 0;
};

/// Its `value` is 1 if there was no straight walk to the subject.
inline constexpr Name passed_over_topic = "wits.passed_over";

/// The notes of one creature that have not lapsed, oldest first. It is its own iterator.
class LiveNotes {
 public:
  struct End {};

  WITS_DETAIL_INLINE LiveNotes(ListsByCreature<Note>::Cursor first, Tick now)
      : at_(first), now_(now) {
    skip_lapsed();
  }

  WITS_DETAIL_INLINE bool empty() const { return !at_; }
  LiveNotes begin() const { return *this; }
  static End end() { return {}; }

  const Note& operator*() const { return *at_; }
  LiveNotes& operator++() {
    at_.advance();
    skip_lapsed();
    return *this;
  }
  bool operator==(End /*end*/) const { return empty(); }

 private:
  WITS_DETAIL_INLINE void skip_lapsed() {
    while (at_ && (*at_).until <= now_) at_.advance();
  }

  ListsByCreature<Note>::Cursor at_;
  Tick now_;
};

/// A lapsed note stays until its creature writes another, or its turn to be tidied comes.
class Notebook : public ListsByCreature<Note> {
 public:
  /// Of one creature. Past it, the note that would lapse first is dropped.
  static constexpr std::size_t capacity = 64;

  using ListsByCreature::ListsByCreature;

  WITS_DETAIL_INLINE LiveNotes of(std::uint32_t creature, Tick now) const {
    return {first(creature), now};
  }

  /// Room for a few notes each in a small system, and for one in 64 in a large one, so that a tick
  /// allocates only if more are kept than that and than ever before.
  void make_room(std::size_t creatures) {
    reserve(creatures, lesser<std::size_t>(4 * creatures, 1024 + creatures / 64));
  }

  void write(std::uint32_t creature, const NoteLetter& letter) {
    const Note& note = letter.note;
    const Tick now = letter.now;
    remove_if(creature, [&](const Note& old) { return old.until <= now || note.replaces(old); });
    if (note.until <= now) return;
    if (count(creature) >= capacity) {
      Tick soonest = ~Tick{0};
      for_each(creature, [&](const Note& old) { soonest = lesser(soonest, old.until); });
      bool full = true;
      remove_if(creature, [&](const Note& old) {
        return old.until == soonest && std::exchange(full, false);
      });
    }
    add(creature, note);
  }

  /// Takes back the room of a few creatures' lapsed notes on each tick.
  void tidy(Tick now) {
    constexpr std::uint32_t period = 256;
    for (std::uint32_t creature = now % period; creature < covered(); creature += period)
      remove_if(creature, [&](const Note& old) { return old.until <= now; });
  }
};

}  // namespace wits::detail
