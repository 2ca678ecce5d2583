#include "backends/arm/abi.h"

#include <algorithm>

#include "assembler/arm/instructions.h"
#include "backends/codegen/abi/aggregates.h"
#include "backends/codegen/abi/variadic.h"

namespace prism::arm {
namespace {

using codegen::Assignment;
using codegen::Piece;
using codegen::Placement;
using ir::Passing;
using ir::ShapeKind;
using ir::Type;

constexpr unsigned core_register_count = 4, single_register_count = 16;

class Assigner {
 public:
  Assigner(const TargetFacts& facts, bool uses_float_registers, bool has_doubles, Assignment& assignment)
      : facts_(facts),
        uses_float_registers_(uses_float_registers),
        has_doubles_(has_doubles),
        assignment_(assignment) {}

  bool is_for_float_registers(const Passing& passing) const {
    return uses_float_registers_ && (is_float(passing.scalar) || passing.part_count != 0);
  }

  Placement place(const Passing& passing) {
    if (passing.size == 0) return {};
    return is_for_float_registers(passing) ? place_floats(passing) : place_words(passing);
  }

 private:
  Placement place_floats(const Passing& passing) {
    // Sizes count s registers. A 16-byte vector is two d registers, of which the first is even.
    const Type member = passing.is_aggregate() ? passing.parts[0].type : passing.scalar;
    const unsigned step = ir::size_of(member, 4) / 4, count = passing.size / 4;
    for (unsigned first = 0; first + count <= single_register_count; first += step) {
      const uint64_t wanted = low_mask(count) << first;
      if ((taken_singles_ & wanted) != 0) continue;
      taken_singles_ |= wanted;
      Placement placement;
      const bool is_in_singles = step == 1 || !has_doubles_;
      for (unsigned index = 0; index < count; index += is_in_singles ? 1 : 2) {
        placement.pieces.push_back(is_in_singles
                                       ? Piece::in_register(Reg::s0 + first + index, Type::F32, 4 * index, 4)
                                       : Piece::in_register(Reg::d0 + (first + index) / 2, Type::F64, 4 * index, 8));
      }
      return placement;
    }
    taken_singles_ = low_mask(single_register_count);
    return {{codegen::stack_piece(passing, take_stack(passing.size, passing.argument_alignment))}};
  }

  Placement place_words(const Passing& passing) {
    const unsigned first = align_up(assignment_.integer_registers, passing.argument_alignment > 4 ? 2 : 1);
    const uint64_t words = align_up(passing.size, 4) / 4;
    unsigned in_registers = std::min<uint64_t>(words, core_register_count - first);
    if (in_registers < words && assignment_.stack_size != 0) in_registers = 0;
    assignment_.integer_registers = std::min<uint64_t>(first + words, core_register_count);
    const uint64_t offset =
        in_registers < words ? take_stack(4 * (words - in_registers), passing.argument_alignment) : 0;
    Placement placement;
    codegen::add_words(placement, passing, 0, Reg::r0 + first, in_registers, offset, facts_);
    return placement;
  }

  uint64_t take_stack(uint64_t size, uint32_t alignment) {
    return assignment_.take_stack(size, std::min(alignment, 8U));
  }

  const TargetFacts& facts_;
  const bool uses_float_registers_, has_doubles_;
  Assignment& assignment_;
  uint64_t taken_singles_ = 0;
};

}  // namespace

Convention::Convention(const TargetFacts& facts, const Settings& settings)
    : CallingConvention({.stack_alignment = 8}), facts_(facts), settings_(settings) {}

Passing Convention::classify(const ir::Shape& shape, ir::PassingRole /*role*/) const {
  Passing passing = codegen::plain_passing(shape);
  passing.argument_alignment = std::min(codegen::natural_alignment(shape), 8U);
  codegen::add_homogeneous_parts(passing, shape, {});
  return passing;
}

Assignment Convention::assign(const ir::Signature& signature) const {
  const bool is_hard_float = signature.float_passing == FloatPassing::Usual
                                 ? settings_.configuration.float_abi == FloatAbi::Hard
                                 : signature.float_passing == FloatPassing::FloatRegisters;
  const bool uses_float_registers = is_hard_float && !signature.is_variadic;
  const bool has_doubles = settings_.processor().has(Feature::double_precision);
  Assignment assignment, as_first_argument;
  Assigner arguments(facts_, uses_float_registers, has_doubles, assignment);
  const Passing& result = signature.result;
  const uint64_t largest_in_registers = !result.is_aggregate() || result.kind == ShapeKind::Vector ? 16 : 4;
  if (result.size <= largest_in_registers || arguments.is_for_float_registers(result)) {
    assignment.result = Assigner(facts_, uses_float_registers, has_doubles, as_first_argument).place(result);
  } else {
    assignment.result = arguments.place(Passing::of(Type::Ptr, 4));
    assignment.result.is_by_reference = true;
  }
  for (const Passing& passing : signature.parameters) assignment.arguments.push_back(arguments.place(passing));
  return assignment;
}

// Thumb-1 has no jump that is sure to reach, and a linker turns a jump to an absent weak function into a no-op.
bool Convention::allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                                  const Assignment& /*call*/) const {
  const bool may_be_absent = callee.is(ir::Opcode::SymbolAddress) && callee.has(ir::flag::MayBeNull);
  return !settings_.is_thumb1() && !caller.attributes.is_interrupt && !may_be_absent;
}

codegen::RegisterSaveArea Convention::save_area(const Assignment& named) const {
  const unsigned count = core_register_count - named.integer_registers;
  return codegen::adjoining_save_area(Reg::r0 + named.integer_registers, count, -4 * int64_t{count}, 4);
}

}  // namespace prism::arm
