// The --save and --load flags.
#pragma once

#include <fmt/format.h>
#include <string>
#include <vector>
#include <wits/save/save.hpp>
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/refuse.hpp"

namespace example {

/// Make it before the flags are parsed. `parts` are a system, the game's own state, or both.
class Saving {
 public:
  explicit Saving(Flags& flags) {
    flags.output_file("--save", save_path_, "Save the whole state at the end");
    flags.input_file("--load", load_path_, "Start from a save, and run --ticks more");
  }

  /// Everything comes from the file, so a flag that sets the scene would be ignored. Call this
  /// after parsing.
  void refuse_with_load(const Flags& flags, const std::vector<std::string>& names) const {
    for (const std::string& name : names) {
      if (!load_path_.empty() && flags.given(name))
        refuse(fmt::format("{} cannot be given with --load, which sets everything", name));
    }
  }

  /// False if there is no --load. A bad file is refused.
  bool load(auto&... parts) const {
    if (load_path_.empty()) return false;
    or_refuse(wits::load(or_refuse(read_file(load_path_)), parts...), load_path_);
    return true;
  }

  void save(const auto&... parts) const {
    if (!save_path_.empty()) or_refuse(write_file(save_path_, wits::save(parts...)));
  }

 private:
  std::string save_path_;
  std::string load_path_;
};

/// As text, because JSON readers round numbers of 64 bits.
std::string hash_text(const auto&... parts) {
  return fmt::format("{:016x}", wits::state_hash(parts...));
}

}  // namespace example
