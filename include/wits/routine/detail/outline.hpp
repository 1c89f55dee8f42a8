// A routine as C++ writes it, and how that becomes tables when the program is compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <tuple>
#include <type_traits>
#include <wits/action/any_action.hpp>
#include <wits/agent/ai_player.hpp>
#include <wits/core/detail/saved_name.hpp>
#include <wits/routine/detail/lanes.hpp>
#include <wits/routine/detail/linker.hpp>

namespace wits::detail::routines {

/// As std::invoke, whose header is slow to compile. A number stands for itself.
template <class F, class Subject>
WITS_DETAIL_INLINE constexpr decltype(auto) call_on(const F& function,
                                                    [[maybe_unused]] Subject& subject) {
  if constexpr (std::is_member_function_pointer_v<F>)
    return (subject.*function)();
  else if constexpr (std::is_member_object_pointer_v<F>)
    return (subject.*function);
  else if constexpr (std::is_arithmetic_v<F>)
    return F(function);
  else
    return function(subject);
}

/// What `call_on` would return. Only for decltype.
struct NotCallable {};
template <class F, class Subject>
auto answer_of() {
  if constexpr (std::is_arithmetic_v<F>)
    return std::type_identity<F>{};
  else if constexpr (std::is_invocable_v<const F&, Subject&>)
    return std::type_identity<std::remove_cvref_t<std::invoke_result_t<const F&, Subject&>>>{};
  else
    return std::type_identity<NotCallable>{};
}
template <class F, class Subject>
using AnswerOf = typename decltype(answer_of<F, Subject>())::type;

template <class F, class Subject>
concept TakesCopyOf = std::is_same_v<F, void (*)(Subject)> ||
                      requires { static_cast<void (F::*)(Subject) const>(&F::operator()); };

/// False, after one compile error that says what to change, if `call_of` cannot use an `F`.
template <class Subject, bool IsCreature, class F>
constexpr bool check_call() {
  using Answer = AnswerOf<F, Subject>;
  constexpr bool wrong = sizeof(F) == 0;
  if constexpr (std::is_const_v<Subject>) {
    if constexpr (requires(const Answer& answer) { answer ? 1 : 0; })
      return true;
    else if constexpr (IsCreature)
      static_assert(wrong,
                    "wits: a tree's condition or score is a const member of the creature, or a "
                    "function of `const YourCreature&`, that gives a bool or a number");
    else
      static_assert(wrong,
                    "wits: a plan's condition is a const member of its facts, or a function of "
                    "`const YourFacts&`, that gives a bool; it cannot read the creature");
  } else if constexpr (!std::is_same_v<Answer, NotCallable> && !TakesCopyOf<F, Subject>) {
    return true;
  } else if constexpr (IsCreature) {
    static_assert(wrong, "wits: a tree's effect or service is a function of `YourCreature&`");
  } else {
    static_assert(wrong, "wits: a step's effect is a function of `YourFacts&`");
  }
  return false;
}

/// Calls `function` on a `Subject`, which is the creature or else a plan's facts. One that is given
/// a const subject asks, and any other acts.
template <class Subject, bool IsCreature, class F>
constexpr Call call_of(const F& function) {
  return {
      [](const void* data, void* creature, void* facts) -> float {
        Subject& subject = *static_cast<Subject*>(IsCreature ? creature : facts);
        if constexpr (!check_call<Subject, IsCreature, F>()) {
          return 0;
        } else if constexpr (!std::is_const_v<Subject>) {
          call_on(*static_cast<const F*>(data), subject);
          return 0;
        } else if constexpr (decltype(auto) answer = call_on(*static_cast<const F*>(data), subject);
                             std::is_arithmetic_v<std::remove_reference_t<decltype(answer)>>) {
          return static_cast<float>(answer);
        } else {
          return answer ? 1 : 0;
        }
      },
      &function};
}

// What a node holds. Each has a `bind` that points the node at it.

struct Nothing {
  template <class C>
  constexpr void bind(Node& /*node*/) const {}
};

template <class F, bool Acts>
struct Function {
  F function;

  template <class C>
  constexpr void bind(Node& node) const {
    node.call = call_of<std::conditional_t<Acts, C, const C>, true>(function);
  }
};

template <class F>
constexpr Function<F, false> asks(const F& function) {
  return {function};
}
template <class F>
constexpr Function<F, true> acts(const F& function) {
  return {function};
}

/// An action, or a function of the creature that returns one.
template <class T>
struct Leaf {
  T source;

  template <class C>
  constexpr void bind(Node& node) const {
    if constexpr (LooksLikeAction<T>) {
      place<C, T>(node);
      node.call.data = &source;
    } else if constexpr (!LooksLikeAction<AnswerOf<T, const C>>) {
      static_assert(
          sizeof(T) == 0,
          "wits: a leaf is an action, or a function of `const YourCreature&` that returns "
          "one; wrap a test in bt::condition, and a label in bt::named");
    } else {
      using A = AnswerOf<T, const C>;
      static_assert(
          ActionBox::fits<A>,
          "wits: to be tuned by a function, an action and its State must fit in 240 bytes");
      place<C, A>(node);
      node.call = {[](const void* data, void* creature, void* room) -> float {
                     new (room) Run<A>{
                         call_on(*static_cast<const T*>(data), *static_cast<const C*>(creature))};
                     return 0;
                   },
                   &source};
    }
  }

