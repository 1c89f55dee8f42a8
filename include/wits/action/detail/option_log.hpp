// How and when a creature's options ended, for those that have a name or a cooldown, or failed.
#pragma once

#include <cstdint>
#include <wits/action/status.hpp>
#include <wits/action/terms.hpp>
#include <wits/core/detail/lists_by_creature.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>

namespace wits::detail {

inline constexpr std::uint8_t no_action = 0xFF;

/// Tells apart the options of one action: by a hash of the name, or else by the order of attempt.
struct OptionKey {
  static constexpr std::uint32_t named = 1U << 30U;
  static constexpr std::uint32_t cools = 1U << 31U;  ///< Not part of its identity.

  std::uint32_t bits = 0;

  static constexpr OptionKey of_name(std::string_view name) {
    return {named | static_cast<std::uint32_t>(mix(hash_text(name)) % named)};
  }
  WITS_DETAIL_INLINE static constexpr OptionKey of(const choosing::Terms& terms,
                                                   std::uint32_t position) {
    return {(terms.name.empty() ? position : of_name(terms.name).bits) |
            (terms.cooldown_seconds > 0 ? cools : 0)};
  }

  constexpr bool has_name() const { return (bits & named) != 0; }
  constexpr bool is_logged() const { return bits >= named; }
  constexpr bool is(OptionKey other) const { return ((bits ^ other.bits) & ~cools) == 0; }
  /// Whether a change from one to the other only retunes the action.
  constexpr bool shares_run_with(OptionKey other) const {
    return ((bits | other.bits) & named) == 0 || is(other);
  }
};

/// The last end of an option or an instinct.
struct Ending {
  static constexpr std::uint8_t most_failures = 5;

  Tick time = 0;
  ExitReason reason{};
  std::uint8_t failures = 0;  ///< Of `execute`, in a row. A lost key is no failure of the option.

  Tick default_wait(const Clock& clock) const {
    return clock.ticks(static_cast<float>(1U << lesser(failures, most_failures)) / 2);
  }
  /// For how long it steps aside.
  Tick wait(const Clock& clock, const std::optional<float>& retry_seconds) const {
    return failures == 0 ? 0 : retry_seconds ? clock.ticks(*retry_seconds) : default_wait(clock);
  }
  bool steps_aside(const Clock& clock, const std::optional<float>& retry_seconds = {}) const {
    return clock.now - time < wait(clock, retry_seconds);
  }

  /// What follows this when a run that began at `entered` fails. It is one more in a row only if it
  /// began at its first chance and came to little, since otherwise something has changed.
  Ending then_failure(const Clock& clock, Tick entered, Tick think_interval) const {
    const bool again = failures != 0 && entered - time <= default_wait(clock) + think_interval &&
                       clock.seconds_since(entered) < 5;
    return {clock.now, ExitReason::failed,
            static_cast<std::uint8_t>(again ? lesser(failures + 1, +most_failures) : 1)};
  }
};

/// It is also the letter that tells the commit of an end.
struct OptionRecord {
  std::uint8_t action = no_action;  ///< A position in the creature's Actions<...>.
  OptionKey option{};
  Ending ending{};
};

struct OptionLog : ListsByCreature<OptionRecord> {
  using ListsByCreature::ListsByCreature;

  /// Null if the option has never been logged.
  const Ending* last(std::uint32_t creature, std::uint8_t action, OptionKey option) const {
    const OptionRecord* const found = find(creature, [&](const OptionRecord& record) {
      return record.action == action && record.option.is(option);
    });
    return found != nullptr ? &found->ending : nullptr;
  }

  /// When a list is full, the option that ended longest ago is forgotten.
  void note(std::uint32_t creature, const OptionRecord& news) {
    bool full =
        count(creature) >= max_ledger_list && last(creature, news.action, news.option) == nullptr;
    remove_if(creature, [&](const OptionRecord& old) {
      return std::exchange(full, false) ||
             (old.action == news.action && old.option.is(news.option));
    });
    add(creature, news);
  }
};

}  // namespace wits::detail
