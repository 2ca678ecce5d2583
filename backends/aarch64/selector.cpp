#include "backends/aarch64/selector.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "backends/codegen/select/arm_conditions.h"

namespace prism::aarch64 {
namespace {

using arm_common::condition_for;
using codegen::is_one_bit;
using codegen::low_ones;
using codegen::lowest_bit;

/// The linker must reach the symbol plus this much from the code, although only the symbol is known to be near.
constexpr unsigned near_offset_bits = 21;

constexpr int64_t negated(int64_t value) { return static_cast<int64_t>(-static_cast<uint64_t>(value)); }
constexpr bool is_addend(int64_t value) { return Addend::fits(value); }
constexpr bool is_shift(int64_t amount, int64_t width) { return amount > 0 && amount < width; }
bool is_bitmask(int64_t value, unsigned width) { return Bitmask{width}.encode(Operand::immediate(value)).has_value(); }

/// How many ones the mask has, if they stand together from `position` on; else 0.
constexpr int64_t ones_at(int64_t mask, int64_t position, unsigned width) {
  const uint64_t bits = zero_extend(mask, width);
  return is_shift(position, width) && zero_extend(bits, position) == 0
             ? low_ones(static_cast<int64_t>(bits >> position), 64)
             : 0;
}

/// Flags, as the bits NZCV, under which a condition from a comparison of integers holds.
unsigned flags_meeting(Condition condition) {
  constexpr unsigned negative = 8, zero = 4, carry = 2;
  switch (condition) {
    case Condition::Equal:
    case Condition::LessEqual: return zero;
    case Condition::CarrySet:
    case Condition::Higher: return carry;
    case Condition::Less: return negative;
    default: return 0;
  }
}

bool fits_access(int64_t offset, unsigned size_log) {
  return fits_signed(offset, 9) || assembler::Unsigned{12, size_log}.encode(Operand::immediate(offset));
}

}  // namespace

#include "backends/aarch64/rules.inc"

std::pair<ValueId, ValueId> Selector::last_link(ValueId chain) const {
  const auto& [left, right, _] = node(chain).operands;
  return node(right).is(Opcode::Compare) ? std::pair(right, left) : std::pair(left, right);
}

bool Selector::is_chain(ValueId value, unsigned depth) const {
  constexpr unsigned longest = 4;
  if ((!node(value).is(Opcode::And) && !node(value).is(Opcode::Or)) || depth == longest) return false;
  const auto [last, rest] = last_link(value);
  if (!node(last).is(Opcode::Compare) || !can_fold(last) || (value != source && !can_fold(value))) return false;
  const bool starts_here = node(rest).is(Opcode::Compare) || node(rest).is(Opcode::FloatCompare);
  return starts_here ? can_fold(rest) : is_chain(rest, depth + 1);
}

/// Where the comparisons before the last have settled the answer, the last is not made, and the flags say that answer.
Condition Selector::compare_in_chain(ValueId chain) {
  const auto [last, rest] = last_link(chain);
  const bool goes_on = node(rest).is(Opcode::And) || node(rest).is(Opcode::Or);
  const Condition earlier = goes_on ? compare_in_chain(rest) : flags(rest);
  const Condition result = condition_for(node(last).predicate());
  const bool needs_both = node(chain).is(Opcode::And);
  const Condition is_open = needs_both ? earlier : inverse(earlier);
  const unsigned settled = flags_meeting(needs_both ? inverse(result) : result);

  const auto& [left, right, _] = node(last).operands;
  const bool is_wide = type_of(left) == Type::I64;
  const std::optional<int64_t> number = ir.as_constant(right);
  if (number && fits_unsigned(*number, 5)) {
    make(is_wide ? Row::ccmp64_imm : Row::ccmp32_imm, left, *number, settled, is_open);
  } else if (number && fits_unsigned(negated(*number), 5)) {
    make(is_wide ? Row::ccmn64_imm : Row::ccmn32_imm, left, negated(*number), settled, is_open);
  } else {
    make(is_wide ? Row::ccmp64 : Row::ccmp32, left, right, settled, is_open);
  }
  return result;
}

std::optional<AddressSum> Selector::as_indexed(ValueId address, unsigned size_log) const {
  if (!node(address).is(Opcode::Add) || node(node(address).operands[1]).is(Opcode::Constant)) return std::nullopt;
  const AddressSum sum = addresses_.match(address, source, 1U | 1U << size_log);
  if (!sum.base || !sum.index || sum.offset != 0) return std::nullopt;
  // The addition could do a shift of any amount itself, and other accesses may need it in any case.
  const bool leaves_shift = node(sum.base).is(Opcode::ShiftLeft) || node(sum.index).is(Opcode::ShiftLeft);
  return leaves_shift && !has_one_use(address) ? std::nullopt : std::optional(sum);
}

Extend Selector::extension_of(ValueId value) const {
  if (node(value).is(Opcode::SignExtend)) return Extend::Signed32;
  return node(value).is(Opcode::ZeroExtend) ? Extend::Unsigned32 : Extend::None;
}

std::array<Operand, 2> Selector::index_operands(ValueId index, bool is_scaled) {
  const Extend extend = extension_of(index);
  return {use(extend == Extend::None ? index : node(index).operands[0]),
          Operand::immediate(index_mode(extend, is_scaled))};
}

std::array<Operand, 3> Selector::indexed(AddressSum sum) {
  if (sum.shift == 0 && extension_of(sum.base) != Extend::None) std::swap(sum.base, sum.index);
  const auto [index, mode] = index_operands(sum.index, sum.shift != 0);
  return {use(sum.base), index, mode};
}

std::array<Operand, 2> Selector::address(ValueId value, unsigned size_log) {
  const AddressSum sum = addresses_.match(value, source, 0);
  if (!sum.base) return {use(value), Operand::immediate(0)};
  const ir::Instruction& base = node(sum.base);
  if (base.is(Opcode::SlotAddress)) return {codegen::slot_operand(base.slot()), Operand::immediate(sum.offset)};
  if (fits_access(sum.offset, size_log)) return {use(sum.base), Operand::immediate(sum.offset)};
  const int64_t low = sum.offset & 0xfff;
  if (!is_addend(sum.offset - low) || !fits_access(low, size_log)) return {use(value), Operand::immediate(0)};
  return {make(Row::add64_imm, sum.base, sum.offset - low), Operand::immediate(low)};
}

void Selector::load_symbol_address(const SymbolReference& symbol) {
  // Firmware runs before its data is in place, and so can read no global offset table.
  const bool is_fixed = target.facts.is_bare_metal && target.relocation_model == ir::RelocationModel::Static;
  // `adrp` cannot give the null address of a weak symbol that is missing.
  if (is_fixed && symbol.has(ir::flag::MayBeNull) && !symbol.is_thread_local()) {
    assembler::Chunk& chunk = function_.chunk;
    chunk.open(assembler::Section::read_only());
    chunk.align(8);
    const Operand word = make(Row::address, Operand::label(chunk.here()));
    chunk.add_value(symbol.operand(), 8);
    make_into(destination(), Row::ldr_i64, word, 0);
    return;
  }
  const bool is_near =
      (is_fixed || symbol.binds_locally()) && !symbol.has(ir::flag::MayBeNull) && !symbol.is_thread_local();
  SymbolReference reached = symbol;
  if (!is_near || !fits_signed(symbol.offset, near_offset_bits)) reached.offset = 0;
  const Operand result = place_before(symbol.offset - reached.offset);
  if (symbol.is_thread_local()) {
    load_thread_local_address(result, reached);
  } else {
    make_into(result, is_near ? Row::address : Row::got_entry, reached);
  }
  if (reached.offset != symbol.offset) make_into(destination(), Row::add_offset, result, symbol.offset);
}

void Selector::load_thread_local_address(Operand result, const SymbolReference& symbol) {
  Operand offset;
  switch (symbol.facts.tls_model) {
    case ir::TlsModel::LocalExec: {
      const Operand high = make(Row::add64_imm, make(Row::read_thread_pointer), symbol.operand(Modifier::tprel_hi12));
      make_into(result, Row::add64_imm, high, symbol.operand(Modifier::tprel_lo12_nc));
      return;
    }
    case ir::TlsModel::InitialExec: offset = make(Row::thread_offset, symbol); break;
    default:
      make(Row::tls_descriptor, symbol);
      offset = temporary(Type::I64);
      copy(offset, Operand::reg(Reg::x0));
  }
  make_into(result, Row::add64, make(Row::read_thread_pointer), offset);
}

void Selector::load_float_constant(ValueId constant) {
  const Uint128 bits = ir.constant_bits(constant);
  const Type type = type_of(constant);
  if (bits == 0) {
    make_into(destination(), Row::zero_vector);
  } else if (type == Type::F32) {
    make_into(destination(), Row::float_constant32, static_cast<uint64_t>(bits));
  } else if (type == Type::F64 && constant_cost(static_cast<uint64_t>(bits)) == 1) {
    make_into(destination(), Row::float_constant64, static_cast<uint64_t>(bits));
  } else {
    make_into(destination(), type == Type::F64 ? Row::load_pooled64 : Row::load_pooled128, pooled(constant));
  }
}

void Selector::jump_through_table(ValueId index) {
  const Operand table = make(Row::address, jump_table());
  const Operand distance = make(Row::ldr_s32_64_index, table, index_operands(index, true));
  make(Row::br, make(Row::add64, table, distance));
}

/// Only the vector unit counts bits, and only within bytes.
void Selector::count_ones(Operand bits) {
  make_into(destination(), Row::fmov32_to_gpr, make(Row::addv_8b, make(Row::cnt_8b, bits)));
}

}  // namespace prism::aarch64
