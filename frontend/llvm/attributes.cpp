#include "frontend/llvm/attributes.h"

namespace prism::llvm {
namespace {

using enum FunctionAttributes::Flag;

struct ParameterWord {
  enum Argument : uint8_t { Ignored, Pointee, Alignment, StackAlignment, Refused };
  Spelling<23> name;
  uint8_t flags = 0;
  Argument argument = Ignored;
};

// clang-format off
constexpr ParameterWord parameter_words[] = {
    {"noundef"}, {"nonnull"}, {"nocapture"}, {"noalias"}, {"readonly"}, {"readnone"}, {"writeonly"}, {"returned"},
    {"immarg"}, {"nofree"}, {"writable"}, {"dead_on_unwind"}, {"allocalign"}, {"allocptr"}, {"dereferenceable"},
    {"dereferenceable_or_null"}, {"range"}, {"nofpclass"}, {"initializes"}, {"captures"},
    {"signext", Parameter::SignExtended}, {"zeroext", Parameter::ZeroExtended}, {"inreg", Parameter::InRegister},
    {"byval", Parameter::ByValue, ParameterWord::Pointee}, {"sret", Parameter::ResultAddress, ParameterWord::Pointee},
    {"elementtype", 0, ParameterWord::Pointee},
    {"align", 0, ParameterWord::Alignment}, {"alignstack", 0, ParameterWord::StackAlignment},
    {"nest", 0, ParameterWord::Refused}, {"inalloca", 0, ParameterWord::Refused}, {"byref", 0, ParameterWord::Refused},
    {"preallocated", 0, ParameterWord::Refused}, {"swiftself", 0, ParameterWord::Refused},
    {"swifterror", 0, ParameterWord::Refused}, {"swiftasync", 0, ParameterWord::Refused}};

struct FunctionWord {
  Spelling<24> name;
  uint16_t flags = 0;
};

/// Outside a group, only this list tells an attribute from the start of the next line.
constexpr FunctionWord function_words[] = {
    {"noreturn", NoReturn}, {"returns_twice", ReturnsTwice}, {"cold", Cold}, {"readonly", NoWrites},
    {"readnone", NoWrites | NoReads}, {"willreturn", WillReturn}, {"alwaysinline", AlwaysInline},
    {"noinline", NeverInline}, {"inlinehint", InlineHint}, {"naked", Naked | NeverInline}, {"optnone"},
    {"ssp", ProtectsStack}, {"sspstrong", ProtectsStack}, {"sspreq", ProtectsStack},
    {"memory"}, {"nounwind"}, {"uwtable"}, {"nofree"}, {"nosync"}, {"norecurse"}, {"nocallback"}, {"mustprogress"},
    {"speculatable"}, {"argmemonly"}, {"inaccessiblememonly"}, {"writeonly"}, {"optsize"}, {"minsize"}, {"hot"},
    {"builtin"}, {"nobuiltin"}, {"convergent"}, {"noduplicate"}, {"nomerge"}, {"nonlazybind"}, {"allocsize"},
    {"allockind"}, {"noimplicitfloat"}, {"noredzone"}, {"null_pointer_is_valid", NullIsAddress}};

struct ConventionWord {
  Spelling<16> name;
  CallingConvention meaning;
};

/// LLVM gives `fastcc` and `coldcc` only to functions whose callers are all in the file, so any convention will do.
constexpr ConventionWord convention_words[] = {
    {"fastcc", {}}, {"ccc", {}}, {"coldcc", {}}, {"x86_64_sysvcc", {}},
    {"x86_stdcallcc", {Convention::Stdcall}}, {"x86_fastcallcc", {Convention::Fastcall}},
    {"x86_thiscallcc", {Convention::Thiscall}},
    {"arm_aapcscc", {.float_passing = FloatPassing::IntegerRegisters}},
    {"arm_aapcs_vfpcc", {.float_passing = FloatPassing::FloatRegisters}}};
// clang-format on

/// Of `"name"="value"`, after the name.
std::string_view read_value(Lexer& lexer) {
  return lexer.accept('=') ? lexer.take(Token::Kind::String, "a string").text : "";
}

void read_string_attribute(Lexer& lexer, FunctionAttributes& attributes) {
  constexpr std::string_view refused =
      "implicit-section-name instrument-function-* patchable-function* fentry-call split-stack cmse_* "
      "zero-call-used-regs no_caller_saved_registers";
  if (is_listed(refused, lexer.token().text)) lexer.fail("the attribute '", lexer.token().text, "' is not supported");
  const std::string_view name = lexer.take(Token::Kind::String, "a string").text, value = read_value(lexer);
  if (name == "interrupt") attributes.interrupt_kind = value;
  if (name == "dontcall-error") attributes.call_error = value;
  if (name == "dontcall-warn") attributes.call_warning = value;
  if (name == "use-soft-float" && value == "true") attributes.flags |= SoftFloat;
  if (name == "long-call") attributes.flags |= LongCall;
  if (name == "short-call") attributes.flags |= ShortCall;
}

/// At the bracket of `memory(read, argmem: readwrite)`.
uint16_t read_memory_effects(Lexer& lexer) {
  uint16_t flags = NoWrites | NoReads;
  lexer.expect('(');
  do {
    lexer.accept(Token::Kind::Label);
    const std::string_view effect = lexer.take(Token::Kind::Word, "a kind of access").text;
    if (effect != "none") flags &= effect == "read" ? static_cast<uint16_t>(NoWrites) : uint16_t{0};
  } while (lexer.accept(','));
  lexer.expect(')');
  return flags;
}

void read_word_attribute(Lexer& lexer, FunctionAttributes& attributes) {
  if (const FunctionWord* word = find_word(function_words, lexer)) attributes.flags |= word->flags;
  const Token name = lexer.take(Token::Kind::Word, "an attribute");
  if (name.text.starts_with("sanitize_") || name.text == "safestack" || name.text == "shadowcallstack")
    fail_at(name.offset, "the attribute '", name.text, "' is not supported");
  if (name.text == "memory") {
    attributes.flags |= read_memory_effects(lexer);
  } else if (lexer.is('(')) {
    lexer.skip_brackets();
  } else if (lexer.accept('=')) {
    lexer.take_number();
  }
}

}  // namespace

void read_parameter_attributes(Lexer& lexer, TypeTable& types, Parameter& parameter) {
  for (;;) {
    const uint32_t start = lexer.offset();
    if (lexer.accept(Token::Kind::String)) {
      read_value(lexer);
      continue;
    }
    const ParameterWord* word = accept_word(parameter_words, lexer);
    if (!word) return;
    parameter.flags |= word->flags;
    if (word->argument == ParameterWord::Refused)
      fail_at(start, "the attribute '", word->name.text(), "' is not supported");
    if (word->argument == ParameterWord::Ignored) {
      if (lexer.is('(')) lexer.skip_brackets();
      continue;
    }
    const bool has_brackets = lexer.accept('(');
    if (word->argument == ParameterWord::Pointee) {
      if (!has_brackets)
        fail_at(start, "since LLVM 12 this needs an explicit type, as in '", word->name.text(), "(i32)'");
      parameter.pointee = types.read_sized(lexer);
    } else {
      (word->argument == ParameterWord::Alignment ? parameter.alignment : parameter.stack_alignment) =
          lexer.take_alignment();
    }
    if (has_brackets) lexer.expect(')');
  }
}

CallingConvention read_calling_convention(Lexer& lexer) {
  const std::string_view text = lexer.token().text;
  if (!lexer.is(Token::Kind::Word) || !(text.ends_with("cc") || text.ends_with("_pcs"))) return {};
  const ConventionWord* word = accept_word(convention_words, lexer);
  if (!word) lexer.fail("the calling convention '", text, "' is not supported");
  return word->meaning;
}

void FunctionAttributes::merge(const FunctionAttributes& other) {
  flags |= other.flags;
  if (other.interrupt_kind) interrupt_kind = other.interrupt_kind;
  if (!other.call_error.empty()) call_error = other.call_error;
  if (!other.call_warning.empty()) call_warning = other.call_warning;
}

void AttributeGroups::define(Lexer& lexer) {
  FunctionAttributes& attributes = groups_[lexer.take(Token::Kind::Hash, "the number of a group").text];
  lexer.expect('=');
  lexer.expect('{');
  while (!lexer.accept('}')) {
    lexer.is(Token::Kind::String) ? read_string_attribute(lexer, attributes) : read_word_attribute(lexer, attributes);
  }
}

void AttributeGroups::read(Lexer& lexer, FunctionAttributes& attributes) const {
  for (;;) {
    if (lexer.is(Token::Kind::Hash) && !lexer.token().text.starts_with("dbg_")) {
      // As in LLVM, a group that is never defined is empty.
      if (const auto group = groups_.find(lexer.token().text); group != groups_.end()) attributes.merge(group->second);
      lexer.advance();
    } else if (lexer.is(Token::Kind::String)) {
      read_string_attribute(lexer, attributes);
    } else if (find_word(function_words, lexer)) {
      read_word_attribute(lexer, attributes);
    } else {
      return;
    }
  }
}

}  // namespace prism::llvm
