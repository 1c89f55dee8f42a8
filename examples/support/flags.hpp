// An example's command line. CLI11 stays behind this header, because it is slow to compile.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace example {

/// A name that starts with "--" is optional, and its variable's value is the default. Any other
/// name, such as "MAP", is a required positional argument. The variables must outlive `parse`.
class Flags {
 public:
  Flags(const std::string& program, const std::string& description);
  ~Flags();

  /// A whole number from `low` to `high`, in decimal digits. `high` must fit `value`.
  template <std::integral T>
  void number(const std::string& name, T& value, const std::string& help, std::uint64_t low,
              std::uint64_t high) {
    add_number(name, static_cast<std::uint64_t>(value), help, low, high,
               [&value](std::uint64_t read) { value = static_cast<T>(read); });
  }
  void toggle(const std::string& name, bool& value, const std::string& help);
  void choice(const std::string& name, std::string& value, const std::string& help,
              const std::vector<std::string>& choices);
  void input_file(const std::string& name, std::string& path, const std::string& help);
  /// A path that cannot be written is refused at once, not after the run.
  void output_file(const std::string& name, std::string& path, const std::string& help);

  /// Refuses any of `others` beside `name`. All must have been added.
  void excludes(const std::string& name, const std::vector<std::string>& others);

  /// Exits with 0 after --help, and with 2 and the cause after a mistake.
  void parse(int argc, const char* const* argv);
  bool given(const std::string& name) const;

 private:
  void add_number(const std::string& name, std::uint64_t initial, const std::string& help,
                  std::uint64_t low, std::uint64_t high,
                  const std::function<void(std::uint64_t)>& store);

  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace example
