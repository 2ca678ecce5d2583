// How the operand kinds read themselves. Each reads a form, and leaves it to `encode` to judge the value.
#include <bit>
#include <optional>
#include <string_view>
#include <utility>

#include "assembler/arm/instructions.h"
#include "assembler/arm/neon_operands.h"
#include "assembler/arm/operands.h"
#include "assembler/arm/system_operands.h"
#include "assembler/text/parser.h"

namespace prism::arm {
namespace {

using assembler::RegisterId;

/// A value that no kind encodes.
constexpr Operand out_of_range = Operand::immediate(INT64_MIN);

/// Runs `read`, which gives a number or nothing, and goes back if it gives nothing.
template <class Read>
bool attempt(Parser& parser, Operand& operand, Read read) {
  const char* start = parser.position();
  const std::optional<int64_t> value = read();
  if (value) operand = Operand::immediate(*value);
  if (!value) parser.move_to(start);
  return value.has_value();
}

/// For what may be left out, which is then 0.
template <class Read>
bool optionally(Parser& parser, Operand& operand, Read read) {
  if (!attempt(parser, operand, read)) operand = Operand::immediate(0);
  return true;
}

std::optional<int64_t> read_constant(Parser& parser) {
  if (!parser.accept('#') && parser.reg(RegClass::any)) return std::nullopt;
  return parser.constant();
}

std::optional<ShiftType> read_shift_type(Parser& parser) {
  if (parser.accept("asl")) return ShiftType::Left;
  for (size_t type = 0; type < shift_names.size(); ++type) {
    if (parser.accept(shift_names[type])) return static_cast<ShiftType>(type);
  }
  return std::nullopt;
}

/// A shift by nothing is no shift, whatever its type.
std::optional<int64_t> read_shift(Parser& parser) {
  if (parser.accept_word("rrx")) return extended_rotation.value;
  const std::optional<ShiftType> type = read_shift_type(parser);
  const std::optional<int64_t> amount = type ? read_constant(parser) : std::nullopt;
  if (!amount || *amount == 0) return amount;
  return *amount < 0 || *amount > 32 ? out_of_range.value : shift_operand(*type, *amount).value;
}

/// ", lsl #2" and the like, of just one type.
bool read_amount(Parser& parser, ShiftType type, Operand& operand) {
  return optionally(parser, operand, [&] {
    return parser.accept(',') && read_shift_type(parser) == type ? read_constant(parser) : std::nullopt;
  });
}

/// The bits of a register in a list. A quad stands for its two doubles.
std::optional<uint32_t> read_member(Parser& parser, assembler::RegisterClassId members) {
  const std::optional<RegisterId> id = parser.reg(members);
  if (!id) return std::nullopt;
  const unsigned number = instruction_set.registers[*id].encoding % 32;
  return (*id >= Reg::q0 ? 3U : 1U) << number;
}

/// "{r0, r4-r7}"
bool read_list(Parser& parser, assembler::RegisterClassId members, Operand& operand) {
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    if (!parser.accept('{')) return std::nullopt;
    uint64_t list = 0;
    do {
      const std::optional<uint32_t> first = read_member(parser, members);
      const std::optional<uint32_t> last = first && parser.accept('-') ? read_member(parser, members) : first;
      if (!last || *last < *first) return std::nullopt;
      list |= low_mask(std::bit_width(*last)) & ~low_mask(std::countr_zero(*first));
    } while (parser.accept(','));
    return parser.accept('}') ? std::optional<int64_t>(list) : std::nullopt;
  });
}

/// A number in hexadecimal gives the bits themselves.
bool read_float(Parser& parser, unsigned size, Operand& operand) {
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    if (parser.rest().starts_with("0x")) return parser.constant();
    const std::optional<ExactFloat> value = parser.floating(size == 32 ? FloatFormat::Single : FloatFormat::Double);
    return value ? std::optional(static_cast<int64_t>(value->bits)) : std::nullopt;
  });
}

}  // namespace

bool ShiftOperand::parse(Parser& parser, Operand& operand) {
  return attempt(parser, operand, [&] { return read_shift(parser); });
}

bool OptionalShift::parse(Parser& parser, Operand& operand) {
  return optionally(parser, operand, [&] { return parser.accept(',') ? read_shift(parser) : std::nullopt; });
}

bool RegisterShift::parse(Parser& parser, Operand& operand) {
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    const std::optional<ShiftType> type = read_shift_type(parser);
    const std::optional<RegisterId> amount = type ? parser.reg(RegClass::any) : std::nullopt;
    return amount ? std::optional(register_shift_operand(*type, *amount).value) : std::nullopt;
  });
}

bool ByteRotation::parse(Parser& parser, Operand& operand) { return read_amount(parser, ShiftType::Rotate, operand); }

