// A creature's dealings with the game, as rows to be listed beside its keys.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <wits/agent/detail/contract.hpp>
#include <wits/debug/detail/key_notes.hpp>

namespace wits::detail {

/// The key of the target of the command that is running.
inline constexpr std::string_view target_key = "Its target";

template <class... E>
void note_events([[maybe_unused]] KeyWriter& out, Inboxes::Cursor first, EventList<E...> /*all*/) {
  [[maybe_unused]] const auto add = [&]<class One>(Tag<One>, const Event& event) {
    if (event.type != type_id<One>) return;
    if (event.dropped != 0)
      out.add("", fmt::format("{} {} dropped", event.dropped, name_of<One>), 1);
    else
      out.add("", event.as<One>(), 1);
  };
  for (; first; first.advance()) (add(Tag<E>{}, *first), ...);
}

/// Adds the same keys in the same order every time, most of them unset. They are as the think found
/// them.
template <class Events>
void note_dealings(KeyWriter& out, const Context& self, std::span<const Noise> sounds) {
  const ThinkState& think = core_of(self);
  const Ledger& ledger = *think.frame->ledger;
  out.key(target_key, self.target());
  out.key_of_items("Its sounds", [&] {
    for (const Noise& one : sounds)
      out.add("", fmt::format("{} of loudness {:.3g}", one.sort, one.loudness), 1);
  });
  out.key_of_items("Its events",
                   [&] { note_events(out, ledger.inboxes.first(think.sender), Events{}); });
  out.key_of_items("Its requests", [&] {
    ledger.requests.for_each(think.sender, [&](const RequestRecord& one) {
      out.add("", fmt::format("{} {}", one.what.view(), enumerator_name(one.reply)), 1);
    });
  });
  out.key_of_items("Its claims", [&] {
    ledger.claims.for_each_of(self.id(), [&](const Claim& one) {
      KeyNote& note = out.row(one.waiting ? "waits for" : one.occupies ? "uses" : "holds", 1);
      const std::string role = one.role != Name() ? fmt::format("as {}", one.role) : "";
      if (is_point_id(one.target)) {
        note.text = Label(role.empty() ? "a place" : "a place " + role);
        return;
      }
      note.body = one.target;
      if (!role.empty()) note.text = Label(role);
    });
  });

  const Kinds teams = ledger.hostility.teams;
  const Kinds team = teams ? self.kinds(self.id()) & teams : Kinds{};
  const Kinds enemies = ledger.hostility.enemies_of(team);
  out.key("Its team", team ? &team : nullptr);
  out.key("Its enemies", team ? &enemies : nullptr);
  const bool kept_awake = ledger.control(think.sender).kept_awake;
  out.key("Kept awake", kept_awake ? &kept_awake : nullptr);
  const bool in_link = self.in_link();
  out.key("In a link", in_link ? &in_link : nullptr);
}

}  // namespace wits::detail
