// What lies behind a Choice: judges a creature's options in turn, and keeps the one that wins.
#pragma once

#include <cstdint>
#include <new>
#include <wits/agent/ai_player.hpp>
#include <wits/agent/detail/arbiter.hpp>

namespace wits::detail {

/// One attempt, small enough to be passed in a register. By default it is no option at all.
struct Offer {
  OptionKey option{~0U};
  std::uint8_t action = no_action;
  Priority priority{};
};

inline constexpr choosing::Terms no_terms{};

/// The rarer judgements, which all species share. They take values and not a Chooser, so that the
/// compiler can keep that in registers.
struct Judge {
  const Context& context;
  const ActionCode* const* codes;

  WITS_DETAIL_NOINLINE static void report(Judge judge, Offer offer, const choosing::Terms& terms,
                                          Verdict verdict, std::size_t unset_need = 0) {
    const ObserverRef& observer = core_of(judge.context).observer;
    if (observer.code == nullptr) return;
    const ActionType& type = *judge.codes[offer.action]->type;
    observer.code->considered(
        observer.object, judge.context,
        {type.name, Source::choice, offer.priority, verdict,
         verdict == Verdict::key_unset ? type.needs[unset_need] : std::string_view(), type.needs,
         terms.name});
  }

  /// Whether nothing but its `can_start` is in the option's way. `open` is false after a pick.
  WITS_DETAIL_NOINLINE static bool admits(Judge judge, Offer offer, const choosing::Terms& terms,
                                          bool open) {
    const Verdict verdict = open ? judge.verdict_on(offer, terms) : Verdict::outranked;
    if (verdict != Verdict::eligible) report(judge, offer, terms, verdict);
    return verdict == Verdict::eligible;
  }

 private:
  Verdict verdict_on(Offer offer, const choosing::Terms& terms) const {
    const ThinkState& think = core_of(context);
    const bool running = think.runs(offer.action, offer.option);
    if (!outranks(offer.priority, running, think.queue.rival)) return Verdict::outranked;
    const Ending* const last =
        running ? nullptr
                : think.frame->ledger->options.last(think.sender, offer.action, offer.option);
    if (last == nullptr) return Verdict::eligible;
    const Clock& clock = context.clock();
    if (clock.now - last->time < clock.ticks(terms.cooldown_seconds)) return Verdict::cooling_down;
    return last->steps_aside(clock, terms.retry_seconds) ? Verdict::stepped_aside
                                                         : Verdict::eligible;
  }
};

template <class Board, class Store>
class Chooser;

/// It is inlined into `choose_action`.
template <class Board, class... A>
class Chooser<Board, ActionStore<A...>> {
 public:
  using Room = RoomFor<A...>;

  /// The action of the pick is copied into `room`.
  WITS_DETAIL_INLINE Chooser(const Board& board, const ActionStore<A...>& store,
                             const Context& context, Room& room)
      : board_(board),
        store_(store),
        context_(context),
        room_(room),
        watched_(core_of(context).observer.code != nullptr),
        guarded_(core_of(context).guarded) {}
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  WITS_DETAIL_INLINE ~Chooser() {
    if constexpr (!(std::is_trivially_destructible_v<A> && ...)) {
      visit_type<A...>(pick_.action, [&]<class One>(Tag<One>) WITS_DETAIL_INLINE_LAMBDA {
        room_.template as<One>().~One();
      });
    }
  }

  /// Call this once `choose_action` has returned. It has `no_action` if no attempt succeeded.
  WITS_DETAIL_INLINE Offer close() const {
    if (provisional_) report(pick_, no_terms, Verdict::eligible);
    return pick_;
  }

  /// Whether the pick is the running option, with no hold to count down and nobody to tell.
  WITS_DETAIL_INLINE bool repeats() const {
    const RunState& run = store_.state;
    return pick_.action == run.running && pick_.option.bits == run.option.bits &&
           run.held_ticks == 0 && !watched_ && !core_of(context_).queue.commanded;
  }

