#include "support/files.hpp"
#include <doctest/doctest.h>
#include <unistd.h>
#include <filesystem>

namespace {
namespace files_test {

namespace fs = std::filesystem;

struct Folder {
  fs::path path = fs::temp_directory_path() / ("wits-files-" + std::to_string(getpid()));
  Folder() { fs::create_directory(path); }
  ~Folder() { fs::remove_all(path); }
};

TEST_CASE("writing replaces a file whole, through a link, and leaves nothing beside it") {
  const Folder folder;
  REQUIRE(example::write_file(folder.path / "save", "a longer first version"));
  fs::create_symlink("save", folder.path / "link");
  const std::string bytes("a\0\r\n", 4);
  REQUIRE(example::write_file(folder.path / "link", bytes));
  CHECK(*example::read_file(folder.path / "save") == bytes);
  CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 2);
}

TEST_CASE("a file that cannot be used is named, with the cause") {
  const Folder folder;
  const std::string lost = folder.path / "no" / "file";
  CHECK(example::read_file(lost).error().message ==
        "cannot read " + lost + ": No such file or directory");
  CHECK(example::check_writable(lost).error().message ==
        "cannot write " + lost + ": No such file or directory");
  CHECK_FALSE(example::read_file(folder.path));
  CHECK_FALSE(example::write_file(folder.path, "text"));
  CHECK(example::read_file("/dev/zero", 100).error().message.ends_with("over 100 bytes"));
}

}  // namespace files_test
}  // namespace
