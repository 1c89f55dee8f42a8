// Writes how a system's command trees change, and the messages that pass through them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/debug/detail/recorder.hpp>
#include <wits/tree/ai_node.hpp>
#include <wits/tree/messages.hpp>

namespace wits::detail {

class TraceTree {
 public:
  /// Nodes numbered from `limit` up are left out.
  TraceTree(std::size_t limit, Memory* memory) : limit_(limit), known_(memory) {}

  void forget() {
    for (Known& known : known_) known.node = known.queue = 0;
  }

  /// Only the queues of traced creatures are written, and unless `everyone`, only their messages.
  void write(TraceLog& log, const TraceBodies& bodies, const auto& system, const Recorder& model) {
    system.for_each_node([&](const AINode& node) {
      if (node.id().index >= limit_) return;
      write_node(log, bodies, node);
      if (const Traced* const creature = model.traced.find(node.body()))
        write_queue(log, node, creature->queue);
    });
    for (std::uint32_t i = 0; i < known_.size(); ++i) {
      if (known_[i].present && !known_[i].visited) {
        log.row(TraceTable::nodes, i, {nothing, nothing, nothing, nothing});
        known_[i] = {};
      }
      known_[i].present = std::exchange(known_[i].visited, false);
    }

    const auto send = [&](NodeId from, NodeId to, std::string_view type, Label name, Label detail) {
      if (!model.everyone && model.creature_at(system, from) == nullptr &&
          model.creature_at(system, to) == nullptr)
        return;
      log.row(TraceTable::messages, number(from),
              {number(to), log.text(type), log.text(name), log.text(detail)});
    };
    for (const SentOrder& sent : system.orders()) {
      const Queueing queueing = sent.order.queueing;
      send(sent.from, sent.to, "order", Recorder::title(sent),
           queueing == Queueing::replace ? Label() : enumerator_name(queueing));
    }
    for (const Report& report : system.reports()) {
      if (!Recorder::travels(report)) continue;
      const bool plain = report.change == Change::happened;
      send(report.from, report.to, "report", report.topic.view(),
           plain ? Label() : enumerator_name(report.change));
    }
  }

 private:
  static constexpr std::int64_t nothing = TraceLog::nothing;

  /// Hashes of what was written last.
  struct Known {
    std::uint64_t node = 0;
    std::uint64_t queue = 0;
    bool present = false;
    bool visited = false;
  };

  static std::int64_t number(NodeId id) { return id ? id.index : nothing; }

  void write_node(TraceLog& log, const TraceBodies& bodies, const AINode& node) {
    const std::uint32_t index = node.id().index;
    if (index >= known_.size()) known_.resize(index + std::size_t{1});
    known_[index].visited = true;
    const std::uint32_t body = bodies.find(node.body());
    std::uint64_t hash = hash_text(node.name());
    for (const std::uint64_t part : {std::uint64_t{node.parent().index}, hash_text(node.mode()),
                                     body != none ? bodies[body].visit : 0}) {
      hash = mix(hash) ^ part;
    }
    if (std::exchange(known_[index].node, hash) == hash) return;
    log.row(TraceTable::nodes, index,
            {number(node.parent()), log.text(node.name()), bodies.reference(node.body()),
             log.text(node.mode())});
  }

  void write_queue(TraceLog& log, const AINode& node, const Array<CommandNote>& queue) {
    const std::uint32_t index = node.id().index;
    std::uint64_t hash = 1;
    for (const Command& command : node.queue()) {
      hash = mix(mix(hash) ^ command.id) ^ static_cast<unsigned>(command.source);
    }
    if (std::exchange(known_[index].queue, hash) == hash) return;
    if (queue.empty()) log.row(TraceTable::queues, index, {nothing, nothing, 0});
    for (std::uint32_t at = 0; at < queue.size(); ++at) {
      const CommandNote& note = queue[at];
      log.row(TraceTable::queues, index,
              {log.text(note.action), log.text(enumerator_name(note.source)),
               static_cast<int>(note.priority)});
      if (note.source != Source::order) continue;
      log.row(TraceTable::givers, index,
              {at, note.given ? std::int64_t{*note.given} : nothing, log.text(note.giver),
               number(note.giver_node), high_half(note.giver_body), low_half(note.giver_body)});
    }
  }

  std::size_t limit_;
  Array<Known> known_;
};

}  // namespace wits::detail
