// Turns a species' table, and those that it extends, into a Species, and checks its contract.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/data/detail/read_keys.hpp>
#include <wits/data/detail/read_routines.hpp>

namespace wits::detail::files {

inline constexpr std::size_t max_ancestors = 16;

class SpeciesReader {
  using Type = Value::Type;

 public:
  /// `all` is the file's table of species.
  SpeciesReader(Checker& checker, const Vocabulary& words, const Value& all, Species& species)
      : checker_(checker),
        words_(words),
        all_(all),
        species_(species),
        fields_(checker, words),
        rules_(checker, words, species) {}

  void read(const Value& table) {
    species_.name = checker_.name(table.line, table.key);
    trace_lineage(table);
    if (checker_.failed()) return;
    read_senses();
    // Formulas can name any stat or key, so all are declared before any is compiled.
    std::vector<StatSource> stats;
    std::vector<const Value*> keys;
    for_each_field_of("stats", [&](const Value& entry) { gather_stat(entry, stats); });
    for_each_field_of("keys", [&](const Value& entry) { gather_key(entry, keys); });
    for (const StatSource& stat : stats) declare_stat(stat);
    for (const std::string_view list : {"instincts", "choices"})
      for_each_entry(list, 0, [&](const Value& one) { rules_.declare(one); });
    for (std::size_t i = 0; i < stats.size() && !checker_.failed(); ++i)
      species_.stats[i].update = rules_.number(stats[i].update);
    read_keys(keys);
    for_each_entry("instincts", 0, [&](const Value& one) { rules_.read(one, Priority::instinct); });
    for_each_entry("choices", 0, [&](const Value& one) { rules_.read(one, Priority::choice); });
    for_each_entry("node_instincts", 0, [&](const Value& one) { rules_.read_node_instinct(one); });
    read_routines();
  }

 private:
  /// Its start and its update may come from different generations.
  struct StatSource {
    const Value* entry = nullptr;
    const Value* start = nullptr;
    const Value* update = nullptr;
  };

  void trace_lineage(const Value& own) {
    Words names;
    for (const Value& one : all_.items) names.emplace_back(one.key);
    std::string path = own.key;
    for (const Value* table = &own;
         checker_.has_only(*table, {"extends", "senses", "stats", "keys", "instincts", "choices",
                                    "node_instincts", "routines"});) {
      lineage_.push_back(table);
      const Value* const extends = table->find("extends");
      if (extends == nullptr) return;
      const std::size_t parent = checker_.pick(*extends, "species", names);
      if (parent == not_found) return;
      table = &all_.items[parent];
      path += " extends " + Checker::shown(table->key);
      if (std::find(lineage_.begin(), lineage_.end(), table) != lineage_.end())
        checker_.fail(extends->line, "the species extend each other in a cycle: {}", path);
      if (lineage_.size() > max_ancestors)
        checker_.fail(own.line, "'{}' has more than {} ancestors", own.key, max_ancestors);
    }
  }

  /// Visits the fields of one table in each generation, the oldest first.
  void for_each_field_of(std::string_view name, auto&& visit) {
    for (std::size_t i = lineage_.size(); i-- != 0;) {
      const Value* const table = lineage_[i]->find(name);
      if (table == nullptr) continue;
      for (std::size_t j = 0; checker_.is(*table, Type::table) && j < table->items.size(); ++j)
        visit(table->items[j]);
    }
  }

  /// Visits the list of the youngest from `generation` on that has one, with its parent's entries
  /// in place of an `inherit`.
  void for_each_entry(std::string_view field, std::size_t generation, auto&& visit) {
    while (generation < lineage_.size() && lineage_[generation]->find(field) == nullptr)
      ++generation;
    if (generation == lineage_.size()) return;
    const Value& list = *lineage_[generation]->find(field);
    bool inherited = false;
    for (std::size_t i = 0; checker_.is(list, Type::list) && i < list.items.size(); ++i) {
      const Value& entry = list.items[i];
      const Value* const inherit = entry.find("inherit");
      if (inherit == nullptr) {
        visit(entry);
        continue;
      }
      if (entry.items.size() != 1 || inherit->type != Type::boolean || inherit->number == 0)
        checker_.fail(inherit->line, "write 'inherit = true' as an entry of its own");
      if (generation + 1 == lineage_.size())
        checker_.fail(inherit->line, "'inherit' needs a species that extends another");
      if (std::exchange(inherited, true)) checker_.fail(inherit->line, "a list can inherit once");
      for_each_entry(field, generation + 1, visit);
    }
  }

