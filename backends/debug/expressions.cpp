// DWARF computes in words. The bits of an i32 beyond its own are therefore garbage here, as they are in a register,
// and are cleaned only for the operations that would look at them.
#include "backends/debug/expressions.h"

#include "backends/codegen/target.h"

namespace prism::debug {
namespace {

using ir::Opcode;
using ir::ValueId;

/// How deep a computation may go.
constexpr unsigned deepest = 5;
/// The registers, literals and base registers that have an operation of their own.
constexpr unsigned short_form_count = 32;

std::optional<Op> plain_operation(Opcode opcode) {
  switch (opcode) {
    case Opcode::Add:
    case Opcode::PointerAdd: return Op::Plus;
    case Opcode::Subtract: return Op::Minus;
    case Opcode::Multiply: return Op::Mul;
    case Opcode::And: return Op::And;
    case Opcode::Or: return Op::Or;
    case Opcode::Xor: return Op::Xor;
    case Opcode::Negate: return Op::Neg;
    case Opcode::Not: return Op::Not;
    default: return std::nullopt;
  }
}

/// Whether each operand follows from the result and the other operand.
bool is_reversible(Opcode opcode) {
  return opcode == Opcode::Add || opcode == Opcode::Subtract || opcode == Opcode::Xor || opcode == Opcode::Negate ||
         opcode == Opcode::Not || opcode == Opcode::SignExtend || opcode == Opcode::ZeroExtend;
}

}  // namespace

Describer::Describer(const codegen::MachineFunction& function, std::vector<uint8_t>& bytes)
    : function_(function), source_(function.source), bytes_(bytes), out_(bytes, function.target.facts.byte_order) {
  find_untouched_arguments();
  if (function.target.options.optimize) find_successors();
}

void Describer::find_successors() {
  successors_.resize(source_.value_count());
  for (ir::BlockId block : source_.blocks()) {
    for (ValueId value : source_.instructions(block)) {
      const ir::Instruction& instruction = source_[value];
      if (!is_reversible(instruction.opcode)) continue;
      for (ValueId operand : source_.operands(value)) {
        if (!source_.is_floating(operand)) successors_[operand] = {value, successors_[operand][0]};
      }
    }
  }
}

void Describer::find_untouched_arguments() {
  const auto is_incoming = [](const ir::Slot& slot) { return slot.kind == ir::Slot::Kind::Incoming; };
  if (std::ranges::none_of(source_.slots, is_incoming)) return;
  for (const ir::Slot& slot : source_.slots) is_untouched_.add(is_incoming(slot) && slot.offset >= 0);
  const auto touch = [&](ValueId value) {
    if (source_[value].is(Opcode::SlotAddress)) is_untouched_[source_[value].slot()] = false;
  };
  for (ir::BlockId block : source_.blocks()) {
    for (const ir::Edge& edge : source_[block].edges) std::ranges::for_each(edge.arguments, touch);
    for (ValueId value : source_.instructions(block)) {
      if (!is_load(source_[value].opcode)) std::ranges::for_each(source_.operands(value), touch);
    }
  }
}

bool Describer::is_computable(const ir::Instruction& instruction) const {
  if (ir::is_float(instruction.type) || source_.size_of(instruction.type) > source_.size_of(ir::Type::Ptr))
    return false;
  const Opcode opcode = instruction.opcode;
  return plain_operation(opcode) || opcode == Opcode::DivideSigned || opcode == Opcode::Compare ||
         (opcode >= Opcode::ShiftLeft && opcode <= Opcode::ShiftRightSigned) ||
         (opcode >= Opcode::SignExtend8 && opcode <= Opcode::IntegerToPointer);
}

void Describer::mark_needed(ValueId value, IdVector<ValueId, bool>& is_needed, unsigned depth) const {
  value = source_.resolve(value);
  is_needed[value] = true;
  if (depth == 0 && successors_.contains(value)) {
    for (ValueId successor : successors_[value]) {
      if (successor) mark_needed(successor, is_needed, deepest - 1);
    }
  }
  // What is still computed by the code is worth one step back, for the time after its register is reused.
  if (depth >= deepest || !is_computable(source_[value])) return;
  for (ValueId operand : source_.operands(value)) {
    mark_needed(operand, is_needed, source_.block_of(value) ? std::max(depth + 1, deepest - 1) : depth + 1);
  }
}

Description Describer::describe(ValueId value, Meaning meaning, const Holdings& holdings,
                                std::span<const ValueId> stale) {
  holdings_ = &holdings;
  stale_ = stale;
  current_ = {.expression = {.first = static_cast<uint32_t>(bytes_.size())}};
  value = source_.resolve(value);
  if (meaning == Meaning::Address ? push(value, 0) : write_location(value, meaning)) {
    current_.expression.size = bytes_.size() - current_.expression.first;
    current_.is_direct |= source_.is_floating(value);
    return current_;
  }
  bytes_.resize(current_.expression.first);
  return {};
}

Expression Describer::register_location(assembler::RegisterId reg) {
  const uint32_t first = bytes_.size();
  write_register(reg);
  return {first, static_cast<uint16_t>(bytes_.size() - first)};
}

/// The place that is likely to hold the value longest.
std::optional<Place> Describer::best_place(ValueId value) {
  const auto holders = holdings_->of(value);
  if (holders.empty() || std::ranges::count(stale_, value) || current_.need_count == current_.needed.size())
    return std::nullopt;
  const auto permanence = [&](const Holding& holding) {
    return !holding.place.is_register() ? 2 : function_.target.registers.callee_saved.contains(holding.place.reg());
  };
  return (current_.needed[current_.need_count++] = *std::ranges::max_element(holders, {}, permanence)).place;
}

std::optional<int64_t> Describer::stack_argument(ValueId value) const {
  if (!source_[value].is(Opcode::Load)) return std::nullopt;
  const ir::Instruction& address = source_[source_.resolve(source_[value].operands[0])];
  if (!address.is(Opcode::SlotAddress) || !is_untouched_.contains(address.slot()) || !is_untouched_[address.slot()]) {
    return std::nullopt;
  }
  return function_.frame.slot_offsets[address.slot()];
}

std::optional<assembler::RegisterId> Describer::entry_register(ValueId value) const {
  if (!source_[value].is(Opcode::Parameter) || source_.block_of(value) != source_.entry()) return std::nullopt;
  const ir::ValueList& parameters = source_[source_.entry()].parameters;
  return source_.signature.parameter_registers[std::ranges::find(parameters, value) - parameters.begin()];
}

bool Describer::write_location(ValueId value, Meaning meaning) {
  const ir::Type type = source_.type_of(value);
  const unsigned size = source_.size_of(type), word_size = source_.size_of(ir::Type::Ptr);
  if (source_.is_constant(value) && (ir::is_float(type) || size > word_size)) {
    write(Op::ImplicitValue);
    const unsigned stored = type == ir::Type::F80 ? function_.target.facts.long_double_size : size;
    out_.uleb128(stored);
    const Uint128 bits = source_.constant_bits(value);
    const bool high_first = size > 8 && out_.order() == ByteOrder::Big && type != ir::Type::DoubleDouble;
    out_.integer(static_cast<uint64_t>(high_first ? bits >> 64 : bits), std::min(stored, 8U));
    if (stored > 8) out_.integer(static_cast<uint64_t>(high_first ? bits : bits >> 64), stored - 8);
    return true;
  }

  // In big-endian memory a narrow variable is not at the start of the word that holds it.
  const bool starts_its_word = ir::is_float(type) || out_.order() == ByteOrder::Little;
  const std::optional<Place> place = best_place(value);
  const std::optional<int64_t> offset = !place ? stack_argument(value)
                                        : place->is_register()
                                            ? std::nullopt
                                            : std::optional(function_.frame.slot_offsets[place->slot()]);
  current_.is_direct = place || offset;
  if (place && place->is_register()) {
    if (ir::is_float(type) && !function_.target.facts.debugger_reads_float_registers) return false;
    // A debugger converts a whole variable from the register's format, but takes a piece's bytes as they are.
    const codegen::Registers& registers = function_.target.registers;
    const bool is_converted =
        type == ir::Type::F32 ? registers.widens_singles : type == ir::Type::F64 && registers.pairs_doubles;
    if (meaning == Meaning::Piece && is_converted) return false;
    write_register(place->reg());
  } else if (offset && starts_its_word) {
    write_frame_offset(*offset);
  } else {
    current_.need_count = 0;
    if (!push(value, 0)) return false;
    write(Op::StackValue);
  }
  return true;
}

bool Describer::push(ValueId value, unsigned depth) {
  value = source_.resolve(value);
  const ir::Instruction& instruction = source_[value];
  const unsigned size = source_.size_of(instruction.type);
  if (ir::is_float(instruction.type) || size > source_.size_of(ir::Type::Ptr)) return false;
  if (source_.is_floating(value)) return push_floating(instruction);

  const std::optional<Place> place = best_place(value);
  if (place && place->is_register()) {
    const unsigned number = function_.target.machine().dwarf_number(place->reg());
    write(number < short_form_count ? static_cast<Op>(static_cast<unsigned>(Op::Breg0) + number) : Op::Bregx);
    if (number >= short_form_count) out_.uleb128(number);
    out_.sleb128(0);
  } else if (const auto offset = place ? function_.frame.slot_offsets[place->slot()] : stack_argument(value)) {
    write_frame_offset(*offset);
    write(Op::Deref);
  } else if (const auto reg = entry_register(value)) {
    write(Dialect::of(function_.target.options.dwarf_version).entry_value);
    const size_t length_at = out_.size();
    out_.u8(0);
    write_register(*reg);
    out_.patch(length_at, out_.size() - length_at - 1, 1);
  } else {
    if (depth >= deepest) return false;
    const Description before = current_;
    const size_t size_before = bytes_.size();
    if (is_computable(instruction) && push_computed(instruction, depth + 1)) return true;
    current_ = before;
    bytes_.resize(size_before);
    return depth <= 1 && push_undone(value, deepest);
  }
  return true;
}

bool Describer::push_undone(ValueId value, unsigned depth) {
  if (!successors_.contains(value) || std::ranges::count(stale_, value)) return false;
  for (ValueId successor : successors_[value]) {
    if (!successor || holdings_->of(successor).empty()) continue;
    const ir::Instruction& instruction = source_[successor];
    const bool is_left = instruction.operands[0] == value, is_binary = operand_count(instruction.opcode) == 2;
    const ValueId other = instruction.operands[is_left];
    if (is_binary && !source_.is_floating(other) && holdings_->of(other).empty()) continue;

    if (!push(successor, depth) || (is_binary && !push(other, depth))) return false;
    switch (instruction.opcode) {
      case Opcode::Add: write(Op::Minus); break;
      case Opcode::Subtract:
        write(is_left ? Op::Plus : Op::Minus);
        if (!is_left) write(Op::Neg);
        break;
      case Opcode::SignExtend:
      case Opcode::ZeroExtend: break;
      default: write(*plain_operation(instruction.opcode));
    }
    return true;
  }
  return false;
}

bool Describer::push_floating(const ir::Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Constant: push_constant(instruction.constant()); return true;
    case Opcode::SlotAddress: {
      const int64_t offset = function_.frame.slot_offsets[instruction.slot()];
      if (offset != codegen::Frame::unused_slot) write_frame_offset(offset);
      return offset != codegen::Frame::unused_slot;
    }
    case Opcode::SymbolAddress:
      if (current_.expression.symbol || instruction.symbol_facts().tls_model != ir::TlsModel::None) return false;
      write(Op::Addr);
      current_.expression.symbol = instruction.symbol();
      current_.expression.symbol_at = out_.size() - current_.expression.first;
      out_.zeros(source_.size_of(ir::Type::Ptr));
      add_offset(instruction.symbol_offset());
      return true;
    default: return false;
  }
}

