// What a file can make of a type of event: how many came, the sum of a number, and where one
// points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>
#include <wits/data/detail/vocabulary.hpp>

namespace wits::detail::files {

inline std::optional<Sighting> sighting_of(const Context& self, EntityId body) {
  return body ? self.locate(body) : std::nullopt;
}
inline std::optional<Sighting> sighting_of(const Context& self, Point place) {
  if (!in_world(place)) return {};
  return Sighting{{}, place, {}, distance(place, self.position()), self.clock().now};
}
/// Hearsay is no fresher than its source, and the distance was the teller's.
inline std::optional<Sighting> sighting_of(const Context& self, Sighting told) {
  if (!in_world(told.position)) return {};
  told.distance = distance(told.position, self.position());
  told.time = lesser(told.time, self.clock().now);
  return told;
}
template <class T>
std::optional<Sighting> sighting_of(const Context& self, const std::optional<T>& maybe) {
  return maybe ? sighting_of(self, *maybe) : std::nullopt;
}

template <class T>
concept IsWhereabouts = is_one_of<T, EntityId, Point, Sighting, std::optional<EntityId>,
                                  std::optional<Point>, std::optional<Sighting>>;

template <class Event>
class EventFields {
 public:
  static void list(std::vector<Vocabulary::Field>& all) {
    all.push_back({name_of<Event>, "", {.sum = &count}});
    const Event sample{};
    add(all, "", sample, sample);
  }

 private:
  template <class Part>
  static void add(std::vector<Vocabulary::Field>& all, const std::string& prefix,
                  const Event& sample, const Part& part) {
    if constexpr (HasFields<Part>) {
      for_each_field(part, [&]<class Member>(std::string_view name, const Member& member) {
        const std::string path = prefix + std::string(name);
        [[maybe_unused]] const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(&member) - reinterpret_cast<std::uintptr_t>(&sample);
        if constexpr (std::is_arithmetic_v<Member>)
          all.push_back({name_of<Event>, path, {.offset = offset, .sum = &sum<Member>}});
        else if constexpr (IsWhereabouts<Member>)
          all.push_back({name_of<Event>, path, {.offset = offset, .latest = &latest<Member>}});
        else
          add(all, std::is_base_of_v<Member, Part> ? prefix : path + '.', sample, member);
      });
    }
  }

  template <class Member>
  static Member member_of(const Event& event, std::size_t offset) {
    Member member{};
    std::memcpy(static_cast<void*>(&member), reinterpret_cast<const std::byte*>(&event) + offset,
                sizeof member);
    return member;
  }

  /// Choices are made with no Percepts at hand.
  static EventRange<Event> in_think(const Context& self) {
    const ThinkState& think = core_of(self);
    return EventRange<Event>(think.frame->ledger->inboxes.first(think.sender));
  }

  static float count(const Context& self, std::size_t /*offset*/) {
    return static_cast<float>(in_think(self).size());
  }

  template <class Member>
  static float sum(const Context& self, std::size_t offset) {
    float total = 0;
    for (const Event& event : in_think(self))
      total = bounded(total + as_formula_number(member_of<Member>(event, offset)));
    return total;
  }

  /// Passes over an event that points at nobody, so that a fall does not hide a shot.
  template <class Member>
  static std::optional<Sighting> latest(const Context& self, std::size_t offset) {
    std::optional<Sighting> last;
    for (const Event& event : in_think(self)) {
      if (const auto found = sighting_of(self, member_of<Member>(event, offset))) last = found;
    }
    return last;
  }
};

}  // namespace wits::detail::files
