// A think's side of claims and requests. What it does takes effect at the commit, so it must also
// remember enough to give true answers until then.
#pragma once

#include <cstdint>
#include <wits/action/detail/think_state.hpp>

namespace wits::detail {

constexpr std::uint64_t target_bit(EntityId target) {
  return std::uint64_t{1} << (mix(target.value()) >> 58U);
}

/// Whether this think has, or may have, given up a claim that the ledger still shows.
inline bool is_given_up(const ThinkState& think, const Claim& own) {
  return own.tenure != Tenure::game && ((think.turn.released & target_bit(own.target)) != 0 ||
                                        (think.turn.exited && own.layer == think.turn.layer &&
                                         (own.keep_ticks == 0 || own.waiting)));
}

inline ClaimStatus ask_for(ThinkState& think, Claim wanted) {
  wanted.layer = think.turn.layer;
  const Claims& claims = think.frame->ledger->claims;
  const Claim* const own = claims.find(wanted.holder, wanted.target);
  const bool stands = own != nullptr && !is_given_up(think, *own);
  ClaimStatus status = claims.status(wanted.holder, wanted.target, wanted.limit);
  if (status == ClaimStatus::held && !stands) status = ClaimStatus::pending;
  const bool up_to_date = stands && !think.turn.exited && own->expires == never &&
                          own->keep_ticks == wanted.keep_ticks && own->layer == wanted.layer &&
                          own->occupies == wanted.occupies &&
                          (wanted.tenure == Tenure::claim || own->role == wanted.role);
  if (status != ClaimStatus::taken || wanted.waiting) {
    think.slot->set(Slot::dealing);
    if (!up_to_date || status == ClaimStatus::pending) think.writer->write(think.sender, wanted);
  }
  // With no rivals, there is no need to wait and see.
  return status == ClaimStatus::pending && think.frame->players == nullptr ? ClaimStatus::held
                                                                           : status;
}

inline void release(ThinkState& think, EntityId target) {
  think.turn.released |= target_bit(target);
  think.writer->write(think.sender, ReleaseLetter{target});
}

/// `refused_at_once` if there is no room for another.
inline RequestId open_request(ThinkState& think, std::string_view what) {
  const std::size_t earlier =
      think.turn.exited ? 0 : think.frame->ledger->requests.pending(think.sender, think.turn.layer);
  if (earlier + think.turn.requests - think.turn.first_request >= RequestBook::most_pending)
    return refused_at_once;
  const RequestId ticket = request_id(think.frame->clock.now, think.turn.requests++);
  think.slot->set(Slot::dealing);
  think.writer->write(think.sender,
                      RequestRecord{ticket, Reply::pending, what.substr(0, Name::capacity)});
  return ticket;
}

inline Reply reply_to(const ThinkState& think, RequestId ticket) {
  if (ticket == refused_at_once) return Reply::refused;
  const Tick now = think.frame->clock.now;
  if (ticket >= request_id(now, think.turn.first_request) &&
      ticket < request_id(now, think.turn.requests))
    return Reply::pending;
  const RequestRecord* const known = think.frame->ledger->requests.get(think.sender, ticket);
  return known != nullptr && !(think.turn.exited && layer_of(ticket) == think.turn.layer)
             ? known->reply
             : Reply::lost;
}

/// The action has exited: its requests are abandoned, and its claims let go.
WITS_DETAIL_NOINLINE inline void end_dealings(ThinkState& think) {
  // Layers share the flag, so there it stays set.
  if (think.layers == nullptr) think.slot->unset(Slot::dealing);
  for (auto at = think.frame->ledger->requests.first(think.sender); at; at.advance()) {
    if (layer_of((*at).ticket) == think.turn.layer)
      think.writer->write(think.sender, Abandoned{(*at).ticket});
  }
  while (think.turn.first_request != think.turn.requests) {
    think.writer->write(think.sender,
                        Abandoned{request_id(think.frame->clock.now, think.turn.first_request++)});
  }
  think.writer->write(think.sender, ExitLetter{think.turn.layer});
  think.turn.exited = true;
}

}  // namespace wits::detail
