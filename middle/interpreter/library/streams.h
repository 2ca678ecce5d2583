// The program's open files. A FILE is an object of zeros that stands for a stream of the host. To the macros of the
// headers its buffer is always empty and always full, so they call a function for each character.
#pragma once

#include <cstdio>
#include <unordered_map>
#include <vector>

#include "middle/interpreter/interpreter.h"
#include "middle/interpreter/memory.h"

namespace prism::interpreter {

class Streams {
 public:
  /// The descriptors of the standard streams.
  static constexpr int input = 0, output = 1, errors = 2;

  /// A stream while a function uses it. Macros read and clear the flags for the end and for an error, so those in the
  /// FILE are made to agree with the host's, before and after.
  class Use {
   public:
    Use(Streams& streams, Pointer file);
    Use(const Use&) = delete;
    ~Use();
    operator std::FILE*() const { return host_; }  // NOLINT(google-explicit-constructor)

   private:
    Streams& streams_;
    Pointer file_;
    std::FILE* host_;
    unsigned flags_;
  };

  Streams(Memory& memory, const TargetFacts& target, const Options& options);
  Streams(const Streams&) = delete;
  ~Streams();

  /// errno and then `stdin`, `stdout` and `stderr`, a word each, as newlib's `struct _reent` begins.
  Pointer variables() const { return variables_; }
  Pointer variable(int descriptor) const { return variables_ + (1 + descriptor) * target_.pointer_size; }
  Pointer standard(int descriptor) { return memory_.load_pointer(variable(descriptor)); }

  /// Takes over a stream of the host, and gives it the lowest descriptor that is free.
  int add_descriptor(std::FILE* host);
  /// None if the program has no such descriptor.
  std::FILE* host_of(int descriptor);
  /// Gives what `fclose` does.
  int close(int descriptor);
  /// Makes another stream of the host stand for the descriptor.
  void replace(int descriptor, std::FILE* host);
  void flush_all();

  Pointer make_file(int descriptor);
  int descriptor_of(Pointer file);
  int close_file(Pointer file);

 private:
  struct Descriptor {
    std::FILE* host = nullptr;
    bool is_open = false;
    bool is_borrowed = false;  ///< A standard stream, which outlives the program.
  };

  /// Where a FILE has its flags.
  struct FlagLayout {
    unsigned offset, size, at_end, has_error;
  };
  static FlagLayout flag_layout(LibraryKind library, const TargetFacts& target);
  unsigned flags_of(std::FILE* host) const;

  Memory& memory_;
  const TargetFacts& target_;
  const Options& options_;
  const FlagLayout flags_;
  Pointer variables_;
  std::vector<Descriptor> descriptors_;
  std::unordered_map<uint64_t, int> files_;  ///< The descriptor for the address of each FILE.
};

}  // namespace prism::interpreter
