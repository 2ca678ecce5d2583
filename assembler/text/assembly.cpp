// Statements: labels, assignments, directives and instructions.
#include "assembler/text/assembly.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "assembler/draft.h"
#include "assembler/text/limits.h"
#include "assembler/text/matcher.h"
#include "assembler/text/spellings.h"
#include "support/files.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

bool has_reference(Operands operands) { return std::ranges::any_of(operands, &Operand::is_reference); }

bool is_same_place(const Label& one, const Label& other) {
  return one.piece == other.piece && one.offset == other.offset && one.fragments_before == other.fragments_before;
}

StatementError cannot_encode() {
  return {nullptr, "an operand is out of range, or the chosen CPU has no instruction for this"};
}

}  // namespace

Assembly::Assembly(const Machine& machine, const TextOptions& text_options, Guesses earlier)
    : machine_(&machine),
      dialect_(machine.make_dialect(*this)),
      options(text_options),
      source(dialect_->syntax),
      guesses(std::move(earlier)) {
  const InstructionSet& set = machine.instructions;
  has_parenthesized_modifiers =
      std::ranges::any_of(set.modifier_formats, [&](uint32_t format) { return set.string(format).starts_with("{}("); });
}

void Assembly::begin_chunk(Chunk& chunk, Setting new_setting) {
  chunk_ = &chunk;
  setting = new_setting;
  names.begin_chunk(chunk);
  begin_sections(*this);
}

void Assembly::apply_options() {
  has_applied_options_ = true;
  if (setting == Setting::File) dialect_->option("--whole-file");  // Few dialects care that no C surrounds the text.
  for (const std::string& word : options.family_options) {
    at_place(0, [&] {
      if (!dialect_->option(word) && !word.starts_with("-O"))
        throw StatementError{nullptr, concat("unknown option '", word, "' for the assembler")};
    });
  }
  const bool needed_object = needs_object;
  for (const auto& [name, text] : options.definitions) {
    Parser value(*this, text);
    at_place(0, [&, &name = name] { assign(name, value); });
  }
  needs_object = needed_object;
}

void Assembly::read(std::string_view name, std::string_view text, uint32_t tag, const CompilerNames& compiler_names) {
  const Machine& chunk_machine = chunk_->machine();
  const PieceId first_piece = chunk_->current_piece();
  machine_ = &chunk_machine;
  compiler_names_ = &compiler_names;
  recent_labels_.clear();
  source.start(name, text, tag);
  // What the dialect or the chunk adds by itself is put down to the text as a whole.
  const PlaceId start = source.place();
  chunk_->set_origin(start);
  at_place(start, [&] { dialect_->begin(); });
  if (!has_applied_options_) apply_options();

  for (std::string_view statement; !(statement = source.next_statement()).empty();) {
    ++statement_count_;
    try {
      read_statement(statement);
    } catch (StatementError& error) {
      report(TextMessage::Kind::Error, source.place(), std::move(error.message), error.position);
    }
  }

  at_place(source.place(), [&] {
    dialect_->interrupt();
    dialect_->end();
  });
  if (!macros.conditions.empty())
    report(TextMessage::Kind::Error, macros.conditions.back().place, "there is no '.endif' for this");
  macros.conditions.clear();
  if (setting == Setting::Function) chunk_->resume(first_piece);
  set_machine(chunk_machine);
  chunk_->set_origin(0);
  compiler_names_ = nullptr;
}

/// The key of a guess about a symbol's binding is the complement of the usual one.
void Assembly::adopt_guesses(const Guesses& of_next_text) {
  const uint64_t shift = statement_count_ << 32;
  for (const auto& [key, guess] : of_next_text) guesses[key >> 63 == 0 ? key + shift : key - shift] = guess;
}

void Assembly::read_statement(std::string_view statement) {
  Parser parser(*this, statement);
  std::string_view word;
  while (read_label(parser, word)) {
    if (parser.at_end() || parser.peek() == '#') return;
  }
  Parser rest = parser;
  if (!word.empty()) rest.name();
  if (macros.is_skipping()) {
    const Directive* directive = word.starts_with('.') ? find_directive(in_lower_case(word)) : nullptr;
    if (directive && directive->scope == Directive::Scope::Condition) directive->run(*this, rest, directive->argument);
    return;
  }
  if (!word.empty() && rest.accept('=')) {
    dialect_->interrupt();
    rest.accept('=') ? define_equivalent(*this, word, rest) : assign(word, rest);
  } else if (!macros.defined.empty() && call_macro(*this, in_lower_case(word), rest)) {
    return;
  } else if (word.starts_with('.')) {
    read_directive(in_lower_case(word), rest);
  } else {
    return read_instruction(parser);
  }
  if (!rest.at_end()) rest.fail("unexpected text at the end of the statement");
}

