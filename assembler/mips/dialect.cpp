// The assembly language of MIPS, as GNU as reads it: the names of registers, the directives, and the way from a
// statement to its macro.
#include "assembler/text/dialect.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "assembler/mips/expansions.h"
#include "assembler/mips/procedures.h"
#include "assembler/mips/relocations.h"
#include "assembler/text/spellings.h"
#include "support/text.h"

namespace prism::mips {
namespace {

using assembler::ModifierId;
using assembler::Operand;
using assembler::Operands;
using assembler::Parser;
using assembler::RegisterId;
using assembler::RowId;
using assembler::Section;

struct DataDirective {
  std::string_view name;
  uint8_t size;
  ModifierId modifier = 0;
};

/// These align what they add, and the labels before it.
constexpr DataDirective data_directives[] = {{".half", 2},
                                             {".hword", 2},
                                             {".short", 2},
                                             {".word", 4},
                                             {".int", 4},
                                             {".long", 4},
                                             {".dword", 8},
                                             {".quad", 8},
                                             {".float", 4},
                                             {".single", 4},
                                             {".double", 8},
                                             {".gpword", 4, Modifier::gp_word},
                                             {".gpdword", 8, Modifier::gp_word}};
/// These do not, as they stand within debug information.
constexpr DataDirective thread_offset_directives[] = {{".dtprelword", 4, Modifier::dtprel},
                                                      {".dtpreldword", 8, Modifier::dtprel},
                                                      {".tprelword", 4, Modifier::tprel},
                                                      {".tpreldword", 8, Modifier::tprel}};

constexpr assembler::SpelledRelocation relocation_names[] = {
    {"R_MIPS_JALR", {Reloc::CallHint, 0}},   {"R_MIPS_16", {Reloc::Data16, 2}},
    {"R_MIPS_32", {Reloc::Data32, 4}},       {"R_MIPS_64", {Reloc::Data64, 8}},
    {"R_MIPS_26", {Reloc::Jump, 0}},         {"R_MIPS_HI16", {Reloc::High, 0}},
    {"R_MIPS_LO16", {Reloc::Low, 0}},        {"R_MIPS_GPREL16", {Reloc::GpRelative, 0}},
    {"R_MIPS_GOT16", {Reloc::Got, 0}},       {"R_MIPS_CALL16", {Reloc::Call, 0}},
    {"R_MIPS_PC16", {Reloc::Branch, 0}},     {"R_MIPS_GPREL32", {Reloc::GpRelative32, 4}},
    {"R_MIPS_PC32", {Reloc::Distance32, 4}}, {"R_MIPS_NONE", {0, 0}}};

/// The number after `prefix`, if it is below `count`.
std::optional<unsigned> number_after(std::string_view word, std::string_view prefix, unsigned count) {
  if (!word.starts_with(prefix)) return std::nullopt;
  word.remove_prefix(prefix.size());
  if (word.empty() || word.size() > 2 || !std::ranges::all_of(word, assembler::is_decimal_digit)) return std::nullopt;
  const unsigned number = word.size() == 1 ? word[0] - '0' : 10 * (word[0] - '0') + word[1] - '0';
  return number < count ? std::optional(number) : std::nullopt;
}

/// `word` follows the `$`. n64 has four more registers for arguments, and its t0 to t3 are o32's t4 to t7.
std::optional<RegisterId> register_named(std::string_view word, bool is_n64) {
  if (const auto number = number_after(word, "", 32)) return Reg::zero + *number;
  if (const auto number = number_after(word, "f", 32)) return Reg::f0 + *number;
  if (const auto number = number_after(word, "a", is_n64 ? 8 : 4)) return Reg::a0 + *number;
  if (const auto number = number_after(word, "ta", 4)) return (is_n64 ? Reg::t0 : Reg::t4) + *number;
  if (const auto number = number_after(word, "kt", 2)) return Reg::k0 + *number;
  if (const auto number = number_after(word, "t", 8); number && is_n64)
    return *number < 4 ? std::optional<RegisterId>(Reg::t4 + *number) : std::nullopt;
  if (word == "s8") return Reg::fp;
  if (word == "AT") return Reg::at;
  for (RegisterId id = Reg::zero; id <= Reg::ra; ++id) {
    if (word == instruction_set.register_name(id)) return id;
  }
  return std::nullopt;
}

class Dialect final : public assembler::Dialect {
 public:
  Dialect(assembler::Reader& owner, const Configuration& configuration)
      : assembler::Dialect(owner, {.temporary_prefix = configuration.is_n64 ? ".L" : "$", .instruction_alignment = 4}),
        file_(configuration),
        mode_(configuration) {}

