// The events that creatures have been told, and have yet to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <wits/core/detail/lists_by_creature.hpp>
#include <wits/core/name.hpp>

namespace wits::detail {

/// Known to users as wits::Events.
template <class... E>
struct EventList {
  static constexpr TypeId ids[] = {type_id<E>..., 0};
};

/// Known to users as wits::Delivery.
enum class Delivery : std::uint8_t {
  queued,
  dropped,  ///< The inbox is full. The creature is told how many it missed.
  unheard,  ///< The body has no creature, or its species does not list this event.
};

/// An event of any type, or a count of those of the type that did not fit.
struct Event {
  static constexpr std::size_t max_size = 64;

  TypeId type = 0;
  std::uint32_t dropped = 0;
  alignas(8) std::byte bytes[max_size] = {};

  template <class T>
  static Event of(const T& contents) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= max_size && alignof(T) <= 8,
                  "wits: an event must be trivially copyable and at most 64 bytes");
    Event event{type_id<T>};
    new (event.bytes) T(contents);
    return event;
  }
  template <class T>
  const T& as() const {
    return *std::launder(reinterpret_cast<const T*>(bytes));
  }
};

inline bool lists(std::span<const TypeId> types, TypeId type) {
  bool found = false;
  for (const TypeId listed : types) found = found || listed == type;
  return found;
}

struct Inboxes : ListsByCreature<Event> {
  /// With a count of dropped ones for each type, a list stays within `max_ledger_list`.
  static constexpr std::uint32_t most_events = 192;
  static constexpr std::size_t most_types = 64;
  static constexpr std::uint32_t default_capacity = 16;

  using ListsByCreature::ListsByCreature;

  /// `listed` are the types that the creature listens for.
  Delivery deliver(std::uint32_t creature, std::span<const TypeId> listed, const Event& event,
                   std::uint32_t capacity) {
    if (!lists(listed, event.type)) return Delivery::unheard;
    std::uint32_t held = 0;
    for_each(creature, [&](const Event& one) { held += std::uint32_t{one.dropped == 0}; });
    if (held < lesser(capacity, most_events)) {
      add(creature, event);
      return Delivery::queued;
    }
    Event* tally = find(
        creature, [&](const Event& one) { return one.type == event.type && one.dropped != 0; });
    if (tally == nullptr) tally = &add(creature, {event.type});
    tally->dropped += std::uint32_t{tally->dropped != ~0U};
    return Delivery::dropped;
  }
};

/// One creature's, during its think.
struct Inbox {
  Inboxes::Cursor first;
  std::span<const TypeId> types;
};

/// The events of one type, oldest first. It is its own iterator.
template <class T>
class EventRange {
 public:
  struct End {};

  explicit EventRange(Inboxes::Cursor first) : first_(first), at_(first) { skip_others(); }

  bool empty() const { return !at_; }
  std::size_t size() const {
    std::size_t count = 0;
    for (EventRange rest = *this; !rest.empty(); ++rest) ++count;
    return count;
  }
  /// How many more were told, and did not fit in the inbox.
  std::uint32_t dropped() const {
    std::uint32_t count = 0;
    for (Inboxes::Cursor at = first_; at; at.advance())
      count += (*at).type == type_id<T> ? (*at).dropped : 0;
    return count;
  }

  EventRange begin() const { return *this; }
  static End end() { return {}; }
  const T& operator*() const { return (*at_).template as<T>(); }
  EventRange& operator++() {
    at_.advance();
    skip_others();
    return *this;
  }
  bool operator==(End /*end*/) const { return empty(); }

 private:
  void skip_others() {
    while (at_ && ((*at_).type != type_id<T> || (*at_).dropped != 0)) at_.advance();
  }

  Inboxes::Cursor first_;
  Inboxes::Cursor at_;
};

}  // namespace wits::detail
