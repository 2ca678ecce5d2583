// The directives and statements of GNU as for AArch64 that are no rows of the tables.
#include <map>
#include <string>

#include "assembler/aarch64/machine.h"
#include "assembler/aarch64/relocations.h"
#include "assembler/text/dialect.h"
#include "assembler/text/spellings.h"
#include "support/text.h"

namespace prism::aarch64 {
namespace {

using assembler::Operand;
using assembler::Parser;

constexpr unsigned instruction_size = 4;

/// Without what GNU as lets an operand say needlessly: the count in `v0.2d[1]`, and the offset in `[x0, #0]`.
std::string respelled(std::string_view operands) {
  std::string text;
  for (const char character : operands) {
    if (character == '[' && text.size() >= 2 && !assembler::is_decimal_digit(text.back())) {
      const size_t dot = text.find_last_not_of("0123456789", text.size() - 2);
      if (dot != std::string::npos && text[dot] == '.') text.erase(dot + 1, text.size() - dot - 2);
    }
    if (character == ']' && text.ends_with('0')) {
      const size_t comma = text.find_last_not_of(" \t#", text.size() - 2);
      if (comma != std::string::npos && text[comma] == ',') text.resize(comma);
    }
    text += character;
  }
  return text;
}

class Dialect final : public assembler::Dialect {
 public:
  explicit Dialect(assembler::Reader& owner)
      : assembler::Dialect(
            owner, {.comment_characters = "", .has_slash_comments = true, .instruction_alignment = instruction_size}) {}

  /// What one `asm` says of the processor holds for the later ones.
  void begin() override {
    if (chosen_) reader.set_machine(*chosen_);
  }

  bool option(std::string_view word) override {
    if (word.starts_with("-march=")) return choose(find_architecture(word.substr(word.find('=') + 1)));
    if (word.starts_with("-mcpu=")) return choose(find_cpu(word.substr(word.find('=') + 1)));
    return word == "-EL" || word == "-mabi=lp64";
  }

  bool directive(std::string_view name, Parser& parser) override {
    if (name == ".loc" || name.starts_with(".cfi_")) return false;
    may_be_misaligned_ = true;
    if (name == ".arch" || name == ".cpu" || name == ".arch_extension") {
      read_processor(name, parser);
    } else if (name == ".xword" || name == ".dword") {
      reader.read_data(parser, 8, 0);
    } else if (name == ".inst") {
      read_instruction_words(parser);
    } else if (name == ".ltorg" || name == ".pool") {
      reader.chunk().flush_literals();
    } else if (name == ".even") {
      reader.chunk().align(2);
    } else if (name == ".unreq") {
      reader.alias_register(parser.expect_name(), {});
    } else if (name == ".variant_pcs") {
      constexpr uint8_t variant_calling_convention = 0x80;
      reader.facts(parser.expect_name()).other |= variant_calling_convention;
    } else if (name == ".tlsdesccall" || name == ".tlsdescadd" || name == ".tlsdescldr") {
      const Operand symbol = reader.reference(parser.expect_name());
      reader.chunk().relocate(name == ".tlsdesccall"  ? Reloc::TlsDescriptorCall
                              : name == ".tlsdescadd" ? Reloc::TlsDescriptorAdd
                                                      : Reloc::TlsDescriptorLoad,
                              symbol);
    } else {
      return false;
    }
    return true;
  }

  void instruction(std::string_view mnemonic, Parser& operands) override {
    if (operands.peek() == '.' && operands.accept_word(".req"))
      return reader.alias_register(mnemonic, operands.take_rest());
    align_for_code();
    std::optional<assembler::Match> match = reader.match(mnemonic, operands);
    if (!match) match = reader.match(mnemonic, operands.with_text(respelled(operands.rest())));
    if (!match) reader.reject(mnemonic, operands);
    operands.take_rest();
    emit(*match);
  }

  void emit(const assembler::Match& match) override {
    if (match.row != Row::ldr32_value && match.row != Row::ldr64_value) return assembler::Dialect::emit(match);
    const bool is_wide = match.row == Row::ldr64_value;
    const Operand value = match.values[1];
    if (!is_wide && value.is_immediate() && !fits_signed(value.value, 32) && !fits_unsigned(value.value, 32)) {
      throw assembler::StatementError{nullptr, concat("the value ", value.value, " does not fit in 32 bits")};
    }
    const assembler::LabelId literal = reader.chunk().literal(value, is_wide ? 8 : 4, UINT32_MAX);
    reader.emit(is_wide ? Row::ldr64_literal : Row::ldr32_literal, {match.values[0], Operand::label(literal)});
  }

  std::optional<int64_t> fold(assembler::ModifierId modifier, int64_t value) const override {
    return modifier == Modifier::lo12 ? std::optional(value & 0xfff) : std::nullopt;
  }

  std::optional<assembler::RelocationName> find_relocation(std::string_view name) const override {
    constexpr assembler::SpelledRelocation names[] = {
        {"R_AARCH64_NONE", {0, 0}},
        {"R_AARCH64_ABS64", {Reloc::Data64, 8}},
        {"R_AARCH64_ABS32", {Reloc::Data32, 4}},
        {"R_AARCH64_ABS16", {Reloc::Data16, 2}},
        {"R_AARCH64_PREL64", {Reloc::Distance64, 8}},
        {"R_AARCH64_PREL32", {Reloc::Distance32, 4}},
        {"R_AARCH64_PREL16", {Reloc::Distance16, 2}},
        {"R_AARCH64_JUMP26", {Reloc::Jump, 0}},
        {"R_AARCH64_CALL26", {Reloc::Call, 0}},
    };
    return assembler::find_spelled(names, name);
  }

 private:
  bool choose(const std::optional<Processor>& processor) {
    if (!processor) return false;
    chosen_ = &machines_.try_emplace(processor->features, processor->features).first->second;
    reader.set_machine(*chosen_);
    return true;
  }

  void read_processor(std::string_view directive, Parser& parser) {
    const std::string_view name = parser.rest();
    std::optional<Processor> processor;
    if (directive == ".arch_extension") {
      processor.emplace().features = reader.machine().features;
      if (!apply_extension(*processor, name)) processor.reset();
    } else {
      processor = directive == ".arch" ? find_architecture(name) : find_cpu(name);
    }
    if (!choose(processor)) parser.fail(concat("'", name, "' is unknown to '", directive, "'"));
    parser.take_rest();
  }

  void read_instruction_words(Parser& parser) {
    align_for_code();
    do {
      const std::optional<int64_t> word = parser.constant();
      if (!word || (!fits_signed(*word, 32) && !fits_unsigned(*word, 32)))
        parser.fail("expected a constant of 32 bits");
      assembler::Encoding encoding;
      encoding.add_integer(*word, instruction_size, ByteOrder::Little);
      reader.emit_bytes(encoding);
    } while (parser.accept(','));
  }

  /// An instruction that follows data is aligned, though a label between the two is not.
  void align_for_code() {
    if (std::exchange(may_be_misaligned_, false)) reader.chunk().align(instruction_size);
  }

  std::map<assembler::FeatureSet, Machine> machines_;
  const Machine* chosen_ = nullptr;
  bool may_be_misaligned_ = false;
};

}  // namespace

std::unique_ptr<assembler::Dialect> Machine::make_dialect(assembler::Reader& reader) const {
  return std::make_unique<Dialect>(reader);
}

}  // namespace prism::aarch64
