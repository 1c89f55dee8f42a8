#include "support/files.hpp"
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace example {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

wits::Error cannot(std::string_view verb, const std::string& path, int cause = errno) {
  return {fmt::format("cannot {} {}: {}", verb, path, std::strerror(cause))};
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == "/dev/stdout" || path == "/dev/stderr" || fs::is_other(path, ignored);
}

/// Follows links, so that the file is replaced and not the link to it.
fs::path destination(const std::string& path) {
  std::error_code failed;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, failed), failed);
  return failed ? fs::path(path) : resolved;
}

bool put(std::FILE* file, std::string_view bytes) {
  return file != nullptr &&
         (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

}  // namespace

wits::Result<std::string> read_file(const std::string& path, std::size_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) return cannot("read", path);
  const wits::Error too_big{fmt::format("cannot read {}: it is over {} bytes", path, max_bytes)};
  std::error_code has_no_size;
  if (fs::file_size(path, has_no_size) > max_bytes && !has_no_size) return too_big;

  std::string bytes;
  char block[1U << 16U];
  while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
    if (count > max_bytes - bytes.size()) return too_big;
    bytes.append(block, count);
  }
  if (std::ferror(file.get()) != 0) return cannot("read", path);
  return bytes;
}

wits::Result<> check_writable(const std::string& path) {
  const fs::path target = destination(path);
  std::error_code ignored;
  if (fs::is_directory(target, ignored)) return cannot("write", path, EISDIR);
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) return cannot("write", path);
  if (!is_stream(path) && access(target.parent_path().c_str(), W_OK) != 0) {
    return cannot("write", path);
  }
  return {};
}

wits::Result<> write_file(const std::string& path, std::string_view bytes) {
  if (auto writable = check_writable(path); !writable) return writable;
  if (is_stream(path)) {
    // Opening standard output again would give it a second position in a redirected file.
    const File file(path == "/dev/stdout" ? nullptr : std::fopen(path.c_str(), "ab"));
    if (!put(path == "/dev/stdout" ? stdout : file.get(), bytes)) return cannot("write", path);
    return {};
  }

  const fs::path target = destination(path);
  const fs::path draft = target.parent_path() / fmt::format(".wits-{}.tmp", getpid());
  const File file(std::fopen(draft.c_str(), "wbx"));
  if (!file) return cannot("write", path);
  struct stat old = {};
  if (stat(target.c_str(), &old) == 0) fchmod(fileno(file.get()), old.st_mode & 0777U);
  if (put(file.get(), bytes) && fsync(fileno(file.get())) == 0 &&
      std::rename(draft.c_str(), target.c_str()) == 0) {
    return {};
  }
  const int cause = errno;
  std::remove(draft.c_str());
  return cannot("write", path, cause);
}

}  // namespace example
