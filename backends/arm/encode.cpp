// The pseudo-instructions that last until encoding, because they need literals or labels of their own.
//
// Literal pools are kept out of no more bytes than they must be: the very next load may need a full pool placed first.
#include "backends/arm/switch_tables.h"
#include "backends/arm/target.h"

namespace prism::arm {
namespace {

/// How far ahead a literal may lie. The 16-bit load gives way to the 32-bit one where it must.
constexpr uint32_t wide_reach = 4092, narrow_reach = 1020;
constexpr Operand always = Operand::none();

class PseudoEncoder {
 public:
  explicit PseudoEncoder(MachineFunction& function)
      : chunk_(function.chunk),
        machine_(machine_of(function)),
        integer_reach_(settings_of(function).is_thumb1() ? narrow_reach : wide_reach) {}

  void load_literal(Operand to, Operand value) {
    const Operand literal = Operand::label(chunk_.literal(value, 4, integer_reach_));
    chunk_.emit(Row::ldr_literal_narrow, {to, literal, always});
  }

  //   ldr r0, literal; here: add r0, pc   ...   literal: .word symbol - (here + 4)
  void load_relative(Operand to, Operand symbol, bool is_indirect) {
    const LabelId here = chunk_.new_label();
    symbol.value = sign_extend(symbol.value - machine_.pc_offset(), 32);
    load_literal(to, symbol.minus(here));
    chunk_.keep_together(2);
    chunk_.bind(here);
    if (is_indirect && !machine_.is_thumb())
      return chunk_.emit(Row::ldr_index, {to, reg(Reg::pc), to, immediate(0), always});
    chunk_.emit(Row::add_high_narrow, {to, to, reg(Reg::pc), always});
    if (is_indirect) chunk_.emit(Row::ldr_narrow, {to, to, immediate(0), always});
  }

  void load_float(RowId row, Operand to, Operand bits, unsigned size) {
    chunk_.emit(row, {to, Operand::label(chunk_.literal(bits, size, narrow_reach)), always});
  }

  //   bne past; mov r0, r1; past:
  void move_if(RowId row, Operands operands) {
    const LabelId past = chunk_.new_label();
    chunk_.keep_together(6);
    chunk_.emit(Row::jump_if_leaf, {condition_operand(inverse(condition_of(operands[3]))), Operand::label(past)});
    chunk_.emit(row, {operands[0], operands[2], always});
    chunk_.bind(past);
  }

  //   retry: ldrex old, [address]; OP updated, old, value; strex failed, updated, [address]; cmp failed, #0; bne retry
  void update(Operands operands) {
    const Operand old = operands[0], failed = operands[2], address = operands[3], value = operands[4];
    const auto operation = static_cast<RowId>(operands[5].value);
    const Operand updated = operation == Row::mov ? value : operands[1];
    const int64_t size = operands[6].value;
    const LabelId retry = chunk_.here();
    chunk_.emit(exclusive_load(size), {old, address, always});
    if (operation == Row::mvn) {
      chunk_.emit(Row::and_, {updated, old, value, always});
      chunk_.emit(Row::mvn, {updated, updated, always});
    } else if (operation != Row::mov) {
      chunk_.emit(operation, {updated, old, value, always});
    }
    chunk_.emit(exclusive_store(size), {failed, updated, address, always});
    retry_if(failed, retry);
  }

  void compare_exchange(Operands operands) {
    const Operand old = operands[0], failed = operands[1], address = operands[2];
    const int64_t size = operands[5].value;
    const LabelId retry = chunk_.here(), done = chunk_.new_label();
    chunk_.emit(exclusive_load(size), {old, address, always});
    leave_if_different(old, operands[3], done);
    chunk_.emit(exclusive_store(size), {failed, operands[4], address, always});
    retry_if(failed, retry);
    chunk_.bind(done);
  }

  void compare_exchange_pair(Operands operands) {
    const Operand low = operands[0], high = operands[1], failed = operands[2], address = operands[3];
    const LabelId retry = chunk_.here(), done = chunk_.new_label();
    chunk_.emit(Row::ldrexd, {low, high, address, always});
    leave_if_different(low, operands[4], done);
    leave_if_different(high, operands[5], done);
    chunk_.emit(Row::strexd, {failed, operands[6], operands[7], address, always});
    retry_if(failed, retry);
    chunk_.bind(done);
  }

 private:
  static RowId exclusive_load(int64_t size) { return size == 1 ? Row::ldrexb : size == 2 ? Row::ldrexh : Row::ldrex; }
  static RowId exclusive_store(int64_t size) { return size == 1 ? Row::strexb : size == 2 ? Row::strexh : Row::strex; }

  void branch_if_different(LabelId target) {
    chunk_.emit(Row::b_if, {condition_operand(Condition::NotEqual), Operand::label(target)});
  }

  void leave_if_different(Operand one, Operand other, LabelId done) {
    chunk_.emit(Row::cmp_narrow, {one, other, always});
    branch_if_different(done);
  }

  void retry_if(Operand failed, LabelId retry) {
    chunk_.emit(Row::cmp_imm_narrow, {failed, immediate(0), always});
    branch_if_different(retry);
  }

  assembler::Chunk& chunk_;
  const Machine& machine_;
  const uint32_t integer_reach_;
};

}  // namespace

void Target::encode_pseudo(MachineFunction& function, RowId row, Operands operands) const {
  PseudoEncoder encoder(function);
  switch (row) {
    case Row::load_literal: return encoder.load_literal(operands[0], operands[1]);
    case Row::load_relative: return encoder.load_relative(operands[0], operands[1], false);
    case Row::load_indirect: return encoder.load_relative(operands[0], operands[1], true);
    case Row::load_float32: return encoder.load_float(Row::vldr32_literal, operands[0], operands[1], 4);
    case Row::load_float64: return encoder.load_float(Row::vldr64_literal, operands[0], operands[1], 8);
    case Row::if_then: function.chunk.keep_together(operands[1].value); return function.chunk.emit(Row::it, operands);
    case Row::move_if: return encoder.move_if(Row::mov_narrow, operands);
    case Row::set_if: return encoder.move_if(Row::movs_imm_narrow, operands);
    case Row::switch_table:
    case Row::switch_table_narrow: return encode_switch(function, operands);
    case Row::atomic_update: return encoder.update(operands);
    case Row::atomic_compare: return encoder.compare_exchange(operands);
    case Row::atomic_load_pair:
      return function.chunk.emit(Row::ldrexd, {operands[0], operands[1], operands[2], always});
    case Row::atomic_compare_pair: return encoder.compare_exchange_pair(operands);
    default: return codegen::Target::encode_pseudo(function, row, operands);
  }
}

}  // namespace prism::arm
