// Fills any type that lists its fields from a file's table: tuning, senses, orders and states.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>
#include <wits/core/detail/enumerators.hpp>
#include <wits/data/detail/parse_formula.hpp>
#include <wits/tree/states.hpp>

namespace wits::detail::files {

/// The names of an enum that a file can use, and the number of each.
struct Enumerators {
  Words names{};
  std::vector<int> numbers{};

  /// Looks for them from 0 to 63, and at the negative numbers that often stand for "none".
  template <class E>
  static Enumerators of() {
    if constexpr (std::is_same_v<E, Priority>)
      return among<E, 50, 50>(std::make_integer_sequence<int, 5>{});
    else if constexpr (std::is_same_v<std::underlying_type_t<E>, bool>)
      return among<E, 0, 1>(std::make_integer_sequence<int, 2>{});
    else
      return among<E, -4, 1>(std::make_integer_sequence<int, 68>{});
  }

 private:
  template <class E, int First, int Stride, int... Step>
  static Enumerators among(std::integer_sequence<int, Step...> /*steps*/) {
    Enumerators found;
    int number = First;
    for (const std::string_view name : {enumerator_at<E, First + Step * Stride>()...}) {
      if (!name.empty()) {
        found.names.push_back(name);
        found.numbers.push_back(number);
      }
      number += Stride;
    }
    return found;
  }
};

/// Asked without naming Sequence, which a game that does not include it may have as its own.
template <class T>
concept IsSequence = requires(T& action) {
  T::wits_steps;
  action.first;
  action.then;
};

/// What a table leaves out keeps the value that it had.
class FieldReader {
  using Type = Value::Type;

 public:
  FieldReader(Checker& checker, const Vocabulary& words) : checker_(checker), words_(words) {}

  /// From now on, a float within `action` may be given as a formula, which `species` then keeps.
  void allow_formulas(Species& species, const AnyAction& action) {
    species_ = &species;
    owner_ = &action;
  }

  /// Reads `action` and `tuning`, or `routine`. Returns the action's position, or `not_found`.
  std::size_t read_action(const Value& table, AnyAction& into, bool takes_routine = true) {
    const Value* const name = table.find("action");
    const Value* const tuning = table.find("tuning");
    if (const Value* const routine = table.find("routine"); routine != nullptr && takes_routine) {
      if (name != nullptr || tuning != nullptr)
        checker_.fail(routine->line, "give either 'routine', or 'action' and 'tuning'");
      if (words_.pick_routine(checker_, *routine) == not_found) return not_found;
      words_.tuners[words_.routine_action](*this, routine, into);
      return words_.routine_action;
    }
    if (name == nullptr) {
      if (tuning != nullptr) checker_.fail(tuning->line, "'tuning' needs an 'action' beside it");
      return not_found;
    }
    const std::size_t index = checker_.pick(*name, "action", words_.action_names);
    if (index == words_.routine_action)
      checker_.fail(name->line, "name a routine as routine = \"NAME\", in place of 'action'");
    else if (index != not_found)
      words_.tuners[index](*this, tuning, into);
    return index;
  }

  template <class A>
  static void read_tuning(FieldReader& reader, const Value* tuning, AnyAction& into) {
    if constexpr (IsRoutine<A>) {
      into = AnyAction(A(std::string_view(tuning->text)));
    } else {
      into = AnyAction(A{});
      A& action = core_of(into).template run<A>().action;
      if (&into == reader.owner_)
        reader.action_ = {reinterpret_cast<std::byte*>(&action), sizeof(A)};
      if (tuning != nullptr)
        reader.read_table(*tuning, action, fmt::format("{} field", name_of<A>));
    }
  }

  /// Leaves `into` alone if the table has no such field.
  void read_field(const Value& table, std::string_view field, auto& into) {
    if (const Value* const value = table.find(field)) read(*value, into);
  }

