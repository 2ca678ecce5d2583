// Under -S a statement is written as it is, but it is assembled too, with any errors ignored: only its true size
// gives the branches, the literal pools and the debug information around it the form that they have under -c.
#include "backends/codegen/assembly/function_text.h"

#include <algorithm>

#include "assembler/listing/listing.h"
#include "assembler/listing/transcript.h"
#include "backends/codegen/assembly/statement.h"
#include "backends/codegen/assembly/substitute.h"
#include "backends/codegen/target.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

constexpr uint32_t unknown_size = 1 << 30;

/// The most bytes that the text can take, where its literals lie among the code.
uint32_t largest_size(std::string_view text, bool has_macros) {
  constexpr uint32_t largest_statement = 16;
  constexpr std::string_view unbounded[] = {".rep",  ".irp", ".space", ".skip",  ".fill", ".zero", ".org", ".inc",
                                            "align", ".asc", ".str",   ".macro", ".ds",   ".dcb",  ".nops"};
  const auto occurs = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
  if (has_macros || std::ranges::any_of(unbounded, occurs)) return unknown_size;
  // A comma may add a word of data.
  const auto count = [&](char separator) { return static_cast<uint64_t>(std::ranges::count(text, separator)); };
  return std::min<uint64_t>(largest_statement * (1 + count('\n') + count(';')) + 8 * count(','), unknown_size);
}

/// As in `ldr r0, =value`.
bool loads_literal(std::string_view text) {
  for (size_t equals = text.find('=', 1); equals != std::string_view::npos; equals = text.find('=', equals + 1)) {
    const size_t before = text.find_last_not_of(" \t", equals - 1);
    if (before != std::string_view::npos && text[before] == ',') return true;
  }
  return false;
}

}  // namespace

FileText::FileText(const Target& target, const assembler::Object& object, const std::function<bool(SymbolId)>& exists)
    : dialect_(target.make_dialect()) {
  for (SymbolId id : object.symbols().ids()) spellings_.add(assembler::symbol_spelling(object, id));
  for (SymbolId id : object.symbols().ids()) {
    const assembler::Symbol& symbol = object.symbols()[id];
    if (!exists(id)) continue;
    names_.try_emplace(symbol.name.empty() ? spellings_[id] : symbol.name,
                       assembler::CompilerName{Operand::symbol(id), symbol.binding == assembler::Binding::Local});
  }
}

std::optional<assembler::CompilerName> FileText::find(std::string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? std::nullopt : std::optional(found->second);
}

std::string FileText::framed(std::string_view text) const {
  return concat(dialect_->comment, "APP\n", text, text.ends_with('\n') ? "" : "\n", dialect_->comment, "NO_APP\n");
}

void for_each_text(const MachineFunction& function, const std::function<void(const Instruction&)>& visit) {
  for (MachineBlockId block : function.order) {
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (has_text(function, instruction)) visit(instruction);
    }
  }
}

FunctionText::FunctionText(MachineFunction& function, const FileText& file, uint64_t first_number)
    : function_(function), chunk_(function.chunk), file_(file) {
  const auto namer = [&](OperandKind kind, uint32_t id) {
    if (kind == OperandKind::Symbol) {
      if (chunk_.transcript) chunk_.transcript->note_use(Operand::symbol(SymbolId(id)));
      return file_.spelling(SymbolId(id));
    }
    const LabelId label = function_.blocks[MachineBlockId(id)].label;
    if (chunk_.transcript) chunk_.transcript->note_use(Operand::label(label));
    return labels_.try_emplace(assembler::Transcript::label_name(function_.source.symbol.index, label), label)
        .first->first;
  };
  const Dialect& dialect = file_.dialect();
  for_each_text(function, [&](const Instruction& instruction) {
    const std::string text = substitute(function, instruction, dialect, namer, first_number + texts_.size());
    texts_.push_back({concat(dialect.before_statement, '\t', text, '\n', dialect.after_statement),
                      function.source.position_of(instruction.source).location});
  });
}

assembler::CompilerNames FunctionText::names() const {
  return [this](std::string_view name) {
    const auto label = labels_.empty() ? labels_.end() : labels_.find(std::string(name));
    return label == labels_.end() ? file_.find(name) : assembler::CompilerName{Operand::label(label->second), true};
  };
}

bool FunctionText::is_self_contained(const assembler::TextOptions& options) const {
  std::vector<assembler::InlineText> texts;
  for (const Text& each : texts_) texts.push_back({each.text, each.location.offset});
  return assembler::InlineAssembler::is_self_contained(chunk_.machine(), options, texts, names());
}

void FunctionText::add_header() {
  if (!chunk_.transcript) return;
  const std::string& name = file_.spelling(function_.source.symbol);
  chunk_.transcript->add_text(chunk_.here(), file_.dialect().function_header(name, function_));
  chunk_.transcript->add_text(function_.start, file_.dialect().function_start(name, function_));
}

void FunctionText::add_statement(std::vector<assembler::FrameDirective>& directives, bool falls_through) {
  const Text& statement = texts_[next_++];
  const bool has_literals = loads_literal(statement.text);
  chunk_.flush_literals_if_due(has_literals ? unknown_size : largest_size(statement.text, may_use_macros));
  if (chunk_.transcript) chunk_.transcript->begin_verbatim(chunk_);
  assembler_->add(chunk_, {statement.text, statement.location.offset}, names());
  if (chunk_.transcript) chunk_.transcript->end_verbatim(chunk_, file_.framed(statement.text));
  for (assembler::FrameDirective& directive : assembler_->take_frame_directives()) {
    if (!chunk_.transcript) directives.push_back(std::move(directive));
  }
  if (has_literals) place_literals(falls_through);
}

/// A statement's literals follow it at once, so that they are in reach and never share a pool with the compiler's.
void FunctionText::place_literals(bool falls_through) {
  const LabelId after = chunk_.new_label();
  if (falls_through) chunk_.emit(chunk_.machine().jump_row, {Operand::label(after)});
  if (chunk_.transcript) chunk_.transcript->begin_verbatim(chunk_);
  chunk_.flush_literals();
  if (chunk_.transcript) chunk_.transcript->end_verbatim(chunk_, "\t.ltorg\n");
  chunk_.bind(after);
}

void FunctionText::layout() { assembler_ ? assembler_->layout(chunk_) : chunk_.layout(); }

void FunctionText::add_trailer(LabelId end) {
  if (!chunk_.transcript) return;
  chunk_.transcript->add_text(end, file_.dialect().function_end(file_.spelling(function_.source.symbol), function_));
}

}  // namespace prism::codegen
