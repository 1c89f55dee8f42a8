// Reads the creature file. This is the only source file that compiles the TOML parser.
#include "from_file.hpp"
#include <fmt/format.h>
#include <filesystem>
#include <utility>
#include <wits/data/creature_file.hpp>
#include "support/files.hpp"

namespace pasture {
namespace {

Result<std::string> read_text(const std::string& path) {
  return example::read_file(path, std::size_t{256} * 1024);
}

}  // namespace

FileBreeds::FileBreeds(std::string path)
    : path_(std::move(path)), text_(example::or_refuse(read_text(path_))) {
  example::or_refuse(load_creature_file(bestiary_, text_, path_));
  sheep = example::or_refuse(bestiary_.create("sheep"), path_);
  wolf = example::or_refuse(bestiary_.create("wolf"), path_);
}

void FileBreeds::refresh(example::View& view) {
  std::error_code ignored;
  if (!std::filesystem::is_other(path_, ignored)) reload();  // A pipe can be read only once.
  if (!fault_.empty()) {
    view.note("reload refused", example::Color::red);
    view.status(fault_);
  } else if (reloads_ != 0) {
    view.note(fmt::format("reload {} taken", reloads_), example::Color::green);
  }
}

/// Compares the text, because two saves can have one timestamp.
void FileBreeds::reload() {
  const Result<std::string> text = read_text(path_);
  if (!text) {
    fault_ = text.error().message;
    text_.clear();
  } else if (*text != text_) {
    text_ = *text;
    const std::string name = std::filesystem::path(path_).filename().string();
    fault_ = load_creature_file(bestiary_, text_, name).error().message;
    if (fault_.empty()) ++reloads_;
  }
}

}  // namespace pasture
