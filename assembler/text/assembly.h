// One reading of assembly text, with all of its state. The directives are functions in files of their own, which work
// on the parts that are public here.
//
// A chunk goes through `begin_chunk`, any number of `read`s, `lay_out` and `end_chunk`. Until the last of these every
// reference is to a label of the chunk, so nothing is left behind if the text has to be read again.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "assembler/text/data.h"
#include "assembler/text/frames.h"
#include "assembler/text/guesses.h"
#include "assembler/text/lines.h"
#include "assembler/text/macros.h"
#include "assembler/text/sections.h"
#include "assembler/text/symbols.h"

namespace prism::assembler {

struct Directive {
  enum class Scope : uint8_t {
    Condition,  ///< It is read even where statements are skipped.
    Text,       ///< It only decides what is read.
    Chunk,      ///< It adds to the current chunk.
    Object,     ///< It matters to other chunks.
  };
  std::string_view name;
  void (*run)(Assembly& assembly, Parser& parser, int argument);
  int argument = 0;
  Scope scope = Scope::Chunk;
};

std::span<const Directive> condition_directives();
std::span<const Directive> data_directives();
std::span<const Directive> frame_directives();
std::span<const Directive> line_directives();
std::span<const Directive> macro_directives();
std::span<const Directive> section_directives();
std::span<const Directive> symbol_directives();

class Assembly final : public Reader {
 private:
  // The dialect is made first, and may ask for the machine.
  const Machine* machine_;
  std::unique_ptr<Dialect> dialect_;

 public:
  enum class Setting : uint8_t { File, FileScope, Function };

  Assembly(const Machine& machine, const TextOptions& text_options, Guesses earlier = {});

  void begin_chunk(Chunk& chunk, Setting new_setting);
  /// The text must stay where it is.
  void read(std::string_view name, std::string_view text, uint32_t tag, const CompilerNames& compiler_names);
  /// Takes over the guesses that a reading of the next text alone has led to.
  void adopt_guesses(const Guesses& of_next_text);
  /// Lays the chunk out and fills in what was not known. Returns better guesses if some were wrong.
  std::optional<Guesses> lay_out();
  /// Reports the operands whose guesses were wrong, where the text cannot be read again.
  void report_wrong_guesses();
  /// Turns references into relocations. Without an object, they may only be to the compiler's symbols.
  void end_chunk(Object* object, std::string_view source_name);
  bool has_chunk() const { return chunk_ != nullptr; }

  Dialect& dialect() const { return *dialect_; }
  Piece& piece() const { return chunk_->pieces()[chunk_->current_piece()]; }
  bool is_temporary(std::string_view name) const {
    return name.starts_with(".L") || name.starts_with(dialect_->syntax.temporary_prefix);
  }
  /// The result lasts until the next statement.
  std::string_view in_lower_case(std::string_view word);
  /// Reads a string, and the file that it names. Returns the file's path and its bytes.
  std::pair<std::string, std::string> read_named_file(Parser& parser);

  /// For a name in an expression.
  Value value_of_name(std::string_view text);
  /// A name for the current position.
  NameId here();
  void define_label(NameId id);
  Operand operand_for(const Value& reference);
  /// The operand for a value that is no constant yet.
  Operand assume(const Value& value, std::string_view text);
  std::string_view register_spelling(std::string_view word) const;

  void report(TextMessage::Kind kind, PlaceId place, std::string message, const char* position = nullptr);
  /// Reports what the action throws.
  template <class Action>
  void at_place(PlaceId place, Action action) {
    try {
      action();
    } catch (StatementError& error) {
      report(TextMessage::Kind::Error, place, std::move(error.message));
    }
  }

  Chunk& chunk() override { return *chunk_; }
  const Machine& machine() const override { return *machine_; }
  void set_machine(const Machine& machine) override;
  bool is_inline() const override { return setting == Setting::Function; }
  bool is_from_c() const override { return setting != Setting::File; }
  void warn(std::string message) override { report(TextMessage::Kind::Warning, source.place(), std::move(message)); }
  std::optional<Match> match(std::string_view mnemonic, Parser operands) override;
  [[noreturn]] void reject(std::string_view mnemonic, Parser operands) override;
  void emit(RowId row, Operands operands) override;
  void emit_exactly(RowId row, Operands operands) override;
  void emit_bytes(const Encoding& encoding) override;
  const Section& section() const override { return piece().section; }
  void enter_section(const Section& section) override;
  void push_section(const Section& section) override;
  void pop_section() override;
  void align_with_labels(uint64_t alignment) override;
  void read_data(Parser& parser, unsigned size, ModifierId modifier) override;
  void read_floats(Parser& parser, FloatFormat format) override;
  bool common_directive(std::string_view name, Parser& parser) override;
  void set_attribute(uint32_t tag, uint64_t value) override;
  Operand reference(std::string_view name) override;
  SymbolFacts& facts(std::string_view name) override;
  bool is_local(const Operand& operand) override;
  void assign(std::string_view name, Parser& expression) override;
  void end_symbol(std::string_view name) override;
  void alias_register(std::string_view name, std::string_view spelling) override;

  const TextOptions& options;
  Setting setting = Setting::File;
  Source source;
  Names names;
  Macros macros;
  Sections sections;
  Symbols symbols;
  LateData late;
  Frames frames;
  Lines lines;
  Guesses guesses;
  std::vector<Assumption> assumptions;
  std::vector<GnuAttribute> attributes;
  std::vector<std::string> included_files;
  std::vector<TextMessage> messages;
  bool has_errors = false;
  bool needs_object = false;  ///< Whether anything was read that concerns other chunks.
  bool has_parenthesized_modifiers = false;

 private:
  void apply_options();
  void read_statement(std::string_view statement);
  bool read_label(Parser& parser, std::string_view& word);
  void read_directive(std::string_view name, Parser& parser);
  void read_instruction(Parser& parser);
  const Directive* find_directive(std::string_view name);
  void begin_instruction(bool has_references);
  NameId find_compiler_name(std::string_view text);
  uint64_t key_for(std::string_view text) const { return statement_count_ << 32 | hash_word(text); }
  std::optional<Guess> judge(const Assumption& assumption) const;

  Chunk* chunk_ = nullptr;
  const CompilerNames* compiler_names_ = nullptr;
  WordMap<NameId> known_compiler_names_;
  WordMap<const Directive*> directives_;
  WordMap<std::string_view> register_aliases_;
  std::vector<LabelId> recent_labels_;  ///< Those that lie at the position of the last one.
  std::vector<PlaceId> wrong_guesses_;
  uint64_t statement_count_ = 0;
  bool has_applied_options_ = false;
};

}  // namespace prism::assembler
