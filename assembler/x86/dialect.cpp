// AT&T syntax, as far as the rows do not tell it: prefixes, other names for mnemonics, and the directives that choose
// the mode and the processor.
#include "assembler/text/dialect.h"

#include <algorithm>
#include <deque>
#include <string>

#include "assembler/text/spellings.h"
#include "assembler/x86/instructions.h"
#include "assembler/x86/matcher.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::x86 {
namespace {

using assembler::FeatureSet;
using assembler::Parser;

struct PrefixName {
  char name[9];
  uint8_t Prefixes::*kind;
  uint8_t byte;
};

constexpr PrefixName prefix_names[] = {
    {"lock", &Prefixes::lock, Prefix::lock},
    {"rep", &Prefixes::repeat, Prefix::repeat},
    {"repe", &Prefixes::repeat, Prefix::repeat},
    {"repz", &Prefixes::repeat, Prefix::repeat},
    {"xrelease", &Prefixes::repeat, Prefix::repeat},
    {"repne", &Prefixes::repeat, Prefix::repeat_while_unequal},
    {"repnz", &Prefixes::repeat, Prefix::repeat_while_unequal},
    {"xacquire", &Prefixes::repeat, Prefix::repeat_while_unequal},
    {"bnd", &Prefixes::repeat, Prefix::repeat_while_unequal},
    {"es", &Prefixes::segment, Prefix::es},
    {"cs", &Prefixes::segment, Prefix::cs},
    {"ss", &Prefixes::segment, Prefix::ss},
    {"ds", &Prefixes::segment, Prefix::ds},
    {"fs", &Prefixes::segment, Prefix::fs},
    {"gs", &Prefixes::segment, Prefix::gs},
    {"notrack", &Prefixes::segment, Prefix::ds},
    {"data16", &Prefixes::operand_size, Prefix::operand_size},
    {"data32", &Prefixes::operand_size, Prefix::operand_size},
    {"addr16", &Prefixes::address_size, Prefix::address_size},
    {"addr32", &Prefixes::address_size, Prefix::address_size},
    {"rex", &Prefixes::rex, Prefix::rex},
    {"rex64", &Prefixes::rex, Prefix::rex | 8},
    {"rex.w", &Prefixes::rex, Prefix::rex | 8},
};

struct Processor {
  char names[48];
  FeatureSet lacks;
};

constexpr FeatureSet after_pentium3 = Feature::sse2 | Feature::extensions;
constexpr FeatureSet after_i686 = after_pentium3 | Feature::mmx | Feature::sse;
constexpr Processor processors[] = {
    {"i8086 i186 i286 i386", after_i686 | Feature::i686 | Feature::i586 | Feature::i486},
    {"i486", after_i686 | Feature::i686 | Feature::i586},
    {"i586 pentium", after_i686 | Feature::i686},
    {"i686 pentiumpro", after_i686},
    {"pentiumiii", after_pentium3},
    {"pentium4 generic64 k8 opteron", Feature::extensions},
    {"default prescott nocona core* amdfam10 znver*", 0},
};

/// The mnemonic by which the table knows an instruction.
std::string usual_name(std::string_view mnemonic, bool has_arguments) {
  if (mnemonic.starts_with("sal")) return concat("shl", mnemonic.substr(3));
  if (mnemonic == "movsxd") return "movslq";
  if (mnemonic.starts_with("movzx") || mnemonic.starts_with("movsx"))
    return concat(mnemonic.substr(0, 4), mnemonic.substr(5));
  if (!has_arguments && (mnemonic == "movsd" || mnemonic == "cmpsd")) return concat(mnemonic.substr(0, 4), 'l');
  return {};
}

class Dialect final : public assembler::Dialect {
 public:
  explicit Dialect(assembler::Reader& owner)
      : assembler::Dialect(owner, {.word_size = 2, .aligns_by_power = false, .relaxes = true}) {}

  // As under gcc, text may use what compiled code may not: it has often asked `cpuid` first.
  void begin() override {
    has_wide_stack_ = false;
    choose_machine(8 * reader.machine().address_size, 0);
  }

  void end() override {
    // Compiled code never passes through text, so `asm(".code16gcc")` at file scope could not change it.
    if (reader.is_from_c() && machine().mode != 8 * machine().address_size)
      throw assembler::StatementError{nullptr, "inline assembly must end in the mode that it began in"};
  }

  bool option(std::string_view word) override {
    if (word.starts_with("-march=")) return choose_processor(word.substr(word.find('=') + 1));
    return word == (machine().is_64_bit() ? "--64" : "--32") ||
           is_listed("-mtune=* -mrelax-relocations=yes -mx86-used-note=no -msyntax=att --divide", word);
  }

  bool directive(std::string_view name, Parser& parser) override;
  void instruction(std::string_view mnemonic, Parser& operands) override;
  std::optional<uint16_t> read_frame_register(Parser& parser) override;

