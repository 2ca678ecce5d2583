// <stdio.h> without its formats, and the plainest functions on descriptors.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "middle/interpreter/library/call.h"

namespace prism::interpreter {
namespace {

using Use = Streams::Use;

constexpr size_t chunk_size = 65536;

Use stream(Call& call, size_t index) { return {call.library.streams, call.pointer(index)}; }
Use standard(Call& call, int descriptor) { return {call.library.streams, call.library.streams.standard(descriptor)}; }
std::string path(Call& call, size_t index) { return std::string(call.string(index)); }

/// Of a function of the host that is negative where it fails.
Value outcome(Call& call, int64_t result) { return result < 0 ? call.failure(errno) : result; }

// Opening and closing.

Value file_for(Call& call, std::FILE* host) {
  if (!host) return call.failure(errno, {});
  return call.library.streams.make_file(call.library.streams.add_descriptor(host));
}

/// What follows a comma would make a stream of wide characters.
std::FILE* open_named(Call& call) {
  const std::string_view mode = call.string(1);
  return std::fopen(path(call, 0).c_str(), std::string(mode.substr(0, mode.find(','))).c_str());
}

Value reopen(Call& call) {
  Streams& streams = call.library.streams;
  const int descriptor = streams.descriptor_of(call.pointer(2));
  if (call.pointer(0).bits == 0) return call.pointer(2);
  streams.flush_all();
  std::FILE* const host = open_named(call);
  if (!host) return call.failure(errno, {});
  streams.replace(descriptor, host);
  std::clearerr(stream(call, 2));
  return call.pointer(2);
}

Value descriptor_for(Call& call, int host_descriptor) {
  if (host_descriptor < 0) return call.failure(errno);
  const int flags = fcntl(host_descriptor, F_GETFL), access = flags & O_ACCMODE;
  std::FILE* const host = fdopen(host_descriptor, access == O_RDONLY ? "r" : access == O_WRONLY ? "w" : "r+");
  return host ? call.library.streams.add_descriptor(host) : call.failure(errno);
}

Value open_descriptor(Call& call) {
  struct Flag {
    int host;
    std::array<int, 3> target;  ///< For each Numbering.
  };
  constexpr Flag known[] = {{O_CREAT, {0x40, 0x100, 0x200}},
                            {O_EXCL, {0x80, 0x400, 0x800}},
                            {O_TRUNC, {0x200, 0x200, 0x400}},
                            {O_APPEND, {0x400, 0x8, 0x8}}};
  int flags = call.integer(1) & O_ACCMODE;
  for (const auto& [host, target] : known) {
    if (call.integer(1) & target[static_cast<size_t>(call.library.options.numbering)]) flags |= host;
  }
  return descriptor_for(call, open(path(call, 0).c_str(), flags, flags & O_CREAT ? call.integer(2) : 0));
}

Value make_temporary(Call& call) {
  std::string name = path(call, 0);
  const Value descriptor = descriptor_for(call, mkstemp(name.data()));
  call.store_string(call.pointer(0), name);
  return descriptor;
}

/// newlib's L_tmpnam and glibc's both hold it.
Value temporary_name(Call& call) {
  std::string name = "/tmp/fileXXXXXX";
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) return call.failure(errno, {});
  close(descriptor);
  unlink(name.c_str());
  if (call.pointer(0).bits == 0) return call.library.make_string(name);
  call.store_string(call.pointer(0), name);
  return call.pointer(0);
}

/// Calls `function` with the host's descriptor for the first argument.
template <class Function>
Value on_descriptor(Call& call, Function function) {
  std::FILE* const host = call.library.streams.host_of(call.integer(0));
  return host ? outcome(call, function(fileno(host))) : call.failure(EBADF);
}

// Reading.

Value get_character(Call& call, std::FILE* host) {
  const int character = std::getc(host);
  return character == EOF && std::ferror(host) ? call.failure(errno) : character;
}

/// Up to `limit` characters, and up to the delimiter, which is kept.
std::string read_line(std::FILE* host, int delimiter, uint64_t limit = UINT64_MAX) {
  std::string line;
  for (int character = 0; line.size() < limit && (character = std::getc(host)) != EOF;) {
    line += static_cast<char>(character);
    if (character == delimiter) break;
  }
  return line;
}

Value get_string(Call& call) {
  if (call.integer(1) <= 0) return {};
  const std::string line = read_line(stream(call, 2), '\n', call.integer(1) - 1);
  if (line.empty() && call.integer(1) > 1) return {};
  call.store_string(call.pointer(0), line);
  return call.pointer(0);
}

Value get_unbounded_string(Call& call) {
  const std::string line = read_line(standard(call, Streams::input), '\n');
  if (line.empty()) return {};
  call.store_string(call.pointer(0), std::string_view(line).substr(0, line.find('\n')));
  return call.pointer(0);
}

Value get_delimited(Call& call, int delimiter, size_t stream_index) {
  constexpr uint64_t first_size = 120;
  const std::string line = read_line(stream(call, stream_index), delimiter);
  Pointer buffer = call.checked(call.memory.load_pointer(call.pointer(0))).cell();
  if (buffer.bits == 0 || static_cast<uint64_t>(call.load_signed(call.pointer(1), call.word_size())) <= line.size()) {
    const uint64_t size = std::max(first_size, 2 * line.size());
    const Pointer larger = call.allocate(size);
    if (larger.bits == 0) return -1;
    if (buffer.bits != 0) call.memory.free(buffer, {});
    call.memory.store_pointer(call.pointer(0), buffer = larger);
    call.memory.store_integer(call.pointer(1), call.word_size(), size);
  }
  if (line.empty()) return -1;
  call.store_string(buffer, line);
  return line.size();
}

Value read_items(Call& call) {
  const uint64_t size = call.size(1), wanted = size * call.size(2);
  const Use file = stream(call, 3);
  std::string chunk(std::min<uint64_t>(wanted, chunk_size), '\0');
  uint64_t total = 0;
  while (total < wanted) {
    const size_t count = std::fread(chunk.data(), 1, std::min<uint64_t>(chunk.size(), wanted - total), file);
    if (count < chunk.size() && std::ferror(file)) call.library.set_errno(errno);
    call.memory.write_bytes(call.pointer(0) + total, {chunk.data(), count});
    total += count;
    if (count < chunk.size()) break;
  }
  return size == 0 ? 0 : total / size;
}

Value read_descriptor(Call& call) {
  return on_descriptor(call, [&](int descriptor) {
    std::string bytes(call.memory.read_bytes(call.pointer(1), call.size(2)));
    const ssize_t count = read(descriptor, bytes.data(), bytes.size());
    if (count > 0) call.memory.write_bytes(call.pointer(1), {bytes.data(), static_cast<size_t>(count)});
    return count;
  });
}

// Writing.

Value put_character(Call& call, int character, std::FILE* host) { return outcome(call, std::putc(character, host)); }

Value put_text(Call& call, std::string_view text, std::FILE* host, int64_t result) {
  return outcome(call, std::fwrite(text.data(), 1, text.size(), host) == text.size() ? result : EOF);
}

Value write_items(Call& call) {
  const uint64_t size = call.size(1);
  const std::string_view bytes = call.memory.read_bytes(call.pointer(0), size * call.size(2));
  const size_t count = std::fwrite(bytes.data(), 1, bytes.size(), stream(call, 3));
  if (count < bytes.size()) call.library.set_errno(errno);
  return size == 0 ? 0 : count / size;
}

Value print_error(Call& call) {
  const std::string_view lead = call.pointer(0).bits != 0 ? call.string(0) : "";
  const std::string line = concat(lead, lead.empty() ? "" : ": ", std::strerror(call.library.current_error()), '\n');
  return put_text(call, line, standard(call, Streams::errors), 0);
}

Value flush(Call& call) {
  if (call.pointer(0).bits != 0) return outcome(call, std::fflush(stream(call, 0)));
  call.library.streams.flush_all();
  return 0;
}

/// The host keeps its own buffer. All libraries number the modes alike.
Value set_buffering(Call& call, int mode) { return std::setvbuf(stream(call, 0), nullptr, mode, BUFSIZ); }

// Places. Of an `fpos_t`, only the first word is used.

Value get_position(Call& call) {
  const off_t place = ftello(stream(call, 0));
  if (place < 0) return call.failure(errno);
  call.memory.store_integer(call.pointer(1), call.word_size(), place);
  return 0;
}

Value seek(Call& call, int64_t offset, int origin) { return outcome(call, fseeko(stream(call, 0), offset, origin)); }

constexpr LibraryEntry entries[] = {
    {"fopen", [](Call& call) { return file_for(call, open_named(call)); }},
    {"tmpfile", [](Call& call) { return file_for(call, std::tmpfile()); }},
    {"fdopen",
     [](Call& call) {
       Streams& streams = call.library.streams;
       return streams.host_of(call.integer(0)) ? streams.make_file(call.integer(0)) : call.failure(EBADF, {});
     }},
    {"freopen", reopen},
    {"fclose", [](Call& call) { return outcome(call, call.library.streams.close_file(call.pointer(0))); }},
    {"fileno", [](Call& call) -> Value { return call.library.streams.descriptor_of(call.pointer(0)); }},
    {"tmpnam", temporary_name},
    {"remove", [](Call& call) { return outcome(call, std::remove(path(call, 0).c_str())); }},
    {"unlink", [](Call& call) { return outcome(call, unlink(path(call, 0).c_str())); }},
    {"rename", [](Call& call) { return outcome(call, std::rename(path(call, 0).c_str(), path(call, 1).c_str())); }},

    {"fgetc getc _IO_getc __uflow", [](Call& call) { return get_character(call, stream(call, 0)); }},
    {"getchar", [](Call& call) { return get_character(call, standard(call, Streams::input)); }},
    {"ungetc", [](Call& call) -> Value { return std::ungetc(call.integer(0), stream(call, 1)); }},
    {"fgets", get_string},
    {"gets", get_unbounded_string},
    {"getline __getline", [](Call& call) { return get_delimited(call, '\n', 2); }},
    {"getdelim __getdelim", [](Call& call) { return get_delimited(call, call.integer(2), 3); }},
    {"fread", read_items},

    {"fputc putc _IO_putc", [](Call& call) { return put_character(call, call.integer(0), stream(call, 1)); }},
    {"__overflow", [](Call& call) { return put_character(call, call.integer(1), stream(call, 0)); }},
    {"putchar", [](Call& call) { return put_character(call, call.integer(0), standard(call, Streams::output)); }},
    {"fputs", [](Call& call) { return put_text(call, call.string(0), stream(call, 1), 1); }},
    {"puts",
     [](Call& call) {
       const std::string line = concat(call.string(0), '\n');
       return put_text(call, line, standard(call, Streams::output), static_cast<int64_t>(line.size()));
     }},
    {"fwrite", write_items},
    {"perror", print_error},
    {"fflush", flush},
    {"setvbuf", [](Call& call) { return set_buffering(call, call.integer(2)); }},
    {"setbuf", [](Call& call) { return set_buffering(call, call.pointer(1).bits != 0 ? _IOFBF : _IONBF); }},
    {"setlinebuf", [](Call& call) { return set_buffering(call, _IOLBF); }},

    {"fseek fseeko", [](Call& call) { return seek(call, call.number(1), call.integer(2)); }},
    {"ftell ftello", [](Call& call) { return outcome(call, ftello(stream(call, 0))); }},
    {"fgetpos", get_position},
    {"fsetpos", [](Call& call) { return seek(call, call.load_signed(call.pointer(1), call.word_size()), SEEK_SET); }},
    {"rewind",
     [](Call& call) -> Value {
       std::rewind(stream(call, 0));
       return {};
     }},
    {"feof", [](Call& call) -> Value { return std::feof(stream(call, 0)); }},
    {"ferror", [](Call& call) -> Value { return std::ferror(stream(call, 0)); }},
    {"clearerr",
     [](Call& call) -> Value {
       std::clearerr(stream(call, 0));
       return {};
     }},
    // The one thread always has the lock.
    {"flockfile ftrylockfile funlockfile",
     [](Call& call) -> Value {
       stream(call, 0);
       return 0;
     }},

    {"open __open_2 __open64_2", open_descriptor},
    {"mkstemp", make_temporary},
    {"close", [](Call& call) { return outcome(call, call.library.streams.close(call.integer(0))); }},
    {"read", read_descriptor},
    {"write",
     [](Call& call) {
       const std::string_view bytes = call.memory.read_bytes(call.pointer(1), call.size(2));
       return on_descriptor(call, [&](int descriptor) { return write(descriptor, bytes.data(), bytes.size()); });
     }},
    {"lseek",
     [](Call& call) {
       return on_descriptor(call, [&](int descriptor) { return lseek(descriptor, call.number(1), call.integer(2)); });
     }},
    {"isatty", [](Call& call) -> Value { return on_descriptor(call, isatty).bits == 1; }},

    // What newlib's macros call, with its `struct _reent` first.
    {"__srget_r", [](Call& call) { return get_character(call, stream(call, 1)); }},
    {"__swbuf_r", [](Call& call) { return put_character(call, call.integer(1), stream(call, 2)); }},
    {"__getreent", [](Call& call) -> Value { return call.library.streams.variables(); }},
};

}  // namespace

std::span<const LibraryEntry> file_functions() { return entries; }

}  // namespace prism::interpreter