 private:
  template <class C, class UnlistedAction>
  static constexpr void place(Node& node) {
    using Store = StoreOf<C>;
    static_assert(!IsRoutine<UnlistedAction>,
                  "wits: a Routine cannot be a leaf; put the tree or the plan itself there");
    static_assert(
        Store::template has<UnlistedAction>,
        "wits: this leaf is not one of the creature's actions; add it to its Actions<...>");
    if constexpr (Store::template has<UnlistedAction>) {
      node.action = Store::template index<UnlistedAction>;
      node.layers = Store::layers_of[node.action];
    }
  }
};

template <class Payload, class... Children>
struct Branch {
  static constexpr std::size_t size = (1 + ... + Children::size);

  Node node;
  Payload payload;
  std::tuple<Children...> children;

  /// Writes its nodes from `at` on. They point into it.
  template <class C>
  constexpr void lay_out(Node* nodes, std::size_t at) {
    nodes[at] = node;
    nodes[at].end = static_cast<NodeIndex>(at + size);
    payload.template bind<C>(nodes[at++]);
    std::apply(
        [&](auto&... child) -> void {
          ((child.template lay_out<C>(nodes, at), at += child.size), ...);
        },
        children);
  }
};

template <class Payload, class... Children>
constexpr auto as_branch(const Branch<Payload, Children...>& branch) {
  return branch;
}
template <class T>
constexpr auto as_branch(const T& leaf) {
  return Branch<Leaf<std::decay_t<const T>>>{{}, {leaf}, {}};
}

template <class Payload, class... Children>
constexpr auto holding(const Node& node, const Payload& payload, const Children&... children) {
  return Branch<Payload, decltype(routines::as_branch(children))...>{
      node, payload, {routines::as_branch(children)...}};
}
constexpr auto over(const Node& node, const auto&... children) {
  return routines::holding(node, Nothing{}, children...);
}

template <class... Roots>
constexpr auto as_list(const std::tuple<Roots...>& roots) {
  return roots;
}
constexpr auto as_list(const auto& root) { return std::tuple{routines::as_branch(root)}; }

template <class... A>
inline constexpr std::string_view saved_names[] = {saved_name<A>...};
template <class... A>
constexpr std::span<const std::string_view> action_names(Actions<A...> /*actions*/) {
  return saved_names<A...>;
}

/// Not constexpr, so that in a constant routine its name is the compile error.
inline bool a_routine_needs_a_name_so_wrap_it_in_bt_named() {
  return expect(false, "a routine needs a name: wrap it in bt::named");
}

/// The tables of what `C::routines()` returns. It points into itself.
template <class C, class List = decltype(as_list(C::routines()))>
class Compiled;

template <class C, class... Roots>
class Compiled<C, std::tuple<Roots...>> {
  static_assert((Roots::size + ...) <= max_nodes,
                "wits: a creature's routines can have at most 1,024 nodes in all");

 public:
  /// A fault is a compile error if the routines are constants, and else is misuse at start-up.
  constexpr Compiled() : roots_(as_list(C::routines())) {
    const auto fail = [this](unsigned /*node*/, const char* rule) { sound_ = expect(false, rule); };
    Linker linker(action_names(ActionsOf<C>{}), fail);
    Node* next = nodes_;
    const auto add = [&](auto& root) {
      root.template lay_out<C>(next, 0);
      if (next->label.empty()) sound_ = a_routine_needs_a_name_so_wrap_it_in_bt_named();
      const Definition fresh = linker.link({next, root.size});
      for (const Definition& other : std::span(all_, count_)) {
        if (other.id == fresh.id) fail(0, "two of a creature's routines have one name");
      }
      all_[count_++] = fresh;
      next += root.size;
    };
    std::apply([&](auto&... root) -> void { (add(root), ...); }, roots_);
  }
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;

  constexpr std::span<const Definition> all() const { return {all_, sound_ ? count_ : 0}; }

 private:
  std::tuple<Roots...> roots_;
  Node nodes_[(Roots::size + ...)]{};
  Definition all_[sizeof...(Roots)]{};
  std::size_t count_ = 0;
  bool sound_ = true;
};

template <class C>
inline constexpr Compiled<C> constant_routines{};
/// For those with an action that cannot be a constant, as one that holds a std::string.
template <class C>
inline const Compiled<C> other_routines{};

template <class C>
concept HasConstantRoutines =
    requires { typename std::bool_constant<(static_cast<void>(C::routines()), true)>; };

template <class C>
WITS_DETAIL_INLINE std::span<const Definition> definitions_of([[maybe_unused]] const C& creature) {
  if constexpr (requires { file_routines(creature); }) {
    static_assert(
        !requires { C::routines(); }, "wits: a FileCreature's routines are written in its file");
    return file_routines(creature);
  } else if constexpr (HasConstantRoutines<C>) {
    return constant_routines<C>.all();
  } else if constexpr (requires { C::routines(); }) {
    return other_routines<C>.all();
  } else {
    static_assert(
        StoreOf<C>::lane_count > 1 && !WITS_DETAIL_HAS(C, routines),
        "wits: a creature that lists Routine needs a public `static constexpr auto routines()`");
    return {};
  }
}

}  // namespace wits::detail::routines