bool IndexScale::parse(Parser& parser, Operand& operand) { return read_amount(parser, ShiftType::Left, operand); }

bool Mark::parse(Parser& parser, Operand& operand) const {
  operand = Operand::immediate(parser.accept(mark) ? 1 : 0);
  if (mark == '-' && operand.value == 0) parser.accept('+');
  return true;
}

bool RegisterPair::parse(Parser& parser, std::span<Operand> pair) {
  const std::optional<RegisterId> first = parser.reg(RegClass::any);
  if (!first) return false;
  Operand second = Operand::immediate(*first + 1);
  attempt(parser, second,
          [&]() -> std::optional<int64_t> { return parser.accept(',') ? parser.reg(RegClass::any) : std::nullopt; });
  pair[0] = Operand::reg(*first);
  pair[1] = Operand::reg(second.value);
  return true;
}

bool InsertedField::parse(Parser& parser, Operand& operand) {
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    const std::optional<int64_t> lowest = read_constant(parser);
    const std::optional<int64_t> width = lowest && parser.accept(',') ? read_constant(parser) : std::nullopt;
    if (!width) return std::nullopt;
    const bool fits = *lowest >= 0 && *lowest < 32 && *width > 0 && *width <= 32 - *lowest;
    return fits ? field_operand(*lowest, *width).value : out_of_range.value;
  });
}

bool SmallFloat::parse(Parser& parser, Operand& operand) const { return read_float(parser, size, operand); }

bool FloatZero::parse(Parser& parser, Operand& operand) { return read_float(parser, 64, operand); }

bool RegisterList::parse(Parser& parser, Operand& operand) { return read_list(parser, RegClass::any, operand); }

bool FloatList::parse(Parser& parser, Operand& operand) const {
  return read_list(parser, words == 1 ? RegClass::spr : RegClass::vector, operand);
}

bool StatusFields::parse(Parser& parser, Operand& operand) {
  constexpr std::pair<std::string_view, int64_t> whole_names[] = {
      {"cpsr", 9},      {"cpsr_all", 9},  {"cpsr_flg", 8}, {"cpsr_ctl", 1},   {"spsr", 25},  {"spsr_all", 25},
      {"spsr_flg", 24}, {"spsr_ctl", 17}, {"apsr", 8},     {"apsr_nzcvq", 8}, {"apsr_g", 4}, {"apsr_nzcvqg", 12}};
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    for (const auto& [name, value] : whole_names) {
      if (parser.accept_word(name)) return value;
    }
    int64_t value = parser.accept("spsr_") ? saved : 0;
    if (value == 0 && !parser.accept("cpsr_")) return std::nullopt;
    for (const char letter : parser.word()) {
      const size_t bit = letters.find(assembler::lower_case(letter));
      if (bit == std::string_view::npos) return std::nullopt;
      value |= int64_t{1} << bit;
    }
    return value;
  });
}

bool SpecialRegister::parse(Parser& parser, Operand& operand) {
  return attempt(parser, operand, [&] { return find(parser.word()); });
}

// A coprocessor may be a bare number, and its registers are also called "cr0".
bool CoprocessorName::parse(Parser& parser, Operand& operand) const {
  return attempt(parser, operand, [&]() -> std::optional<int64_t> {
    if (prefix == "c" ? !parser.accept("cr") && !parser.accept('c') : !parser.accept('p')) {
      return prefix == "c" ? std::nullopt : read_constant(parser);
    }
    return parser.digits();
  });
}

bool LastOpcode::parse(Parser& parser, Operand& operand) {
  return optionally(parser, operand, [&]() -> std::optional<int64_t> {
    if (!parser.accept(',')) return std::nullopt;
    const bool is_braced = parser.accept('{');
    const std::optional<int64_t> value = read_constant(parser);
    return !is_braced || parser.accept('}') ? value : std::nullopt;
  });
}

bool VectorConstant::parse(Parser& parser, Operand& operand) const {
  if (use == Use::MoveFloat) return read_float(parser, 32, operand);
  return attempt(parser, operand, [&] { return parser.constant(); });
}

bool StructureList::parse(Parser& parser, Operand& operand) { return read_list(parser, RegClass::vector, operand); }

bool Alignment::parse(Parser& parser, Operand& operand) {
  return optionally(parser, operand, [&] {
    parser.accept(',');
    return parser.accept(':') ? parser.constant() : std::nullopt;
  });
}

bool Advance::parse(Parser& parser, Operand& operand) {
  operand = Operand::immediate(parser.accept('!') ? by_size : not_at_all);
  if (operand.value == not_at_all) {
    attempt(parser, operand,
            [&]() -> std::optional<int64_t> { return parser.accept(',') ? parser.reg(RegClass::gpr) : std::nullopt; });
  }
  return true;
}

}  // namespace prism::arm
