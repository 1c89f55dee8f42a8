#include "support/summary.hpp"
#include <fmt/format.h>
#include <cstdio>
#include <nlohmann/json.hpp>
#include "support/files.hpp"
#include "support/refuse.hpp"

namespace example {
namespace {

std::string show(const auto& number) { return fmt::format(" {}", number); }
std::string show(const double& number) { return fmt::format(" {:.6g}", number); }
std::string show(const std::string& text) { return " " + harmless(text); }
std::string show(const Counts& counts) {
  std::string lines;
  for (const auto& [name, count] : counts) {
    lines += fmt::format("\n  {:<22} {}", harmless(name), count);
  }
  return lines;
}

}  // namespace

void Summary::add(std::string key, double value) { entries_.emplace_back(std::move(key), value); }

void Summary::add(std::string key, std::string_view text) {
  entries_.emplace_back(std::move(key), std::string(text));
}

void Summary::add(std::string key, Counts counts) {
  entries_.emplace_back(std::move(key), std::move(counts));
}

void Summary::add_hash(std::string key, std::uint64_t hash) {
  add(std::move(key), fmt::format("{:016x}", hash));
}

void Summary::remark(std::string_view line) { remarks_ += harmless(line) + '\n'; }

std::string Summary::as_json() const {
  using Json = nlohmann::ordered_json;
  Json object = Json::object();
  for (const auto& [key, value] : entries_) {
    object[key] = std::visit([](const auto& held) { return Json(held); }, value);
  }
  return object.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
}

std::string Summary::as_text() const {
  std::string lines;
  for (const auto& [key, value] : entries_) {
    lines +=
        fmt::format("{:<{}}{}\n", harmless(key), std::holds_alternative<Counts>(value) ? 1 : 24,
                    std::visit([](const auto& held) { return show(held); }, value));
  }
  return lines;
}

void Summary::print(bool json) const {
  if (json) std::fputs(remarks_.c_str(), stderr);
  or_refuse(write_file("/dev/stdout", json ? as_json() : remarks_ + as_text()));
}

}  // namespace example
