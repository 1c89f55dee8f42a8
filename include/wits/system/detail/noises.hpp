// Gives each new noise to those who have it in earshot, and wakes them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail {

/// The ground round a noise is searched as far as anyone could hear it, so the cost lies in knowing
/// how far that is. Which way it takes never affects a result. Holds only scratch space.
class NoiseSpreader {
 public:
  explicit NoiseSpreader(Memory* memory) : keen_(memory), keen_boxes_(memory) {}

  template <class W>
  void spread(SystemState& state, const Neighbours<W>& neighbours, const ThinkRates& rates,
              const Frame& frame) {
    if (state.noises.empty()) return;
    const float keenest = keenest_hearing(state, frame);
    float common = keenest;  // At least the hearing of all who are not in `keen_`.
    keen_.clear();
    std::size_t in_vain = 0;
    bool has_sorted_ears = false;
    for (const Noise& noise : state.noises) {
      if (!has_sorted_ears && in_vain > 64 + state.population.size() / 8) {
        has_sorted_ears = true;
        common = set_keen_apart(state.population, frame);
      }
      const float loudness = clamp(noise.loudness, 0.0F, world_limit);
      const auto radius_for = [&](float hearing) {
        return clamp(hearing * loudness, 0.0F,
                     lesser(state.config.max_noise_distance, world_limit));
      };
      const float radius = radius_for(keenest);
      std::uint32_t kept = none;
      const auto offer = [&](EntityId id, Vec3 at, Kinds /*kinds*/) {
        const float squared = length_squared(at - noise.position);
        if (!(squared <= radius * radius) || id == noise.source) return;
        const std::uint32_t number = state.population.find(id);
        if (number == none || !hears(state, frame, number, noise.kinds, loudness, squared)) {
          ++in_vain;
          return;
        }
        kept = state.heard.add(number, root(squared), noise, state.now, kept);
        state.rouse(number, rates.awake_thinks);
      };
      neighbours.for_each_within(
          noise.position, every_grid,
          [&](float /*loudest*/) { return radius_for(common) * 1.0001F; }, offer);
      const auto in_range = [&](const BoxBound& box) {
        return box.distance_squared <= radius * radius;
      };
      const auto offer_each = [&](std::uint32_t first, std::uint32_t last) {
        for (; first != last; ++first) offer(keen_[first].id, keen_[first].position, {});
      };
      if (in_world(noise.position)) {
        keen_boxes_.search(0, static_cast<std::uint32_t>(keen_.size()), noise.position, in_range,
                           offer_each);
      }
    }
    state.noises.clear();
  }

 private:
  static bool hears(const SystemState& state, const Frame& frame, std::uint32_t number, Kinds kinds,
                    float loudness, float distance_squared) {
    if (state.ledger.control(number).stops_thinking(state.now)) return false;
    const Acuity acuity = state.population.senses(number, frame).acuity;
    return (acuity.interests & kinds) && acuity.hearing * loudness != 0 &&
           acuity.hears(distance_squared, loudness);
  }

  /// The keenest among `some` of a page's creatures.
  static float hearing_of(const Population& population, std::uint32_t page, std::uint64_t some,
                          const Frame& frame) {
    const PageEntry& entry = population.pages()[page];
    if (some == 0) return 0;
    const SpeciesType& type = *population.types()[entry.species];
    return type.fixed_senses != nullptr
               ? type.fixed_senses->acuity.hearing
               : type.keenest_hearing(entry.page->bytes(0), entry.page->slots, some, frame,
                                      page * page_size);
  }

  /// At least every creature's. Those whose senses can change are each asked, since the game may
  /// have changed them at any time, unless it is cheaper to search as far as any noise can carry.
  static float keenest_hearing(const SystemState& state, const Frame& frame) {
    constexpr std::size_t asked_for_one_far_search = 65536;
    const Population& population = state.population;
    float keenest = 0;
    std::size_t to_ask = 0;
    for (std::size_t i = 0; i < population.types().size(); ++i) {
      if (population.count(i) == 0) continue;
      if (const PreparedSenses* const fixed = population.types()[i]->fixed_senses)
        keenest = greater(keenest, fixed->acuity.hearing);
      else
        to_ask += population.count(i);
    }
    if (to_ask / asked_for_one_far_search > state.noises.size()) return 1.0e6F;
    return to_ask != 0 ? ask_everyone(population, frame) : keenest;
  }

  static float ask_everyone(const Population& population, const Frame& frame) {
    float keenest = 0;
    for (std::uint32_t i = 0; i < population.pages().size(); ++i)
      keenest = greater(keenest, hearing_of(population, i, population.pages()[i].used, frame));
    return keenest;
  }

  /// A few dogs must not widen the search for every footstep. If they are few, it lists those who
  /// hear nearly as well as the keenest, and returns the hearing of the rest.
  WITS_DETAIL_NOINLINE float set_keen_apart(const Population& population, const Frame& frame) {
    const float keenest = ask_everyone(population, frame);
    float common = 0;
    const auto sort_out = [&](std::uint32_t page, std::uint64_t some) {
      const float hearing = hearing_of(population, page, some, frame);
      if (hearing <= keenest / 3) common = greater(common, hearing);
      return hearing > keenest / 3;
    };
    for (std::uint32_t page = 0; page < population.pages().size(); ++page) {
      const std::uint64_t used = population.pages()[page].used;
      for_each_bit(sort_out(page, used) ? used : 0, [&](unsigned place) {
        if (!sort_out(page, std::uint64_t{1} << place)) return;
        const EntityId id = population.slot(page * page_size + place).id;
        if (const Pose pose = frame.view->pose(id); pose.present)
          keen_.push_back({pose.body.position, id});
      });
      if (keen_.size() > population.size() / 4) {
        keen_.clear();
        return keenest;
      }
    }
    const auto count = static_cast<std::uint32_t>(keen_.size());
    if (count != 0) BoxTree::arrange(keen_.data(), 0, count);
    keen_boxes_.build(keen_.data(), count);
    return common;
  }

  Array<IndexedBody> keen_;
  BoxTree keen_boxes_;
};

}  // namespace wits::detail
