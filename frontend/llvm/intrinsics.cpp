// The intrinsics for memory, the stack and variable arguments, and those that only inform an optimizer.
#include "frontend/llvm/intrinsics.h"

#include <algorithm>
#include <array>

#include "frontend/llvm/integers.h"

namespace prism::llvm {
namespace {

using ir::Opcode;

enum class Action : uint8_t {
  Nothing,
  FirstArgument,
  Plain,  ///< The opcode, with the first argument if it takes one.
  Bulk,
  Lifetime,
  CopyList,
  OwnFrame,
  IsConstant,
  ObjectSize,
  LoadRelative,
  MaskPointer,
  ClearCache,
  SetJump,
  LongJump,
};

struct Row {
  Spelling<32> name;
  Spelling<6> types;
  Action action;
  Opcode opcode = Opcode::Undefined;
};

constexpr Row rows[] = {
    {"lifetime.start", "vnp", Action::Lifetime, Opcode::LifetimeStart},
    {"lifetime.end", "vnp", Action::Lifetime, Opcode::LifetimeEnd},
    {"memcpy", "vppi*", Action::Bulk, Opcode::MemoryCopy},
    {"memmove", "vppi*", Action::Bulk, Opcode::MemoryMove},
    {"memset", "vpii*", Action::Bulk, Opcode::MemorySet},
    {"va_start", "vp", Action::Plain, Opcode::VaStart},
    {"va_copy", "vpp", Action::CopyList},
    {"va_end", "vp", Action::Nothing},
    {"stacksave", "p", Action::Plain, Opcode::StackSave},
    {"stackrestore", "vp", Action::Plain, Opcode::StackRestore},
    {"frameaddress", "pn", Action::OwnFrame, Opcode::FrameAddress},
    {"returnaddress", "pn", Action::OwnFrame, Opcode::ReturnAddress},
    {"prefetch", "vp*", Action::Plain, Opcode::Prefetch},
    {"trap", "v", Action::Plain, Opcode::Trap},
    {"ubsantrap", "vn", Action::Plain, Opcode::Trap},
    {"is.constant", "i?", Action::IsConstant},
    {"objectsize", "ipn*", Action::ObjectSize},
    {"load.relative", "ppi", Action::LoadRelative},
    {"ptrmask", "ppi", Action::MaskPointer},
    {"clear_cache", "vpp", Action::ClearCache},
    {"eh.sjlj.setjmp", "ip", Action::SetJump},
    {"eh.sjlj.longjmp", "vp", Action::LongJump},
    {"threadlocal.address", "pp", Action::FirstArgument},
    {"expect", "II*", Action::FirstArgument},
    {"annotation", "II*", Action::FirstArgument},
    {"ptr.annotation", "pp*", Action::FirstArgument},
    {"launder.invariant.group", "pp", Action::FirstArgument},
    {"strip.invariant.group", "pp", Action::FirstArgument},
    {"var.annotation", "v*", Action::Nothing},
    {"invariant.start", "p*", Action::Nothing},
    {"invariant.end", "v*", Action::Nothing},
    {"sideeffect", "v", Action::Nothing},
    {"donothing", "v", Action::Nothing},
};

uint32_t list_size(const TargetFacts& target) {
  switch (target.va_list) {
    case VaListKind::AreaOffsets: return 24;
    case VaListKind::AreaTops: return 32;
    case VaListKind::AreaCounts: return 12;
    default: return target.pointer_size;
  }
}

bool is_set(const Emitter& emitter, const Value& flag) { return emitter.function().as_constant(flag.id()) != 0; }

void add_bulk_operation(Emitter& emitter, const IntrinsicCall& call, Opcode opcode) {
  const std::span<const Value> arguments = call.arguments;
  const auto& parameters = call.prototype.parameters;
  const bool fills = opcode == Opcode::MemorySet;
  const uint32_t alignment = std::max(std::min(parameters[0].alignment, parameters[fills ? 0 : 1].alignment), 1U);
  const bool is_volatile =
      arguments.size() > 3 && arguments.back().type->is_integer() && is_set(emitter, arguments.back());
  const ValueId from = fills ? resized_part(emitter, arguments[1], ir::Type::I32, false) : arguments[1].id();
  const ValueId size = resized_part(emitter, arguments[2], emitter.function().word_type(), false);
  emitter.bulk(opcode, arguments[0].id(), from, size, {alignment, is_volatile});
}

void mark_lifetime(Emitter& emitter, Opcode opcode, ValueId size, ValueId address) {
  const ir::Function& function = emitter.function();
  emitter.has_doubtful_lifetime |=
      !function[address].is(Opcode::SlotAddress) ||
      static_cast<uint64_t>(function[size].constant()) < function.slots[function[address].slot()].size;
  emitter.add({opcode, ir::Type::Void, 0, 0, {address}});
}

Integer address_bits(Emitter& emitter, ValueId pointer) {
  const Type* word = emitter.types.word();
  return {emitter, {word, {emitter.convert(Opcode::PointerToInteger, word->part_type, pointer)}}};
}

Value as_pointer(Emitter& emitter, const Integer& bits) {
  return {emitter.types.pointer(), {emitter.convert(Opcode::IntegerToPointer, ir::Type::Ptr, bits.value().id())}};
}

/// A table's entry is the distance from the table to another object.
Value load_relative(Emitter& emitter, ValueId table, const Value& offset) {
  const ValueId bytes = resized_part(emitter, offset, emitter.function().word_type(), true);
  const ValueId entry = emitter.load(ir::Type::I32, emitter.binary(Opcode::PointerAdd, table, bytes), {4});
  const Integer base = address_bits(emitter, table);
  return as_pointer(emitter, base + Integer(emitter, {emitter.types.integer(32), {entry}}).resized(base.width(), true));
}

/// As in C, the builtin's small buffer points to a `jmp_buf` in the frame. LLVM leaves the second word for that.
Value jump_through_library(Emitter& emitter, const IntrinsicCall& call, bool sets) {
  constexpr uint64_t largest_buffer = 1024;
  const uint32_t word = emitter.target.pointer_size;
  const ValueId link = emitter.offset(call.arguments[0].id(), word);
  const std::string name = concat(emitter.target.is_bare_metal ? "" : "_", sets ? "setjmp" : "longjmp");
  const Type* integer = emitter.types.integer(32);
  if (!sets) {
    const Value buffer{emitter.types.pointer(), {emitter.load(ir::Type::Ptr, link, {word})}};
    return emitter.call_library(name, call.result(), std::array{buffer, emitter.number(integer, 1)},
                                ir::flag::NoReturn);
  }
  const Value buffer{emitter.types.pointer(), {emitter.add_slot(largest_buffer, 16)}};
  emitter.store(link, buffer.id(), {word});
  emitter.function().attributes.calls_returns_twice = true;
  return resize_integer(emitter, emitter.call_library(name, integer, {&buffer, 1}, ir::flag::ReturnsTwice),
                        call.result(), false);
}

Value ask_question(Emitter& emitter, const IntrinsicCall& call, bool asks_size) {
  const Value& subject = call.arguments[0];
  if (!asks_size && subject.parts.size() != 1) return emitter.zero(call.result());
  // The builtin's kind 2 asks for the least size.
  const uint8_t kind = asks_size && is_set(emitter, call.arguments[1]) ? 2 : 0;
  const Type* type = asks_size ? emitter.types.word() : emitter.types.integer(32);
  const ValueId answer =
      emitter.add({asks_size ? Opcode::ObjectSize : Opcode::IsConstant, type->part_type, 0, kind, {subject.id()}});
  return resize_integer(emitter, {type, {answer}}, call.result(), true);
}

Value add_plain(Emitter& emitter, const IntrinsicCall& call, Opcode opcode) {
  if (opcode == Opcode::VaStart && !emitter.function().signature.is_variadic)
    emitter.fail("'va_start' stands in a function with no variable arguments");
  const ValueId operand = ir::operand_count(opcode) == 0 ? ValueId() : call.arguments[0].id();
  const ValueId value = emitter.add({opcode, call.result()->part_type, 0, 0, {operand}});
  return call.result()->is_pointer() ? Value{call.result(), {value}} : Value{call.result()};
}

Value expand(Emitter& emitter, const IntrinsicCall& call, const Row& row) {
  const std::span<const Value> arguments = call.arguments;
  switch (row.action) {
    case Action::Nothing: break;
    case Action::FirstArgument: return arguments[0];
    case Action::OwnFrame:
      if (is_set(emitter, arguments[0])) emitter.fail("asking for the frames of a function's callers is not supported");
      [[fallthrough]];
    case Action::Plain: return add_plain(emitter, call, row.opcode);
    case Action::Bulk: add_bulk_operation(emitter, call, row.opcode); break;
    case Action::Lifetime: mark_lifetime(emitter, row.opcode, arguments[0].id(), arguments[1].id()); break;
    case Action::CopyList:
      emitter.bulk(Opcode::MemoryCopy, arguments[0].id(), arguments[1].id(), emitter.word(list_size(emitter.target)),
                   {emitter.target.pointer_size});
      break;
    case Action::IsConstant:
    case Action::ObjectSize: return ask_question(emitter, call, row.action == Action::ObjectSize);
    case Action::LoadRelative: return load_relative(emitter, arguments[0].id(), arguments[1]);
    case Action::MaskPointer: {
      const Integer bits = address_bits(emitter, arguments[0].id());
      return as_pointer(emitter, bits & Integer(emitter, arguments[1]).resized(bits.width(), false));
    }
    case Action::ClearCache: return emitter.call_library("__clear_cache", call.result(), arguments);
    case Action::SetJump:
    case Action::LongJump: return jump_through_library(emitter, call, row.action == Action::SetJump);
  }
  return emitter.zero(call.result());
}

}  // namespace

void check_types(const Emitter& emitter, const IntrinsicCall& call, std::string_view letters, bool has_lanes) {
  const bool is_open = letters.ends_with('*');
  if (is_open) letters.remove_suffix(1);
  bool is_right = is_open ? call.arguments.size() + 1 >= letters.size() : call.arguments.size() + 1 == letters.size();
  const Type* common = nullptr;
  for (size_t index = 0; index < letters.size() && is_right; ++index) {
    const char letter = letters[index];
    const Type* whole = index == 0 ? call.result() : call.arguments[index - 1].type;
    const Type* type = has_lanes && letter != 'n' ? whole->lane_type() : whole;
    if (letter == 'I' || letter == 'F') is_right = whole == (common ? common : common = whole);
    if (letter == 'v') is_right &= type->is(Type::Kind::Void);
    if (letter == 'p') is_right &= type->is_pointer();
    if (letter == 'f' || letter == 'F') is_right &= type->is_float();
    if (letter == 'i' || letter == 'I' || letter == 'n') is_right &= type->is_integer();
    if (letter == 'n') is_right = is_right && emitter.function().as_constant(call.arguments[index - 1].id());
  }
  if (!is_right) emitter.fail("'@llvm.", call.name, "' is called with the wrong types");
}

Value expand_intrinsic(Emitter& emitter, const IntrinsicCall& call) {
  if (const Row* row = find_intrinsic(rows, call)) {
    check_types(emitter, call, row->types.text());
    return expand(emitter, call, *row);
  }
  for (const auto family : {expand_integer_intrinsic, expand_float_intrinsic, expand_vector_intrinsic}) {
    if (std::optional<Value> value = family(emitter, call)) return std::move(*value);
  }
  emitter.fail("the intrinsic '@llvm.", call.name, "' is not supported");
}

}  // namespace prism::llvm