bool Describer::push_computed(const ir::Instruction& instruction, unsigned depth) {
  const ValueId left = instruction.operands[0], right = instruction.operands[1];
  const auto then = [&](Op operation) {
    write(operation);
    return true;
  };
  if (const auto operation = plain_operation(instruction.opcode)) {
    if (!push(left, depth)) return false;
    if (operand_count(instruction.opcode) == 1) return then(*operation);
    const auto addend = operation == Op::Plus ? source_.as_constant(source_.resolve(right)) : std::nullopt;
    if (addend) add_offset(*addend);
    return addend || (push(right, depth) && then(*operation));
  }

  switch (instruction.opcode) {
    case Opcode::ShiftLeft: return push(left, depth) && push_extended(right, false, depth) && then(Op::Shl);
    case Opcode::ShiftRightUnsigned:
      return push_extended(left, false, depth) && push_extended(right, false, depth) && then(Op::Shr);
    case Opcode::ShiftRightSigned:
      return push_extended(left, true, depth) && push_extended(right, false, depth) && then(Op::Shra);
    case Opcode::DivideSigned:
      return push_extended(left, true, depth) && push_extended(right, true, depth) && then(Op::Div);
    case Opcode::Compare: return push_comparison(instruction, depth);
    case Opcode::SignExtend: return push_extended(left, true, depth);
    case Opcode::ZeroExtend: return push_extended(left, false, depth);
    case Opcode::SignExtend8:
    case Opcode::SignExtend16:
      if (!push(left, depth)) return false;
      extend(instruction.is(Opcode::SignExtend8) ? 8 : 16, true);
      return true;
    default: return push(left, depth);
  }
}

