// What a save must know of the library's own types, beyond their WITS_FIELDS.
#pragma once

#include <fmt/format.h>
#include <string_view>
#include <wits/save/detail/codecs.hpp>
#include <wits/save/detail/names.hpp>
#include <wits/system/config.hpp>
#include <wits/tree/behavior_state_machine.hpp>

namespace wits::detail {

class GridFrontier;

namespace saving {

template <>
inline constexpr std::optional<Change> last_of<Change> = Change::ended;
template <>
inline constexpr std::optional<ExitReason> last_of<ExitReason> = ExitReason::removed;
template <>
inline constexpr std::optional<Issuer> last_of<Issuer> = Issuer::self;
template <>
inline constexpr std::optional<MoveStatus> last_of<MoveStatus> = MoveStatus::no_path;
template <>
inline constexpr std::optional<Outcome> last_of<Outcome> = Outcome::rejected;
template <>
inline constexpr std::optional<Queueing> last_of<Queueing> = Queueing::cancel;
template <>
inline constexpr std::optional<Reply> last_of<Reply> = Reply::lost;
template <>
inline constexpr std::optional<Tenure> last_of<Tenure> = Tenure::game;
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
template <>
inline constexpr Role role_of<RequestId> = Role::request;

template <>
inline constexpr std::string_view moment_field<BehaviorStateMachine> = "since";
template <>
inline constexpr std::string_view moment_field<Claim> = "expires";
template <>
inline constexpr std::string_view moment_field<Control> = "stunned_until";
template <>
inline constexpr std::string_view moment_field<Command> = "expires";
template <>
inline constexpr std::string_view moment_field<Note> = "until";
template <>
inline constexpr std::string_view moment_field<Report> = "time";
template <>
inline constexpr std::string_view moment_field<SentOrder> = "time";
template <>
inline constexpr std::string_view moment_field<Tally> = "time";

template <>
inline constexpr bool keeps_caches<GridFrontier> = true;

template <>
struct Rules<Config> {
  static Result<> validate(const Config& config) {
    if (config.tick_seconds > 0 && config.tick_seconds < forever) return {};
    return Error{"tick_seconds must be above zero"};
  }
};

template <>
struct Rules<Senses> {
  static Result<> validate(const Senses& senses) {
    if (total_quota(senses) <= Senses::max_sightings) return {};
    return Error{"the quotas add up to more than 64"};
  }
};

inline constexpr Codec moment_codec = whole_codec<Tick>(Role::moment);
inline constexpr Codec stamp_codec = whole_codec<Tick>(Role::stamp);

template <>
struct Custom<Ending> {
  static void open(Archive& archive, void* at) {
    auto& ending = *static_cast<Ending*>(at);
    const Field fields[] = {{&stamp_codec, &ending.time, "time"},
                            field(ending.reason, "reason"),
                            field(ending.failures, "failures")};
    archive.record({&open, fields});
  }
};

/// For a message: a file may hold a name of any length.
inline std::string_view quoted(std::string_view name) { return name.substr(0, 200); }

template <class T>
void open_commander(Archive& archive, void* at) {
  auto& box = *static_cast<AnyCommander*>(at);
  if (archive.reads()) box.set(T());
  const Field fields[] = {field(*box.get<T>(), "own")};
  archive.record({&open_commander<T>, fields, {}, saved_name<T>});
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
