// Puts a creature's dealings with the game into words, to be listed beside its keys.
#pragma once

#include <fmt/format.h>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <wits/agent/detail/contract.hpp>
#include <wits/debug/format.hpp>

namespace wits::detail {

using KindLabels = std::array<Label, 32>;

inline std::string& next_item(std::string& list) { return list += list.empty() ? "" : "; "; }

inline std::string kinds_text(Kinds kinds, const KindLabels& labels) {
  std::string text;
  for (std::uint32_t left = kinds.bits; left != 0; left &= left - 1) {
    const unsigned number = lowest_kind(left);
    const std::string_view name = labels[number].view();
    next_item(text) += name.empty() ? fmt::format("kind {}", number) : std::string(name);
  }
  return text.empty() ? "none" : text;
}

/// Only those with a sort: the rest are no more than where they were.
inline std::string sounds_text(std::span<const Noise> sounds) {
  std::string text;
  for (const Noise& one : sounds) {
    if (one.sort != Name())
      next_item(text) += fmt::format("{} of loudness {:.3g}", one.sort, one.loudness);
  }
  return text;
}

std::string tracks_text(const auto& tracks, Tick now) {
  std::string text;
  for (const auto& one : tracks) {
    const char* const how = one.time != now ? "remembered" : one.seen ? "seen" : "heard";
    next_item(text) += fmt::format("{} {}", one.id, how);
  }
  return text;
}

template <class... E>
std::string events_text([[maybe_unused]] Inboxes::Cursor first, EventList<E...> /*listed*/) {
  std::string text;
  [[maybe_unused]] const auto add = [&]<class One>(Tag<One>, const Event& event) {
    if (event.type != type_id<One>) return;
    if (event.dropped != 0)
      next_item(text) += fmt::format("{} {} dropped", event.dropped, name_of<One>);
    else
      Describer{next_item(text), true}(event.as<One>());
  };
  for (; first; first.advance()) (add(Tag<E>{}, *first), ...);
  return text;
}

/// Calls `visit(heading, text)` on each in a fixed order, with no text where there is nothing. They
/// are as the think found them.
template <class Creature>
void for_each_dealing(const Context& self, const KindLabels& kinds, auto&& visit) {
  const ThinkState& think = core_of(self);
  const Ledger& ledger = *think.frame->ledger;
  visit("Its events", events_text(ledger.inboxes.first(think.sender), EventsOf<Creature>{}));

  std::string requests;
  ledger.requests.for_each(think.sender, [&](const RequestRecord& one) {
    next_item(requests) += fmt::format("{} {}", one.what.view(), enumerator_name(one.reply));
  });
  visit("Its requests", requests);

  std::string claims;
  ledger.claims.for_each_of(self.id(), [&](const Claim& one) {
    next_item(claims) += fmt::format("{} {}", one.waiting ? "waits for" : "holds", one.target);
    if (one.role != Name()) claims += fmt::format(" as {}", one.role);
  });
  visit("Its claims", claims);

  visit("Its enemies", ledger.hostility.teams ? kinds_text(self.enemies(), kinds) : "");
  visit("Kept awake", ledger.control(think.sender).kept_awake ? "true" : "");
}

}  // namespace wits::detail