  /// How many options of an action with no name the think has come to.
  std::uint8_t tried(std::size_t action) const { return tried_[action]; }
  /// Counts this many more of every action.
  void skip(std::uint8_t options) {
    for (std::uint8_t& count : tried_) count = static_cast<std::uint8_t>(count + options);
  }

  template <class One>
  WITS_DETAIL_INLINE OptionKey next_key(const choosing::Terms& terms) {
    return OptionKey::of(terms, terms.name.empty() ? tried_[position<One>()]++ : 0);
  }

  template <class One>
  WITS_DETAIL_INLINE bool runs(OptionKey option) const {
    return core_of(context_).runs(position<One>(), option);
  }

  template <class One>
  WITS_DETAIL_INLINE bool attempt([[maybe_unused]] const One& action,
                                  [[maybe_unused]] OptionKey option,
                                  [[maybe_unused]] const choosing::Terms& terms,
                                  [[maybe_unused]] Priority priority) {
    if constexpr (is_one_of<One, A...>)
      return attempt(action, {option, position<One>(), priority}, terms, NeedsOf<One>{});
    else
      return position<One>() == 0;
  }

 private:
  template <class UnlistedAction>
  WITS_DETAIL_TRIVIAL static constexpr std::uint8_t position() {
    static_assert(is_one_of<UnlistedAction, A...>,
                  "wits: this action is not one of the creature's; add it to its Actions<...>");
    return is_one_of<UnlistedAction, A...> ? index_of<UnlistedAction, A...> : 0;
  }

  WITS_DETAIL_INLINE void report(Offer offer, const choosing::Terms& terms, Verdict verdict,
                                 std::size_t unset_need = 0) const {
    if (watched_) [[unlikely]]
      Judge::report({context_, ActionStore<A...>::codes}, offer, terms, verdict, unset_need);
  }

  /// The running option is picked even if its `can_start` refuses. But options with no name are
  /// known by their order, which shifts when a condition lets in another above. So if the running
  /// tuning would start and this one would not, it may be such a newcomer: the pick is then only
  /// provisional, and gives way to a later option of its type that can start.
  template <class One, class... K>
  WITS_DETAIL_INLINE bool attempt(const One& action, Offer offer, const choosing::Terms& terms,
                                  Needs<K...> /*needs*/) {
    std::size_t met = 0;
    if (!((board_.template get<K>() != nullptr && ++met != 0) && ...)) {
      report(offer, terms, Verdict::key_unset, met);
      return false;
    }
    if (guarded_) [[unlikely]] {
      const bool open = pick_.action == no_action ||
                        (provisional_ && pick_.action == offer.action && !offer.option.has_name());
      if (!Judge::admits({context_, ActionStore<A...>::codes}, offer, terms, open)) return false;
    }
    if constexpr (Hooks<One>::template has_can_start<typename K::Value...>) {
      if (!Hooks<One>::can_start(action, context_, core_of(board_).template cell<K>().value...)) {
        if (!runs<One>(offer.option)) {
          report(offer, terms, Verdict::cannot_start);
          return false;
        }
        const void* const values[] = {&core_of(board_).template cell<K>().value..., nullptr};
        provisional_ = !offer.option.has_name() &&
                       action_code<One>.can_start(store_.room.bytes, context_, values);
      } else if (provisional_) [[unlikely]] {
        report(pick_, no_terms, Verdict::cannot_start);
        room_.template as<One>().~One();
        pick_ = {};
        provisional_ = false;
      }
    }
    new (room_.bytes) One(action);
    pick_ = offer;
    guarded_ = true;
    if (!provisional_) report(offer, terms, Verdict::eligible);
    return !provisional_;
  }

  const Board& board_;
  const ActionStore<A...>& store_;
  const Context& context_;
  Room& room_;
  Offer pick_{};
  bool watched_;
  bool guarded_;  // Something other than keys and `can_start` may refuse an option.
  bool provisional_ = false;
  std::uint8_t tried_[largest({sizeof...(A)})] = {};
};

template <class C>
using ChooserOf = Chooser<BoardOf<C>, StoreOf<C>>;

}  // namespace wits::detail