  template <class T>
  void read(const Value& value, T& into) {
    if constexpr (std::is_same_v<T, bool>) {
      if (checker_.is(value, Type::boolean)) into = value.number != 0;
    } else if constexpr (std::is_integral_v<T>) {
      // Past 2^53 a double no longer holds the number that was written.
      into = static_cast<T>(
          whole(value, greater(static_cast<double>(std::numeric_limits<T>::lowest()), -9.0e15),
                lesser(static_cast<double>((std::numeric_limits<T>::max)()), 9.0e15)));
    } else if constexpr (std::is_floating_point_v<T>) {
      if constexpr (std::is_same_v<T, float>) {
        if (bind(value, into)) return;
      }
      into = static_cast<T>(real(value));
    } else if constexpr (std::is_enum_v<T>) {
      read_enum(value, into);
    } else if constexpr (std::is_same_v<T, Name>) {
      if (checker_.is(value, Type::text)) into = checker_.name(value.line, value.text);
    } else if constexpr (std::is_same_v<T, std::string>) {
      if (checker_.is(value, Type::text)) into = value.text;
    } else if constexpr (std::is_same_v<T, Kinds>) {
      into = kinds(value);
    } else if constexpr (std::is_same_v<T, KeyId>) {
      if (checker_.pick(value, "key", words_.key_names) != not_found)
        into = {hash_text(value.text)};
    } else if constexpr (std::is_same_v<T, Vec2>) {
      into = ground(coordinates(value, 2));
    } else if constexpr (std::is_base_of_v<Vec3, T>) {
      into = coordinates(value, 3);
    } else if constexpr (HasFields<T>) {
      read_table(value, into, "field");
    } else if constexpr (requires { into.emplace() = *into; }) {
      read(value, into.emplace());
    } else if constexpr (requires { std::addressof(*std::begin(into)); }) {
      read_list(value, into);
    } else {
      checker_.fail(value.line, "'{}' is of a type that a file cannot set", value.key);
    }
  }

 private:
  /// An assignment's order and a base class lend their fields to the table that holds them.
  template <class T>
  static void for_each_entry(T& object, auto&& visit) {
    if constexpr (HasFields<T>) {
      for_each_field(object, [&]<class Member>(std::string_view name, Member& member) {
        if constexpr (std::is_same_v<Member, Order> || std::is_base_of_v<Member, T>)
          for_each_entry(member, visit);
        else
          visit(name, member);
      });
    }
  }

  template <class T>
  void read_table(const Value& table, T& object, std::string_view what) {
    Words known;
    for_each_entry(object, [&]<class Member>(std::string_view name, Member& /*member*/) {
      known.push_back(name);
      if (std::is_same_v<Member, AnyAction> && name == "action") known.emplace_back("tuning");
    });
    constexpr bool takes_routine = is_one_of<T, Assignment, Order, Instinct>;
    if (takes_routine) known.emplace_back("routine");
    // A type that derives from a sequence may have a field of that name, which keeps its meaning.
    [[maybe_unused]] const bool has_own_steps = position(known, "steps") != not_found;
    if constexpr (IsSequence<T>) {
      if (!has_own_steps) known.emplace_back("steps");
    }
    if (!checker_.has_only(table, known, what)) return;
    if constexpr (IsSequence<T>) {
      if (!has_own_steps) read_step_list(table, object);
    }
    for_each_entry(object, [&]<class Member>(std::string_view name, Member& member) {
      if constexpr (std::is_same_v<Member, AnyAction>) {
        if (name == "action") return static_cast<void>(read_action(table, member, takes_routine));
      }
      read_field(table, name, member);
    });
    if constexpr (requires { object.after_load(); }) {
      if (checker_.failed()) return;
      if (const Result<> valid = object.after_load(); !valid)
        checker_.fail(table.line, "{}", valid.error().message);
    }
  }

  template <class List>
  void read_list(const Value& value, List& into) {
    constexpr bool resizable = requires { into.resize(0); };
    std::size_t room = not_found;
    if constexpr (!resizable)
      room = std::size(into);
    else if constexpr (requires { into.max_size(); })
      room = into.max_size();
    if (checker_.is(value, Type::list) && value.items.size() > room)
      checker_.fail(value.line, "'{}' holds at most {} entries", value.key, room);
    if (checker_.failed()) return;
    if constexpr (resizable) into.resize(value.items.size());
    std::size_t i = 0;
    for (auto& item : into) {
      if constexpr (!std::is_array_v<std::remove_reference_t<decltype(item)>>) item = {};
      if (i < value.items.size()) read(value.items[i++], item);
    }
  }

