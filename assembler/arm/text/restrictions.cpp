#include "assembler/arm/text/restrictions.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <optional>
#include <span>

#include "assembler/arm/operands.h"

namespace prism::arm {
namespace {

using assembler::KindId;
using assembler::OperandInfo;
using assembler::Property;

class Instruction {
 public:
  Instruction(assembler::RowId id, assembler::Operands operands)
      : row(instruction_set.row(id)), infos(instruction_set.operands(id)), values(operands.first(infos.size())) {}

  bool is_named(std::string_view start) const { return instruction_set.string(row.syntax).starts_with(start); }

  /// The value of the first operand of one of these kinds.
  std::optional<int64_t> number(std::initializer_list<KindId> kinds) const {
    for (size_t index = 0; index < infos.size(); ++index) {
      if (std::ranges::count(kinds, infos[index].kind) != 0) return values[index].value;
    }
    return std::nullopt;
  }

  /// Whether `holds` does for two different operands that are the same register.
  template <class Predicate>
  bool repeats_register(Predicate holds) const {
    for (size_t one = 0; one < infos.size(); ++one) {
      for (size_t other = 0; values[one].is_register() && other < infos.size(); ++other) {
        if (one != other && values[one] == values[other] && holds(infos[one], infos[other])) return true;
      }
    }
    return false;
  }

  bool has_register(assembler::RegisterId first, assembler::RegisterId last) const {
    return std::ranges::any_of(
        values, [&](const Operand& value) { return value.is_register() && value.id >= first && value.id <= last; });
  }

  const assembler::RowInfo& row;
  const std::span<const OperandInfo> infos;
  const assembler::Operands values;
};

std::string_view check_float(const Machine& machine, const Instruction& instruction) {
  const std::optional<int64_t> list =
      instruction.number({Kind::doubles, Kind::structures1, Kind::structures2, Kind::structures3, Kind::structures4});
  if (!machine.has(Feature::d32) && (instruction.has_register(Reg::d16, Reg::d31) || list > UINT16_MAX)) {
    return "d16 to d31 need a floating-point unit with 32 double registers";
  }
  constexpr int64_t mvfr2 = 5;
  if (!machine.has(Feature::vfp5) && instruction.number({Kind::float_read}) == mvfr2) return "mvfr2 needs FPv5";
  const std::optional<int64_t> alignment = instruction.number({Kind::alignment});
  if (list && alignment > 0 && 64 * std::popcount(static_cast<uint64_t>(*list)) % *alignment != 0) {
    return "the alignment does not suit so many registers";
  }
  unsigned doubles = 0, quads = 0;
  for (size_t index = 0; index < instruction.infos.size(); ++index) {
    if (instruction.infos[index].kind == Kind::vector) ++(instruction.values[index].id < Reg::q0 ? doubles : quads);
  }
  if (doubles != 0 && quads != 0) return "the registers must all be doubles or all be quads";
  if (instruction.row.has(Trait::consecutive)) {
    const auto first = instruction.values.subspan(instruction.values[0].id < Reg::s0 ? 2 : 0);
    if (first[1].id != first[0].id + 1) return "the two floating-point registers must be neighbours";
  }
  return {};
}

std::string_view check_transfer(const Machine& machine, const Instruction& instruction) {
  const auto is_early = [](const OperandInfo& one, const OperandInfo&) {
    return one.role == assembler::Role::EarlyDef;
  };
  const auto are_results = [](const OperandInfo& one, const OperandInfo& other) {
    return one.is_def() && other.is_def();
  };
  if (instruction.repeats_register(is_early) && !instruction.is_named("swp")) {
    return "the status register must differ from the others";
  }
  if (!machine.has(Feature::v8) && instruction.number({Kind::option}).value_or(0) % 4 == 1) {
    return "a barrier for loads alone needs ARMv8-A or ARMv8-R";
  }
  if (!machine.is_thumb() || instruction.row.has(Trait::narrow)) return {};
  if (instruction.repeats_register(are_results)) return "the instruction would write one register twice";
  const int64_t list = instruction.number({Kind::list, Kind::push_wide}).value_or(0);
  if (list >> Reg::lr == 0b11) return "a list cannot hold both lr and pc in Thumb";
  if (list != 0 && instruction.number({Kind::bang}) == 1 && (list >> instruction.values[0].id & 1) != 0) {
    return "a base that is written back cannot be in the list in Thumb";
  }
  return {};
}

/// Thumb-2's arithmetic can only move the stack pointer or add to it.
bool misuses_stack_pointer(const Instruction& instruction) {
  if (!instruction.has_register(Reg::sp, Reg::sp) || instruction.is_named("mov")) return false;
  if (!instruction.is_named("add") && !instruction.is_named("sub")) return true;
  return instruction.values[1] != Operand::reg(Reg::sp);
}

}  // namespace

std::string_view broken_restriction(const Machine& machine, assembler::RowId row, assembler::Operands operands) {
  const Instruction instruction(row, operands);
  if ((instruction.row.features & fpu_features) != 0) return check_float(machine, instruction);
  if (instruction.row.has(Property::Loads | Property::Stores)) return check_transfer(machine, instruction);
  if (instruction.is_named("ubfx") || instruction.is_named("sbfx")) {
    if (operands[2].value + operands[3].value > 32) return "the field runs past the end of the register";
  }
  constexpr int64_t abort_mask = 4;
  if (machine.has(Feature::microcontroller) && instruction.number({Kind::masks}) >= abort_mask) {
    return "the M profile has only the masks 'i' and 'f'";
  }
  if (row == Row::mov_narrow && !machine.has(Feature::v6) && !instruction.has_register(Reg::r8, Reg::pc)) {
    return "a move between low registers that keeps the flags needs ARMv6";
  }
  const bool is_wide = machine.is_thumb() && !instruction.row.has(Trait::narrow) &&
                       !instruction.row.has(Property::Branch | Property::Return | Property::Macro);
  if (is_wide && !machine.has(Feature::v8) && misuses_stack_pointer(instruction)) return "sp is not allowed here";
  return {};
}

bool changes_flow(assembler::RowId row, assembler::Operands operands) {
  const Instruction instruction(row, operands);
  if (instruction.row.has(Property::Branch | Property::Call | Property::Return)) return true;
  if (instruction.number({Kind::list, Kind::pop_narrow, Kind::one_register}).value_or(0) >> Reg::pc != 0) return true;
  // As the result of `mrc`, pc stands for the flags.
  return !operands.empty() && instruction.infos[0].is_def() && operands[0] == Operand::reg(Reg::pc) &&
         !instruction.is_named("mrc");
}

}  // namespace prism::arm