  void begin() override {
    out_.restart();
    update_machine();
  }

  bool option(std::string_view word) override;
  void interrupt() override { out_.pin(); }
  const assembler::Machine& file_machine(const assembler::Machine& first) override;
  bool directive(std::string_view name, Parser& parser) override;

  void instruction(std::string_view mnemonic, Parser& operands) override {
    takes_numbered_floats_ = mnemonic.ends_with("c1");
    has_low_half_ = operands.rest().find("%lo") != std::string_view::npos;
    assembler::Dialect::instruction(mnemonic, operands);
  }
  bool admits(RowId row, std::span<Operand> operands) override;
  void emit(const assembler::Match& match) override;

  std::optional<RegisterId> read_register(Parser& parser, assembler::RegisterClassId register_class,
                                          unsigned spelling) override;
  std::optional<int64_t> fold(ModifierId modifier, int64_t value) const override;
  std::optional<assembler::RelocationName> find_relocation(std::string_view name) const override {
    return assembler::find_spelled(relocation_names, name);
  }

 private:
  void update_machine();
  void expand(RowId row, Operands operands);
  bool set_option(Parser& parser);
  bool module_directive(std::string_view name, Parser& parser);
  bool section_directive(std::string_view name, Parser& parser);
  bool symbol_directive(std::string_view name, Parser& parser);
  bool data_directive(std::string_view name, Parser& parser);
  void align(Parser& parser);

