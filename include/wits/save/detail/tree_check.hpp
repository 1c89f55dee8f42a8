// Checks the command trees of a system that has been read, and rebuilds their links and indexes.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <vector>
#include <wits/save/detail/library_types.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail::saving {

/// A file lists each node's children, from which every other link follows.
struct Link {
  std::uint32_t parent;
  std::uint32_t child;
};

inline void clear_links(NodeData& node) {
  node.parent = node.first_child = node.last_child = none;
  node.next_sibling = node.previous_sibling = none;
  node.child_count = 0;
}

/// Restores a link, which is no news to the parent's commander.
inline void relink(Forest& forest, std::uint32_t child, std::uint32_t parent) {
  NodeData& above = forest[parent];
  const bool roster_changed = above.roster_changed;
  const bool slots_stale = above.slots_stale;
  forest.link(child, parent);
  above.roster_changed = roster_changed;
  above.slots_stale = slots_stale;
}

class TreeCheck {
 public:
  TreeCheck(Archive& archive, SystemState& state)
      : archive_(archive), state_(state), forest_(state.tree.forest) {}

  void run(const std::vector<Link>& links) {
    check_vacancies();
    if (archive_.ok()) link(links);
    for (std::uint32_t i = 0; i < forest_.nodes.size() && archive_.ok(); ++i) {
      if (forest_[i].id) admit(i);
    }
    for (std::uint32_t i = 0; i < forest_.nodes.size() && archive_.ok(); ++i) {
      const EntityId body = forest_[i].body;
      if (!body || state_.population.find(body) != none) continue;
      archive_.homeless("a node whose creature is missing");
      if (archive_.ok()) state_.tree.remove(i, Outcome::cancelled, state_.now);
    }
  }

 private:
  void fail(std::uint32_t index, std::string_view cause) {
    archive_.fail(fmt::format("{} {}", forest_.label(index), cause));
  }

  void check_vacancies() {
    std::vector<bool> vacant(forest_.nodes.size());
    for (const std::uint32_t index : forest_.free) {
      if (index >= vacant.size() || vacant[index])
        return archive_.fail("the list of vacant nodes is damaged");
      vacant[index] = true;
    }
    for (std::uint32_t i = 0; i < vacant.size(); ++i) {
      NodeData& node = forest_[i];
      if (node.id.index != (vacant[i] ? none : i)) return fail(i, "has the wrong id");
      clear_links(node);
      if (!vacant[i]) continue;
      NodeData blank(forest_.nodes.memory());
      blank.id = node.id;
      blank.heir = node.heir;
      blank.heir_succeeded = node.heir_succeeded;
      node = std::move(blank);
    }
  }

  void link(const std::vector<Link>& links) {
    for (const auto [parent, child] : links) {
      const NodeData& above = forest_[parent];
      if (!above.id || child >= forest_.nodes.size() || !forest_[child].id)
        return fail(parent, "has a child that does not exist");
      if (forest_[child].parent != none) return fail(child, "has two parents");
      if (above.child_count >= above.max_children) return fail(parent, "has too many children");
      relink(forest_, child, parent);
    }
    std::size_t reached = 0;
    for (std::uint32_t root = 0; root < forest_.nodes.size(); ++root) {
      if (forest_[root].parent != none) continue;
      for (std::uint32_t at = root; at != none; at = forest_.next_below(root, at)) ++reached;
    }
    if (reached != forest_.nodes.size()) archive_.fail("the nodes' links make a cycle");
  }

  void admit(std::uint32_t index) {
    NodeData& node = forest_[index];
    if (!node.name.empty()) {
      if (forest_.find(node.name_text())) return fail(index, "is there twice");
      forest_.by_name.insert(index, forest_.name_key());
    }
    if (!sound(node.duties.queue)) return fail(index, "has a damaged queue");
    if (node.duties.hidden &&
        (!node.body || node.parent != none || node.child_count != 0 || node.commander))
      return fail(index, "is hidden, but is part of a tree");
    Forest::reserve(node);
    const std::uint32_t number = state_.population.find(node.body);
    if (number == none) return;
    if (state_.population.node(number) != none) return fail(index, "shares its body with another");
    state_.population.set_node(number, index);
    check_instincts(node.duties.instincts, number);
  }

  static bool sound(BehaviorQueue& queue) {
    bool fine = queue.capacity() >= 1 && queue.capacity() <= 64 && queue.size() <= queue.capacity();
    for (const Command& command : queue) {
      fine = fine && command.source != Source::choice && command.action &&
             queue.find(command.source, command.id) == &command;
    }
    return fine;
  }

  /// One that its creature cannot run would be reported as the programmer's misuse when it fired.
  void check_instincts(InstinctModule& instincts, std::uint32_t number) {
    const std::uint32_t species = state_.population.species(number);
    const Repertoire& repertoire = *state_.population.type(number).repertoire;
    const Catalogue& catalogue = archive_.catalogue;
    const SpeciesCalls& calls = catalogue.calls[species];
    for (std::size_t i = 0; i < instincts.size() && archive_.ok();) {
      const Instinct& instinct = instincts[i];
      if ((!instinct.action || repertoire.find(core_of(instinct.action).id()) != no_action) &&
          (instinct.when_set.hash == 0 || calls.has_key(instinct.when_set.hash)) &&
          !calls.lacks_routine(state_.population.address(number), instinct.action)) {
        ++i;
        continue;
      }
      archive_.homeless(fmt::format("the instinct '{}', whose action or key a {} does not have",
                                    instinct.name.view(), catalogue.species[species].name));
      instincts.remove(instinct.name);
    }
  }

  Archive& archive_;
  SystemState& state_;
  Forest& forest_;
};

}  // namespace wits::detail::saving
