#include "support/flags.hpp"
#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdlib>
#include "support/files.hpp"
#include "support/refuse.hpp"

namespace example {

struct Flags::Parser : CLI::App {
  using CLI::App::App;

  CLI::Option* add(const std::string& name, const std::string& kind, const std::string& help,
                   const std::function<void(const std::string&)>& store) {
    const auto read = [name, store](const CLI::results_t& values) {
      if (values.back().empty()) refuse(name + " is empty");
      store(values.back());
      return true;
    };
    return add_option(name, CLI::callback_t(read), help)
        ->type_name(kind)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->required(!name.starts_with("--"));
  }
};

Flags::Flags(const std::string& program, const std::string& description)
    : parser_(std::make_unique<Parser>(description, "examples/run " + program)) {}

Flags::~Flags() = default;

// CLI11's own conversion reads "010" as eight, and lets some negative numbers wrap round.
void Flags::add_number(const std::string& name, std::uint64_t initial, const std::string& help,
                       std::uint64_t low, std::uint64_t high,
                       const std::function<void(std::uint64_t)>& store) {
  const auto read = [=](const std::string& text) {
    std::uint64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || value < low || value > high) {
      refuse(fmt::format("{} takes a whole number from {} to {}, not '{}'", name, low, high, text));
    }
    store(value);
  };
  parser_->add(name, "N", fmt::format("{} (default {})", help, initial), read);
}

void Flags::toggle(const std::string& name, bool& value, const std::string& help) {
  parser_
      ->add_flag_callback(
          name, [&value] { value = true; }, help)
      ->disable_flag_override();
}

void Flags::choice(const std::string& name, std::string& value, const std::string& help,
                   const std::vector<std::string>& choices) {
  std::string list;
  for (const std::string& one : choices) list += (list.empty() ? "" : "|") + one;
  parser_->add(name, list, value.empty() ? help : fmt::format("{} (default {})", help, value),
               [=, &value](const std::string& text) {
                 if (std::find(choices.begin(), choices.end(), text) == choices.end()) {
                   refuse(fmt::format("{} takes one of {}, not '{}'", name, list, text));
                 }
                 value = text;
               });
}

void Flags::input_file(const std::string& name, std::string& path, const std::string& help) {
  parser_->add(name, "FILE", help, [&path](const std::string& text) { path = text; });
}

void Flags::output_file(const std::string& name, std::string& path, const std::string& help) {
  parser_->add(name, "FILE", help, [name, &path](const std::string& text) {
    or_refuse(check_writable(text), name);
    path = text;
  });
}

void Flags::excludes(const std::string& name, const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    parser_->get_option(name)->excludes(parser_->get_option(other));
  }
}

void Flags::parse(int argc, const char* const* argv) {
  try {
    parser_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", parser_->help());
    std::exit(0);
  } catch (const CLI::ParseError& error) {
    refuse(fmt::format("{} (see --help)", error.what()));
  }
}

bool Flags::given(const std::string& name) const { return parser_->count(name) != 0; }

}  // namespace example
