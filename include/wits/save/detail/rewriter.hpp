// Changes each place, moment, node, order and ticket that a value holds, where it stands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <wits/action/detail/requests.hpp>
#include <wits/action/status.hpp>
#include <wits/core/time.hpp>
#include <wits/core/vec.hpp>
#include <wits/save/detail/archive.hpp>
#include <wits/save/detail/moved_points.hpp>

namespace wits::detail::saving {

struct Changes {
  Vec3 offset{};
  std::function<Tick(Tick)> moment{};
  std::function<NodeId(NodeId)> node{};
  std::function<OrderId(OrderId)> order{};
  std::int64_t clock_shift = 0;  ///< Added to each stamp, and to the tick in each ticket.
  std::function<EntityId(EntityId)> slot{};
};

class Rewriter final : public Archive {
 public:
  Rewriter(const Catalogue& types, Changes changes)
      : Archive(Mode::rewriting, types), changes_(std::move(changes)), points_(changes_.offset) {}

  void record(const Record& record) override {
    if (changes_.offset != Vec3{}) locate_point(record);
    for (const Field& field : record.fields) element(*field.codec, field.at, 0);
    if (record.moment.empty() || !changes_.moment) return;
    record.for_each([&](std::string_view name, const Field& field) {
      if (name == record.moment && field.codec->role != Role::moment &&
          field.codec->size == sizeof(Tick))
        apply(changes_.moment, field.at);
    });
  }

  void element(const Codec& codec, void* at, std::size_t /*index*/) override {
    switch (codec.role) {
      case Role::place:
        if (changes_.offset != Vec3{}) *static_cast<Point*>(at) += changes_.offset;
        return;
      case Role::moment:
        return apply(changes_.moment, at);
      case Role::stamp:
        return put<Tick>(at, static_cast<Tick>(get<Tick>(at) + changes_.clock_shift));
      case Role::request:
        return put(at, shifted(get<RequestId>(at), changes_.clock_shift));
      case Role::node:
        return apply(changes_.node, at);
      case Role::order:
        return apply(changes_.order, at);
      case Role::plain:
        if (codec.open != nullptr) codec.open(*this, at);
        if (codec.wire == Wire::entity) change_place_id(at);
    }
  }

 private:
  template <class T>
  static void apply(const std::function<T(T)>& change, void* at) {
    if (change) put(at, change(get<T>(at)));
  }

  /// A Place or a Note holds a point beside its id.
  void locate_point(const Record& record) {
    for (const Field& id : record.fields) {
      if (id.codec->wire != Wire::entity || !is_point_id(get<EntityId>(id.at))) continue;
      for (const Field& place : record.fields) {
        if (place.codec->role == Role::place)
          points_.locate(get<EntityId>(id.at), *static_cast<Point*>(place.at));
      }
    }
  }

  void change_place_id(void* at) {
    const auto id = get<EntityId>(at);
    if (is_slot_id(id)) apply(changes_.slot, at);
    if (is_point_id(id) && changes_.offset != Vec3{}) put(at, points_(id));
  }

  Changes changes_;
  MovedPoints points_;
};

}  // namespace wits::detail::saving