  /// By name or by number, but the library's own code relies on some enums being in range.
  template <class T>
  void read_enum(const Value& value, T& into) {
    std::underlying_type_t<T> number{};
    if (value.type == Type::text || is_one_of<T, Queueing, To, Shape>) {
      const Enumerators known = Enumerators::of<T>();
      if (known.names.empty())
        checker_.fail(value.line, "'{}' has no names from 0 to 63; give its number", value.key);
      const std::size_t index = checker_.pick(value, "word", known.names);
      if (index != not_found) number = static_cast<decltype(number)>(known.numbers[index]);
    } else {
      read(value, number);
    }
    into = static_cast<T>(number);
  }

  void read_step_list(const Value& table, auto& sequence) {
    constexpr std::size_t count = std::remove_reference_t<decltype(sequence)>::wits_steps;
    const Value* const steps = table.find("steps");
    if (steps == nullptr || !checker_.is(*steps, Type::list)) return;
    if (table.find("first") != nullptr || table.find("then") != nullptr)
      return checker_.fail(steps->line, "give either 'steps', or 'first' and 'then'");
    if (steps->items.size() != count) {
      return checker_.fail(steps->line,
                           "this sequence has {} steps, not {}; write {{}} for one that keeps its "
                           "defaults",
                           count, steps->items.size());
    }
    read_steps<count>(steps->items.data(), sequence);
  }

  /// Counts, as the last step may be a sequence of its own.
  template <std::size_t Count, class T>
  void read_steps(const Value* items, T& rest) {
    if constexpr (Count == 1) {
      read_table(*items, rest, fmt::format("{} field", name_of<T>));
    } else {
      read_steps<1>(items, rest.first);
      read_steps<Count - 1>(items + 1, rest.then);
    }
  }

  /// Zero after a fault.
  double whole(const Value& value, double low, double high) {
    if (checker_.is(value, Type::number) &&
        (!is_finite(value.number) || value.number < low || value.number > high ||
         std::floor(value.number) != value.number)) {
      checker_.fail(value.line, "'{}' takes a whole number from {:.0f} to {:.0f}, not {}",
                    value.key, low, high, value.number);
    }
    return checker_.failed() ? 0 : value.number;
  }

  /// Zero after a fault.
  double real(const Value& value) {
    if (value.type == Type::text && value.text == "forever") return forever;
    if (checker_.is(value, Type::number) &&
        (!is_finite(value.number) || std::abs(value.number) > forever)) {
      checker_.fail(value.line, "'{}' takes a finite number or \"forever\", not {}", value.key,
                    value.number);
    }
    return checker_.failed() ? 0 : value.number;
  }

  /// Reads the bits, as std::isfinite is always true under fast-math.
  static bool is_finite(double number) {
    return (std::bit_cast<std::uint64_t>(number) >> 52U & 0x7FFU) != 0x7FFU;
  }

  bool bind(const Value& value, const float& field) {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(&field) - reinterpret_cast<std::uintptr_t>(action_.data());
    if (value.type != Type::text || offset >= action_.size()) return false;
    species_->bindings.push_back({offset, FormulaParser(checker_, words_, *species_, value).run()});
    return true;
  }

  Vec3 coordinates(const Value& value, std::size_t most) {
    if (value.type != Type::list || value.items.size() < 2 || value.items.size() > most) {
      checker_.fail(value.line, "'{}' takes [x, y]{}", value.key, most == 3 ? " or [x, y, z]" : "");
      return {};
    }
    const auto axis = [&](std::size_t i) {
      return i < value.items.size() ? static_cast<float>(real(value.items[i])) : 0.0F;
    };
    return {axis(0), axis(1), axis(2)};
  }

  /// One name, or a list of them.
  Kinds kinds(const Value& value) {
    Kinds all;
    for (const Value& one : one_or_many(value)) {
      const std::size_t index = checker_.pick(one, "kind", words_.kind_names);
      if (index != not_found) all = all | words_.kinds[index];
    }
    return all;
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species* species_ = nullptr;
  const AnyAction* owner_ = nullptr;
  std::span<std::byte> action_;
};

}  // namespace wits::detail::files
