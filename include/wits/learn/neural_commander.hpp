// NeuralCommander: a small neural network in the behavior state machine's place.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <wits/core/inline_vector.hpp>
#include <wits/core/result.hpp>
#include <wits/learn/detail/network.hpp>
#include <wits/tree/squad.hpp>

namespace wits {

/// An order that the network may give to a child.
struct Role {
  Name name{};    ///< Unique among the roles. It is the commander's mode.
  Order order{};  ///< Sent to a child that takes the role.
  /// A topic whose subject is the order's target. While it has none, nobody is given this role.
  Name about{};

  WITS_FIELDS(name, order, about)
};

/// What a NeuralCommander listens to, and what it may order.
struct NeuralConfig {
  static constexpr std::size_t max_topics = 16;    ///< The room in `topics`.
  static constexpr std::size_t max_roles = 8;      ///< The room in `roles`.
  static constexpr std::size_t max_readings = 16;  ///< The room in `readings`.

  InlineVector<Name, max_topics> topics{};  ///< The reports that it listens to.
  InlineVector<Role, max_roles> roles{};    ///< At least one.
  Formation formation{};     ///< Held all the time, for orders that use Context::station.
  std::uint32_t hidden = 3;  ///< Units, at most 64.
  /// The names of the numbers that the game gives about each child, such as its health.
  InlineVector<Name, max_readings> readings{};
  /// A child keeps a new role for at least this long, unless the role loses its subject.
  float commitment_seconds = 0;

