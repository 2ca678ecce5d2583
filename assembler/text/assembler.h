// Assembles text in the syntax of GNU as: a whole file, or the inline assembly of a C file.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/call_frames.h"
#include "assembler/object.h"
#include "assembler/text/options.h"

namespace prism::assembler {

class Assembly;

struct TextMessage {
  enum class Kind : uint8_t { Error, Warning, Note };  ///< A note belongs to the message before it.
  Kind kind = Kind::Error;
  std::string text;
  std::string file;
  uint32_t line = 0;      ///< From 1, or 0 for a message about no line. In inline assembly, within its text.
  uint32_t column = 0;    ///< From 1, within `line_text`.
  std::string line_text;  ///< With the arguments of a macro filled in.
  uint32_t tag = 0;       ///< Of the inline text.
};

struct AssembledFile {
  std::vector<uint8_t> bytes;  ///< None after an error.
  std::vector<TextMessage> messages;
  std::vector<std::string> included_files;
};

AssembledFile assemble_file(const Machine& machine, std::string_view name, std::string_view text,
                            const TextOptions& options, const ParallelFor& parallel_for);

/// An `asm` statement with its operands filled in. The assembler copies it.
struct InlineText {
  std::string_view text;
  uint32_t tag = 0;  ///< Comes back in messages: the offset of a source location, say.
};

/// What a name that the compiler wrote into the text stands for.
struct CompilerName {
  Operand target;         ///< A symbol, or a label of the chunk at hand. It has no addend.
  bool is_local = false;  ///< Whether the symbol is defined in this object and not global.
};
using CompilerNames = std::function<std::optional<CompilerName>(std::string_view name)>;

/// A function whose texts are self-contained takes an assembler of its own, on any thread. All others share one that
/// has the object, on one thread: first `add_file_scope`, then the functions in source order, then `finish`.
class InlineAssembler {
 public:
  /// All of the compiler's symbols are declared in `object` by now. The assembler must live until that is written.
  InlineAssembler(const Machine& machine, const TextOptions& options, Object* object = nullptr);
  ~InlineAssembler();

  /// Whether the texts of a function need nothing of other functions and leave nothing for them: no macro, section or
  /// named label, and no symbol that `names` does not know. One that has an error is not self-contained.
  static bool is_self_contained(const Machine& machine, const TextOptions& options, std::span<const InlineText> texts,
                                const CompilerNames& names);

  /// Appends one chunk with all the texts to the object.
  void add_file_scope(std::span<const InlineText> texts, const CompilerNames& names = {});
  /// Appends to the chunk's current piece, which is current again afterwards. The chunk stays where it is until
  /// `layout`.
  void add(Chunk& chunk, const InlineText& text, const CompilerNames& names);
  /// The `.cfi_` directives since the last call, which belong among the function's own.
  std::vector<FrameDirective> take_frame_directives();
  /// Takes the place of the first `chunk.layout()`.
  void layout(Chunk& chunk);
  /// Declares the symbols that the texts named.
  void finish();
  std::vector<TextMessage> take_messages();

 private:
  std::unique_ptr<Assembly> assembly_;
  Object* object_;
};

}  // namespace prism::assembler
