// What lies behind a Choice: judges a creature's options in turn, and keeps the one that wins.
#pragma once

#include <cstdint>
#include <new>
#include <optional>
#include <wits/agent/ai_player.hpp>
#include <wits/agent/detail/arbiter.hpp>

namespace wits::detail {

/// One attempt, small enough to be passed in a register.
struct Offer {
  OptionKey option{};
  std::uint8_t action = no_action;
  Priority priority{};
};

inline constexpr choosing::Terms no_terms{};

/// The part that is the same for every species.
class Chooser {
 public:
  /// All that it is given must outlast it.
  WITS_DETAIL_INLINE Chooser(const Context& context, const ActionCode* const* codes,
                             const RunState& run, const ObserverRef& observer,
                             const QueueView& queue)
      : context_(context),
        codes_(codes),
        run_(run),
        observer_(observer),
        queue_(queue),
        watched_(observer.code != nullptr) {
    const ThinkState& think = core_of(context);
    guarded_ = queue.rival || think.frame->ledger->options.has_any(think.sender);
  }
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;

  Offer pick{};  ///< With `no_action` until an attempt succeeds.
  const void* values[max_needs];

  /// Call this once `choose_action` has returned.
  WITS_DETAIL_INLINE void close() const {
    if (provisional_) report(pick, no_terms, Verdict::eligible);
  }

  /// Whether the option is the own choice that is running.
  WITS_DETAIL_INLINE bool runs(std::uint8_t action, OptionKey option) const {
    return run_.running == action && run_.option.is(option) && !queue_.commanded;
  }

  /// Whether the pick is the running option, with no hold to count down and nobody to tell.
  WITS_DETAIL_INLINE bool repeats() const {
    return pick.action == run_.running && pick.option.bits == run_.option.bits &&
           pick.action != no_action && run_.held_ticks == 0 && !watched_ && !queue_.commanded;
  }

 protected:
  ~Chooser() = default;

  WITS_DETAIL_INLINE void report(Offer offer, const choosing::Terms& terms, Verdict verdict,
                                 std::size_t unset_need = 0) const {
    if (watched_) [[unlikely]]
      tell_observer(offer, terms, verdict, unset_need);
  }

  /// Whether nothing but its `can_start` is in the option's way.
  WITS_DETAIL_INLINE bool admits(Offer offer, const choosing::Terms& terms) const {
    return !guarded_ || passes_guards(offer, terms);
  }

  /// Whether an option whose `can_start` refuses is picked all the same, because it is running.
  ///
  /// Options with no name are known by their order, which shifts when a condition lets in another
  /// above. So if the running tuning would start and this one would not, it may be such a newcomer.
  /// It is then only `provisional_`, and gives way to a later option of its type that can start.
  WITS_DETAIL_NOINLINE bool goes_on(Offer offer, const choosing::Terms& terms,
                                    const void* running) {
    if (!runs(offer.action, offer.option)) {
      report(offer, terms, Verdict::cannot_start);
      return false;
    }
    provisional_ =
        !offer.option.has_name() && codes_[offer.action]->can_start(running, context_, values);
    return true;
  }

  /// A provisional pick gives way.
  WITS_DETAIL_NOINLINE void withdraw() {
    provisional_ = false;
    report(pick, no_terms, Verdict::cannot_start);
  }

  /// Returns whether the pick is final.
  WITS_DETAIL_INLINE bool take(Offer offer, const choosing::Terms& terms) {
    pick = offer;
    guarded_ = true;
    if (!provisional_) report(offer, terms, Verdict::eligible);
    return !provisional_;
  }

  const Context& context() const { return context_; }
  bool is_provisional() const { return provisional_; }

 private:
  WITS_DETAIL_NOINLINE bool passes_guards(Offer offer, const choosing::Terms& terms) const {
    const Verdict verdict = judge(offer, terms);
    if (verdict != Verdict::eligible) report(offer, terms, verdict);
    return verdict == Verdict::eligible;
  }

