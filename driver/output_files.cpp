#include "driver/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "driver/error.h"
#include "driver/paths.h"

namespace prism::driver {
namespace {

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

[[noreturn]] void fail_to_write(std::string_view path) { fail("cannot write ", path, ": ", std::strerror(errno)); }

/// `descriptor` is what `open` returned.
void write_and_close(int descriptor, std::string_view bytes, std::string_view shown_path) {
  if (descriptor < 0) fail_to_write(shown_path);
  const bool is_written = write_all(descriptor, bytes);
  if (::close(descriptor) != 0 || !is_written) fail_to_write(shown_path);
}

std::string_view temporary_directory() {
  const char* variable = std::getenv("TMPDIR");
  return variable && *variable ? variable : "/tmp";
}

}  // namespace

void OutputFiles::write(const std::string& path, std::string_view bytes) {
  if (path == "-") {
    if (!write_all(STDOUT_FILENO, bytes)) fail_to_write("to the standard output");
    return;
  }
  if (struct stat status{}; lstat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    return write_and_close(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), bytes, path);
  }
  const std::string directory = path.substr(0, path.size() - file_name_of(path).size());
  const std::string temporary = write_new(directory + ".prismcc", ".tmp", bytes, path);
  const std::lock_guard lock(mutex_);
  if (std::rename(temporary.c_str(), path.c_str()) != 0) fail_to_write(path);
  std::erase(temporaries_, temporary);
}

std::string OutputFiles::write_temporary(std::string_view stem, std::string_view bytes) {
  const std::string_view directory = temporary_directory();
  return write_new(concat(directory, '/', stem.substr(0, 64)), ".o", bytes, concat("a temporary file in ", directory));
}

std::string OutputFiles::make_temporary_folder() {
  std::string path = concat(temporary_directory(), "/prismcc-XXXXXX");
  const std::lock_guard lock(mutex_);
  if (!mkdtemp(path.data())) fail_to_write(path);
  return temporaries_.emplace_back(path);
}

std::string OutputFiles::write_new(const std::string& prefix, std::string_view suffix, std::string_view bytes,
                                   std::string_view shown_path) {
  std::string path;
  int descriptor = -1;
  {
    const std::lock_guard lock(mutex_);
    do {
      path = concat(prefix, '-', getpid(), '-', names_tried_++, suffix);
      descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor >= 0) temporaries_.push_back(path);
  }
  write_and_close(descriptor, bytes, shown_path);
  return path;
}

void OutputFiles::close() {
  mutex_.lock();
  std::error_code ignored;
  for (const std::string& path : temporaries_) std::filesystem::remove_all(path, ignored);
}

void print_message(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace prism::driver
