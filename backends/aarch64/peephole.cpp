#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>

#include "backends/aarch64/peephole.h"

#include "backends/codegen/machine/peephole.h"

namespace prism::aarch64 {
namespace {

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

class Peepholes : codegen::Peephole {
 public:
  using Peephole::Peephole;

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
  std::array<Operand, 3> three_operands(size_t index) const {
    return {operand(index, 0), operand(index, 1), operand(index, 2)};
  }

  /// Volatile and atomic accesses stay as they are.
  bool is_movable(const Instruction& access) const {
    if (!function_.operands(access)[2].is_immediate()) return false;
    if (!access.source) return true;
    const ir::Instruction& source = function_.source[access.source];
    const bool is_plain = is_load(source.opcode) || is_store(source.opcode);
    return is_plain ? !source.has(ir::flag::Volatile) : !is_atomic(source.opcode);
  }

  /// Offers each of the next few instructions to `absorb`, with the effects of those before it, until it takes one.
  template <class Absorb>
  void look_ahead(size_t position, Absorb absorb) {
    constexpr uint32_t obstacles =
        Property::SideEffects | Property::Branch | Property::Call | Property::Return | Property::Barrier;
    Effects between;
    for (unsigned seen = 0; seen <= window && ++position < code_.size();) {
      const Instruction& later = code_[position];
      if (later.is(Generic::Nothing)) continue;
      if (function_.has(later, obstacles) || later.is(Row::blr_tls) || absorb(position, between)) return;
      for (const Operand& operand : function_.operands(later)) {
        if (operand.is_register()) (codegen::is_def(operand) ? between.written : between.read).insert(operand.id);
      }
      between.loads = between.loads || function_.has(later, Property::Loads);
      between.stores = between.stores || function_.has(later, Property::Stores);
      ++seen;
    }
  }

  void improve_access(size_t position, const AccessForms& forms) {
    look_ahead(position, [&](size_t next, const Effects& between) {
      const Instruction& later = code_[next];
      if (later.is(forms.row)) return forms.pair != 0 && is_movable(later) && pair_up(position, next, forms, between);
      return (later.is(Row::add64_imm) || later.is(Row::sub64_imm)) && absorb_step(position, next, forms, between);
    });
  }

  /// A second load comes up to the first, and a first store goes down to the second.
  bool pair_up(size_t first, size_t second, const AccessForms& forms, const Effects& between) {
    const auto [value, base, offset] = three_operands(first);
    const auto [second_value, second_base, second_offset] = three_operands(second);
    if (base.id != second_base.id || std::abs(offset.value - second_offset.value) != forms.size) return false;
    if (between.stores || between.written.contains(base.id)) return false;
    const bool is_load = function_.has(code_[first], Property::Loads);
    if (is_load ? value.id == base.id || value.id == second_value.id || between.touches(second_value)
                : between.loads || between.written.contains(value.id)) {
      return false;
    }
    const bool is_rising = offset.value < second_offset.value;
    return merge_if_fits(
        is_load ? first : second, is_load ? second : first, forms.pair,
        {is_rising ? value : second_value, is_rising ? second_value : value, base, is_rising ? offset : second_offset});
  }

  /// Has the access add to its own base.
  bool absorb_step(size_t access, size_t addition, const AccessForms& forms, const Effects& between) {
    const auto [value, base, offset] = three_operands(access);
    const auto [sum, term, amount] = three_operands(addition);
    if (sum.id != base.id || term.id != base.id || base.id == Reg::sp || value.id == base.id) return false;
    if (!amount.is_immediate() || between.touches(base)) return false;
    const Operand step = Operand::immediate(code_[addition].is(Row::add64_imm) ? amount.value : -amount.value);
    if (offset.value != 0 && offset.value != step.value) return false;
    const RowId row = offset.value == 0 ? forms.post_indexed : forms.pre_indexed;
    return function_.has(code_[access], Property::Loads)
               ? merge_if_fits(access, addition, row, {value, base, base, step})
               : merge_if_fits(access, addition, row, {base, value, base, step});
  }

  bool merge_if_fits(size_t kept, size_t gone, RowId row, std::initializer_list<Operand> operands) {
    const bool fits = function_.set.fits_row(row, Operands(operands));
    if (fits) merge(kept, gone, row, operands);
    return fits;
  }
};

}  // namespace

void apply_peepholes(MachineFunction& function, std::span<Instruction> code) { Peepholes(function, code).run(); }

}  // namespace prism::aarch64
