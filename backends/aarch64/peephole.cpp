// Makes one instruction of two that are near each other, once registers and offsets are known.
//
//   ldr x0, [x2, #8];  ldr x1, [x2, #16]       ldp x0, x1, [x2, #8]
//   ldr w0, [x2];  add x2, x2, #4              ldr w0, [x2], #4
#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>

#include "backends/aarch64/target.h"
#include "backends/codegen/emit/repeated_comparisons.h"

namespace prism::aarch64 {
namespace {

using assembler::Property;
using codegen::Generic;

/// How many instructions may lie between the two.
constexpr unsigned window = 5;

/// The forms of a load or a store. Its operands are the value, the base and the offset.
struct AccessForms {
  RowId row, post_indexed, pre_indexed;
  RowId pair = 0;
  int64_t size = 0;  ///< Where there is a pair.
};

constexpr auto access_forms = std::to_array<AccessForms>({
    {Row::ldr_u8, Row::ldr_u8_post, Row::ldr_u8_pre},
    {Row::ldr_s8_32, Row::ldr_s8_32_post, Row::ldr_s8_32_pre},
    {Row::ldr_s8_64, Row::ldr_s8_64_post, Row::ldr_s8_64_pre},
    {Row::ldr_u16, Row::ldr_u16_post, Row::ldr_u16_pre},
    {Row::ldr_s16_32, Row::ldr_s16_32_post, Row::ldr_s16_32_pre},
    {Row::ldr_s16_64, Row::ldr_s16_64_post, Row::ldr_s16_64_pre},
    {Row::ldr_i32, Row::ldr_i32_post, Row::ldr_i32_pre, Row::ldp_i32, 4},
    {Row::ldr_s32_64, Row::ldr_s32_64_post, Row::ldr_s32_64_pre},
    {Row::ldr_i64, Row::ldr_i64_post, Row::ldr_i64_pre, Row::ldp_i64, 8},
    {Row::ldr_f32, Row::ldr_f32_post, Row::ldr_f32_pre, Row::ldp_f32, 4},
    {Row::ldr_f64, Row::ldr_f64_post, Row::ldr_f64_pre, Row::ldp_f64, 8},
    {Row::ldr_f128, Row::ldr_f128_post, Row::ldr_f128_pre, Row::ldp_f128, 16},
    {Row::str_u8, Row::str_u8_post, Row::str_u8_pre},
    {Row::str_u16, Row::str_u16_post, Row::str_u16_pre},
    {Row::str_i32, Row::str_i32_post, Row::str_i32_pre, Row::stp_i32, 4},
    {Row::str_i64, Row::str_i64_post, Row::str_i64_pre, Row::stp_i64, 8},
    {Row::str_f32, Row::str_f32_post, Row::str_f32_pre, Row::stp_f32, 4},
    {Row::str_f64, Row::str_f64_post, Row::str_f64_pre, Row::stp_f64, 8},
    {Row::str_f128, Row::str_f128_post, Row::str_f128_pre, Row::stp_f128, 16},
});

/// What some instructions touch.
struct Effects {
  RegisterSet read, written;
  bool loads = false;
  bool stores = false;

  bool touches(const Operand& reg) const { return read.contains(reg.id) || written.contains(reg.id); }
};

class Peepholes {
 public:
  Peepholes(MachineFunction& function, std::vector<Instruction>& code) : function_(function), code_(code) {}

  void run() {
    for (size_t position = 0; position < code_.size(); ++position) {
      const Instruction& instruction = code_[position];
      if (!function_.has(instruction, Property::Loads | Property::Stores)) continue;
      const auto* forms = std::find_if(access_forms.begin(), access_forms.end(),
                                       [&](const AccessForms& each) { return instruction.is(each.row); });
      if (forms != access_forms.end() && is_movable(instruction)) improve_access(position, *forms);
    }
  }

 private:
  std::array<Operand, 3> three_operands(const Instruction& instruction) const {
    const Operands operands = function_.operands(instruction);
    return {operands[0], operands[1], operands[2]};
  }

  /// Volatile and atomic accesses stay as they are.
  bool is_movable(const Instruction& access) const {
    if (!function_.operands(access)[2].is_immediate()) return false;
    if (!access.source) return true;
    const ir::Instruction& source = function_.source[access.source];
    const bool is_plain = is_load(source.opcode) || is_store(source.opcode);
    return is_plain ? !source.has(ir::flag::Volatile) : !is_atomic(source.opcode);
  }

