// Writes a NeuralCommander's weights to a file's bytes, and reads them back. See docs/learning.md.
#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>
#include <wits/learn/neural_commander.hpp>
#include <wits/save/save.hpp>

namespace wits {
namespace detail {

struct WeightsFile {
  /// Goes up with any change to what the weights mean: the inputs, their order or the layers.
  static constexpr std::uint32_t current_version = 1;

  std::uint32_t network_version = 0;
  InlineVector<Name, NeuralConfig::max_topics> topics{};
  InlineVector<Name, NeuralConfig::max_roles> roles{};
  std::uint32_t hidden = 0;
  std::vector<float> weights{};
  InlineVector<Name, NeuralConfig::max_readings> readings{};

  static WeightsFile of(const NeuralCommander& commander) {
    WeightsFile file{current_version, commander.config().topics, {}, commander.config().hidden};
    for (const Role& role : commander.config().roles) file.roles.push_back(role.name);
    file.weights.assign(commander.weights().begin(), commander.weights().end());
    file.readings = commander.config().readings;
    return file;
  }

  WITS_FIELDS(network_version, topics, roles, hidden, weights, readings)
};

template <class Names>
Result<> same_names(std::string_view what, const Names& stored, const Names& wanted) {
  if (std::equal(stored.begin(), stored.end(), wanted.begin(), wanted.end())) return {};
  const auto listed = [](const Names& names) {
    std::string text;
    for (const Name& name : names) text.append(text.empty() ? "" : ", ").append(name.view());
    return text;
  };
  return Error{fmt::format("the network's {} are [{}], and this commander's are [{}]", what,
                           listed(stored), listed(wanted))};
}

}  // namespace detail

/// The weights, with the names of the topics, roles and readings that they are for. The orders stay
/// in the game's code. Write the bytes in binary mode.
inline std::string save_weights(const NeuralCommander& commander) {
  return save(detail::WeightsFile::of(commander));
}

/// Reads what `save_weights` wrote. The commander must have the same topics, roles and readings, in
/// the same order, and as many hidden units as the one that was saved. A load that fails changes
/// nothing.
inline Result<> load_weights(std::string_view bytes, NeuralCommander& commander) {
  using detail::WeightsFile;
  WeightsFile file;
  // Unknown fields are judged after the version, which is the better explanation for them.
  std::vector<std::string> unknown;
  if (Result<> read = load(bytes, file, {.dropped = &unknown}); !read) return read;
  if (file.network_version == 0) return Error{"this save does not hold a network's weights"};
  if (file.network_version != WeightsFile::current_version) {
    return Error{fmt::format("the network is of version {}, and this build reads version {}",
                             file.network_version, WeightsFile::current_version)};
  }
  if (!unknown.empty()) return Error{"the network has a part that is unknown: " + unknown.front()};
  const WeightsFile wanted = WeightsFile::of(commander);
  if (Result<> same = detail::same_names("topics", file.topics, wanted.topics); !same) return same;
  if (Result<> same = detail::same_names("roles", file.roles, wanted.roles); !same) return same;
  if (Result<> same = detail::same_names("readings", file.readings, wanted.readings); !same)
    return same;
  if (file.hidden != wanted.hidden) {
    return Error{fmt::format("the network has {} hidden units, and this commander has {}",
                             file.hidden, wanted.hidden)};
  }
  if (file.weights.size() != wanted.weights.size() || !detail::sound_genes(file.weights))
    return Error{"the network's weights are damaged"};
  commander.set_weights(file.weights);
  return {};
}

}  // namespace wits
