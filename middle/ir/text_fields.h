// The names that the IR's records and enumerations have in text. The printer and the parser both work from these
// lists, so a new field takes one line here. A field that has its default value is left out.
#pragma once

#include <span>
#include <string_view>

#include "middle/ir/function.h"
#include "middle/ir/module.h"
#include "middle/ir/vector.h"

namespace prism::ir::text {

/// The enumerators' names, in order, with a space between two.
constexpr std::string_view names(Type) { return "void i32 i64 i128 ptr f32 f64 f80 f128 f64x2 v128"; }
constexpr std::string_view names(Lane) { return "i8 i16 i32 i64 f32 f64"; }
constexpr std::string_view names(Convention) { return "usual stdcall fastcall thiscall"; }
constexpr std::string_view names(MemoryOrder) { return "relaxed acquire release acquire_release sequential"; }
constexpr std::string_view names(Likelihood) { return "unknown likely unlikely"; }
constexpr std::string_view names(ShapeKind) { return "scalar complex vector array struct union"; }
constexpr std::string_view names(Slot::Content) { return "plain array characters guard"; }
constexpr std::string_view names(Slot::Kind) { return "local incoming outgoing"; }
constexpr std::string_view names(Symbol::Kind) { return "object function label"; }
constexpr std::string_view names(Linkage) { return "private internal external weak common inline_only"; }
constexpr std::string_view names(Visibility) { return "default internal hidden protected"; }
constexpr std::string_view names(CallRange) { return "usual short long"; }
constexpr std::string_view names(FloatPassing) { return "usual integer_registers float_registers"; }
constexpr std::string_view names(TlsModel) { return "none global_dynamic local_dynamic initial_exec local_exec"; }
constexpr std::string_view names(DebugRecord::Kind) { return "statement value address"; }
constexpr std::string_view names(DebugVariable::Kind) { return "local parameter static global"; }
constexpr std::string_view names(DebugType::Kind) {
  return "boolean signed_char unsigned_char signed unsigned float complex_float complex_integer "
         "pointer const volatile restrict atomic typedef array vector struct union enum function";
}

/// Word number `index` of `words`; empty past the last.
constexpr std::string_view word_at(std::string_view words, unsigned index) {
  for (; index > 0; --index) {
    const size_t space = words.find(' ');
    if (space == std::string_view::npos) return {};
    words.remove_prefix(space + 1);
  }
  return words.substr(0, words.find(' '));
}

/// The names of an instruction's flags, from bit 0 up.
constexpr std::string_view flag_names(Opcode opcode) {
  using enum Opcode;
  if (opcode == Add || opcode == Subtract || opcode == Multiply || opcode == Negate || opcode == ShiftLeft)
    return "nsw";
  if (opcode == DivideSigned || opcode == DivideUnsigned) return "exact";
  if (opcode == Truncate) return "nsw";
  if (opcode == FloatMultiply) return "fusable";
  if (opcode >= Load && opcode <= MemorySet) return "volatile";
  return opcode == Call ? "noreturn returns_twice no_writes no_reads cold tail appends_va_pack" : "";
}

constexpr bool has_alignment(Opcode opcode) {
  return (opcode >= Opcode::Load && opcode <= Opcode::MemorySet) || opcode == Opcode::StackAllocate;
}

/// How a Passing looks unless its fields say otherwise.
inline Passing plain_passing(Type scalar, const TargetFacts& target) {
  return Passing::of(scalar, target.pointer_size);
}

template <class Record>
struct Tag {};

void describe(Tag<Initializer::Reference>, auto&& field) {
  using T = Initializer::Reference;
  field("offset", &T::offset);
  field("size", &T::size);
  field("symbol", &T::symbol);
  field("minus", &T::subtracted);
  field("addend", &T::addend);
}

void describe(Tag<Initializer>, auto&& field) {
  field("bytes", &Initializer::bytes);
  field("references", &Initializer::references);
}

void describe(Tag<Symbol>, auto&& field) {
  using T = Symbol;
  field("name", &T::name);
  field("kind", &T::kind);
  field("linkage", &T::linkage);
  field("visibility", &T::visibility);
  field("tls", &T::tls_model);
  field("defined", &T::is_defined);
  field("read_only", &T::is_read_only);
  field("used", &T::is_used);
  field("retained", &T::is_retained);
  field("indirect", &T::is_indirect);
  field("always_inline", &T::is_always_inline);
  field("string_unit", &T::string_unit);
  field("call_range", &T::call_range);
  field("align", &T::alignment);
  field("size", &T::size);
  field("section", &T::section);
  field("alias_of", &T::alias_of);
  field("constructor", &T::constructor_priority);
  field("destructor", &T::destructor_priority);
  field("call_error", &T::call_error);
  field("call_warning", &T::call_warning);
  field("at", &T::location);
  field("initializer", &T::initializer);
}

void describe(Tag<Module::GlobalRegister>, auto&& field) {
  field("name", &Module::GlobalRegister::name);
  field("at", &Module::GlobalRegister::location);
}

void describe(Tag<Module::TopLevelAssembly>, auto&& field) {
  field("text", &Module::TopLevelAssembly::text);
  field("at", &Module::TopLevelAssembly::location);
}

void describe(Tag<DebugMacro>, auto&& field) {
  field("text", &DebugMacro::text);
  field("defines", &DebugMacro::is_definition);
  field("at", &DebugMacro::location);
}

void describe(Tag<DebugType::Member>, auto&& field) {
  using T = DebugType::Member;
  field("name", &T::name);
  field("type", &T::type);
  field("bit_offset", &T::bit_offset);
  field("bit_width", &T::bit_width);
  field("value", &T::value);
  field("at", &T::location);
}

void describe(Tag<DebugType>, auto&& field) {
  using T = DebugType;
  field("kind", &T::kind);
  field("name", &T::name);
  field("complete", &T::is_complete);
  field("variadic", &T::is_variadic);
  field("prototype", &T::has_prototype);
  field("reversed", &T::is_reversed);
  field("scope", &T::scope);
  field("base", &T::base);
  field("size", &T::size);
  field("count", &T::count);
  field("count_variable", &T::count_variable);
  field("at", &T::location);
  field("members", &T::members);
}

void describe(Tag<DebugScope>, auto&& field) {
  using T = DebugScope;
  field("name", &T::name);
  field("parent", &T::parent);
  field("type", &T::type);
  field("symbol", &T::symbol);
  field("external", &T::is_external);
  field("inline", &T::is_declared_inline);
  field("artificial", &T::is_artificial);
  field("noreturn", &T::is_noreturn);
  field("at", &T::location);
}

void describe(Tag<DebugVariable>, auto&& field) {
  using T = DebugVariable;
  field("name", &T::name);
  field("kind", &T::kind);
  field("artificial", &T::is_artificial);
  field("type", &T::type);
  field("scope", &T::scope);
  field("symbol", &T::symbol);
  field("at", &T::location);
}

void describe(Tag<Passing::Part>, auto&& field) {
  field("type", &Passing::Part::type);
  field("offset", &Passing::Part::offset);
}

void describe(Tag<Passing>, auto&& field) {
  using T = Passing;
  field("kind", &T::kind);
  field("signed", &T::is_signed);
  field("size", &T::size);
  field("align", &T::alignment);
  field("argument_align", &T::argument_alignment);
  field("part_count", &T::part_count);
  field("parts", &T::parts);
}

/// What its list of parameters does not say.
void describe(Tag<Signature>, auto&& field) {
  using T = Signature;
  field("named", &T::named_count);
  field("prototype", &T::has_prototype);
  field("float_passing", &T::float_passing);
  field("convention", &T::convention);
  field("register_parameters", &T::register_parameters);
  field("lowered", &T::is_lowered);
  field("parameter_registers", &T::parameter_registers);
  field("result_registers", &T::result_registers);
  field("stack_size", &T::stack_size);
  field("popped_size", &T::popped_size);
}

void describe(Tag<FunctionAttributes>, auto&& field) {
  using T = FunctionAttributes;
  field("always_inline", &T::always_inline);
  field("never_inline", &T::never_inline);
  field("inline", &T::is_declared_inline);
  field("cold", &T::is_cold);
  field("noreturn", &T::is_noreturn);
  field("calls_returns_twice", &T::calls_returns_twice);
  field("naked", &T::is_naked);
  field("interrupt", &T::is_interrupt);
  field("interrupt_kind", &T::interrupt_kind);
  field("wants_stack_protector", &T::wants_stack_protector);
  field("refuses_stack_protector", &T::refuses_stack_protector);
}

void describe(Tag<Slot>, auto&& field) {
  field("size", &Slot::size);
  field("align", &Slot::alignment);
  field("kind", &Slot::kind);
  field("offset", &Slot::offset);
  field("group", &Slot::group);
  field("content", &Slot::content);
}

void describe(Tag<Block>, auto&& field) {
  field("label", &Block::label);
  field("frequency", &Block::frequency);
  field("loop_depth", &Block::loop_depth);
}

void describe(Tag<InlineAssembly::Operand>, auto&& field) {
  using T = InlineAssembly::Operand;
  field("name", &T::name);
  field("constraint", &T::constraint);
  field("register", &T::fixed_register);
  field("type", &T::type);
  field("size", &T::size);
  field("output", &T::is_output);
  field("memory", &T::is_memory);
}

void describe(Tag<InlineAssembly>, auto&& field) {
  using T = InlineAssembly;
  field("text", &T::text);
  field("basic", &T::is_basic);
  field("volatile", &T::is_volatile);
  field("operands", &T::operands);
  field("clobbers", &T::clobbers);
  field("labels", &T::labels);
}

}  // namespace prism::ir::text