  void read_senses() {
    Senses& senses = species_.senses;
    for (std::size_t i = lineage_.size(); i-- != 0;) {
      const Value* const table = lineage_[i]->find("senses");
      if (table == nullptr) continue;
      fields_.read(*table, senses);
      has_quotas_ = has_quotas_ || table->find("quotas") != nullptr;
      const auto insist = [&](std::string_view field, bool holds, std::string_view rule) {
        if (!holds) checker_.fail(table->line_of(field), "'{}' must be {}", field, rule);
      };
      insist("sight", senses.sight >= 0, "0 or more");
      insist("hearing", senses.hearing >= 0, "0 or more");
      insist("fov_degrees", senses.fov_degrees >= 0 && senses.fov_degrees <= 360, "from 0 to 360");
      insist("quotas", total_quota(senses) <= Senses::max_sightings,
             fmt::format("at most {} in all", Senses::max_sightings));
    }
    species_.senses.acuity = Acuity(senses);
  }

  void gather_stat(const Value& entry, std::vector<StatSource>& stats) {
    auto same = stats.begin();
    while (same != stats.end() && same->entry->key != entry.key) ++same;
    StatSource& stat = same != stats.end() ? *same : stats.emplace_back();
    if (stats.size() > max_stats)
      checker_.fail(entry.line, "'{}' has more than {} stats", species_.name.view(), max_stats);
    stat.entry = &entry;
    if (entry.type != Type::table) {
      stat.start = &entry;
    } else if (checker_.has_only(entry, {"start", "update"})) {
      for (const Value& part : entry.items)
        (part.key == "start" ? stat.start : stat.update) = &part;
    }
  }

  void declare_stat(const StatSource& source) {
    const Value& entry = *source.entry;
    const Words& keys = words_.key_names;
    if (!FormulaParser::is_free(entry.key) ||
        std::find(keys.begin(), keys.end(), entry.key) != keys.end()) {
      checker_.fail(entry.line,
                    "a stat cannot be called '{}': use letters, digits and _, and a name that "
                    "formulas do not have already",
                    Checker::shown(entry.key));
    }
    StatRule rule{checker_.name(entry.line, entry.key)};
    if (source.start != nullptr) read_range(*source.start, rule);
    // A stat that changes by itself is memory. Any other follows the file when its range is edited.
    std::uint64_t id = hash_text(entry.key);
    if (source.update == nullptr) {
      id = mix(mix(id) + std::bit_cast<std::uint32_t>(rule.low));
      id = mix(id + std::bit_cast<std::uint32_t>(rule.high));
    }
    rule.id = static_cast<std::uint32_t>(mix(id));
    for (const StatRule& other : species_.stats) {
      if (other.id == rule.id)
        checker_.fail(entry.line, "rename '{}': it has the hash of '{}'", entry.key,
                      other.name.view());
    }
    if (!checker_.failed()) species_.stats.push_back(rule);
  }

  void read_range(const Value& value, StatRule& rule) {
    const bool is_range = value.type == Type::list;
    if (is_range && value.items.size() != 2)
      return checker_.fail(value.line, "a range is two numbers, as in [1, 2]");
    fields_.read(is_range ? value.items[0] : value, rule.low);
    fields_.read(is_range ? value.items[1] : value, rule.high);
    if (rule.low > rule.high)
      checker_.fail(value.line, "the range [{}, {}] must start low", rule.low, rule.high);
    if (!finite(rule.high - rule.low)) checker_.fail(value.line, "the range is too wide");
  }

  /// A descendant's entry takes the whole place of its ancestor's.
  void gather_key(const Value& entry, std::vector<const Value*>& entries) {
    const std::size_t key = checker_.pick(entry.line, "key", entry.key, words_.key_names);
    for (const Value*& earlier : entries) {
      if (earlier->key == entry.key) earlier = &entry;
    }
    if (species_.fills(key)) return;
    species_.keys.push_back(static_cast<std::uint32_t>(key));
    entries.push_back(&entry);
  }

  /// Keys that track several bodies go first, so that a pick from one is of this think's.
  void read_keys(const std::vector<const Value*>& entries) {
    KeyReader reader(checker_, words_, species_);
    for (const bool tracking : {true, false}) {
      for (std::size_t i = 0; i < entries.size() && !checker_.failed(); ++i) {
        const std::uint32_t key = species_.keys[i];
        if ((words_.keys[key] == Vocabulary::Holds::tracks) == tracking)
          reader.read(*entries[i], key);
      }
    }
    if (!has_quotas_ && !checker_.failed()) reader.notice_several();
  }

  /// Those that its entries name, and those that it or any ancestor lists.
  void read_routines() {
    RoutineReader reader(checker_, words_, species_);
    for (const std::string_view list : {"instincts", "choices", "node_instincts"})
      for_each_entry(list, 0, [&](const Value& one) { reader.want_any_in(one); });
    for (const Value* const table : lineage_) {
      if (const Value* const names = table->find("routines")) {
        for (const Value& name : one_or_many(*names)) reader.want(name);
      }
    }
    if (!checker_.failed()) reader.read_wanted();
  }

  Checker& checker_;
  const Vocabulary& words_;
  const Value& all_;
  Species& species_;
  FieldReader fields_;
  RuleReader rules_;
  std::vector<const Value*> lineage_;  // Itself first, then its parent.
  bool has_quotas_ = false;
};

}  // namespace wits::detail::files
