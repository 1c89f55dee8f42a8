// Writes the lines of a trace, and keeps the latest of them in bounded memory.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory_resource>
#include <string>
#include <string_view>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>
#include <wits/debug/detail/text.hpp>

namespace wits::detail {

/// The tables of docs/trace-format.md.
enum class TraceTable : std::uint8_t {
  gone,
  bodies,
  moves,
  heights,
  thinks,
  senses,
  verdicts,
  values,
  sightings,
  candidates,
  actions,
  goals,
  nodes,
  queues,
  messages,
  noises,
  parts,
  layers,
  outlines,
  lights,
  places,
  givers,
  slots,
};

inline constexpr std::string_view trace_table_names[] = {
    "gone",      "bodies",     "moves",    "heights", "thinks", "senses", "verdicts", "values",
    "sightings", "candidates", "actions",  "goals",   "nodes",  "queues", "messages", "noises",
    "parts",     "layers",     "outlines", "lights",  "places", "givers", "slots"};

/// Base64 VLQ, as in source maps.
void append_vlq(auto& out, std::int64_t number) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  auto left = static_cast<std::uint64_t>(number < 0 ? 1 - 2 * number : 2 * number);
  for (; left >= 32; left >>= 5U) out += digits[(left & 31U) | 32U];
  out += digits[left & 31U];
}

/// Zero for NaN. Every place in the world fits.
constexpr std::int64_t centimetres(float metres) {
  const double scaled = finite(metres) ? clamp(metres, -1.0e9F, 1.0e9F) * 100.0 : 0;
  return static_cast<std::int64_t>(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
}

// For a body that need not be in the trace. Nobody is -1 and 0.
constexpr std::int64_t high_half(EntityId id) {
  return id ? static_cast<std::int64_t>(id.value() >> 32U) : -1;
}
constexpr std::int64_t low_half(EntityId id) {
  return id ? static_cast<std::uint32_t>(id.value()) : 0;
}

/// A line holds only what changed since the one before, so lines are kept in chapters that each
/// begin afresh, and the oldest chapter is dropped whole.
class TraceLog {
 public:
  static constexpr int version = 1;
  static constexpr std::int64_t nothing = -1;

  TraceLog(std::size_t max_bytes, Memory* memory)
      : max_bytes_(max_bytes),
        chapters_(memory),
        tables_(memory),
        line_(memory),
        fresh_texts_(memory),
        texts_(memory),
        text_index_(memory) {
    tables_.resize(std::size(trace_table_names));
  }

  /// True if the line opens a chapter: then nothing that was written before is known.
  bool begin_line(Tick tick) {
    check_ = tick;
    line_.clear();
    fresh_texts_.clear();
    for (Table& table : tables_) {
      table.digits.clear();
      table.last_key = table.sum = 0;
    }
    fmt::format_to(std::back_inserter(line_), "{{\"tick\":{}", tick);
    if (!chapters_.empty() && chapters_.back().bytes.size() < max_bytes_ / chapters) return false;
    texts_.clear();
    text_index_.clear();
    line_ += ",\"restart\":true";
    return opening_ = true;
  }

  /// Adds `"name":json` to the line.
  void member(std::string_view name, std::string_view json) {
    fmt::format_to(std::back_inserter(line_), ",\"{}\":{}", name, json);
  }

  /// The number that stands for `label` in this chapter.
  std::int64_t text(const Label& label) {
    std::uint32_t at = text_index_.find(hash_text(label.view()),
                                        [&](std::uint32_t i) { return texts_[i] == label; });
    if (at != none) return at;
    at = static_cast<std::uint32_t>(texts_.size());
    texts_.push_back(label);
    text_index_.insert(at, [&](std::uint32_t i) { return hash_text(texts_[i].view()); });
    if (!fresh_texts_.empty()) fresh_texts_ += ',';
    append_json(fresh_texts_, label.view());
    return at;
  }
  std::int64_t text(std::string_view word) { return text(Label(word)); }

  void row(TraceTable which, std::int64_t key, std::initializer_list<std::int64_t> rest = {}) {
    Table& table = tables_[static_cast<std::size_t>(which)];
    table.add(key - table.last_key);
    table.last_key = key;
    for (const std::int64_t number : rest) table.add(number);
  }

  void end_line() {
    const auto out = std::back_inserter(line_);
    if (!fresh_texts_.empty())
      fmt::format_to(out, ",\"texts\":[{}]", std::string_view(fresh_texts_));
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      if (tables_[i].digits.empty()) continue;
      fmt::format_to(out, ",\"{}\":\"", trace_table_names[i]);
      (line_ += tables_[i].digits) += '"';
      check_ += tables_[i].sum;
    }
    fmt::format_to(out, ",\"check\":{}}}\n", check_);
    store_line();
  }

  std::size_t size() const { return size_; }

  /// Every line that is kept, and the closing one.
  void append_to(std::string& out) const {
    std::size_t lines = 0;
    for (const Chapter& chapter : chapters_) {
      out.append(chapter.bytes.data(), chapter.bytes.size());
      lines += chapter.lines;
    }
    out += fmt::format("{{\"ticks\":{}}}\n", lines);
  }

 private:
  static constexpr std::size_t chapters = 8;

  struct Chapter {
    explicit Chapter(Memory* memory) : bytes(memory) {}
    Array<char> bytes;
    std::size_t lines = 0;
  };

  struct Table {
    explicit Table(Memory* memory) : digits(memory) {}
    void add(std::int64_t number) {
      append_vlq(digits, number);
      sum = sum * 31 + static_cast<std::uint32_t>(number) + 1;
    }
    std::pmr::string digits;
    std::int64_t last_key = 0;
    std::uint32_t sum = 0;
  };

  void store_line() {
    if (std::exchange(opening_, false)) chapters_.push_back(Chapter(chapters_.memory()));
    for (size_ += line_.size(); size_ > max_bytes_ && chapters_.size() > 1; chapters_.erase(0)) {
      size_ -= chapters_[0].bytes.size();
    }
    Chapter& chapter = chapters_.back();
    const std::size_t end = chapter.bytes.size();
    chapter.bytes.resize(end + line_.size());
    line_.copy(chapter.bytes.data() + end, line_.size());
    ++chapter.lines;
  }

  std::size_t max_bytes_;
  std::size_t size_ = 0;
  Array<Chapter> chapters_;
  Array<Table> tables_;
  std::pmr::string line_;
  std::pmr::string fresh_texts_;
  Array<Label> texts_;
  HashIndex text_index_;
  std::uint32_t check_ = 0;
  bool opening_ = false;
};

}  // namespace wits::detail
