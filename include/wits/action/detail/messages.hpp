// The letters that a think sends to its command tree, and the fate of one that nobody takes.
#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <wits/action/detail/letter.hpp>
#include <wits/action/status.hpp>
#include <wits/action/thinking.hpp>
#include <wits/perception/sighting.hpp>

namespace wits::detail {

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

/// `sort` and `listed_as` are for the message.
inline void report_unhandled(std::string_view name, const char* sort, const char* listed_as) {
  // Without any template arguments, which are the library's and not the engine's.
  int length = 0;
  while (length < static_cast<int>(name.size()) && length < 64 && name.data()[length] != '<')
    ++length;
  char message[256];
  std::snprintf(message, sizeof(message),
                "the World adapter does not handle the %s %.*s: give it an `apply`, and if it is "
                "your own, list it in `using Intents = wits::Intents<%s>`",
                sort, length, name.data(), listed_as);
  on_assert(message);
}

inline bool is_for_tree(const Letter& letter) {
  return letter.is<OutcomeLetter>() || letter.is<ReportLetter>() || letter.is<JoinLetter>() ||
         letter.is<RetireLetter>();
}

}  // namespace wits::detail
