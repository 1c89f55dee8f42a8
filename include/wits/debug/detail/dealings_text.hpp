// Puts a creature's events, requests, claims and enemies into words, to be listed beside its keys.
#pragma once

#include <fmt/format.h>
#include <string>
#include <string_view>
#include <wits/agent/detail/contract.hpp>
#include <wits/debug/format.hpp>

namespace wits::detail {

inline std::string& next_item(std::string& list) { return list += list.empty() ? "" : "; "; }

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
void for_each_dealing(const Context& self, auto&& visit) {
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
  });
  visit("Its claims", claims);

  visit("Its enemies", ledger.hostility.teams ? fmt::format("{}", self.enemies()) : "");
  visit("Kept awake", ledger.control(think.sender).kept_awake ? "true" : "");
}

}  // namespace wits::detail
