// One run of a query. It always works on the candidate that could score most, so a costly test
// never runs on one that cannot win.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <wits/action/detail/observer_code.hpp>
#include <wits/places/detail/measures.hpp>

namespace wits::detail::querying {

class Ranking {
 public:
  Ranking(const Context& self, const Query& query, const places::Anchors& anchors)
      : query_(query),
        scene_{self, anchors.target ? &*anchors.target : self.target(), anchors.other},
        current_(anchors.current) {
    for (auto cost = Measure::distance; cost <= Measure::path;
         cost = static_cast<Measure>(static_cast<int>(cost) + 1)) {
      for (const Test& test : query.tests) {
        if (test.measure == cost) tests_[test_count_++] = &test;
      }
    }
  }

  places::Results run() {
    places::Results answer;
    if (lacks_target()) return answer;
    if (current_ && (!is_slot_id(current_->id) || is_open(scene_.self, current_->id)))
      add(*current_, clamp(query_.commitment, 0.0F, world_limit));
    for_each_candidate(query_, scene_, [this](const Place& place) {
      if (!current_ || place.id != current_->id) add(place, 0);
    });
    const std::size_t wanted = query_.pick == places::Pick::best  ? 1
                               : query_.pick == places::Pick::all ? count_
                                                                  : query_.few;
    for (Entry* leader = nullptr; answer.size() < wanted && (leader = find_leader()) != nullptr;) {
      if (leader->tested != test_count_) {
        test(*leader);
        continue;
      }
      leader->state = State::ranked;
      answer.push_back({leader->place, leader->bound});
    }
    if (query_.pick == places::Pick::one_of_best && !answer.empty()) keep_one(answer);
    if (core_of(scene_.self).observer.code != nullptr) report(answer);
    return answer;
  }

 private:
  enum class State : std::uint8_t { open, ruled_out, ranked };

  struct Entry {
    Place place;
    float sum;    ///< Of the tests so far.
    float bound;  ///< Its score, if the rest all give their most.
    std::uint8_t tested;
    State state;
  };

  bool lacks_target() const {
    bool needs = query_.around == Anchor::target || query_.generator == places::Generator::cover;
    for (const Test& test : query_.tests)
      needs = needs || test.from == Anchor::target || test.to == Anchor::target;
    return !expect(!needs || scene_.target != nullptr, "this query needs a target");
  }

  void add(const Place& place, float bonus) {
    if (!in_world(place.position)) return;
    Entry& entry = entries_[count_++] = {place, bonus, 0, 0, State::open};
    set_bound(entry);
    while (entry.state == State::open && entry.tested != test_count_ &&
           work_of(tests_[entry.tested]->measure) == 0)
      test(entry);
  }

  void test(Entry& entry) const {
    const std::optional<float> gain = judge(*tests_[entry.tested], query_, scene_, entry.place);
    if (!gain) {
      entry.state = State::ruled_out;
      return;
    }
    entry.sum += *gain;
    ++entry.tested;
    set_bound(entry);
  }

  /// Adding in the tests' own order keeps it a bound after rounding.
  void set_bound(Entry& entry) const {
    entry.bound = entry.sum;
    for (std::size_t i = entry.tested; i < test_count_; ++i) entry.bound += weight_of(*tests_[i]);
  }

  Entry* find_leader() {
    Entry* leader = nullptr;
    for (Entry& entry : std::span(entries_, count_)) {
      if (entry.state == State::open && (leader == nullptr || entry.bound > leader->bound))
        leader = &entry;
    }
    return leader;
  }

  /// A place that it has already is kept while it is among the few.
  void keep_one(places::Results& answer) const {
    std::size_t pick = scene_.self.random().below(static_cast<std::uint32_t>(answer.size()));
    for (std::size_t i = 0; i < answer.size(); ++i) {
      if (current_ && answer[i].id == current_->id) pick = i;
    }
    answer[0] = answer[pick];
    answer.resize(1);
  }

  WITS_DETAIL_NOINLINE void report(const places::Results& answer) const {
    constexpr std::string_view measures[] = {"distance", "bearing", "free", "crowding",
                                             "line",     "game",    "path"};
    const ObserverRef& observer = core_of(scene_.self).observer;
    for (const Entry& entry : std::span(entries_, count_)) {
      Candidate told{.action = "Query",
                     .verdict = Verdict::outranked,
                     .place = entry.place.position,
                     .score = entry.bound};
      if (entry.state == State::ruled_out) {
        told.verdict = Verdict::cannot_start;
        told.why = "ruled out by";
        told.detail = measures[static_cast<std::size_t>(tests_[entry.tested]->measure)];
        told.depth = static_cast<unsigned>(tests_[entry.tested] - query_.tests.begin());
      } else if (!answer.empty() && entry.state == State::ranked &&
                 entry.place.position == answer[0].position) {
        told.verdict = Verdict::eligible;
        told.why = "chosen, with";
      } else {
        told.why = entry.tested == test_count_ ? "scores" : "scores at most";
      }
      observer.code->considered(observer.object, scene_.self, told);
    }
  }

  const Query& query_;
  Scene scene_;
  const std::optional<Place>& current_;
  const Test* tests_[decltype(Query::tests)::max_size()];
  std::uint8_t test_count_ = 0;
  Entry entries_[places::max_candidates + 1];
  std::size_t count_ = 0;
};

}  // namespace wits::detail::querying
