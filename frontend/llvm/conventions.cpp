#include "frontend/llvm/conventions.h"

#include <algorithm>

#include "support/bits.h"

namespace prism::llvm {

using ir::Passing;
using ir::PassingRole;
using ir::ShapeKind;
using Cell = Transfer::Cell;
using Form = Transfer::Form;

/// Unless these say otherwise, an aggregate argument is its members, each an argument of its own.
struct Conventions::Rules {
  enum Trait : uint8_t {
    KeepsArrays = 1 << 0,           ///< An array takes consecutive registers, as the struct that holds it would.
    KeepsFloatStructs = 1 << 1,     ///< So does a struct of floats or vectors.
    ReturnsByClass = 1 << 2,        ///< Each member of a result takes the next register of its own class.
    ReturnsPairAsComplex = 1 << 3,  ///< Two floats come back as a complex number does, and not as a struct.
    InRegisterIsPiece = 1 << 4,     ///< `inreg` marks bytes of a struct, which lie in their register as in memory.
    InRegisterIsChoice = 1 << 5,    ///< `inreg` marks the only arguments that get a register.
  };

  Spelling<12> triple_prefix;
  uint8_t traits;
  uint8_t result_words;      ///< How many integers of a result have a register each.
  ShapeKind word_kind;       ///< The kind of C type whose words come back in those.
  uint8_t largest_returned;  ///< The size up to which a C struct does not come back in memory.

