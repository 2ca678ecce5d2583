#include "backends/codegen/frame/landing.h"

#include "middle/ir/rewriter.h"

namespace prism::codegen {
namespace {

using ir::Opcode;

/// DW_EH_PE_*
enum Encoding : uint8_t { Uleb128 = 0x01, Signed32 = 0x0b, PcRelative = 0x10, Indirect = 0x80, Omitted = 0xff };

ValueId find_pad(const ir::Function& function) {
  for (ValueId value : function.values()) {
    if (function[value].is(Opcode::LandingPad) && function.block_of(value)) return value;
  }
  return {};
}

}  // namespace

Landings::Landings(ir::Module& module)
    : personality_(module.symbols.add({.name = "__gcc_personality_v0", .kind = ir::Symbol::Kind::Function})),
      resume_(module.symbols.add({.name = "_Unwind_Resume", .kind = ir::Symbol::Kind::Function})),
      resume_facts_(module.facts_of(resume_)) {}

void Landings::prepare(MachineFunction& function) const {
  ir::Function& source = function.source;
  if (!find_pad(source)) return;
  function.landing = {function.chunk.new_label(), personality_, resume_};
  source.attributes.calls_returns_twice = true;
  for (ir::Slot& slot : source.slots) slot.group = 0;

  ir::Signature signature;
  signature.parameters = {ir::Passing::of(Type::Ptr, source.target().pointer_size)};
  signature.named_count = 1;
  ir::Rewriter rewriter(source);
  for (ValueId value : source.values()) {
    if (!source[value].is(Opcode::Resume) || !source.block_of(value)) continue;
    rewriter.insert_before(value);
    const ValueId operands[] = {source.symbol_address(resume_, resume_facts_), source[value].operands[0]};
    rewriter.call(signature, operands, ir::flag::NoReturn | ir::flag::Cold);
    rewriter.remove(value);
  }
}

void isolate_landing_pad(MachineFunction& function) {
  ir::Function& source = function.source;
  if (!function.landing.pad) return;
  ir::Rewriter rewriter(source);
  const ValueId pad = find_pad(source);
  source.constant(source.word_type(), 0);  // The selector needs it, and can add no value.
  for (ValueId first : {pad, source.next(pad)}) {
    const ir::BlockId before = source.block_of(first), after = rewriter.split_before(first);
    rewriter.append_to(before);
    rewriter.position = source.position_of(pad);
    rewriter.jump(after);
  }
}

bool lands(const MachineFunction& function, const Instruction& instruction) {
  if (!function.has(instruction, Property::Call) || !instruction.source) return false;
  const ir::Function& source = function.source;
  if (!source[instruction.source].is(Opcode::Call)) return false;
  const ir::Instruction& callee = source[source.operands(instruction.source)[0]];
  return !callee.is(Opcode::SymbolAddress) || callee.symbol() != function.landing.resume;
}

bool is_landing_pad(const MachineFunction& function, const Instruction& instruction) {
  return instruction.is(Generic::Label) && function.operands(instruction)[0].label_id() == function.landing.pad;
}

void add_call_site_table(MachineFunction& function) {
  assembler::Chunk& chunk = function.chunk;
  const auto offset = [&](LabelId label) { return chunk.offset(label) - chunk.offset(function.start); };
  std::vector<uint8_t> table;
  assembler::ByteWriter sites(table, function.target.facts.byte_order);
  for (const Landing::CallSite& site : function.landing.sites) {
    sites.uleb128(offset(site.start));
    sites.uleb128(offset(site.end) + site.beyond_end - offset(site.start));
    sites.uleb128(offset(function.landing.pad));
    sites.uleb128(0);  // The action: a cleanup, which catches nothing.
  }
  assembler::ByteWriter out = chunk.data();
  out.u8(Omitted);  // The pads are counted from the function's start.
  out.u8(Omitted);  // There is no table of types.
  out.u8(Uleb128);
  out.uleb128(table.size());
  out.bytes(table);
}

assembler::FrameTraits add_exception_table(MachineFunction& function) {
  assembler::Chunk& chunk = function.chunk;
  const unsigned word = function.target.facts.pointer_size;
  const bool is_relative = function.target.text_has_relative_frames || !function.target.options.writes_text;
  const uint8_t encoding = is_relative ? PcRelative | Signed32 : 0;  // GNU ld makes an absolute one relative.
  assembler::FrameTraits traits;
  chunk.open(assembler::Section::read_only(".gcc_except_table"));
  traits.language_data = {Operand::label(chunk.here()), encoding};
  add_call_site_table(function);

  // .eh_frame is read-only, so the dynamic linker puts the routine's address elsewhere.
  chunk.open(assembler::Section::data(".data.rel.ro"));
  chunk.align(word);
  traits.personality = {Operand::label(chunk.here()), static_cast<uint8_t>(Indirect | encoding)};
  chunk.add_value(Operand::symbol(function.landing.personality), word);
  return traits;
}

}  // namespace prism::codegen
