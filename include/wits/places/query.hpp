// Spatial queries: where to stand. docs/places.md has the rules in full.
#pragma once

#include <optional>
#include <wits/places/detail/ranking.hpp>
#include <wits/places/detail/turns.hpp>

namespace wits::places {

/// Runs a query at once, outside the budget. A query that makes no sense is misuse, and finds
/// nothing.
inline Results find_now(const Context& self, const Query& query, const Anchors& anchors = {}) {
  if (const char* const fault = detail::querying::fault_of(query)) {
    detail::expect(false, fault);
    return {};
  }
  return detail::querying::Ranking(self, query, anchors).run();
}

/// Runs a query under the budget `Config::query_work`. It gives nothing until the creature's turn
/// comes: call it again in the next think, for which the creature is woken. A layer has one turn at
/// a time.
inline std::optional<Results> find(Context& self, const Query& query, const Anchors& anchors = {}) {
  if (!detail::querying::take_turn(self, detail::querying::most_work(query))) return {};
  return find_now(self, query, anchors);
}

}  // namespace wits::places
