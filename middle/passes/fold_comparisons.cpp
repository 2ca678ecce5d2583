// The rules for comparisons of integers and pointers, and for selects.
#include "middle/analysis/effects.h"
#include "middle/ir/evaluate.h"
#include "middle/passes/folder.h"

namespace prism::ir {
namespace {

bool is_equality(Predicate predicate) { return predicate <= Predicate::NotEqual; }

constexpr unsigned signed_to_unsigned =
    static_cast<unsigned>(Predicate::Below) - static_cast<unsigned>(Predicate::Less);

Predicate as_unsigned(Predicate predicate) {
  return is_signed(predicate) ? static_cast<Predicate>(static_cast<unsigned>(predicate) + signed_to_unsigned)
                              : predicate;
}

Predicate as_signed(Predicate predicate) {
  return is_unsigned(predicate) ? static_cast<Predicate>(static_cast<unsigned>(predicate) - signed_to_unsigned)
                                : predicate;
}

/// Whether the place is within an object that shares its address with no other.
bool is_inside_own_object(const Function& function, const Module* module, const Place& place) {
  if (place.base || place.offset < 0) return false;
  const auto offset = static_cast<uint64_t>(place.offset);
  if (place.object.kind == Object::Kind::Slot) return offset < function.slots[SlotId(place.object.index)].size;
  if (!module) return false;
  const Symbol& symbol = module->symbols[SymbolId(place.object.index)];
  if (symbol.alias_of || symbol.linkage == Linkage::Weak || symbol.linkage == Linkage::Private) return false;
  return symbol.is_defined && (symbol.kind == Symbol::Kind::Function ? offset == 0 : offset < symbol.size);
}

bool is_never_null(const Module* module, const Place& place) {
  if (place.base) return false;
  if (place.object.kind == Object::Kind::Slot) return true;
  // Until the end of the file, any symbol may yet become weak.
  return module && !module->target.null_is_address && place.offset >= 0 &&
         module->symbols[SymbolId(place.object.index)].linkage != Linkage::Weak &&
         !module->symbols[SymbolId(place.object.index)].alias_of;
}

}  // namespace

using enum Opcode;

ValueId Folder::compare(Predicate predicate, ValueId left, ValueId right) {
  return make(
      {is_float(predicate) ? FloatCompare : Compare, Type::I32, 0, static_cast<uint8_t>(predicate), {left, right}});
}

/// 1 where `condition != 0` is as wanted, else 0.
ValueId Folder::truth_of(ValueId condition, bool wanted) {
  if (wanted && bits.is_boolean(condition)) return condition;
  const Condition holds = condition_of(function_, condition);
  return compare(wanted ? holds.predicate : inverse(holds.predicate), holds.left, holds.right);
}

ValueId Folder::fold_equality_with_constant(Predicate predicate, ValueId left, int64_t right) {
  const Type type = type_of(left);
  const Instruction source = at(left);
  const uint64_t possible = bits.of(left).possible, pattern = zero_extend(right, size_of(left));
  if (pattern & ~possible) return number(Type::I32, predicate == Predicate::NotEqual);
  if (right != 0 && std::has_single_bit(possible)) return compare(inverse(predicate), left, number(type, 0));
  if (source.is(Compare) || source.is(FloatCompare)) return truth_of(left, predicate == Predicate::NotEqual);
  if (type == Type::I32 && possible == 1 && predicate == Predicate::NotEqual) return left;
  if (source.is(PointerToInteger)) return compare(predicate, source.operands[0], number(Type::Ptr, right));
  if (source.is(Negate) || source.is(Not)) {
    return compare(predicate, source.operands[0], number(type, source.is(Not) ? ~pattern : -pattern));
  }
  if (!has_one_use(left)) return {};
  if (const auto sum = match(left, Add)) return compare(predicate, sum.operand, number(type, pattern - sum.constant));
  if (const auto flip = match(left, Xor))
    return compare(predicate, flip.operand, number(type, pattern ^ flip.constant));
  if (right != 0) return {};
  if (source.is(Subtract) || source.is(Xor)) return compare(predicate, source.operands[0], source.operands[1]);
  if (const auto rest = match(left, RemainderSigned); rest && std::has_single_bit(rest.constant)) {
    return compare(predicate, binary(And, rest.operand, rest.constant - 1), number(type, 0));
  }
  const auto mask = match(left, And);
  const auto shift = mask && has_one_use(mask.operand) ? match(mask.operand, ShiftRightUnsigned) : WithConstant();
  if (shift && std::bit_width(mask.constant) + shift.constant < 32) {
    return compare(predicate, binary(And, shift.operand, mask.constant << shift.constant), number(type, 0));
  }
  return {};
}

ValueId Folder::fold_compare_with_constant(Predicate predicate, ValueId left, int64_t right) {
  const Type type = type_of(left);
  const unsigned size = size_of(left);
  const Range range = conditions.narrow(left, bits.range_of(left));
  if (const auto answer = range.decide(predicate, right)) return number(Type::I32, *answer);
  const Instruction source = at(left);
  if (source.is(Select) && constant(source.operands[1]) && constant(source.operands[2])) {
    const bool first = evaluate_comparison(predicate, *constant(source.operands[1]), right, size);
    const bool second = evaluate_comparison(predicate, *constant(source.operands[2]), right, size);
    return first == second ? number(Type::I32, first) : truth_of(source.operands[0], first);
  }
  if (is_equality(predicate))
    return type == Type::Ptr ? ValueId() : fold_equality_with_constant(predicate, left, right);
  for (Predicate equality : {Predicate::Equal, Predicate::NotEqual}) {
    const auto holds = Range::where(equality == Predicate::Equal ? predicate : inverse(predicate), right, size);
    if (holds && holds->span == 0) return compare(equality, left, number(type, holds->low));
  }
  // The sign alone is the cheapest test there is.
  if (right == -1 && (predicate == Predicate::Greater || predicate == Predicate::LessEqual)) {
    return compare(predicate == Predicate::Greater ? Predicate::GreaterEqual : Predicate::Less, left, number(type, 0));
  }
  const auto sum = match(left, Add);
  if (sum && is_signed(predicate) && (sum.flags & flag::NoSignedWrap) && has_one_use(left)) {
    const Int128 moved = Int128{right} - static_cast<int64_t>(sum.constant);
    if (moved == sign_extend(right - sum.constant, size))
      return compare(predicate, sum.operand, number(type, right - sum.constant));
  }
  return {};
}

ValueId Folder::fold_compare_of_extensions(Predicate predicate, ValueId left, ValueId right) {
  const Instruction first = at(left);
  if (!first.is(SignExtend) && !first.is(ZeroExtend)) return {};
  const Type narrow = type_of(first.operands[0]);
  ValueId other = operand_of(right, first.opcode);
  if (const auto value = function_.as_constant(right)) {
    if (first.is(SignExtend) ? fits_signed(*value, 32) : fits_unsigned(*value, 32)) other = number(narrow, *value);
  }
  if (!other || type_of(other) != narrow) return {};
  return compare(first.is(ZeroExtend) ? as_unsigned(predicate) : predicate, first.operands[0], other);
}

ValueId Folder::fold_compare_of_pointers(Predicate predicate, ValueId left, ValueId right) {
  const ValueId integer = operand_of(left, IntegerToPointer);
  if (integer && (constant(right) || at(right).is(IntegerToPointer))) {
    return compare(predicate, integer, convert(PointerToInteger, type_of(integer), right));
  }
  const Place one = place_at(function_, left);
  const ValueId differ = number(Type::I32, predicate == Predicate::NotEqual);
  if (is_number(right, 0)) return is_equality(predicate) && is_never_null(module_, one) ? differ : ValueId();
  const Place other = place_at(function_, right);
  if (one.has_base_of(other) && !is_signed(predicate)) {
    return number(Type::I32, evaluate_comparison(as_signed(predicate), one.offset, other.offset, 64));
  }
  const bool are_apart = is_equality(predicate) && is_inside_own_object(function_, module_, one) &&
                         is_inside_own_object(function_, module_, other);
  return are_apart ? differ : ValueId();
}

ValueId Folder::fold_compare(const Instruction& comparison) {
  const Predicate predicate = comparison.predicate();
  const ValueId left = comparison.operands[0], right = comparison.operands[1];
  if (left == right) return number(Type::I32, evaluate_comparison(predicate, 0, 0, 32));
  if (const auto answer = conditions.decide({predicate, left, right})) return number(Type::I32, *answer);
  if (const auto value = function_.as_constant(right)) {
    if (const ValueId folded = fold_compare_with_constant(predicate, left, *value)) return folded;
  }
  if (type_of(left) == Type::Ptr) return fold_compare_of_pointers(predicate, left, right);
  for (unsigned side = 0; side < 2 && type_of(left) != Type::I128; ++side) {
    const auto sum = match(comparison.operands[side], Add);
    if (!sum || sum.operand != comparison.operands[1 - side]) continue;
    if (is_equality(predicate) || (is_signed(predicate) && (sum.flags & flag::NoSignedWrap))) {
      return number(Type::I32, evaluate_comparison(side ? swapped(predicate) : predicate, sum.constant, 0, 64));
    }
  }
  return fold_compare_of_extensions(predicate, left, right);
}

ValueId Folder::fold_select(const Instruction& select) {
  const auto [test, if_true, if_false] = select.operands;
  if (const auto value = constant(test)) return *value ? if_true : if_false;
  if (if_true == if_false || at(if_false).is(Undefined)) return if_true;
  if (at(if_true).is(Undefined)) return if_false;
  const Condition condition = condition_of(function_, test);
  if (const auto answer = conditions.decide(condition)) return *answer ? if_true : if_false;
  if (select.type != Type::I32 && select.type != Type::I64) return {};
  if (is_equality(condition.predicate) &&
      std::minmax(condition.left, condition.right) == std::minmax(if_true, if_false)) {
    return condition.predicate == Predicate::Equal ? if_false : if_true;
  }
  const auto flag_for = [&](bool wanted) {
    const ValueId truth = truth_of(test, wanted);
    return select.type == Type::I32 ? truth : convert(ZeroExtend, select.type, truth);
  };
  for (bool wanted : {true, false}) {
    const ValueId chosen = wanted ? if_true : if_false, other = wanted ? if_false : if_true;
    const auto sum = match(chosen, Add);
    if (sum && sum.operand == other && sum.constant == 1 && has_one_use(chosen))
      return binary(Add, other, flag_for(wanted));
    const auto high = constant(chosen), low = constant(other);
    if (high && low && *high - *low == 1) return binary(Add, flag_for(wanted), other);
    if (high && low == 0U && std::has_single_bit(*high)) return binary(Multiply, flag_for(wanted), chosen);
  }
  return {};
}

}  // namespace prism::ir
