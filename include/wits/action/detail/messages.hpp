// The letters that a think sends to its system, and not to the engine.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/detail/letter.hpp>
#include <wits/action/status.hpp>
#include <wits/action/thinking.hpp>
#include <wits/perception/sighting.hpp>

namespace wits::detail {

struct ClaimLetter {
  EntityId target;  ///< Nobody, to release.
  std::uint32_t limit = 1;
};

struct JoinLetter {
  NodeId parent;  ///< No node, to leave.
};

struct OutcomeLetter {
  OrderId order{};
  Outcome outcome{};
  std::uint8_t issuer = 0;
};

struct ReportLetter {
  Name topic;
  Change change{};
  std::optional<Sighting> subject;
};

/// A hidden node has nothing left to do.
struct RetireLetter {};

inline bool is_for_tree(const Letter& letter) {
  return letter.is<OutcomeLetter>() || letter.is<ReportLetter>() || letter.is<JoinLetter>() ||
         letter.is<RetireLetter>();
}

}  // namespace wits::detail
