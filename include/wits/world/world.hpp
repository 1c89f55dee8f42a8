// The World concept: the adapter through which the library sees an engine.
#pragma once

#include <concepts>
#include <wits/core/detail/compiler.hpp>
#include <wits/world/intents.hpp>
#include <wits/world/kinds.hpp>
#include <wits/world/move_status.hpp>
#include <wits/world/traits.hpp>

namespace wits {
namespace detail {

struct IgnoreVisit {
  void operator()(const auto& /*unused*/) const {}
};

template <class W>
concept HandsOverBodies = requires(const W& world) {
  { *world.bodies().begin() } -> std::convertible_to<typename W::Handle>;
  world.bodies().size();
};

template <class W>
concept AnswersRadiusQueries = requires(const W& world, typename W::Vector centre) {
  world.for_each_within(centre, 1.0F, IgnoreVisit{});
};

template <class W, class Intent>
concept Applies = requires(W& world, typename W::Handle handle, const Intent& intent) {
  world.apply(handle, intent);
};

/// With `Explain`, the first thing that is missing is a compile error that says what to add.
template <class W, bool Explain>
constexpr bool check_world() {
#define WITS_DETAIL_NEED(condition, what)                           \
  if constexpr (!(condition)) {                                     \
    static_assert(!Explain, "wits: the World adapter needs " what); \
    return false;                                                   \
  } else
#define WITS_DETAIL_ANSWERS(call, Answer)                                       \
  (requires(const W& world, typename W::Handle handle, typename W::Vector at) { \
    { world.call } -> std::convertible_to<Answer>;                              \
  })
// Such an optional member would never be called.
#define WITS_DETAIL_LACKS_CONST(call)                                                         \
  (                                                                                           \
      requires(W& world, typename W::Handle handle, typename W::Vector at) { world.call; } && \
      !requires(const W& world, typename W::Handle handle, typename W::Vector at) { world.call; })
  // clang-format off
  WITS_DETAIL_NEED(requires { typename W::Handle; }, "`using Handle = YourEntityHandle;`")
  WITS_DETAIL_NEED(requires { typename W::Vector; }, "`using Vector = YourVector;`")
  WITS_DETAIL_NEED(requires { Space{W::space}; }, "`static constexpr wits::Space space{};`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(alive(handle), bool), "`bool alive(Handle) const`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(position(handle), typename W::Vector),
                   "`Vector position(Handle) const`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(velocity(handle), typename W::Vector),
                   "`Vector velocity(Handle) const`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(facing(handle), typename W::Vector),
                   "`Vector facing(Handle) const`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(kinds(handle), Kinds), "`wits::Kinds kinds(Handle) const`")
  WITS_DETAIL_NEED(WITS_DETAIL_ANSWERS(line_clear(at, at), bool),
                   "`bool line_clear(Vector from, Vector to) const`")
  WITS_DETAIL_NEED(HandsOverBodies<W> || AnswersRadiusQueries<W>,
                   "`bodies() const`, a sized range of handles, or "
                   "`void for_each_within(Vector centre, float radius, auto&& visit) const`")
  WITS_DETAIL_NEED((Applies<W, MoveTo<typename W::Vector>>),
                   "`void apply(Handle, const wits::MoveTo<Vector>&)`")
  WITS_DETAIL_NEED((Applies<W, Stop>), "`void apply(Handle, wits::Stop)`")
  WITS_DETAIL_NEED(!WITS_DETAIL_LACKS_CONST(loudness(handle)), "`const` on its `loudness`")
  WITS_DETAIL_NEED(!WITS_DETAIL_LACKS_CONST(think_distance(handle)),
                   "`const` on its `think_distance`")
  WITS_DETAIL_NEED(!WITS_DETAIL_LACKS_CONST(walk_clear(handle, at, at)),
                   "`const` on its `walk_clear`")
  WITS_DETAIL_NEED(!WITS_DETAIL_LACKS_CONST(find_path(at, at, IgnoreVisit{})),
                   "`const` on its `find_path`, which every thread that thinks may call")
  return true;
  // clang-format on
#undef WITS_DETAIL_LACKS_CONST
#undef WITS_DETAIL_ANSWERS
#undef WITS_DETAIL_NEED
}

}  // namespace detail

/// The adapter through which the library sees an engine. Its const members are called from every
/// thread that thinks, and only `alive` is asked about a handle that may be stale. It has:
///
///     using Handle = ...;  using Vector = ...;  static constexpr wits::Space space{...};
///     bool alive(Handle) const;
///     Vector position(Handle) const;
///     Vector velocity(Handle) const;
///     Vector facing(Handle) const;         // Any length. Zero looks all round.
///     Kinds kinds(Handle) const;
///     bool line_clear(Vector from, Vector to) const;
///     void apply(Handle, const MoveTo<Vector>&);
///     void apply(Handle, Stop);            // And any other intent that its creatures send.
///
/// For neighbours it has one of these; the first is the fast path.
///
///     Range bodies() const;                // The handle of every living body, once each.
///     void for_each_within(Vector centre, float radius, auto&& visit) const;
///                                          // visit(handle) for at least those within the radius.
///
/// It may also have:
///
///     static constexpr Handle nobody;      // The engine's null handle, which is EntityId{}.
///     float loudness(Handle) const;        // Scales the range at which a body is heard. Else 1.
///     float think_distance(Handle) const;  // Replaces the distance to the closest player.
///     bool walk_clear(Handle, Vector from, Vector to) const;
///         // Whether this body, at its width, can walk the line. Else `line_clear` answers.
///     PathStatus find_path(Vector from, Vector to, auto&& visit) const;  // visit(waypoint)
///     const GridMap* map() const;          // For traces, and for queries that find cover.
///     float rate_place(Handle asker, Vector place, unsigned which) const;  // A query's own test.
///     void prefetch(Handle) const;         // A hint that this body, perhaps stale, is read soon.
///     void take_changed_bodies(auto&& visit);
///         // Beside bodies(): visit(handle) for each that was added, moved or removed, or whose
///         // kinds or loudness changed, since the last call. Then the rest cost nothing.
///     bool take_changed_bodies(std::uint64_t& bookmark, auto&& visit);
///         // Beside that, for several systems: those since the caller's bookmark, which it moves
///         // on. False if it cannot say which.
template <class W>
concept World = detail::check_world<W, false>();

}  // namespace wits
