#include "backends/debug/events.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "backends/codegen/target.h"

namespace prism::debug {
namespace {

using codegen::Note;
using codegen::Property;
using Kind = Event::Kind;

/// A record or a home, under the key by which variables and their fragments are numbered.
struct Mention {
  InstanceId scope;
  ir::VariableId variable;
  uint32_t offset = 0, size = 0;
  ir::RecordId record;  ///< None for a home, which therefore sorts last.
  ir::ValueId home;

  friend bool operator<(const Mention& one, const Mention& other) {
    const auto key = [](const Mention& mention) {
      return std::tuple(uint64_t{mention.scope.index} << 32 | mention.variable.index,
                        uint64_t{mention.offset} << 32 | mention.size,
                        uint64_t{mention.record.index} << 32 | mention.home.index);
    };
    return key(one) < key(other);
  }
};

std::vector<Mention> find_mentions(const codegen::MachineFunction& function, const Scopes& scopes,
                                   const ir::DebugInfo& debug) {
  const ir::Function& source = function.source;
  std::vector<Mention> mentions;
  mentions.reserve(source.homes.size() + source.records().count);
  const auto add = [&](ir::InlineId inlined_at, Mention mention) {
    mention.scope = scopes.find(debug.variables[mention.variable].scope, inlined_at);
    if (mention.scope) mentions.push_back(mention);
  };
  for (const ir::Home& home : source.homes) add(home.inlined_at, {.variable = home.variable, .home = home.address});
  for (ir::RecordId id : source.records()) {
    const ir::DebugRecord& record = source[id];
    if (record.kind == ir::DebugRecord::Kind::Statement) continue;
    add(record.position.inlined_at, {{}, record.variable, record.piece_offset, record.piece_size, id});
  }
  std::sort(mentions.begin(), mentions.end());
  return mentions;
}

Meaning meaning_of(const ir::DebugRecord& record) {
  if (record.kind == ir::DebugRecord::Kind::Address) return Meaning::Address;
  return record.piece_size != 0 ? Meaning::Piece : Meaning::Variable;
}

}  // namespace

Events::Events(const CodeMap& code, const Scopes& scopes, const ir::DebugInfo& debug, Describer& describer,
               FunctionInfo& info)
    : code_(code), function_(code.function()), source_(function_.source), is_needed_(source_.value_count(), false) {
  find_variables(scopes, debug, describer, info);
  bind_parameters(debug);
  const bool describes_calls = function_.target.options.optimize;
  if (fragments.empty() && !describes_calls) return;

  for (ir::ValueId value : source_.values()) {
    if (!describes_calls || !source_[value].is(ir::Opcode::Call) || !source_.block_of(value)) continue;
    for (ir::ValueId argument : source_.operands(value).subspan(1)) describer.mark_needed(argument, is_needed_);
  }
  mark_needed_arguments();
  events_.reserve(size_t{2} * code.number_count());
  ranges_.reserve(function_.blocks.size());
  for (codegen::MachineBlockId block : function_.blocks.ids()) {
    const uint32_t first = events_.size();
    add_block(block);
    ranges_.add({first, events_.size()});
  }
}

void Events::find_variables(const Scopes& scopes, const ir::DebugInfo& debug, Describer& describer,
                            FunctionInfo& info) {
  fragment_of_record_.resize(source_.records().count);
  const std::vector<Mention> mentions = find_mentions(function_, scopes, debug);
  for (auto first = mentions.begin(); first != mentions.end();) {
    const auto end = std::find_if(first, mentions.end(), [&](const Mention& other) {
      return other.scope != first->scope || other.variable != first->variable;
    });
    const std::span<const Mention> own(std::exchange(first, end), end);
    VariableInstance& variable = info.variables.emplace_back(VariableInstance{own[0].scope, own[0].variable});
    if (own.size() == 1 && own[0].home)
      variable.home = describer.describe(own[0].home, Meaning::Address, {}).expression;
    if (variable.home.size != 0) continue;

    for (const Mention& mention : own) {
      const Fragment fragment{static_cast<uint32_t>(info.variables.size() - 1), mention.offset, mention.size};
      if (fragments.empty() || fragments[FragmentId(fragments.size() - 1)] != fragment) fragments.add(fragment);
      const FragmentId id(fragments.size() - 1);
      const ir::ValueId value = mention.record ? source_[mention.record].value : mention.home;
      if (value) describer.mark_needed(value, is_needed_);
      if (mention.record) {
        fragment_of_record_[mention.record] = id;
      } else if (initial_bindings.empty() || initial_bindings.back().fragment != id) {
        initial_bindings.push_back({id, source_.resolve(value), Meaning::Address});
      }
    }
  }
}

/// What the records ahead of the first statement say of a parameter is true from the first instruction on, although
/// they stand after the code that fetches it.
void Events::bind_parameters(const ir::DebugInfo& debug) {
  IdVector<FragmentId, bool> is_bound(fragments.size(), false);
  for (const Binding& binding : initial_bindings) is_bound[binding.fragment] = true;
  bool is_in_body = false;
  const auto read = [&](ir::RecordId id) {
    const ir::DebugRecord& record = source_[id];
    const FragmentId fragment = fragment_of_record_[id];
    is_in_body |= record.kind == ir::DebugRecord::Kind::Statement;
    if (is_in_body || !fragment || record.kind != ir::DebugRecord::Kind::Value || !record.value) return;
    if (record.position.inlined_at || debug.variables[record.variable].kind != ir::DebugVariable::Kind::Parameter)
      return;
    if (is_bound[fragment]) return;
    is_bound[fragment] = true;
    initial_bindings.push_back({fragment, source_.resolve(record.value), meaning_of(record)});
  };
  for (ir::ValueId value : source_.instructions(source_.entry())) {
    if (!is_in_body) source_.for_each_record_before(value, read);
  }
  std::ranges::sort(initial_bindings, {}, &Binding::key);
}

/// A block's parameter is found in all the places that hold its argument.
void Events::mark_needed_arguments() {
  for (ir::BlockId block : source_.blocks()) {
    for (const ir::Edge& edge : source_[block].edges) {
      for (size_t index = 0; index < edge.arguments.size(); ++index) {
        if (is_needed_[source_[edge.target].parameters[index]]) is_needed_[edge.arguments[index]] = true;
      }
    }
  }
}

/// A debugger that stops for a statement must see the state before it, even if its first effects need no instruction.
void Events::delay_effects_of_statement() {
  for (size_t index = std::exchange(after_statement_, no_statement); index < events_.size(); ++index) {
    if (events_[index].kind == Kind::Bind) ++events_[index].offset;
  }
}

void Events::add_block(codegen::MachineBlockId id) {
  after_statement_ = no_statement;
  const std::vector<codegen::Instruction>& instructions = function_.blocks[id].instructions;
  const bool has_code = code_.is_laid_out(id);
  const uint32_t first_number = code_.first_number(id);
  const auto start_of = [&](size_t index) { return has_code ? code_.offset(first_number + index) : 0; };
  const auto end_of = [&](size_t index) { return start_of(index + 1); };
  for (size_t index = 0; index < instructions.size(); ++index) {
    const codegen::Instruction& instruction = instructions[index];
    const size_t first_event = events_.size();
    if (instruction.before) add_notes(instruction.before, start_of(index));
    if (after_statement_ != no_statement && end_of(index) != start_of(index)) delay_effects_of_statement();

    // A debugger looks up a caller's variables just before the return address, so a call's effects begin there.
    const bool has_slot = function_.has(instruction, Property::DelaySlot) && index + 1 < instructions.size();
    const uint32_t end = end_of(has_slot ? ++index : index);
    const bool calls = is_call(instruction);
    const uint32_t effective = calls ? std::max(end, 1U) - 1 : end;
    if (has_slot) add_delay_slot(instructions[index], first_event, effective);
    add_writes(instruction, effective);
    if (std::exchange(is_leaving_, false)) events_.push_back({.kind = Kind::Leave, .offset = effective});
    if (calls) {
      // Several calls that share one instruction have different arguments.
      bool is_shared = false;
      function_.for_each_note(instruction.before,
                              [&](const Note& note) { is_shared |= note.kind == Note::Kind::Merged && !note.record; });
      events_.push_back(
          {.kind = Kind::Call, .offset = effective, .value = is_shared ? ir::ValueId() : ir_call_of(instruction)});
    }
    if (instruction.after) add_notes(instruction.after, end);
  }
}

ir::ValueId Events::ir_call_of(const codegen::Instruction& instruction) const {
  return instruction.source && source_[instruction.source].is(ir::Opcode::Call) ? instruction.source : ir::ValueId();
}

bool Events::is_call(const codegen::Instruction& instruction) const {
  if (function_.has(instruction, Property::Call)) return true;
  const ir::ValueId call = ir_call_of(instruction);
  return call && source_[call].has(ir::flag::Tail) && function_.has(instruction, Property::Return | Property::Barrier);
}

/// The instruction in a slot has come from before its branch. What the branch's notes, whose events start at
/// `first_event`, say that registers hold is only true once that instruction has run.
void Events::add_delay_slot(const codegen::Instruction& instruction, size_t first_event, uint32_t offset) {
  const auto first = events_.begin() + static_cast<ptrdiff_t>(first_event);
  const auto is_hold = [](const Event& event) { return event.kind == Kind::Hold; };
  SmallVector<Event, 4> holds;
  std::copy_if(first, events_.end(), std::back_inserter(holds), is_hold);
  // Parameters are in their registers from the very start.
  if (holds.empty() || holds.front().offset != 0)
    events_.erase(std::remove_if(first, events_.end(), is_hold), events_.end());

  add_notes(instruction.before, offset);
  add_writes(instruction, offset);
  add_notes(instruction.after, offset);
  for (Event& hold : holds) {
    if (std::exchange(hold.offset, offset) != 0) events_.push_back(hold);
  }
}

void Events::add_writes(const codegen::Instruction& instruction, uint32_t offset) {
  for (const assembler::Operand& operand : function_.operands(instruction)) {
    if (codegen::is_def(operand)) events_.push_back({.kind = Kind::Write, .offset = offset, .to = Place::of(operand)});
  }
}

void Events::add_notes(codegen::NoteId ring, uint32_t offset) {
  const auto is_tracked = [&](const assembler::Operand& place) {
    return !place.is_register() || !function_.target.registers.stacked.contains(place.id);
  };
  function_.for_each_note(ring, [&](const Note& note) {
    Event event{.offset = offset, .value = note.value, .to = Place::of(note.to), .from = Place::of(note.from)};
    if (note.kind == Note::Kind::Record && fragment_of_record_[note.record]) {
      const ir::DebugRecord& record = source_[note.record];
      event.kind = Kind::Bind;
      event.fragment = fragment_of_record_[note.record];
      event.value = record.value ? source_.resolve(record.value) : ir::ValueId();
      event.meaning = meaning_of(record);
    } else if (note.kind == Note::Kind::Merged && note.record && fragment_of_record_[note.record]) {
      event.kind = Kind::Bind;
      event.fragment = fragment_of_record_[note.record];
    } else if (note.kind == Note::Kind::Holds && is_needed_[note.value] && is_tracked(note.to)) {
      event.kind = Kind::Hold;
    } else if (note.kind == Note::Kind::Copied && is_tracked(note.to)) {
      event.kind = Kind::Copy;
      event.type = note.type;
    } else {
      if (starts_statement(note, source_)) after_statement_ = events_.size();
      is_leaving_ |= note.kind == Note::Kind::EpilogueBegin;
      return;
    }
    events_.push_back(event);
  });
}

}  // namespace prism::debug