  TextMode file_, mode_;
  std::vector<TextMode> pushed_;
  std::deque<Machine> machines_;
  Emitter out_{reader, mode_};
  AddressMacros addresses_{out_};
  Procedures procedures_{reader, addresses_};
  bool is_whole_file_ = false;
  bool has_unordered_code_ = false;
  bool aligns_data_ = true;
  bool takes_numbered_floats_ = false;  ///< Moves, loads and stores may write `$2` for `$f2`.
  bool has_low_half_ = false;  ///< Whether the statement has a `%lo`, which suits a field with or without a sign.
};

void Dialect::update_machine() {
  const auto suits = [&](const assembler::Machine& machine) {
    return machine.features == mode_.features() &&
           static_cast<const Machine&>(machine).configuration.float_registers == mode_.float_registers;
  };
  if (suits(reader.machine())) return;
  const auto found = std::ranges::find_if(machines_, suits);
  reader.set_machine(found != machines_.end() ? *found : machines_.emplace_back(mode_));
}

bool Dialect::option(std::string_view word) {
  if (word == "--whole-file") {
    is_whole_file_ = true;
    mode_.linking = file_.linking = file_.text_linking;
  } else if (word.starts_with("-O")) {
    // Compiled code is to be the same whether or not it passes through -S.
    out_.fills_slots = word >= "-O2" && is_whole_file_;
  } else if (word == "-KPIC" || word == "-call_shared") {
    mode_.linking = file_.linking = Linking::PositionIndependent;
  } else if (word == "-call_nonpic" || word == "-non_shared") {
    mode_.linking = file_.linking = word == "-call_nonpic" ? Linking::Executable : Linking::Absolute;
  } else {
    return word == "--break" || word == "--no-trap";
  }
  return true;
}

const assembler::Machine& Dialect::file_machine(const assembler::Machine& /*first*/) {
  Machine& machine = machines_.emplace_back(file_);
  if (!has_unordered_code_) machine.elf.flags &= ~elf_flag_no_reorder;
  return machine;
}

// Instructions.

std::optional<RegisterId> Dialect::read_register(Parser& parser, assembler::RegisterClassId register_class,
                                                 unsigned spelling) {
  Parser ahead = parser;
  if (!ahead.accept('$')) return parser.named_register(register_class, spelling);
  const std::string_view word = ahead.word();
  std::optional<RegisterId> found = register_named(word, mode_.is_n64);
  if (!found) return std::nullopt;
  if (register_class == RegClass::fpr && takes_numbered_floats_ && assembler::is_decimal_digit(word[0]))
    found = Reg::f0 + *found;
  if (register_class != assembler::no_class && !instruction_set.members(register_class).contains(*found))
    return std::nullopt;
  parser = ahead;
  return found;
}

/// `admits` adapts a part to a field of the other signedness.
std::optional<int64_t> Dialect::fold(ModifierId modifier, int64_t value) const {
  switch (modifier) {
    case Modifier::lo: return sign_extend(value, 16);
    case Modifier::hi: return zero_extend(adjusted_high_half(value), 16);
    case Modifier::higher: return zero_extend(adjusted_high_half(adjusted_high_half(value)), 16);
    case Modifier::highest: return zero_extend(adjusted_high_half(adjusted_high_half(adjusted_high_half(value))), 16);
    default: return std::nullopt;
  }
}

bool Dialect::admits(RowId row, std::span<Operand> operands) {
  if ((row == Row::ld || row == Row::sd) && !mode_.has_wide_registers) return false;
  const std::span<const assembler::OperandInfo> infos = instruction_set.operands(row);
  if (infos.empty() || (infos.back().kind != Kind::offset && infos.back().kind != Kind::uimm16)) return true;
  Operand& value = operands[infos.size() - 1];
  if (value.is_immediate() && !mode_.has_wide_registers && fits_unsigned(value.value, 32))
    value.value = sign_extend(value.value, 32);
  // An access has a macro for what does not fit. Arithmetic has none, and takes 16 bits without a sign too.
  if (!(row >= Row::addiu && row <= Row::lui) && !(row >= Row::tgei && row <= Row::tnei)) return true;
  if (value.is_immediate() && infos.back().kind == Kind::offset && fits_unsigned(value.value, 16))
    value.value = sign_extend(value.value, 16);
  if (value.is_immediate() && infos.back().kind == Kind::uimm16 && has_low_half_ && fits_signed(value.value, 16))
    value.value &= 0xffff;
  if (value.kind == assembler::OperandKind::Label && value.modifier == 0) value.modifier = Modifier::lo;
  return true;
}

void Dialect::emit(const assembler::Match& match) {
  for (const Operand& operand : match.operands()) {
    if (mode_.scratch != Reg::zero && operand == reg(mode_.scratch)) {
      reader.warn("the register that macros use is named without '.set noat'");
      break;
    }
  }
  const uint64_t before = out_.count();
  const bool is_in_slot = out_.is_in_slot();
  expand(match.row, match.operands());
  if (out_.count() - before <= 1) return;
  if (is_in_slot) {
    reader.warn("a macro in a delay slot gives several instructions");
  } else if (!mode_.allows_macros) {
    reader.warn("a macro gives several instructions, after '.set nomacro'");
  }
}

void Dialect::expand(RowId row, Operands operands) {
  if (row == Row::jal) return addresses_.call(operands[0]);
  if (row == Row::j && mode_.is_position_independent()) return out_.emit(Row::b, operands);
  if (!instruction_set.row(row).has(assembler::Property::Macro)) return out_.emit(row, operands);
  const int64_t how = operands[0].value, what = operands[1].value;
  const Operands rest = operands.subspan(2);
  row = static_cast<RowId>(what);
  switch (how) {
    case Expansion::Same: return out_.emit(row, rest);
    case Expansion::Address: return addresses_.load_address(rest[0], rest[1], rest[2]);
    case Expansion::Access: return addresses_.access(row, rest[0], rest[1], rest[2]);
    case Expansion::Unaligned: return addresses_.access_unaligned(row, rest[0], rest[1], rest[2]);
    case Expansion::Call: return addresses_.call_register(rest[0].is_register() ? rest[0] : reg(Reg::ra), rest[1]);
    default: return expand_arithmetic(out_, how, what, rest);
  }
}

// Directives.

bool Dialect::directive(std::string_view name, Parser& parser) {
  if (name == ".loc" || name.starts_with(".cfi_")) return false;
  if (name == ".set") return set_option(parser);
  return data_directive(name, parser) || procedures_.directive(name, parser) || section_directive(name, parser) ||
         symbol_directive(name, parser) || module_directive(name, parser);
}

/// With a comma, `.set` is an assignment as everywhere else.
bool Dialect::set_option(Parser& parser) {
  Parser ahead = parser;
  const std::string_view name = ahead.name();
  if (ahead.accept(',')) {
    const std::optional<RegisterId> value = ahead.reg(assembler::no_class);
    if (!value) return false;
    reader.alias_register(name, instruction_set.register_spelling(*value));
  } else if (name == "push") {
    pushed_.push_back(mode_);
  } else if (name == "pop") {
    if (pushed_.empty()) parser.fail("'.set pop' without '.set push'");
    mode_ = pushed_.back();
    mode_.linking = file_.linking;
    pushed_.pop_back();
  } else if (name == "at" && ahead.accept('=')) {
    const std::optional<RegisterId> chosen = ahead.reg(RegClass::gpr);
    if (!chosen) ahead.fail("expected a register");
    mode_.scratch = *chosen;
  } else {
    const std::string word = ahead.accept('=') ? concat(name, "=", ahead.word()) : std::string(name);
    if (!mode_.choose(word, file_)) parser.fail(concat("'.set ", word, "' is not supported"));
  }
  parser = ahead;
  has_unordered_code_ |= !mode_.reorders;
  update_machine();
  return true;
}

/// What holds for the whole file.
bool Dialect::module_directive(std::string_view name, Parser& parser) {
  if (name == ".module") {
    const std::string_view word = parser.rest();
    if (!file_.choose_processor(word) || file_.architecture.release == 0)
      parser.fail(concat("'.module ", word, "' is not supported"));
    mode_.choose_processor(parser.take_rest());
    if (!word.starts_with("gp=")) mode_.has_wide_registers = file_.has_wide_registers = file_.is_n64;
    update_machine();
  } else if (name == ".nan") {
    file_.has_nan2008 = parser.accept_word("2008");
    if (!file_.has_nan2008 && !parser.accept_word("legacy")) parser.fail("expected '2008' or 'legacy'");
  } else if (name == ".abicalls" || (name == ".option" && parser.accept_word("pic2"))) {
    mode_.linking = file_.linking = Linking::PositionIndependent;
  } else if (name == ".option" && parser.accept_word("pic0")) {
    if (file_.is_position_independent()) mode_.linking = file_.linking = Linking::Executable;
  } else if (name == ".option" || name == ".livereg" || name == ".verstamp" || name == ".insn") {
    if (name == ".option" && !parser.accept('O')) parser.fail("expected 'pic0' or 'pic2'");
    parser.take_rest();
  } else {
    return false;
  }
  return true;
}

bool Dialect::section_directive(std::string_view name, Parser& parser) {
  if (name == ".text" || name == ".data" || name == ".bss" || name == ".section") {
    aligns_data_ = true;
    return false;
  }
  if (name == ".rdata" || name == ".sdata" || name == ".sbss") {
    aligns_data_ = true;
    reader.enter_section(name == ".rdata"   ? Section::read_only()
                         : name == ".sdata" ? Section::data(".sdata")
                                            : Section::zeros(".sbss"));
  } else if (name == ".align") {
    align(parser);
  } else if (name == ".asciiz") {
    reader.common_directive(".asciz", parser);
  } else {
    return false;
  }
  return true;
}

bool Dialect::symbol_directive(std::string_view name, Parser& parser) {
  if (name != ".extern" && name != ".weakext" && name != ".globl" && name != ".global") return false;
  Parser ahead = parser;
  const std::string_view symbol = ahead.expect_name();
  Parser only_symbol = parser.with_text(symbol);
  if (name == ".extern") {
    if (ahead.accept(',')) ahead.expect_constant();  // Its size.
  } else if (name == ".weakext") {
    reader.common_directive(".weak", only_symbol);
    if (ahead.accept(',') || !ahead.at_end()) reader.assign(symbol, ahead);
  } else {
    // The name of a section may follow, to tell code from data.
    const std::string_view section = ahead.name();
    if (section.empty()) return false;
    reader.common_directive(".globl", only_symbol);
    if (section == ".text") reader.facts(symbol).type = assembler::SymbolType::Function;
  }
  parser = ahead;
  return true;
}

/// `.align` takes the labels before it along, and `.align 0` keeps data from aligning itself.
void Dialect::align(Parser& parser) {
  constexpr int64_t largest_power = 28;
  Parser ahead = parser;
  const int64_t power = ahead.expect_constant(0, largest_power);
  aligns_data_ = power != 0;
  if (!ahead.at_end()) {
    reader.common_directive(".p2align", parser);
    return;
  }
  parser = ahead;
  reader.align_with_labels(uint64_t{1} << power);
}

bool Dialect::data_directive(std::string_view name, Parser& parser) {
  if (const auto* found = std::ranges::find(thread_offset_directives, name, &DataDirective::name);
      found != std::end(thread_offset_directives)) {
    reader.read_data(parser, found->size, found->modifier);
    return true;
  }
  const auto* found = std::ranges::find(data_directives, name, &DataDirective::name);
  if (found == std::end(data_directives)) return false;
  out_.restart();
  if (aligns_data_) reader.align_with_labels(found->size);
  if (name == ".float" || name == ".single" || name == ".double") return false;
  reader.read_data(parser, found->size, mode_.is_position_independent() ? found->modifier : ModifierId{0});
  return true;
}

}  // namespace

std::unique_ptr<assembler::Dialect> Machine::make_dialect(assembler::Reader& reader) const {
  return std::make_unique<Dialect>(reader, configuration);
}

}  // namespace prism::mips
