// What a save must know of the library's own types, beyond their WITS_FIELDS.
#pragma once

#include <fmt/format.h>
#include <string_view>
#include <wits/save/detail/codecs.hpp>
#include <wits/system/config.hpp>
#include <wits/tree/behavior_state_machine.hpp>

namespace wits::detail {

class GridFrontier;

namespace saving {

template <>
inline constexpr std::optional<Change> last_of<Change> = Change::ended;
template <>
inline constexpr std::optional<Issuer> last_of<Issuer> = Issuer::self;
template <>
inline constexpr std::optional<MoveStatus> last_of<MoveStatus> = MoveStatus::no_path;
template <>
inline constexpr std::optional<Outcome> last_of<Outcome> = Outcome::rejected;
template <>
inline constexpr std::optional<Queueing> last_of<Queueing> = Queueing::cancel;
template <>
inline constexpr std::optional<Shape> last_of<Shape> = Shape::ring;
template <>
inline constexpr std::optional<Source> last_of<Source> = Source::order;
template <>
inline constexpr std::optional<Succession> last_of<Succession> = Succession::grandparent;
template <>
inline constexpr std::optional<To> last_of<To> = To::self;

template <>
inline constexpr Role role_of<NodeId> = Role::node;
template <>
inline constexpr Role role_of<OrderId> = Role::order;

using Tally = std::remove_reference_t<decltype(Inside<StateManager>::tallies(
    std::declval<StateManager&>())[0])>;

template <>
inline constexpr std::string_view moment_field<BehaviorStateMachine> = "since";
template <>
inline constexpr std::string_view moment_field<Command> = "expires";
template <>
inline constexpr std::string_view moment_field<Report> = "time";
template <>
inline constexpr std::string_view moment_field<SentOrder> = "time";
template <>
inline constexpr std::string_view moment_field<Sighting> = "time";
template <>
inline constexpr std::string_view moment_field<Tally> = "time";

template <>
inline constexpr bool keeps_caches<GridFrontier> = true;

template <>
struct Rules<Config> {
  static Result<> check(const Config& config) {
    if (config.tick_seconds > 0 && config.tick_seconds < forever) return {};
    return Error{"tick_seconds must be above zero"};
  }
};

template <>
struct Rules<Senses> {
  static Result<> check(const Senses& senses) {
    if (total_quota(senses) <= Senses::max_sightings) return {};
    return Error{"the quotas add up to more than 64"};
  }
};

inline constexpr Codec moment_codec = whole_codec<Tick>(Role::moment);

/// For a message: a file may hold a name of any length.
inline std::string_view quoted(std::string_view name) { return name.substr(0, 200); }

/// An action is a record with its name, wherever it is held.
template <class A>
void open_run(Archive& archive, void* at) {
  Run<A>& run = *static_cast<Run<A>*>(at);
  const Field fields[] = {field(run.action, "tuning"), field(run.state, "state")};
  archive.record({&open_run<A>, fields, {}, name_of<A>});
}

template <class A>
void open_boxed(Archive& archive, void* at) {
  auto& box = *static_cast<AnyAction*>(at);
  if (archive.reads()) box = A{};
  open_run<A>(archive, &Inside<AnyAction>::run<A>(box));
}

template <class A>
constexpr Alternative boxed_alternative() {
  if constexpr (sizeof(Run<A>) <= AnyAction::capacity && alignof(Run<A>) <= alignof(void*))
    return {name_of<A>, &open_boxed<A>};
  else
    return {};
}

/// Stands in for an action that no species had, which can only ever be rejected. Only its name is
/// kept, so that a loaded system has the hash of the one that was saved.
struct UnknownAction {
  using Needs = wits::Needs<>;
  char text[200] = {};
  std::uint8_t size = 0;
};

template <>
struct Custom<AnyAction> {
  static void open(Archive& archive, void* at) {
    auto& box = *static_cast<AnyAction*>(at);
    if (archive.reads()) box = {};
    if (archive.absent(!box)) return;
    if (archive.catalogue.actions.empty()) {
      const char* const rule =
          "an order or instinct can be saved only beside a system, which knows its action";
      if (!expect(archive.reads(), rule)) archive.absent(true);
      return archive.fail(rule);
    }
    const std::string_view name = archive.reads() ? archive.next_shape().name : box.name();
    const bool only_a_name = archive.reads() && archive.next_shape().fields.empty();
    for (const std::span<const Alternative> actions : archive.catalogue.actions) {
      const Alternative* const known = find(actions, name);
      if (known != nullptr && !only_a_name) return known->open(archive, at);
    }
    if (!archive.reads()) {
      const auto* const unknown = box.get<UnknownAction>();
      return archive.record(
          {nullptr,
           {},
           {},
           unknown != nullptr ? std::string_view(unknown->text, unknown->size) : quoted(name)});
    }
    if (!only_a_name) archive.homeless(fmt::format("the action '{}'", quoted(name)));
    UnknownAction unknown;
    unknown.size = static_cast<std::uint8_t>(name.copy(unknown.text, sizeof unknown.text));
    box = unknown;
    archive.skip();
  }
};

template <class T>
void open_commander(Archive& archive, void* at) {
  auto& box = *static_cast<AnyCommander*>(at);
  if (archive.reads()) box.set(T());
  const Field fields[] = {field(*box.get<T>(), "own")};
  archive.record({&open_commander<T>, fields, {}, name_of<T>});
}

template <>
struct Custom<AnyCommander> {
  static void open(Archive& archive, void* at) {
    auto& box = *static_cast<AnyCommander*>(at);
    if (archive.absent(!box)) return;
    const std::string_view name = archive.reads() ? archive.next_shape().name : box.name();
    if (const Alternative* const known = find(archive.catalogue.commanders, name))
      return known->open(archive, at);
    archive.homeless(fmt::format("the commander '{}'", quoted(name)));
    archive.skip();
  }
};

}  // namespace saving
}  // namespace wits::detail