  WITS_FIELDS(topics, roles, formation, hidden, readings, commitment_seconds)
};

/// Each tick it runs one network for each child in turn, and gives that child the role with the
/// highest output, or the first of equals. So the same weights serve a squad of any size. The order
/// is sent when the role or its target changes, and again whenever the child has no order left.
class NeuralCommander {
 public:
  /// It has no roles and does nothing: use `build`.
  explicit NeuralCommander(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : weights_(memory), children_(memory) {}

  /// The weights start at zero.
  static Result<NeuralCommander> build(
      const NeuralConfig& config,
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    if (const Result<> valid = validate(config); !valid) return valid.error();
    NeuralCommander commander(memory);
    commander.config_ = config;
    commander.weights_.resize(commander.network().weight_count());
    return commander;
  }

  /// As given to `build`, or loaded.
  const NeuralConfig& config() const { return config_; }
  /// The network's, which are the genome for an Evolution.
  std::span<const float> weights() const { return {weights_.data(), weights_.size()}; }

  /// Takes as many as `weights()` has, each within a billion of zero; anything else is misuse.
  void set_weights(std::span<const float> weights) {
    if (detail::expect(weights.size() == weights_.size() && detail::sound_genes(weights),
                       "`set_weights` takes as many finite numbers as `weights()` has")) {
      for (std::size_t i = 0; i < weights.size(); ++i) weights_[i] = weights[i];
    }
  }

  /// The role that most children have, or the first of equals. Empty if none has one.
  std::string_view mode() const {
    const Headcount heads = count_roles();
    std::size_t most = 0;
    for (std::size_t i = 0; i < config_.roles.size(); ++i) most = heads[i] > heads[most] ? i : most;
    return heads[most] != 0 ? config_.roles[most].name.view() : std::string_view();
  }

  /// For a network with no readings; with any, it is misuse.
  void command(Squad& squad) {
    if (detail::expect(config_.readings.empty(),
                       "a neural commander with readings needs `command(squad, read)`")) {
      command(squad, [](const Member& /*child*/, std::span<float> /*readings*/) {});
    }
  }

  /// Call this from a commander of your own. `read(child, readings)` writes a number for each name
  /// in `NeuralConfig::readings`, best between -1 and 1. One that is left out or is not finite
  /// counts as zero.
  void command(Squad& squad, std::invocable<const Member&, std::span<float>> auto&& read) {
    if (config_.roles.empty()) return;
    if (squad.roster_changed() || squad.size() != children_.size()) call_roll(squad);
    if (children_.empty()) return;
    Briefing briefing{.heads = count_roles()};
    listen(squad, briefing);
    squad.for_each_member([&](const Member& member) {
      Child* const child = find(member.id);
      if (child == nullptr) return;
      std::uint32_t role = child->role;
      if (!is_committed(briefing, *child, squad.clock())) {
        float readings[max_readings] = {};
        read(member, std::span<float>(readings, config_.readings.size()));
        role = choose(briefing, *child, readings);
        child->happened = 0;
      }
      direct(squad, briefing, *child, role, member.busy);
    });
  }

  WITS_FIELDS(config_, weights_, children_)
  /// Refuses a loaded commander that is damaged.
  Result<> after_load() {
    if (config_.roles.empty() && weights_.empty() && children_.empty()) return {};
    if (Result<> valid = validate(config_); !valid) return valid;
    if (weights_.size() != network().weight_count() || !detail::sound_genes(weights()))
      return Error{"the network's weights are damaged"};
    for (const Child& child : children_) {
      if ((child.role >= config_.roles.size() && child.role != no_role) ||
          !(child.seconds >= 0 && child.seconds <= detail::gene_limit)) {
        return Error{"the network's list of children is damaged"};
      }
    }
    // Moving to another system renumbers the nodes, and gives all that stay behind one stale id.
    // Those are cleared, so that the order the sort leaves them in cannot show.
    std::sort(children_.begin(), children_.end(), by_id);
    for (std::size_t i = 1; i < children_.size(); ++i) {
      if (children_[i].id == children_[i - 1].id)
        children_[i] = children_[i - 1] = Child{children_[i].id};
    }
    return {};
  }

 private:
  static constexpr std::size_t max_topics = NeuralConfig::max_topics;
  static constexpr std::size_t max_roles = NeuralConfig::max_roles;
  static constexpr std::size_t max_readings = NeuralConfig::max_readings;
  static constexpr std::uint32_t no_role = max_roles;
  using Headcount = std::array<std::uint32_t, max_roles + 1>;

  struct Child {
    NodeId id{};
    std::uint32_t going_on = 0;  ///< A bit for each topic that it reports, as is `happened`.
    std::uint32_t happened = 0;
    std::uint32_t role = no_role;
    float seconds = 0;  ///< In its role.
    EntityId target{};

    WITS_FIELDS(id, going_on, happened, role, seconds, target)
  };

  /// What is known of the whole squad in this tick.
  struct Briefing {
    Headcount heads{};
    std::uint32_t reporters[max_topics] = {};
    std::optional<Sighting> targets[max_roles] = {};
  };

  static Result<> validate(const NeuralConfig& config) {
    if (config.roles.empty()) return Error{"a neural commander needs a role to give"};
    if (config.hidden > detail::Network::max_hidden)
      return Error{"a neural commander has at most 64 hidden units"};
    for (std::size_t i = 0; i < config.topics.size(); ++i) {
      if (config.topics[i].empty()) return Error{"a topic needs a name"};
      if (topic_index(config, config.topics[i]) != i)
        return detail::error({"the topic '", config.topics[i].view(), "' is listed twice"});
    }
    for (const Name& reading : config.readings) {
      if (reading.empty()) return Error{"a reading needs a name"};
      if (std::find(config.readings.begin(), &reading, reading) != &reading)
        return detail::error({"the reading '", reading.view(), "' is listed twice"});
    }
    if (!(config.commitment_seconds >= 0)) return Error{"a commitment is zero seconds or more"};
    for (const Role& role : config.roles) {
      if (role.name.empty()) return Error{"a role needs a name"};
      for (const Role* earlier = config.roles.begin(); earlier != &role; ++earlier) {
        if (earlier->name == role.name)
          return detail::error({"the role '", role.name.view(), "' is listed twice"});
      }
      if (!role.about.empty() && topic_index(config, role.about) == config.topics.size()) {
        return detail::error({"the role '", role.name.view(), "' is about '", role.about.view(),
                              "', which is not one of the topics"});
      }
    }
    return {};
  }

  static std::size_t topic_index(const NeuralConfig& config, const Name& topic) {
    std::size_t i = 0;
    while (i < config.topics.size() && !(config.topics[i] == topic)) ++i;
    return i;
  }

  detail::Network network() const {
    return {3 * config_.topics.size() + config_.roles.size() + 1 + config_.readings.size(),
            config_.hidden, config_.roles.size()};
  }

  Headcount count_roles() const {
    Headcount heads{};
    for (const Child& child : children_) ++heads[child.role];
    return heads;
  }

  static bool by_id(const Child& a, const Child& b) {
    return std::pair(a.id.index, a.id.generation) < std::pair(b.id.index, b.id.generation);
  }

  Child* find(NodeId id) { return find(id, children_.end()); }
  Child* find(NodeId id, Child* end) {
    Child* const at = std::lower_bound(children_.begin(), end, Child{id}, by_id);
    return at != end && at->id == id ? at : nullptr;
  }

  /// Lists the children afresh behind the old list, keeping what is known of those who stayed.
  void call_roll(Squad& squad) {
    const std::size_t old = children_.size();
    squad.for_each_member([&](const Member& member) {
      const Child* const known = find(member.id, children_.begin() + old);
      children_.push_back(known != nullptr ? *known : Child{member.id});
    });
    for (std::size_t i = old; i < children_.size(); ++i) children_[i - old] = children_[i];
    children_.resize(squad.size());
    std::sort(children_.begin(), children_.end(), by_id);
    squad.form(config_.formation);
  }

  void listen(const Squad& squad, Briefing& briefing) {
    for (std::size_t i = 0; i < config_.topics.size(); ++i)
      briefing.reporters[i] = squad.state_manager().count(config_.topics[i]);
    for (std::size_t i = 0; i < config_.roles.size(); ++i) {
      const Role& role = config_.roles[i];
      briefing.targets[i] =
          role.about.empty() ? role.order.target : squad.state_manager().subject(role.about);
    }
    for (const Report& report : squad.reports()) {
      const std::size_t topic = topic_index(config_, report.topic);
      if (topic == config_.topics.size()) continue;
      if (Child* const child = find(report.from)) {
        std::uint32_t& bits = report.change == Change::happened ? child->happened : child->going_on;
        bits = report.change == Change::ended ? bits & ~(1U << topic) : bits | 1U << topic;
      }
      if (report.change != Change::happened) continue;
      ++briefing.reporters[topic];
      for (std::size_t i = 0; i < config_.roles.size(); ++i) {
        if (report.subject && config_.roles[i].about == report.topic)
          briefing.targets[i] = report.subject;
      }
    }
  }

  bool can_give(const Briefing& briefing, std::uint32_t role) const {
    return config_.roles[role].about.empty() || briefing.targets[role];
  }

  /// Half a tick absorbs the rounding.
  bool is_committed(const Briefing& briefing, const Child& child, const Clock& clock) const {
    return child.role != no_role && can_give(briefing, child.role) &&
           child.seconds + clock.tick_seconds / 2 < config_.commitment_seconds;
  }

  /// Saved weights depend on the order and the scale of these inputs. Shares are stretched so that
  /// one child more or less is not lost among the inputs that jump from 0 to 1.
  std::uint32_t choose(const Briefing& briefing, const Child& child, const float* readings) const {
    const float share = 1 / static_cast<float>(children_.size());
    float values[3 * max_topics + max_roles + 1 + max_readings + detail::Network::max_hidden];
    float* next = values;
    for (std::size_t i = 0; i < config_.topics.size(); ++i) {
      *next++ = static_cast<float>(((child.going_on | child.happened) >> i) & 1U);
      *next++ = static_cast<float>(briefing.reporters[i] != 0);
      *next++ = 3 * share * static_cast<float>(briefing.reporters[i]);
    }
    for (std::size_t i = 0; i < config_.roles.size(); ++i)
      *next++ = 2 * share * static_cast<float>(briefing.heads[i]);
    *next++ = 3 * child.seconds / (child.seconds + 5);
    for (std::size_t i = 0; i < config_.readings.size(); ++i) {
      *next++ = detail::finite(readings[i])
                    ? detail::clamp(readings[i], -detail::gene_limit, detail::gene_limit)
                    : 0;
    }

    float scores[max_roles];
    network().run(weights_.data(), child.role != no_role ? child.role : 0, values, scores);
    std::uint32_t best = no_role;
    for (std::uint32_t i = 0; i < config_.roles.size(); ++i) {
      if (!can_give(briefing, i)) continue;
      if (best == no_role || scores[i] > scores[best]) best = i;
    }
    return best;
  }

  /// Later children see this one's new role, which lets equals split a job between them.
  void direct(Squad& squad, Briefing& briefing, Child& child, std::uint32_t role, bool busy) const {
    const std::uint32_t former = std::exchange(child.role, role);
    --briefing.heads[former];
    ++briefing.heads[role];
    child.seconds = (role == former ? child.seconds : 0) + squad.clock().tick_seconds;
    if (role == no_role) return;
    const EntityId target = briefing.targets[role].value_or(Sighting{}).id;
    if (role == former && target == child.target && busy) return;
    child.target = target;
    Order order = config_.roles[role].order;
    order.target = briefing.targets[role];
    squad.order(child.id, order);
  }

  NeuralConfig config_;
  detail::Array<float> weights_;
  detail::Array<Child> children_;  // Sorted by id.
};

}  // namespace wits