/// Takes a label if the text starts with one. Either way, `word` is the name that it starts with.
bool Assembly::read_label(Parser& parser, std::string_view& word) {
  Parser after = parser;
  const std::optional<uint32_t> number = is_decimal_digit(after.peek()) ? after.digits() : std::nullopt;
  word = number ? std::string_view() : after.name();
  // A colon after a space may also start an operand, as in `.word :lower16:x`.
  const char* const name_end = after.position();
  if ((!number && word.empty()) || !after.accept(':')) return false;
  if (after.position() != name_end + 1) {
    Parser operand = after;
    if (operand.word().data() == after.position() && operand.peek() == ':') return false;
  }
  parser = after;
  if (macros.is_skipping()) return true;
  dialect_->interrupt();
  needs_object |= !number;
  const NameId id = number ? names.define_numeric_label(*number) : names.intern(word);
  if (names[id].kind != Name::Kind::Undefined)
    throw StatementError{word.data(), concat("symbol '", word, "' is already defined")};
  if (sections.absolute_offset) {
    if (!number) names.assign(word, {*sections.absolute_offset});
    return true;
  }
  define_label(id);
  if (!recent_labels_.empty() && !is_same_place(chunk_->label(recent_labels_[0]), chunk_->label(names[id].label)))
    recent_labels_.clear();
  recent_labels_.push_back(names[id].label);
  dialect_->label(word);
  return true;
}

const Directive* Assembly::find_directive(std::string_view name) {
  if (directives_.empty()) {
    for (const auto group : {condition_directives(), data_directives(), frame_directives(), line_directives(),
                             macro_directives(), section_directives(), symbol_directives()}) {
      for (const Directive& directive : group) directives_.emplace(directive.name, &directive);
    }
  }
  const auto found = directives_.find(name);
  return found == directives_.end() ? nullptr : found->second;
}

void Assembly::read_directive(std::string_view name, Parser& parser) {
  const Directive* directive = find_directive(name);
  if (!directive || directive->scope >= Directive::Scope::Chunk) {
    dialect_->interrupt();
    if (dialect_->directive(name, parser)) return;
  }
  if (!directive) throw StatementError{nullptr, concat("unknown directive '", name, "'")};
  needs_object |= directive->scope == Directive::Scope::Object;
  directive->run(*this, parser, directive->argument);
}

bool Assembly::common_directive(std::string_view name, Parser& parser) {
  const Directive* directive = find_directive(name);
  if (!directive) return false;
  needs_object |= directive->scope == Directive::Scope::Object;
  directive->run(*this, parser, directive->argument);
  return true;
}

void Assembly::read_instruction(Parser& parser) {
  const std::string_view text = parser.rest();
  const std::string_view others = dialect_->syntax.mnemonic_characters;
  const auto is_part = [&](char character) {
    return is_word_character(character) || character == '.' ||
           (character != '\t' && character != ' ' && others.find(character) != std::string_view::npos);
  };
  const std::string_view mnemonic(text.begin(), std::find_if_not(text.begin(), text.end(), is_part));
  parser.move_to(text.data() + mnemonic.size());
  const size_t assumed = assumptions.size();
  try {
    if (sections.absolute_offset) throw StatementError{nullptr, "a structure cannot hold instructions"};
    dialect_->instruction(in_lower_case(mnemonic), parser);
  } catch (const StatementError&) {
    // With better guesses it may fit. They come nearer if it takes some room now.
    if (assumptions.size() > assumed) chunk_->add_zeros(machine_->unit_size);
    throw;
  }
}

std::string_view Assembly::in_lower_case(std::string_view word) {
  if (std::ranges::none_of(word, [](char character) { return character != lower_case(character); })) return word;
  return source.keep(lower_cased(word));
}

std::pair<std::string, std::string> Assembly::read_named_file(Parser& parser) {
  const Parser start = parser;
  const std::string name = parser.expect_string();
  std::vector<std::string> paths = {name};
  for (const std::string& directory : options.include_directories) {
    if (!name.starts_with('/')) paths.push_back(concat(directory, "/", name));
  }
  for (const std::string& path : paths) {
    std::optional<FileContent> content = read_file(path, limits::assembly_file_bytes + 1);
    if (!content) continue;
    if (content->bytes.size() > limits::assembly_file_bytes) start.fail(concat("'", name, "' is too large"));
    if (std::ranges::find(included_files, path) == included_files.end()) included_files.push_back(path);
    return {path, std::move(content->bytes)};
  }
  start.fail(concat("cannot read '", name, "': ", std::strerror(errno)));
}

void Assembly::report(TextMessage::Kind kind, PlaceId place, std::string message, const char* position) {
  if (kind == TextMessage::Kind::Warning && options.no_warnings) return;
  if (options.warnings_are_errors) kind = TextMessage::Kind::Error;
  has_errors |= kind == TextMessage::Kind::Error;
  if (messages.size() < limits::assembly_messages)
    return source.describe({kind, std::move(message)}, place, position, messages);
  if (has_errors && assumptions.empty()) source.stop();
}

