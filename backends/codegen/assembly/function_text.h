// Where the encoding of a function meets text: its `asm` statements, and under -S its transcript.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assembler/object.h"
#include "assembler/text/assembler.h"
#include "backends/codegen/assembly/dialect.h"

namespace prism::codegen {

/// What the texts of one file share. Any thread may read it.
class FileText {
 public:
  /// All of the compiler's symbols are declared in `object`. Those that `exists` can be named in assembly.
  FileText(const Target& target, const assembler::Object& object, const std::function<bool(SymbolId)>& exists);

  const Dialect& dialect() const { return *dialect_; }
  const std::string& spelling(SymbolId symbol) const { return spellings_[symbol]; }
  std::optional<assembler::CompilerName> find(std::string_view name) const;
  /// Lines for -S, which say where a text of the source starts and ends.
  std::string framed(std::string_view text) const;

 private:
  std::unique_ptr<Dialect> dialect_;
  IdVector<SymbolId, std::string> spellings_;
  boost::unordered_flat_map<std::string_view, assembler::CompilerName, std::hash<std::string_view>> names_;
};

/// Calls `visit` with each `asm` statement of the finished function that has any text, in the order of the code.
void for_each_text(const MachineFunction& function, const std::function<void(const Instruction&)>& visit);

class FunctionText {
 public:
  /// Writes the operands into the statements, whose `%=` count from `first_number`. Throws a CodeError.
  FunctionText(MachineFunction& function, const FileText& file, uint64_t first_number);

  /// Whether this text or an earlier one defines a macro, so that nothing is known of a statement's size.
  bool may_use_macros = false;

  bool has_statements() const { return !texts_.empty(); }
  bool is_self_contained(const assembler::TextOptions& options) const;
  /// It must be set before encoding, if there are statements.
  void use(assembler::InlineAssembler& assembler) { assembler_ = &assembler; }

  // For the encoder, in this order.

  /// Just before the function's start.
  void add_header();
  /// For each statement that has text. `falls_through` says whether more code follows it.
  void add_statement(std::vector<assembler::FrameDirective>& directives, bool falls_through);
  void layout();
  /// After all that describes the code.
  void add_trailer(LabelId end);

 private:
  assembler::CompilerNames names() const;
  void place_literals(bool falls_through);

  MachineFunction& function_;
  assembler::Chunk& chunk_;
  const FileText& file_;
  assembler::InlineAssembler* assembler_ = nullptr;
  struct Text {
    std::string text;
    SourceLocation location;
  };
  std::vector<Text> texts_;
  size_t next_ = 0;
  boost::unordered_flat_map<std::string, LabelId> labels_;  ///< Of `asm goto`.
};

}  // namespace prism::codegen
