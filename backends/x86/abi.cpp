#include "backends/x86/abi.h"

#include <algorithm>
#include <array>
#include <span>

#include "assembler/x86/instructions.h"
#include "backends/codegen/abi/aggregates.h"
#include "backends/codegen/abi/shapes.h"
#include "backends/codegen/abi/variadic.h"

namespace prism::x86 {
namespace {

using codegen::Assignment;
using codegen::ListField;
using codegen::Piece;
using codegen::Placement;
using ir::Passing;
using ir::Shape;
using ir::ShapeKind;
using ir::Type;
using ir::ValueId;

constexpr uint8_t argument_registers[] = {Reg::rdi, Reg::rsi, Reg::rdx, Reg::rcx, Reg::r8, Reg::r9};
constexpr uint8_t result_registers[] = {Reg::rax, Reg::rdx};
constexpr unsigned integer_register_count = std::size(argument_registers), float_register_count = 8;

// The save area holds the integer registers, then the xmm ones. A va_list has the offset of the next of each kind.
constexpr unsigned saved_integers_end = 8 * integer_register_count;
constexpr unsigned saved_floats_end = saved_integers_end + 16 * float_register_count;
constexpr unsigned integer_offset_field = 0, float_offset_field = 4, stack_field = 8, save_area_field = 16;

enum class Class : uint8_t { None, Integer, Sse, SseUpper, X87, X87Upper, Memory };

Class merged(Class one, Class other) {
  if (one == other || other == Class::None) return one;
  if (one == Class::None) return other;
  if (one == Class::Memory || other == Class::Memory) return Class::Memory;
  if (one == Class::Integer || other == Class::Integer) return Class::Integer;
  return one >= Class::X87 || other >= Class::X87 ? Class::Memory : Class::Sse;
}

/// The classes of a value's two eightbytes.
struct Classes {
  std::array<Class, 2> of{};
  uint32_t used_bytes = 0;  ///< A bit for each that is not padding.

  static Classes of_bytes(uint64_t first, uint64_t end, Class lower, Class upper) {
    Classes classes;
    if (first == end) return classes;
    classes.of[(end - 1) / 8] = upper;
    classes.of[first / 8] = lower;
    classes.used_bytes = low_mask(end - first) << first;
    return classes;
  }