  bool has(Trait trait) const { return traits & trait; }
};

namespace {

using Rules = Conventions::Rules;

constexpr Rules all_rules[] = {
    {"x86_64", Rules::ReturnsByClass, 2, ShapeKind::Struct, 0},
    {"i686", Rules::InRegisterIsChoice, 2, ShapeKind::Complex, 0},
    {"aarch64", Rules::KeepsArrays, 2, ShapeKind::Struct, 16},
    {"arm", Rules::KeepsArrays | Rules::KeepsFloatStructs, 4, ShapeKind::Vector, 4},
    {"powerpc64", Rules::KeepsArrays, 2, ShapeKind::Struct, 16},
    {"powerpc", 0, 4, ShapeKind::Complex, 0},
    {"mips64", Rules::InRegisterIsPiece, 2, ShapeKind::Struct, 16},
    {"mips", Rules::InRegisterIsPiece | Rules::ReturnsPairAsComplex, 4, ShapeKind::Vector, 0},
};

const Rules& rules_for(const TargetFacts& target) {
  const auto* found = std::ranges::find_if(
      all_rules, [&](const Rules& rules) { return target.triple.starts_with(rules.triple_prefix.text()); });
  if (found == std::end(all_rules)) fail_at(0, "LLVM's IR is not supported on ", target.triple);
  return *found;
}

void add_cells(SmallVector<Cell, 1>& cells, const Type* type, uint32_t first_part) {
  if (!type->is_aggregate()) return cells.push_back({type, first_part});
  for (uint64_t index = 0; index < type->count && type->part_count != 0; ++index) {
    const Type::Member member = type->member(index);
    add_cells(cells, member.type, first_part + member.first_part);
  }
}

bool is_word_like(const Cell& cell) { return cell.type->is_integer() || cell.type->is_pointer(); }

Passing in_memory(uint64_t size, uint32_t alignment, ShapeKind kind = ShapeKind::Struct) {
  return {.kind = kind, .scalar = ir::Type::Ptr, .alignment = alignment, .argument_alignment = alignment, .size = size};
}

Passing pointed_to(const Parameter& parameter) {
  return in_memory(parameter.pointee->size,
                   parameter.alignment != 0 ? parameter.alignment : parameter.pointee->alignment);
}

void check_parameter(const Parameter& parameter, uint32_t offset) {
  const Type* type = parameter.type;
  if (type->is(Type::Kind::Function) || type->is(Type::Kind::Metadata) || type->part_count > most_parts)
    fail_at(offset, "a call cannot pass or return '", type, "'");
  if ((parameter.has(Parameter::ByValue) || parameter.has(Parameter::ResultAddress)) &&
      (!type->is_pointer() || parameter.pointee->size > INT32_MAX / 2)) {
    fail_at(offset, "'byval' and 'sret' need a pointer to something that fits on the stack");
  }
}

}  // namespace

Conventions::Conventions(const TargetFacts& target, const ir::Classifier& classifier, TypeTable& types)
    : target_(target), classifier_(classifier), types_(types), rules_(rules_for(target)) {}

Passing Conventions::pass_scalar(Cell& cell, const Parameter& parameter, PassingRole role) {
  const Type* type = cell.type;
  if (!type->is_integer()) return Passing::of(type->part_type, target_.pointer_size, type->is_float());
  const uint32_t word_bits = 8 * target_.pointer_size;
  const bool is_piece =
      rules_.has(Rules::InRegisterIsPiece) && parameter.has(Parameter::InRegister) && type->width < word_bits;
  cell.held_as = types_.integer(is_piece ? word_bits : 8 * ir::size_of(type->part_type, 0));
  cell.is_signed = is_piece || parameter.has(Parameter::SignExtended);
  if (is_piece && target_.is_big_endian() && role == PassingRole::Argument) cell.shift = word_bits - type->width;
  const bool is_unsigned = parameter.has(Parameter::ZeroExtended);
  Passing passing = Passing::of(cell.held_as->part_type, target_.pointer_size, !is_unsigned);
  if (!is_piece && type->width <= 16 && (is_unsigned || cell.is_signed))
    passing.size = passing.alignment = passing.argument_alignment = type->stored_size();
  return passing;
}

const ir::Shape* Conventions::shape_of(const Type* type) {
  ir::Shape* shape = shapes_.make<ir::Shape>();
  shape->size = type->size;
  shape->alignment = type->alignment;
  if (type->is_vector()) {
    shape->kind = ShapeKind::Vector;
    shape->element = shape_of(type->element);
    shape->count = type->count;
  } else {
    shape->scalar = type->part_type;
    // Some layouts give i128 less alignment than C does, but their back ends pass it as C's.
    if (type->is_integer() && type->width == 128) shape->alignment = target_.largest_alignment;
  }
  return shape;
}

/// As the one vector, or as the struct or the complex number that has the cells as its members.
Passing Conventions::pass_as_in_c(Cells& cells, PassingRole role) {
  if (cells.size() == 1 && cells[0].type->is_vector()) return classifier_.classify(*shape_of(cells[0].type), role);
  ir::Shape shape{.kind = ShapeKind::Struct};
  std::vector<ir::Shape::Member> members;
  for (Cell& cell : cells) {
    const ir::Shape* member = shape_of(cell.type);
    cell.offset = align_up(shape.size, member->alignment);
    members.push_back({.shape = member, .bit_offset = 8 * cell.offset, .alignment = member->alignment});
    shape.size = cell.offset + member->size;
    shape.alignment = std::max(shape.alignment, member->alignment);
  }
  shape.size = align_up(shape.size, shape.alignment);
  if (rules_.has(Rules::ReturnsPairAsComplex) && cells.size() == 2 && cells[0].type == cells[1].type &&
      cells[0].type->is_float()) {
    shape.kind = ShapeKind::Complex;
    shape.element = members[0].shape;
    shape.count = 2;
  } else {
    shape.members = members;
  }
  return classifier_.classify(shape, role);
}

/// For a transfer of one cell.
Passing Conventions::pass_alone(Transfer& transfer, const Parameter& parameter, PassingRole role) {
  Cell& cell = transfer.cells.front();
  if (cell.type->part_count == 1 && cell.type->part_type != ir::Type::Void) return pass_scalar(cell, parameter, role);
  transfer.form = Form::Buffer;
  return pass_as_in_c(transfer.cells, role);
}

std::optional<Passing> Conventions::return_in_words(Cells& cells) {
  if (!std::all_of(cells.begin(), cells.end(), is_word_like)) return std::nullopt;
  const uint32_t word = target_.pointer_size;
  uint64_t size = 0;
  for (const Cell& cell : cells) size += align_up(cell.type->stored_size(), word);
  if (size > uint64_t{rules_.result_words} * word) return std::nullopt;
  size = 0;
  for (Cell& cell : cells) {
    const uint64_t bytes = align_up(cell.type->stored_size(), word);
    if (cell.type->is_integer()) cell.held_as = types_.integer(static_cast<uint32_t>(8 * bytes));
    cell.is_signed = true;
    cell.offset = std::exchange(size, size + bytes);
  }
  return in_memory(size, word, rules_.word_kind);
}

std::optional<Passing> Conventions::return_by_class(Cells& cells) {
  constexpr unsigned most_floats = 2, most_vectors = 4;
  Passing passing = in_memory(0, 16);
  unsigned words = 0, floats = 0, vectors = 0, long_doubles = 0;
  Cells placed = cells;
  for (Cell& cell : placed) {
    const Type* type = cell.type;
    const bool is_short_vector = type->is_vector() && type->size == 8;
    if (type->is_vector() && !is_short_vector && !type->is_in_vector_registers()) return std::nullopt;
    if (type->is_integer()) cell.held_as = types_.integer(static_cast<uint32_t>(align_up(type->width, 64)));
    const ir::Type part = is_word_like(cell) ? ir::Type::I64 : is_short_vector ? ir::Type::F64 : type->part_type;
    const uint64_t step = align_up(ir::size_of(part, 8), 8);
    cell.offset = passing.size;
    for (; passing.size < cell.offset + cell.held_as->size; passing.size += step) {
      ++(part == ir::Type::I64 ? words : part == ir::Type::F80 ? long_doubles : type->is_vector() ? vectors : floats);
      if (words > rules_.result_words || floats + long_doubles > most_floats || floats + vectors > most_vectors ||
          (long_doubles != 0 && floats + vectors != 0)) {
        return std::nullopt;
      }
      passing.parts[passing.part_count++] = {part, static_cast<uint8_t>(passing.size)};
    }
  }
  cells = placed;
  return passing;
}

void Conventions::add_result(CallPlan& plan, const Parameter& result) {
  if (result.type->part_count == 0) return;
  Transfer& transfer = plan.result;
  Cells& cells = transfer.cells;
  add_cells(cells, result.type, 0);
  // MIPS returns a struct of one long double in other registers than the long double itself.
  const bool is_wrapped_quad = result.type->is_aggregate() && cells[0].type->part_type == ir::Type::F128;
  const bool is_one_part = result.type->part_count == 1 && cells[0].type->part_type != ir::Type::Void;
  if (is_one_part && !is_wrapped_quad) {
    plan.signature.result = pass_scalar(cells[0], result, PassingRole::Result);
    return;
  }
  transfer.form = Form::Buffer;
  const std::optional<Passing> spread =
      rules_.has(Rules::ReturnsByClass) ? return_by_class(cells) : return_in_words(cells);
  plan.signature.result = spread ? *spread : pass_as_in_c(cells, PassingRole::Result);
}

void Conventions::add_argument(CallPlan& plan, const Parameter& parameter, uint32_t index) {
  std::vector<Passing>& passings = plan.signature.parameters;
  if (parameter.has(Parameter::ByValue)) {
    plan.parameters.push_back({Form::Address, index});
    Passing& passing = passings.emplace_back(pointed_to(parameter));
    // Where arguments are laid over a row of registers, none is aligned beyond two words.
    const bool is_on_stack = rules_.has(Rules::ReturnsByClass) || rules_.has(Rules::InRegisterIsChoice);
    const uint32_t word = target_.pointer_size;
    passing.argument_alignment = std::clamp(passing.alignment, word, is_on_stack ? UINT32_MAX : 2 * word);
    return;
  }
  Cells cells;
  add_cells(cells, parameter.type, 0);
  const bool is_kept = parameter.type->is(Type::Kind::Array)
                           ? rules_.has(Rules::KeepsArrays)
                           : parameter.type->is(Type::Kind::Struct) && rules_.has(Rules::KeepsFloatStructs) &&
                                 std::none_of(cells.begin(), cells.end(), is_word_like);
  if (is_kept && !cells.empty()) {
    passings.push_back(pass_as_in_c(cells, PassingRole::Argument));
    if (parameter.stack_alignment != 0) passings.back().argument_alignment = parameter.stack_alignment;
    plan.parameters.push_back({Form::Buffer, index, std::move(cells)});
    return;
  }
  for (const Cell& cell : cells) {
    plan.parameters.push_back({Form::Scalar, index, {cell}});
    passings.push_back(pass_alone(plan.parameters.back(), parameter, PassingRole::Argument));
  }
}

/// The target gives its `regparm` registers to the first words that have no part.
void Conventions::choose_registers(CallPlan& plan, const Prototype& prototype) const {
  ir::Signature& signature = plan.signature;
  uint64_t words = 0;
  for (const Parameter& parameter : prototype.parameters) {
    if (parameter.has(Parameter::InRegister)) words += align_up(parameter.type->size, 4) / 4;
  }
  if (words == 0 && target_.register_parameters == 0 && signature.convention != Convention::Fastcall) return;
  signature.register_parameters = static_cast<uint8_t>(std::min<uint64_t>(words, 3));
  for (size_t index = 0; index < plan.parameters.size() && signature.convention != Convention::Thiscall; ++index) {
    Passing& passing = signature.parameters[index];
    if (prototype.parameters[plan.parameters[index].argument].has(Parameter::InRegister)) continue;
    passing.part_count = 1;
    passing.parts[0] = {ir::Type::I32};
  }
}

CallPlan Conventions::plan(const Prototype& prototype, uint32_t offset) {
  CallPlan plan;
  ir::Signature& signature = plan.signature;
  signature.is_variadic = prototype.is_variadic;
  signature.convention = prototype.convention.convention;
  signature.float_passing = prototype.convention.float_passing;
  if ((signature.convention != Convention::Usual && !rules_.has(Rules::InRegisterIsChoice)) ||
      (signature.float_passing != FloatPassing::Usual && !rules_.has(Rules::KeepsFloatStructs))) {
    fail_at(offset, target_.triple, " has no such calling convention");
  }
  check_parameter(prototype.result, offset);
  add_result(plan, prototype.result);
  signature.parameters.reserve(prototype.parameters.size());
  for (uint32_t index = 0; index < prototype.parameters.size(); ++index) {
    const Parameter& parameter = prototype.parameters[index];
    check_parameter(parameter, offset);
    if (!parameter.has(Parameter::ResultAddress)) {
      add_argument(plan, parameter, index);
    } else if (index != 0 || !prototype.result.type->is(Type::Kind::Void)) {
      fail_at(offset, "'sret' is supported only for the first parameter of a function that returns void");
    } else {
      plan.result.form = Form::Address;
      signature.result = pointed_to(parameter);
      if (rules_.largest_returned != 0)
        signature.result.size = std::max<uint64_t>(signature.result.size, rules_.largest_returned + 1);
    }
    if (index < prototype.named_count) signature.named_count = signature.parameters.size();
  }
  if (rules_.has(Rules::InRegisterIsChoice)) choose_registers(plan, prototype);
  return plan;
}

}  // namespace prism::llvm
