// GoToBest: goes to the best place of any query.
#pragma once

#include <wits/actions/post.hpp>

namespace wits {

/// The query's target is the key, as in `GoToBest<Threat>`, or with none, that of an order. It is
/// done on arrival, unless it `stays`, and fails if there is no place. It asks again every second.
template <class... Key>
struct GoToBest {
  static_assert(sizeof...(Key) <= 1 && (std::is_same_v<typename Key::Value, Sighting> && ...),
                "wits: GoToBest takes at most one key, which holds a Sighting");
  /// The query's target, if there is a key.
  using Needs = wits::Needs<Key...>;
  /// The place that it has picked.
  using State = action_kit::Post;

  places::Query query{};  ///< Says where to go.
  float speed = 3;        ///< In metres a second.
  bool stays = false;     ///< Keep running on arrival, and move when a better place turns up.

  /// Starts with a fresh query.
  static void enter(Context& /*self*/, State& post) { post = {}; }

  /// Runs the query when that is due, reserves the best place, and walks there.
  Status execute(Context& self, State& post, const typename Key::Value&... target) const {
    const Status status = post.take(self, query, {target...}, speed, 1);
    return status == Status::done && stays ? Status::running : status;
  }

  WITS_FIELDS(query, speed, stays)
};

}  // namespace wits
