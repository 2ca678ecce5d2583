#include "middle/interpreter/library/streams.h"

#include <algorithm>
#include <cerrno>
#include <utility>

namespace prism::interpreter {
namespace {

/// More than any library's FILE has.
constexpr uint64_t file_size = 256;

}  // namespace

/// musl has no such macros, so any place does.
Streams::FlagLayout Streams::flag_layout(LibraryKind library, const TargetFacts& target) {
  if (library == LibraryKind::Newlib) return {target.pointer_size + 8U, 2, 0x20, 0x40};
  if (library == LibraryKind::Picolibc) return {2, 1, 0x08, 0x04};
  return {0, 4, 0x10, 0x20};
}

Streams::Streams(Memory& memory, const TargetFacts& target, const Options& options)
    : memory_(memory),
      target_(target),
      options_(options),
      flags_(flag_layout(options.library, target)),
      variables_(memory.add_static(4 * target.pointer_size, 1, {"", {}, "an object of the library"})),
      descriptors_{{nullptr, true, true}, {options.output, true, true}, {options.errors, true, true}} {
  for (const int descriptor : {input, output, errors})
    memory_.store_pointer(variable(descriptor), make_file(descriptor));
}

Streams::~Streams() {
  for (size_t descriptor = 0; descriptor < descriptors_.size(); ++descriptor) close(static_cast<int>(descriptor));
}

unsigned Streams::flags_of(std::FILE* host) const {
  return (std::feof(host) ? flags_.at_end : 0) | (std::ferror(host) ? flags_.has_error : 0);
}

Streams::Use::Use(Streams& streams, Pointer file)
    : streams_(streams), file_(file), host_(streams.host_of(streams.descriptor_of(file))), flags_(0) {
  if (!host_) fail("use of a stream whose descriptor is closed");
  const FlagLayout& layout = streams.flags_;
  flags_ = static_cast<unsigned>(streams.memory_.load_integer(file + layout.offset, layout.size).bits);
  if (flags_ == 0) std::clearerr(host_);
}

Streams::Use::~Use() {
  const FlagLayout& layout = streams_.flags_;
  const unsigned flags = streams_.flags_of(host_);
  if (flags != flags_) streams_.memory_.store_integer(file_ + layout.offset, layout.size, flags);
}

int Streams::add_descriptor(std::FILE* host) {
  auto place = std::ranges::find(descriptors_, false, &Descriptor::is_open);
  if (place == descriptors_.end()) place = descriptors_.emplace(place);
  *place = {host, true};
  return static_cast<int>(place - descriptors_.begin());
}

std::FILE* Streams::host_of(int descriptor) {
  if (static_cast<size_t>(descriptor) >= descriptors_.size() || !descriptors_[descriptor].is_open) return nullptr;
  std::FILE*& host = descriptors_[descriptor].host;
  if (!host) host = options_.input();
  return host;
}

int Streams::close(int descriptor) {
  if (static_cast<size_t>(descriptor) >= descriptors_.size() || !descriptors_[descriptor].is_open) {
    errno = EBADF;
    return EOF;
  }
  const Descriptor closed = std::exchange(descriptors_[descriptor], {});
  if (!closed.is_borrowed) return std::fclose(closed.host);
  return descriptor == input ? 0 : std::fflush(closed.host);
}

void Streams::replace(int descriptor, std::FILE* host) {
  close(descriptor);
  descriptors_[descriptor] = {host, true};
}

void Streams::flush_all() {
  for (size_t descriptor = output; descriptor < descriptors_.size(); ++descriptor) {
    if (descriptors_[descriptor].is_open) std::fflush(descriptors_[descriptor].host);
  }
}

Pointer Streams::make_file(int descriptor) {
  const Pointer file = memory_.allocate(file_size, 1, {});
  if (file.bits == 0) return file;
  memory_.fill(file, {}, file_size);
  files_[file.bits] = descriptor;
  return file;
}

int Streams::descriptor_of(Pointer file) {
  if (const auto found = files_.find(file.bits); found != files_.end()) return found->second;
  if (file.bits == 0) fail("null access: the stream is a null pointer");
  fail("use of a stream that is not open");
}

int Streams::close_file(Pointer file) {
  const int descriptor = descriptor_of(file);
  files_.erase(file.bits);
  memory_.free(file, {});
  return close(descriptor);
}

}  // namespace prism::interpreter