/// DWARF compares signed numbers, so unsigned ones have their top bit flipped.
bool Describer::push_comparison(const ir::Instruction& instruction, unsigned depth) {
  const ir::Predicate predicate = instruction.predicate();
  for (ValueId operand : {instruction.operands[0], instruction.operands[1]}) {
    if (!push_extended(operand, true, depth)) return false;
    if (!is_unsigned(predicate)) continue;
    push_constant(sign_extend(uint64_t{1} << (source_.bits_of(ir::Type::Ptr) - 1), source_.bits_of(ir::Type::Ptr)));
    write(Op::Xor);
  }
  static constexpr Op by_predicate[] = {Op::Eq, Op::Ne, Op::Lt, Op::Ge, Op::Gt, Op::Le, Op::Lt, Op::Ge, Op::Gt, Op::Le};
  write(by_predicate[static_cast<unsigned>(predicate)]);
  return true;
}

bool Describer::push_extended(ValueId value, bool is_signed, unsigned depth) {
  value = source_.resolve(value);
  if (!push(value, depth)) return false;
  const auto constant = source_.as_constant(value);
  if (!constant || (*constant < 0 && !is_signed)) extend(source_.bits_of(source_.type_of(value)), is_signed);
  return true;
}

void Describer::extend(unsigned bits, bool is_signed) {
  const unsigned spare_bits = source_.bits_of(ir::Type::Ptr) - bits;
  if (spare_bits == 0) return;
  push_constant(spare_bits);
  write(Op::Shl);
  push_constant(spare_bits);
  write(is_signed ? Op::Shra : Op::Shr);
}

void Describer::push_constant(int64_t number) {
  if (number >= 0 && number < short_form_count) return write(static_cast<Op>(static_cast<unsigned>(Op::Lit0) + number));
  write(Op::Consts);
  out_.sleb128(number);
}

void Describer::add_offset(int64_t offset) {
  if (offset > 0) {
    write(Op::PlusUconst);
    out_.uleb128(offset);
  } else if (offset < 0) {
    push_constant(offset);
    write(Op::Plus);
  }
}

void Describer::write_register(assembler::RegisterId reg) {
  const unsigned number = function_.target.machine().dwarf_number(reg);
  if (number < short_form_count) return write(static_cast<Op>(static_cast<unsigned>(Op::Reg0) + number));
  write(Op::Regx);
  out_.uleb128(number);
}

void Describer::write_frame_offset(int64_t offset) {
  write(Op::Fbreg);
  out_.sleb128(offset);
}

}  // namespace prism::debug
