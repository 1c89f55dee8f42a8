// What lies behind a Choice: judges a creature's options in turn, and keeps the one that wins.
#pragma once

#include <cstdint>
#include <new>
#include <utility>
#include <wits/agent/detail/abilities.hpp>
#include <wits/agent/detail/arbiter.hpp>

namespace wits::detail {

/// One attempt, small enough to be passed in a register. By default it is no option at all.
struct Offer {
  OptionKey option{~0U};
  std::uint8_t action = no_action;
  Priority priority{};
};

inline constexpr choosing::Terms no_terms{};
inline constexpr choosing::Terms last_resort{.retry_seconds = 0};

enum class Admission : std::uint8_t { refused, provisional, picked };

/// How far a think's choice, and one attempt of it, have got.
struct Progress {
  Offer pick;
  bool provisional;   ///< The pick is.
  bool cannot_start;  ///< The attempt's `can_start` has been asked already, and has refused.
};

/// The whole judgement of an attempt, which all species share. A Chooser takes a short cut when
/// only keys and `can_start` can matter.
struct Judge {
  const Context& context;
  Abilities abilities;
  const void* running_action;

  /// The running option is picked even if its `can_start` refuses. But options with no name are
  /// known by their order, which shifts when a condition lets in another above. So if the running
  /// tuning would start and this one would not, it may be such a newcomer: the pick is then only
  /// provisional, and gives way to a later option of its type that can start.
  WITS_DETAIL_NOINLINE Admission admit(const void* action, Offer offer,
                                       const choosing::Terms& terms, const Progress& so_far) const {
    const auto refuse = [&](Verdict why, std::size_t unset_need = 0) {
      if (is_watched()) {
        const bool waits = why == Verdict::cooling_down || why == Verdict::stepped_aside;
        report(offer, name_of_option(action, offer, terms), why, unset_need,
               waits ? ready_at(offer, terms) : 0);
      }
      return Admission::refused;
    };
    const void* values[max_needs];
    if (const std::size_t unset = abilities.gather(offer.action, nullptr, values); unset != all_met)
      return refuse(Verdict::key_unset, unset);
    const bool open =
        so_far.pick.action == no_action ||
        (so_far.provisional && so_far.pick.action == offer.action && !offer.option.has_name());
    const Verdict verdict = open ? verdict_on(offer, terms) : Verdict::outranked;
    if (verdict != Verdict::eligible) return refuse(verdict);

    const auto can_start = abilities.repertoire.codes[offer.action]->can_start;
    if (so_far.cannot_start || (can_start != nullptr && !can_start(action, context, values))) {
      if (!core_of(context).runs(offer.action, offer.option)) return refuse(Verdict::cannot_start);
      if (!offer.option.has_name() && can_start(running_action, context, values))
        return Admission::provisional;
    } else if (so_far.provisional && is_watched()) {
      report(so_far.pick, {}, Verdict::cannot_start);
    }
    if (is_watched()) report(offer, name_of_option(action, offer, terms), Verdict::eligible);
    return Admission::picked;
  }

  bool is_watched() const { return core_of(context).observer.code != nullptr; }

  WITS_DETAIL_NOINLINE void report(Offer offer, std::string_view option, Verdict verdict,
                                   std::size_t unset_need = 0, Tick ready = 0) const {
    const ObserverRef& observer = core_of(context).observer;
    const ActionType& type = *abilities.repertoire.codes[offer.action]->type;
    observer.code->considered(
        observer.object, context,
        {type.name, Source::choice, offer.priority, verdict,
         verdict == Verdict::key_unset ? type.needs[unset_need] : std::string_view(), type.needs,
         option, ready});
  }

 private:
  std::string_view name_of_option(const void* action, Offer offer,
                                  const choosing::Terms& terms) const {
    const ActionCode& code = *abilities.repertoire.codes[offer.action];
    return terms.name.empty() && code.leads() ? code.routine_name(action, context) : terms.name;
  }

  /// Of an option that is in the log.
  Tick ready_at(Offer offer, const choosing::Terms& terms) const {
    const Ending last = *core_of(context).last_ending(offer.action, offer.option);
    const Clock& clock = context.clock();
    return last.time +
           greater(clock.ticks(terms.cooldown_seconds), last.wait(clock, terms.retry_seconds));
  }

