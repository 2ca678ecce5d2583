#include "support/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "support/input_limits.h"

namespace prism {
namespace {

constexpr uint64_t pipe_chunk = 1 << 16;

std::optional<FileContent> read_descriptor(int descriptor, uint64_t limit) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  FileContent content{{}, {status.st_dev, status.st_ino}};
  std::string& bytes = content.bytes;
  // One byte more than a regular file holds, so that one read shows that it ends there.
  uint64_t capacity = S_ISREG(status.st_mode) ? status.st_size + 1 : pipe_chunk;
  size_t size = 0;
  while (size < limit) {
    if (size == capacity) capacity *= 2;
    if (std::min(capacity, limit) >= limits::source_bytes) {
      errno = EFBIG;
      return std::nullopt;
    }
    bytes.resize(std::min(capacity, limit));
    const ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size);
    if (count < 0) return std::nullopt;
    size += count;
    if (count == 0 || (S_ISREG(status.st_mode) && size == static_cast<size_t>(status.st_size))) break;
  }
  bytes.resize(size);
  return content;
}

}  // namespace

std::optional<FileContent> read_file(const std::string& path, uint64_t limit) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return std::nullopt;
  std::optional<FileContent> content = read_descriptor(descriptor, limit);
  const int error = errno;
  close(descriptor);
  errno = error;
  return content;
}

std::optional<FileContent> read_standard_input() { return read_descriptor(STDIN_FILENO, UINT64_MAX); }

}  // namespace prism