// Names.

NameId Assembly::find_compiler_name(std::string_view text) {
  if (const auto known = known_compiler_names_.find(text); known != known_compiler_names_.end()) return known->second;
  const std::optional<CompilerName> found =
      compiler_names_ && *compiler_names_ ? (*compiler_names_)(text) : std::nullopt;
  if (!found) return {};
  text = source.keep(text);
  const NameId id = names.add_nameless();
  Name& name = names[id];
  if (found->target.is_label()) {
    name.kind = Name::Kind::Label;
    name.label = found->target.label_id();
  } else {
    name = {.text = text, .kind = Name::Kind::Compiler, .symbol = found->target.symbol_id()};
    name.facts.binding = found->is_local ? Binding::Local : Binding::Global;
  }
  return known_compiler_names_[text] = id;
}

Value Assembly::value_of_name(std::string_view text) {
  if (text == "." || text == "$") return sections.absolute_offset ? Value{*sections.absolute_offset} : Value{0, here()};
  if (setting != Setting::File) {
    const NameId own = names.find(text);
    if (const NameId id = own && names[own].kind != Name::Kind::Undefined ? NameId() : find_compiler_name(text))
      return {0, id};
  }
  return names.refer_to(names.intern(text));
}

NameId Assembly::here() {
  const NameId id = names.add_nameless();
  define_label(id);
  return id;
}

void Assembly::define_label(NameId id) {
  chunk_->bind(names.label_of(id));
  names[id].kind = Name::Kind::Label;
  names[id].facts.is_odd = machine_->odd_function_addresses;
}

Operand Assembly::reference(std::string_view name) {
  if (name == ".") return operand_for({0, here()});
  const Value value = value_of_name(name);
  return value.is_constant() ? Operand::immediate(value.addend) : operand_for(value);
}

void Assembly::alias_register(std::string_view name, std::string_view spelling) {
  const std::string_view key = in_lower_case(name);
  if (spelling.empty()) {
    register_aliases_.erase(key);
  } else {
    const std::string_view meaning = source.keep(register_spelling(spelling));
    register_aliases_[source.keep(key)] = meaning;
  }
  needs_object = true;
}

std::string_view Assembly::register_spelling(std::string_view word) const {
  if (register_aliases_.empty()) return word;
  const auto found = register_aliases_.find(lower_cased(word));
  return found == register_aliases_.end() ? word : found->second;
}

// Instructions.

void Assembly::set_machine(const Machine& machine) {
  machine_ = &machine;
  if (chunk_) chunk_->set_machine(machine);
}

std::optional<Match> Assembly::match(std::string_view mnemonic, Parser operands) {
  return match_rows(*this, mnemonic, operands);
}

void Assembly::reject(std::string_view mnemonic, Parser operands) {
  if (mnemonic.empty()) operands.fail("expected a label, a directive or an instruction");
  throw explain_mismatch(*this, mnemonic, operands);
}

void Assembly::begin_instruction(bool has_references) {
  check_room(*this, Encoding::max_size);
  Piece& current = piece();
  current.alignment = std::max<uint64_t>(current.alignment, dialect_->syntax.instruction_alignment);
  if (has_references) chunk_->set_origin(source.place());
  note_instruction(*this);
  recent_labels_.clear();
}

void Assembly::emit(RowId row, Operands operands) {
  const bool has_references = has_reference(operands);
  begin_instruction(has_references);
  if (has_references && dialect_->syntax.relaxes) {
    if (!chunk_->try_emit(row, operands)) throw cannot_encode();
    return;
  }
  Encoding encoding;
  if (encode_first_fit(*machine_, row, operands, encoding) == 0) throw cannot_encode();
  chunk_->emit_encoding(encoding);
}

void Assembly::emit_exactly(RowId row, Operands operands) {
  Encoding encoding;
  if (!machine_->encode_row(row, operands, encoding)) throw cannot_encode();
  emit_bytes(encoding);
}

void Assembly::emit_bytes(const Encoding& encoding) {
  begin_instruction(encoding.reference_count != 0);
  chunk_->emit_encoding(encoding);
}

void Assembly::align_with_labels(uint64_t alignment) {
  const Label before = chunk_->label(chunk_->here());
  chunk_->align(alignment);
  const LabelId after = chunk_->here();
  if (recent_labels_.empty() || !is_same_place(chunk_->label(recent_labels_[0]), before)) return;
  if (is_same_place(chunk_->label(after), before)) return;
  for (LabelId id : recent_labels_) chunk_->equate(id, after, 0);
}

void Assembly::set_attribute(uint32_t tag, uint64_t value) {
  attributes.push_back({tag, value});
  needs_object = true;
}

}  // namespace prism::assembler