  void refine_reference(Operand& operand, std::string_view name) override {
    if (operand.modifier == 0 && name == "_GLOBAL_OFFSET_TABLE_") operand.modifier = Modifier::gotpc;
  }

 private:
  const Machine& machine() const { return *machine_; }
  void choose_machine(unsigned mode, FeatureSet lacking);
  bool choose_processor(std::string_view name);
  bool read_prefix(std::string_view word, Parser& parser, Prefixes& prefixes) const;
  void emit_prefixes(const Prefixes& prefixes);
  void take_string_operands(Statement& statement, std::string& name) const;
  void emit_choice(const Choice& choice, const Prefixes& prefixes);

  std::deque<Machine> machines_;
  const Machine* machine_ = nullptr;
  FeatureSet lacking_ = 0;
  bool has_wide_stack_ = false;
};

void Dialect::choose_machine(unsigned mode, FeatureSet lacking) {
  Machine wanted(reader.machine().address_size, mode);
  wanted.features &= ~lacking;
  const auto known = std::ranges::find_if(
      machines_, [&](const Machine& other) { return other.mode == mode && other.features == wanted.features; });
  machine_ = known != machines_.end() ? &*known : &machines_.emplace_back(wanted);
  lacking_ = lacking;
  reader.set_machine(*machine_);
}

/// A processor, or an extension such as `.sse4.2`; or both, as `i686+sse2`. An extension allows all instructions.
bool Dialect::choose_processor(std::string_view name) {
  const std::string_view base = name.substr(0, name.find_first_of(".+"));
  const auto* found =
      std::ranges::find_if(processors, [&](const Processor& each) { return is_listed(each.names, base); });
  if (!base.empty() && found == std::end(processors)) return false;
  choose_machine(machine().mode, base == name && !base.empty() ? found->lacks : 0);
  return true;
}

bool Dialect::directive(std::string_view name, Parser& parser) {
  if (name == ".value") {
    reader.read_data(parser, 2, 0);
  } else if (name == ".tfloat") {
    reader.read_floats(parser, FloatFormat::X87);
  } else if (is_listed(".code16 .code16gcc .code32 .code64", name)) {
    has_wide_stack_ = name == ".code16gcc";
    choose_machine(name == ".code64" ? 64 : name == ".code32" ? 32 : 16, lacking_);
  } else if (name == ".arch") {
    const std::string_view processor = parser.expect_name();
    if (!choose_processor(processor)) parser.fail(concat("unknown processor '", processor, "'"));
  } else if (name == ".att_syntax") {
    parser.accept_word("prefix");
  } else if (name == ".intel_syntax") {
    parser.fail("Intel syntax is not supported; write AT&T syntax");
  } else {
    return false;
  }
  return true;
}

std::optional<uint16_t> Dialect::read_frame_register(Parser& parser) {
  Parser ahead = parser;
  ahead.accept('%');
  const std::string_view name = ahead.word();
  std::optional<uint16_t> number;
  if (name == (machine().is_64_bit() ? "rip" : "eip")) {
    number = machine().frame.return_address;
  } else if (name == (machine().is_64_bit() ? "rflags" : "eflags")) {
    number = machine().is_64_bit() ? 49 : 9;
  } else if (const std::optional<Argument> reg = find_register(name, ahead); reg && reg->value.is_register()) {
    number = machine().dwarf_number(reg->value.register_id());
  }
  if (number) parser = ahead;
  return number;
}

/// `word` is empty before a pseudo-prefix in braces.
bool Dialect::read_prefix(std::string_view word, Parser& parser, Prefixes& prefixes) const {
  if (word.empty()) {
    if (parser.accept("{disp32}")) {
      prefixes.displacement_size = 4;
    } else if (parser.accept("{disp8}")) {
      prefixes.displacement_size = 1;
    } else {
      parser.fail("expected an instruction");
    }
    return true;
  }
  const auto* found = std::ranges::find_if(
      prefix_names, [&](const PrefixName& each) { return each.name[0] == word[0] && each.name == word; });
  if (found == std::end(prefix_names)) return false;
  if (found->kind == &Prefixes::rex && machine().mode != 64)
    parser.fail(concat("'", word, "' exists only in 64-bit mode"));
  if (prefixes.*found->kind != 0) parser.fail(concat("'", word, "' follows another prefix of its kind"));
  prefixes.*found->kind = found->byte;
  return true;
}

void Dialect::emit_prefixes(const Prefixes& prefixes) {
  assembler::Encoding encoding;
  for (uint8_t byte :
       {prefixes.segment, prefixes.address_size, prefixes.operand_size, prefixes.repeat, prefixes.lock, prefixes.rex}) {
    if (byte != 0) encoding.add_byte(byte);
  }
  if (encoding.size != 0) reader.emit_bytes(encoding);
}

/// The operands of a string instruction are fixed, and only tell its size, the width of its addresses and the segment
/// of its source: `lods %fs:(%esi), %al` is `fs lodsb`. `name` receives the mnemonic, if that gets a suffix.
void Dialect::take_string_operands(Statement& statement, std::string& name) const {
  const std::string_view mnemonic = statement.mnemonic;
  const std::string_view stem = mnemonic.substr(0, mnemonic.starts_with("ins") ? 3 : 4);
  const bool is_string = (stem.ends_with('s') || stem == "xlat") && mnemonic.size() <= stem.size() + 1 &&
                         is_listed("movs cmps stos lods scas ins outs xlat", stem) &&
                         mnemonic.find_first_not_of("bwlq", stem.size()) == std::string_view::npos;
  if (!is_string) return;
  const bool has_register = is_listed("stos lods scas", stem);
  const auto is_port = [](const Argument& argument) {
    return (argument.is_memory() ? argument.address.base : argument.value) == Operand::reg(Reg::rdx);
  };
  const auto is_fixed = [&](const Argument& argument) {
    if (is_port(argument)) return stem == "ins" || stem == "outs";
    if (argument.is_gpr()) return has_register && argument.value == Operand::reg(Reg::rax);
    const Address& address = argument.address;
    const bool is_destination =
        address.base == Operand::reg(Reg::rdi) && (argument.segment == 0 || argument.segment == Prefix::es);
    const bool is_source = address.base == Operand::reg(stem == "xlat" ? Reg::rbx : Reg::rsi);
    return argument.is_memory() && (is_source || is_destination) && address.index.is_none() &&
           argument.value == Operand::immediate(0);
  };
  if (!std::ranges::all_of(statement.arguments, is_fixed)) return;

  std::string sized;
  for (const Argument& argument : statement.arguments) {
    if (is_port(argument)) continue;
    if (argument.is_gpr()) {
      sized = concat(stem, "qlwb"[static_cast<unsigned>(argument.sort)]);
      if (mnemonic != stem && mnemonic != sized) return;
      continue;
    }
    const Address& address = argument.address;
    const unsigned bits = address.has(AddressMode::Short) ? 16 : address.has(AddressMode::Narrow) ? 32 : 64;
    if (bits != machine().mode) statement.prefixes.address_size = Prefix::address_size;
    if (address.base.id != Reg::rdi && argument.segment != 0 && argument.segment != Prefix::ds)
      statement.prefixes.segment = argument.segment;
  }
  statement.arguments.clear();
  if (!sized.empty()) statement.mnemonic = name = sized;
}

void Dialect::instruction(std::string_view mnemonic, Parser& operands) {
  Statement statement{.mnemonic = mnemonic, .has_wide_stack = has_wide_stack_};
  std::string name;
  while (read_prefix(statement.mnemonic, operands, statement.prefixes)) {
    if (operands.at_end()) return emit_prefixes(statement.prefixes);
    name = operands.peek() == '{' ? std::string() : assembler::lower_cased(operands.name());
    statement.mnemonic = name;
  }

  const unsigned mode = machine().mode;
  const unsigned other_bits = mode == 32 ? 16 : 32;
  statement.arguments = read_arguments(operands, mode, statement.prefixes.address_size != 0 ? other_bits : mode);
  if (std::string usual = usual_name(statement.mnemonic, !statement.arguments.empty()); !usual.empty())
    statement.mnemonic = name = std::move(usual);
  if (!statement.arguments.empty()) take_string_operands(statement, name);

  const Choice choice = choose_row(machine(), statement, operands);
  if (choice.has_guessed_size)
    reader.warn(
        concat("'", statement.mnemonic, "' has no suffix and no register operand, so it has the mode's usual size"));
  emit_choice(choice, statement.prefixes);
}

/// Only a branch is left to layout, since only its length may change.
void Dialect::emit_choice(const Choice& choice, const Prefixes& prefixes) {
  const assembler::RowId row = choice.match.row, longer = instruction_set.row(row).fallback;
  const bool may_grow =
      longer != 0 && choice.encoding.reference_count != 0 && choice.encoding.references[0].type == short_branch;
  if (may_grow && prefixes.displacement_size == 4) {
    assembler::Encoding encoding;
    encode_instruction(machine(), longer, choice.match.operands(), prefixes, encoding);
    return reader.emit_bytes(encoding);
  }
  const bool has_prefix_bytes = !instruction_set.row(row).has(assembler::Property::Custom) || may_grow;
  if (has_prefix_bytes) emit_prefixes(prefixes);
  if (may_grow) return reader.emit(row, choice.match.operands());
  reader.emit_bytes(choice.encoding);
}

}  // namespace

std::unique_ptr<assembler::Dialect> Machine::make_dialect(assembler::Reader& reader) const {
  return std::make_unique<Dialect>(reader);
}

}  // namespace prism::x86
