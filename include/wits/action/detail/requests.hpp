// What actions have asked of the engine, and its answers. wits/action/requests.hpp names these.
#pragma once

#include <cstdint>
#include <wits/core/detail/lists_by_creature.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>

namespace wits::detail {

/// The tick and the count within the think, so that no counter need be kept.
enum class RequestId : std::uint64_t { nothing };

/// It leaves room below tick 0 for tickets that come from a system with a later clock.
constexpr RequestId request_id(Tick now, std::uint16_t count) {
  return RequestId{(now + (std::uint64_t{1} << 33U)) << 16U | count};
}
/// Each layer counts from a multiple of this.
inline constexpr unsigned requests_a_layer = 1U << 14U;
constexpr unsigned layer_of(RequestId ticket) {
  return static_cast<std::uint16_t>(ticket) / requests_a_layer;
}
/// Of a request that the engine never saw.
inline constexpr RequestId refused_at_once{1};

/// Keeps an old ticket in the past of a clock that is `ticks` later, so that no new one matches it.
constexpr RequestId shifted(RequestId ticket, std::int64_t ticks) {
  if (ticket <= refused_at_once) return ticket;
  return RequestId{static_cast<std::uint64_t>(ticket) + (static_cast<std::uint64_t>(ticks) << 16U)};
}

enum class Reply : std::uint8_t {
  pending,
  done,
  refused,
  lost,  ///< No answer will come: it was abandoned, or the creature has changed systems since.
};

template <class T>
struct Request {
  T what{};
  RequestId ticket{};
};

struct Abandoned {
  RequestId ticket{};
};

template <class T>
inline constexpr bool is_request = false;
template <class T>
inline constexpr bool is_request<Request<T>> = true;

struct RequestRecord {
  RequestId ticket{};
  Reply reply = Reply::pending;
  Name what{};  ///< For traces.

  WITS_FIELDS(ticket, reply, what)
};

struct RequestBook : ListsByCreature<RequestRecord> {
  /// Of one layer of a creature. As many answers again are kept, and then the oldest is lost.
  static constexpr std::size_t most_pending = 16;

  using ListsByCreature::ListsByCreature;

  const RequestRecord* get(std::uint32_t creature, RequestId ticket) const {
    return find(creature, [&](const RequestRecord& one) { return one.ticket == ticket; });
  }

  std::size_t pending(std::uint32_t creature, unsigned layer) const {
    std::size_t total = 0;
    for_each(creature, [&](const RequestRecord& one) {
      total += std::size_t{one.reply == Reply::pending && layer_of(one.ticket) == layer};
    });
    return total;
  }

  void open(std::uint32_t creature, const RequestRecord& request) {
    bool full = count(creature) >= 2 * most_pending;
    remove_if(creature, [&](const RequestRecord& old) {
      return old.reply != Reply::pending && std::exchange(full, false);
    });
    add(creature, request);
  }

  /// False if the ticket is not waiting for an answer.
  bool answer(std::uint32_t creature, RequestId ticket, Reply reply) {
    auto* const request = const_cast<RequestRecord*>(get(creature, ticket));
    if (!expect(reply == Reply::done || reply == Reply::refused,
                "an answer is `done` or `refused`") ||
        request == nullptr || request->reply != Reply::pending) {
      return false;
    }
    request->reply = reply;
    return true;
  }

  /// Returns whether it was still waiting for an answer.
  bool close(std::uint32_t creature, RequestId ticket) {
    bool was_pending = false;
    remove_if(creature, [&](const RequestRecord& one) {
      was_pending = was_pending || (one.ticket == ticket && one.reply == Reply::pending);
      return one.ticket == ticket;
    });
    return was_pending;
  }
};

}  // namespace wits::detail