  Verdict judge(Offer offer, const choosing::Terms& terms) const {
    const bool running = runs(offer.action, offer.option);
    const bool open = pick.action == no_action ||
                      (provisional_ && offer.action == pick.action && !offer.option.has_name());
    if (!open || !outranks(offer.priority, running, queue_.rival)) return Verdict::outranked;
    const ThinkState& think = core_of(context_);
    const Ending* const last =
        running ? nullptr
                : think.frame->ledger->options.last(think.sender, offer.action, offer.option);
    if (last == nullptr) return Verdict::eligible;
    const Clock& clock = context_.clock();
    if (clock.now - last->time < clock.ticks(terms.cooldown_seconds)) return Verdict::cooling_down;
    return last->steps_aside(clock, terms.retry_seconds) ? Verdict::stepped_aside
                                                         : Verdict::eligible;
  }

  WITS_DETAIL_NOINLINE void tell_observer(Offer offer, const choosing::Terms& terms,
                                          Verdict verdict, std::size_t unset_need) const {
    const ActionType& type = *codes_[offer.action]->type;
    observer_.code->considered(
        observer_.object, context_,
        {type.name, Source::choice, offer.priority, verdict,
         verdict == Verdict::key_unset ? type.needs[unset_need] : std::string_view(), type.needs,
         terms.name});
  }

  const Context& context_;
  const ActionCode* const* codes_;
  const RunState& run_;
  const ObserverRef& observer_;
  const QueueView& queue_;
  bool watched_;
  bool guarded_;  // Something other than keys and `can_start` may refuse an option.
  bool provisional_ = false;
};

template <class Board, class Store>
class ChooserOf;

/// The part that knows the types, and is inlined into `choose_action`.
template <class Board, class... A>
class ChooserOf<Board, ActionStore<A...>> final : public Chooser {
 public:
  WITS_DETAIL_INLINE ChooserOf(const Board& board, const ActionStore<A...>& store,
                               const Context& context, const ObserverRef& observer,
                               const QueueView& queue)
      : Chooser(context, ActionStore<A...>::codes, store.state, observer, queue),
        board_(board),
        store_(store) {}
  ~ChooserOf() {
    if constexpr (!(std::is_trivially_destructible_v<A> && ...)) {
      visit_type<A...>(pick.action, [&]<class One>(Tag<One>) WITS_DETAIL_INLINE_LAMBDA {
        room_.template as<One>().~One();
      });
    }
  }

  /// The action of the pick.
  const void* tuning() const { return room_.bytes; }

  /// How many options of an action with no name the think has come to.
  std::uint8_t tried(std::size_t action) const { return tried_[action]; }
  /// Counts this many more of every type.
  void skip(std::uint8_t options) {
    for (std::uint8_t& count : tried_) count = static_cast<std::uint8_t>(count + options);
  }

  template <class One>
  WITS_DETAIL_INLINE OptionKey next_key(const choosing::Terms& terms) {
    return OptionKey::of(terms, terms.name.empty() ? tried_[position<One>()]++ : 0);
  }

  using Chooser::runs;
  template <class One>
  WITS_DETAIL_INLINE bool runs(OptionKey option) const {
    return runs(position<One>(), option);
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
  static constexpr std::uint8_t position() {
    static_assert(is_one_of<UnlistedAction, A...>,
                  "wits: this action is not one of the creature's; add it to its Actions<...>");
    return is_one_of<UnlistedAction, A...> ? index_of<UnlistedAction, A...> : 0;
  }

  template <class One, class... K>
  WITS_DETAIL_INLINE bool attempt(const One& action, Offer offer, const choosing::Terms& terms,
                                  Needs<K...> /*needs*/) {
    std::size_t met = 0;
    if (!((board_.template get<K>() != nullptr && ++met != 0) && ...)) {
      report(offer, terms, Verdict::key_unset, met);
      return false;
    }
    if (!admits(offer, terms)) return false;
    // A provisional pick is of this type, so these are its values too.
    ((values[index_of<K, K...>] = &core_of(board_).template cell<K>().value), ...);
    if constexpr (Hooks<One>::template has_can_start<typename K::Value...>) {
      if (!Hooks<One>::can_start(action, context(), core_of(board_).template cell<K>().value...)) {
        if (!goes_on(offer, terms, store_.room.bytes)) return false;
      } else if (is_provisional()) [[unlikely]] {
        withdraw();
        room_.template as<One>().~One();
        pick = {};
      }
    }
    new (room_.bytes) One(action);
    return take(offer, terms);
  }

  const Board& board_;
  const ActionStore<A...>& store_;
  std::uint8_t tried_[largest({sizeof...(A)})] = {};
  RoomFor<A...> room_;
};

}  // namespace wits::detail
