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

namespace wits::detail::saving {

struct Changes {
  Vec3 offset{};
  std::function<Tick(Tick)> moment{};
  std::function<NodeId(NodeId)> node{};
  std::function<OrderId(OrderId)> order{};
  std::int64_t clock_shift = 0;  ///< Added to each stamp, and to the tick in each ticket.
};

class Rewriter final : public Archive {
 public:
  Rewriter(const Catalogue& types, Changes changes)
      : Archive(Mode::rewriting, types), changes_(std::move(changes)) {}

  void record(const Record& record) override {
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
    }
  }

 private:
  template <class T>
  static void apply(const std::function<T(T)>& change, void* at) {
    if (change) put(at, change(get<T>(at)));
  }

  Changes changes_;
};

}  // namespace wits::detail::saving