  Verdict verdict_on(Offer offer, const choosing::Terms& terms) const {
    const ThinkState& think = core_of(context);
    const bool running = think.runs(offer.action, offer.option);
    if (!outranks(offer.priority, running, think.queue.rival)) return Verdict::outranked;
    if (think.layers != nullptr && think.layers->is_taken(offer.action)) return Verdict::outranked;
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
  WITS_DETAIL_INLINE Chooser(const Board& board, const RunStore<A...>& store,
                             const Context& context, Room& room)
      : board_(board),
        store_(store),
        context_(context),
        room_(room),
        careful_(core_of(context).guarded || is_watched()) {}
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
    if (provisional_ && is_watched())
      judge(board_, store_, context_).report(pick_, {}, Verdict::eligible);
    return pick_;
  }

  /// Whether the pick is the running option, with no hold to count down and nobody to tell.
  WITS_DETAIL_INLINE bool repeats() const {
    const RunState& run = store_.state;
    return pick_.action == run.running && pick_.option.bits == run.option.bits &&
           run.held_ticks == 0 && !is_watched() && !core_of(context_).queue.commanded;
  }

  /// How many options of an action with no name the think has come to.
  std::uint8_t tried(std::size_t action) const { return tried_[action]; }
  /// Counts this many more of every action.
  void skip(std::uint8_t options) {
    for (std::uint8_t& count : tried_) count = static_cast<std::uint8_t>(count + options);
  }

  /// A routine is known by its own name.
  template <class One>
  WITS_DETAIL_INLINE OptionKey next_key([[maybe_unused]] const One& action,
                                        const choosing::Terms& terms) {
    if constexpr (IsRoutine<One>) {
      if (terms.name.empty() && &terms != &last_resort)
        return OptionKey::of(terms, core_of(action).bits);
    }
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
    if constexpr (ActionStore<A...>::lane_count > 1) {
      // A creature with layers chooses once for each, among the actions that begin there.
      if (ActionStore<A...>::first_layer(position<One>()) != core_of(context_).turn.layer)
        return false;
    }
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

  WITS_DETAIL_INLINE bool is_watched() const { return core_of(context_).observer.code != nullptr; }

  WITS_DETAIL_INLINE static Judge judge(const Board& board, const RunStore<A...>& store,
                                        const Context& context) {
    return {context, {RepertoireOf<Board, ActionStore<A...>>::value, &board}, store.room.bytes};
  }

  /// It takes values and not the Chooser, so that the compiler can keep that in registers.
  WITS_DETAIL_NOINLINE static Admission admit(const Board& board, const RunStore<A...>& store,
                                              const Context& context, const void* action,
                                              Offer offer, const choosing::Terms& terms,
                                              Progress so_far) {
    return judge(board, store, context).admit(action, offer, terms, so_far);
  }

  template <class One, class... K>
  WITS_DETAIL_INLINE bool attempt(const One& action, Offer offer, const choosing::Terms& terms,
                                  Needs<K...> /*needs*/) {
    const bool supplied = ((board_.template get<K>() != nullptr) && ...);
    if (!careful_) [[likely]] {
      if (!supplied) return false;
      bool starts = true;
      if constexpr (IsRoutine<One>)
        starts = runs<One>(offer.option) || action.can_start(context_);
      else if constexpr (Hooks<One>::template has_can_start<typename K::Value...>)
        starts =
            Hooks<One>::can_start(action, context_, core_of(board_).template cell<K>().value...);
      if (starts) return take(action, offer);
      if (store_.state.running != offer.action) return false;
    } else if (!supplied && !is_watched()) {
      return false;
    }
    // Taking the address of a copy leaves the action itself in registers on the short way.
    const std::conditional_t<std::is_trivially_copyable_v<One>, One, const One&> kept = action;
    const Admission admission = admit(board_, store_, context_, &kept, offer, terms,
                                      {pick_, provisional_, !std::exchange(careful_, true)});
    if (admission == Admission::refused) return false;
    if (provisional_) room_.template as<One>().~One();
    provisional_ = admission == Admission::provisional;
    return take(action, offer) && !provisional_;
  }

  template <class One>
  WITS_DETAIL_INLINE bool take(const One& action, Offer offer) {
    new (room_.bytes) One(action);
    pick_ = offer;
    return careful_ = true;
  }

  const Board& board_;
  const RunStore<A...>& store_;
  const Context& context_;
  Room& room_;
  Offer pick_{};
  bool careful_;  // There is more to an attempt than its keys and its `can_start`.
  bool provisional_ = false;
  std::uint8_t tried_[largest({sizeof...(A)})] = {};
};

template <class C>
using ChooserOf = Chooser<BoardOf<C>, StoreOf<C>>;

}  // namespace wits::detail