  /// Offers each of the next few instructions to `merge`, with the effects of those before it, until it takes one.
  template <class Merge>
  void look_ahead(size_t position, Merge merge) {
    constexpr uint32_t obstacles =
        Property::SideEffects | Property::Branch | Property::Call | Property::Return | Property::Barrier;
    Effects between;
    for (unsigned seen = 0; seen <= window && ++position < code_.size();) {
      Instruction& later = code_[position];
      if (later.is(Generic::Nothing)) continue;
      if (function_.has(later, obstacles) || later.is(Row::blr_tls) || merge(later, between)) return;
      for (const Operand& operand : function_.operands(later)) {
        if (operand.is_register()) (codegen::is_def(operand) ? between.written : between.read).insert(operand.id);
      }
      between.loads = between.loads || function_.has(later, Property::Loads);
      between.stores = between.stores || function_.has(later, Property::Stores);
      ++seen;
    }
  }

  void improve_access(size_t position, const AccessForms& forms) {
    Instruction& first = code_[position];
    look_ahead(position, [&](Instruction& later, const Effects& between) {
      if (later.is(forms.row)) return forms.pair != 0 && is_movable(later) && pair_up(first, later, forms, between);
      return (later.is(Row::add64_imm) || later.is(Row::sub64_imm)) && absorb_step(first, later, forms, between);
    });
  }

  /// A second load comes up to the first, and a first store goes down to the second.
  bool pair_up(Instruction& first, Instruction& second, const AccessForms& forms, const Effects& between) {
    const auto [value, base, offset] = three_operands(first);
    const auto [second_value, second_base, second_offset] = three_operands(second);
    if (base.id != second_base.id || std::abs(offset.value - second_offset.value) != forms.size) return false;
    if (between.stores || between.written.contains(base.id)) return false;
    const bool is_load = function_.has(first, Property::Loads);
    if (is_load ? value.id == base.id || value.id == second_value.id || between.touches(second_value)
                : between.loads || between.written.contains(value.id)) {
      return false;
    }
    const bool is_rising = offset.value < second_offset.value;
    return merge(
        is_load ? first : second, is_load ? second : first, forms.pair,
        {is_rising ? value : second_value, is_rising ? second_value : value, base, is_rising ? offset : second_offset});
  }

  /// Has the access add to its own base.
  bool absorb_step(Instruction& access, Instruction& addition, const AccessForms& forms, const Effects& between) {
    const auto [value, base, offset] = three_operands(access);
    const auto [sum, term, amount] = three_operands(addition);
    if (sum.id != base.id || term.id != base.id || base.id == Reg::sp || value.id == base.id) return false;
    if (!amount.is_immediate() || between.touches(base)) return false;
    const Operand step = Operand::immediate(addition.is(Row::add64_imm) ? amount.value : -amount.value);
    if (offset.value != 0 && offset.value != step.value) return false;
    const RowId row = offset.value == 0 ? forms.post_indexed : forms.pre_indexed;
    return function_.has(access, Property::Loads) ? merge(access, addition, row, {value, base, base, step})
                                                  : merge(access, addition, row, {base, value, base, step});
  }

  /// Makes `kept` the row, if the operands fit it, and leaves only the notes before `gone` in its place.
  bool merge(Instruction& kept, Instruction& gone, RowId row, std::initializer_list<Operand> operands) {
    if (!function_.set.fits_row(row, Operands(operands))) return false;
    Instruction merged = function_.make(row, Operands(operands), kept.source);
    merged.before = kept.before;
    merged.after = function_.join_notes(kept.after, gone.after);
    kept = merged;
    gone = {.source = gone.source, .before = gone.before};
    return true;
  }

  MachineFunction& function_;
  std::vector<Instruction>& code_;
};

/// On an early Cortex-A53, a 64-bit multiply-accumulate right after a load or a store may give a wrong result.
void separate_multiplications(MachineFunction& function) {
  constexpr std::array<RowId, 6> affected = {Row::madd64, Row::msub64, Row::smaddl,
                                             Row::smsubl, Row::umaddl, Row::umsubl};
  bool follows_access = false;
  for (codegen::MachineBlockId block : function.order) {
    std::vector<Instruction> code;
    for (const Instruction& instruction : function.blocks[block].instructions) {
      if (follows_access && std::ranges::count(affected, instruction.row) != 0 &&
          function.operands(instruction)[3].id != Reg::zr) {
        code.push_back(function.make(Row::nop, {}, instruction.source));
      }
      code.push_back(instruction);
      const bool is_access = function.has(instruction, Property::Loads | Property::Stores) || instruction.is(Row::prfm);
      follows_access = is_access || (follows_access && instruction.row < assembler::first_row);
    }
    function.blocks[block].instructions = std::move(code);
  }
}

}  // namespace

void Target::finish(MachineFunction& function) const {
  for (codegen::MachineBlockId block : function.order) {
    if (options.optimize) Peepholes(function, function.blocks[block].instructions).run();
  }
  constexpr RowId comparisons[] = {Row::cmp32, Row::cmp64, Row::cmp32_imm, Row::cmp64_imm};
  if (!options.keeps_slots) codegen::drop_repeated_comparisons(function, comparisons);
  if (settings_.fixes_erratum_835769) separate_multiplications(function);
}

}  // namespace prism::aarch64