  void merge(const Classes& other) {
    of = {merged(of[0], other.of[0]), merged(of[1], other.of[1])};
    used_bytes |= other.used_bytes;
  }
};

Classes classify_leaf(const Shape& shape, uint64_t offset, bool checks_alignment) {
  const auto spanning = [&](Class lower, Class upper) {
    return Classes::of_bytes(offset, offset + shape.size, lower, upper);
  };
  if (checks_alignment && offset % shape.size != 0) return spanning(Class::Memory, Class::Memory);
  if (shape.kind == ShapeKind::Vector) {
    if (shape.count == 1 && is_float(shape.element->scalar)) return spanning(Class::Memory, Class::Memory);
    return shape.size < 8 ? spanning(Class::Integer, Class::Integer) : spanning(Class::Sse, Class::SseUpper);
  }
  if (shape.scalar == Type::F80) return spanning(Class::X87, Class::X87Upper);
  if (shape.scalar == Type::F128) return spanning(Class::Sse, Class::SseUpper);
  return is_float(shape.scalar) ? spanning(Class::Sse, Class::Sse) : spanning(Class::Integer, Class::Integer);
}

/// For a shape at `offset` in a value of at most 16 bytes. Like gcc, it checks the alignment of an array's first
/// element alone.
Classes classify_at(const Shape& shape, uint64_t offset, bool checks_alignment) {
  Classes classes;
  if (shape.size == 0) return classes;
  if (shape.kind == ShapeKind::Scalar || shape.kind == ShapeKind::Vector)
    return classify_leaf(shape, offset, checks_alignment);
  if (shape.element) {
    for (uint64_t at = 0; at < shape.size; at += shape.element->size) {
      classes.merge(classify_at(*shape.element, offset + at, checks_alignment && at == 0));
    }
  }
  for (const Shape::Member& member : shape.members) {
    const uint64_t first = offset + member.bit_offset / 8;
    if (!member.is_bit_field) {
      classes.merge(classify_at(*member.shape, first, checks_alignment));
    } else if (member.bit_width != 0 || shape.kind == ShapeKind::Union) {
      const uint64_t end = offset + (member.bit_offset + std::max(member.bit_width, 1U) + 7) / 8;
      classes.merge(Classes::of_bytes(first, end, Class::Integer, Class::Integer));
    }
  }
  if (classes.of[1] == Class::SseUpper && classes.of[0] != Class::Sse) classes.of[1] = Class::Sse;
  if (classes.of[1] == Class::X87Upper && classes.of[0] != Class::X87) classes.of[1] = Class::Memory;
  return classes;
}

/// An aggregate's parts, or a scalar's. A value with none is in memory.
SmallVector<Passing::Part, 2> register_parts(const Passing& passing) {
  if (passing.is_aggregate()) return {passing.parts.begin(), passing.parts.begin() + passing.part_count};
  if (passing.scalar == Type::I128) return {{Type::I64, 0}, {Type::I64, 8}};
  return {{passing.scalar, 0}};
}

Piece part_piece(unsigned reg, const Passing& passing, Passing::Part part) {
  const uint64_t size = part.type == Type::F80 ? 16 : ir::size_of(part.type, 8);
  return Piece::in_register(reg, part.type, part.offset, std::min(size, passing.size - part.offset));
}

void place_result(const Passing& passing, Assignment& assignment) {
  if (passing.size == 0) return;
  unsigned integers = 0, floats = 0;
  for (Passing::Part part : register_parts(passing)) {
    const unsigned first_float = part.type == Type::F80 ? Reg::st0 : Reg::xmm0;
    const unsigned reg = is_float_or_vector(part.type) ? first_float + floats++ : result_registers[integers++];
    assignment.result.pieces.push_back(part_piece(reg, passing, part));
  }
  if (!assignment.result.pieces.empty()) return;
  assignment.result = {{Piece::in_register(argument_registers[assignment.integer_registers++], Type::I64, 0, 8)}, true};
  assignment.result_address_register = Reg::rax;
}

/// In words of `word_size`, unless the value asks for `alignment`.
Placement place_on_stack(const Passing& passing, uint32_t alignment, uint32_t word_size, Assignment& assignment) {
  const uint64_t offset = assignment.take_stack(align_up(passing.size, word_size), alignment);
  assignment.stack_alignment = std::max(assignment.stack_alignment, alignment);
  return {{codegen::stack_piece(passing, offset)}};
}

Placement place_argument(const Passing& passing, Assignment& assignment) {
  if (passing.size == 0) return {};
  Placement placement;
  unsigned integers = assignment.integer_registers, floats = assignment.float_registers;
  for (Passing::Part part : register_parts(passing)) {
    const bool is_left =
        is_float_or_vector(part.type) ? floats < float_register_count : integers < integer_register_count;
    if (!is_left || part.type == Type::F80) {
      placement.pieces.clear();
      break;
    }
    const unsigned reg = is_float_or_vector(part.type) ? Reg::xmm0 + floats++ : argument_registers[integers++];
    placement.pieces.push_back(part_piece(reg, passing, part));
  }
  if (placement.pieces.empty()) return place_on_stack(passing, passing.argument_alignment, 8, assignment);
  assignment.integer_registers = integers;
  assignment.float_registers = floats;
  return placement;
}

/// A jump would leave a result on the x87's stack that the caller's caller does not expect.
bool keeps_x87_stack_balanced(const ir::Function& caller, const Assignment& call) {
  return call.result.pieces.empty() || call.result.pieces.front().reg != Reg::st0 ||
         !caller.signature.result_registers.empty();
}

/// Whether the shape holds a vector or a __float128. An i386 argument is aligned beyond a word only for these.
bool holds_aligned_value(const Shape& shape) {
  if (shape.alignment < 16) return false;
  if (shape.kind == ShapeKind::Array) return holds_aligned_value(*shape.element);
  if (!codegen::is_record(shape.kind)) return shape.scalar != Type::F80;
  return std::any_of(shape.members.begin(), shape.members.end(),
                     [](const Shape::Member& member) { return holds_aligned_value(*member.shape); });
}

uint32_t i386_alignment(const Passing& passing) {
  return passing.argument_alignment >= 16 ? passing.argument_alignment : 4;
}

/// The registers that an i386 function has for its first words.
std::span<const uint8_t> parameter_registers(const ir::Signature& signature, unsigned usual_count) {
  static constexpr uint8_t of_regparm[] = {Reg::rax, Reg::rdx, Reg::rcx}, of_fastcall[] = {Reg::rcx, Reg::rdx};
  if (signature.convention == Convention::Fastcall) return of_fastcall;
  if (signature.convention == Convention::Thiscall) return {of_fastcall, 1};
  const unsigned count =
      signature.register_parameters == usual_register_parameters ? usual_count : signature.register_parameters;
  return {of_regparm, std::min<size_t>(count, std::size(of_regparm))};
}

/// Pieces of one word each, in `registers`.
Placement place_in_words(const Passing& passing, std::span<const uint8_t> registers) {
  Placement placement;
  for (uint64_t offset = 0; offset < passing.size; offset += 4) {
    const uint64_t size = std::min<uint64_t>(passing.size - offset, 4);
    placement.pieces.push_back(Piece::in_register(registers[offset / 4], Type::I32, offset, size));
  }
  return placement;
}

/// Takes the registers that the argument uses up off `registers`.
Placement place_i386_argument(const Passing& passing, bool takes_only_words, std::span<const uint8_t>& registers,
                              Assignment& assignment) {
  if (passing.size == 0) return {};
  if (!is_float_or_vector(passing.scalar) && passing.part_count == 0) {
    const std::span<const uint8_t> free = registers;
    const uint64_t words = align_up(passing.size, 4) / 4;
    registers = free.subspan(std::min<uint64_t>(words, free.size()));
    const bool is_word = words == 1 && !passing.is_aggregate();
    if (words <= free.size() && (is_word || !takes_only_words)) {
      assignment.integer_registers += words;
      return place_in_words(passing, free);
    }
  }
  return place_on_stack(passing, i386_alignment(passing), 4, assignment);
}

}  // namespace

// gcc's callers extend narrow arguments, but the standard does not promise it.
Amd64Convention::Amd64Convention(const Settings& settings)
    : CallingConvention({.stack_alignment = settings.stack_alignment,
                         .narrow_arguments_are_extended = false,
                         .narrow_results_are_extended = false}),
      settings_(settings) {}

Passing Amd64Convention::classify(const Shape& shape, ir::PassingRole /*role*/) const {
  Passing passing = codegen::plain_passing(shape);
  if (shape.kind == ShapeKind::Complex && shape.element->scalar == Type::F80) {
    codegen::add_part(passing, Type::F80, 0);
    codegen::add_part(passing, Type::F80, 16);
  }
  if (shape.size > 16) return passing;
  const Classes classes = classify_at(shape, 0, true);
  if (classes.of[0] == Class::Memory || classes.of[1] == Class::Memory) return passing;
  for (unsigned offset = 0; offset < 16; offset += 8) {
    const bool is_short = (classes.used_bytes >> offset & 0xf0) == 0;
    const Class kind = classes.of[offset / 8];
    const Type whole =
        settings_.has_sse2 && codegen::sole_content(shape).scalar != Type::F128 ? Type::V128 : Type::F128;
    const Type sse = classes.of[1] == Class::SseUpper ? whole : is_short ? Type::F32 : Type::F64;
    if (kind == Class::Integer) codegen::add_part(passing, is_short ? Type::I32 : Type::I64, offset);
    if (kind == Class::Sse) codegen::add_part(passing, sse, offset);
    if (kind == Class::X87) codegen::add_part(passing, Type::F80, offset);
  }
  return passing;
}

Assignment Amd64Convention::assign(const ir::Signature& signature) const {
  Assignment assignment;
  place_result(signature.result, assignment);
  for (const Passing& passing : signature.parameters)
    assignment.arguments.push_back(place_argument(passing, assignment));
  if (signature.is_variadic || !signature.has_prototype) assignment.float_count_register = Reg::rax;
  return assignment;
}

codegen::RegisterSaveArea Amd64Convention::save_area(const Assignment& named) const {
  codegen::RegisterSaveArea area{settings_.has_sse2 ? ir::Slot{saved_floats_end, 16} : ir::Slot{saved_integers_end, 8}};
  for (unsigned index = named.integer_registers; index < integer_register_count; ++index) {
    codegen::save_registers(area, argument_registers[index], 1, Type::I64, 8 * index);
  }
  if (!settings_.has_sse2) return area;
  const unsigned first = named.float_registers;
  codegen::save_registers(area, Reg::xmm0 + first, float_register_count - first, Type::F128,
                          saved_integers_end + 16 * first);
  return area;
}

void Amd64Convention::start_list(ir::Builder& builder, ValueId list, const codegen::VariadicFrame& frame) const {
  ListField(builder, list, integer_offset_field, 4).store(8 * frame.named.integer_registers);
  ListField(builder, list, float_offset_field, 4).store(saved_integers_end + 16 * frame.named.float_registers);
  ListField(builder, list, stack_field).store(frame.stack_arguments);
  ListField(builder, list, save_area_field).store(frame.save_area);
}

codegen::VaSources Amd64Convention::next_in_list(ir::Builder& builder, ValueId list, const Passing& passing,
                                                 const Placement& placement) const {
  const ListField stack(builder, list, stack_field);
  if (placement.pieces.front().is_on_stack()) return {stack.take(passing.size, passing.argument_alignment)};

  struct Bank {
    unsigned field, step, end;
    unsigned needed = 0, taken = 0;  ///< Bytes of the save area.
    ValueId offset;
  };
  std::array<Bank, 2> banks{
      {{integer_offset_field, 8, saved_integers_end}, {float_offset_field, 16, saved_floats_end}}};
  const auto bank_of = [&](const Piece& piece) -> Bank& { return banks[is_float_or_vector(piece.type) ? 1 : 0]; };
  for (const Piece& piece : placement.pieces) bank_of(piece).needed += bank_of(piece).step;

  ValueId fits;
  for (Bank& bank : banks) {
    if (bank.needed == 0) continue;
    bank.offset = ListField(builder, list, bank.field, 4).load();
    const ValueId has_room =
        builder.compare(ir::Predicate::BelowEqual, bank.offset, builder.constant(Type::I32, bank.end - bank.needed));
    fits = fits ? builder.binary(ir::Opcode::And, fits, has_room) : has_room;
  }
  for (const Bank& bank : banks) {
    if (bank.needed == 0) continue;
    const ValueId next = builder.select(fits, builder.binary(ir::Opcode::Add, bank.offset, bank.needed), bank.offset);
    ListField(builder, list, bank.field, 4).store(next);
  }

  const codegen::VaSource on_stack = stack.take(passing.size, passing.argument_alignment, fits);
  const ValueId area = ListField(builder, list, save_area_field).load();
  codegen::VaSources sources;
  for (const Piece& piece : placement.pieces) {
    Bank& bank = bank_of(piece);
    const ValueId saved = builder.offset(codegen::advance(builder, area, bank.offset), bank.taken);
    sources.push_back(codegen::saved_or_on_stack(builder, fits, saved, on_stack, piece));
    bank.taken += bank.step;
  }
  return sources;
}

bool Amd64Convention::allows_tail_call(const ir::Function& caller, const ir::Instruction& /*callee*/,
                                       const Assignment& call) const {
  return !caller.attributes.is_interrupt && keeps_x87_stack_balanced(caller, call);
}

I386Convention::I386Convention(const Settings& settings, bool is_position_independent)
    : CallingConvention({.stack_alignment = settings.stack_alignment,
                         .narrow_arguments_are_extended = false,
                         .narrow_results_are_extended = false}),
      settings_(settings),
      is_position_independent_(is_position_independent) {}

Passing I386Convention::classify(const Shape& shape, ir::PassingRole /*role*/) const {
  Passing passing = codegen::plain_passing(shape);
  if (!holds_aligned_value(shape)) passing.argument_alignment = 4;
  // A part marks what gcc does not treat as integers, and so keeps out of registers.
  const Shape& content = codegen::sole_content(shape);
  if (is_float(content.scalar) || content.kind == ShapeKind::Complex ||
      (content.kind == ShapeKind::Vector && content.size > 4))
    codegen::add_part(passing, Type::I32, 0);
  return passing;
}

Assignment I386Convention::assign(const ir::Signature& signature) const {
  Assignment assignment;
  const Passing& result = signature.result;
  const bool is_in_memory = codegen::is_record(result.kind) ||
                            (result.size > (result.kind == ShapeKind::Vector ? 4 : 8) && result.scalar != Type::F80);
  const std::span<const uint8_t> all_registers = parameter_registers(signature, settings_.register_parameters);
  std::span<const uint8_t> registers = all_registers.first(signature.is_variadic ? 0 : all_registers.size());
  const bool takes_only_words = signature.convention >= Convention::Fastcall;
  if (is_in_memory) {
    assignment.result = place_i386_argument(Passing::of(Type::Ptr, 4), takes_only_words, registers, assignment);
    assignment.result.is_by_reference = true;
    assignment.result_address_register = Reg::rax;
    if (all_registers.empty()) assignment.popped_size = 4;
  } else if (is_float(result.scalar) && settings_.has_x87) {
    assignment.result.pieces.push_back(Piece::in_register(Reg::st0, result.scalar, 0, result.size));
  } else {
    assignment.result = place_in_words(result, result_registers);
  }
  for (const Passing& passing : signature.parameters)
    assignment.arguments.push_back(place_i386_argument(passing, takes_only_words, registers, assignment));
  if (signature.convention != Convention::Usual && !signature.is_variadic)
    assignment.popped_size = assignment.stack_size;
  return assignment;
}

codegen::VaSources I386Convention::next_in_list(ir::Builder& builder, ValueId list, const Passing& passing,
                                                const Placement& /*placement*/) const {
  return {ListField(builder, list, 0).take(passing.size, i386_alignment(passing))};
}

bool I386Convention::allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                                      const Assignment& call) const {
  // The procedure linkage table needs its address in ebx, which the caller must restore before it jumps.
  const bool needs_table =
      is_position_independent_ && callee.is(ir::Opcode::SymbolAddress) && !callee.has(ir::flag::BindsLocally);
  // With three arguments in registers, none is left for an address.
  const bool lacks_register =
      call.integer_registers == 3 &&
      (!callee.is(ir::Opcode::SymbolAddress) || !callee.has(ir::flag::Code) || callee.symbol_offset() != 0);
  return !needs_table && !lacks_register && !caller.attributes.is_interrupt && keeps_x87_stack_balanced(caller, call);
}

}  // namespace prism::x86
