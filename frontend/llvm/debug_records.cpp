#include "frontend/llvm/debug_records.h"

#include <map>

#include "frontend/llvm/debug_expressions.h"
#include "middle/analysis/effects.h"

namespace prism::llvm {
namespace {

using ir::Opcode;
using Kind = Token::Kind;
using RecordKind = ir::DebugRecord::Kind;

/// At `call void @llvm.dbg.NAME`, gives the name and goes past it.
std::string_view accept_debug_call(Lexer& lexer) {
  constexpr std::string_view prefix = "llvm.dbg.";
  if (!lexer.is("call") && !lexer.is("tail")) return "";
  Lexer ahead = lexer;
  ahead.accept("tail");
  if (!ahead.accept("call") || !ahead.accept("void") || !ahead.is(Kind::Global) ||
      !ahead.token().text.starts_with(prefix) || ahead.token().text == prefix) {
    return "";
  }
  lexer = ahead;
  return lexer.take(Kind::Global, "a name").text.substr(prefix.size());
}

bool can_be_home(const ir::Function& function, ValueId address) {
  if (function[address].is(Opcode::SlotAddress)) return true;
  const ir::ValueList& parameters = function[function.entry()].parameters;
  const std::vector<ir::Passing>& passings = function.signature.parameters;
  const size_t first = parameters.size() - passings.size();
  for (size_t index = 0; index < passings.size(); ++index) {
    if (parameters[first + index] == address) return passings[index].is_aggregate();
  }
  return false;
}

}  // namespace

DebugRecords::DebugRecords(Body& body)
    : body_(body),
      lexer_(body.lexer),
      function_(body.function),
      reader_(body.global.description ? body.unit.debug : nullptr) {
  function_.position = reader_ ? reader_->function_position(body.global.description)
                               : ir::Position{location_at(body.global.name.offset)};
  body.emitter.position = function_.position;
}

DebugRecords::Point DebugRecords::here() const {
  const BlockId block = body_.emitter.current_block();
  return {block, function_[block].last, lexer_.offset()};
}

bool DebugRecords::accept_record() {
  const bool is_call = !lexer_.is(Kind::Hash);
  std::string_view name = is_call ? accept_debug_call(lexer_) : lexer_.take(Kind::Hash, "a record").text;
  if (is_call && name.empty()) return false;
  if (name.starts_with("dbg_")) name.remove_prefix(4);
  if (!is_listed("value declare assign label addr", name) || !lexer_.is('(')) lexer_.fail("expected a debug record");
  Note note{name == "value" ? Form::Value : name == "assign" ? Form::Assign : Form::Declare, here()};
  lexer_.skip_brackets();
  if (is_call) {
    FunctionAttributes ignored;
    body_.unit.groups.read(lexer_, ignored);
    note.location = body_.read_attachments().location;
  }
  if (reader_ && name != "label") notes_.push_back(note);
  return true;
}

ir::Position DebugRecords::position_of(NodeId location) {
  // The calls are numbered from the outermost in, and `missing` has them from the innermost out.
  SmallVector<DebugReader::Place, 4> missing;
  DebugReader::Place place = reader_->place_of(location);
  ir::InlineId site;
  for (; place.inlined_at; place = reader_->place_of(place.inlined_at)) {
    const auto [known, is_new] = inline_sites_.try_emplace(place.inlined_at);
    if (!is_new && !known->second) fail_at(place.inlined_at.index, "this call is inlined into itself");
    if ((site = known->second)) break;
    missing.push_back(place);
  }
  for (; !missing.empty(); missing.pop_back()) {
    const ir::Position call{place.location, place.scope, site};
    place = missing.back();
    inline_sites_[place.inlined_at] = site = function_.inline_sites.add({reader_->function_of(place.scope), call});
  }
  const ir::ScopeId expected = site ? function_.inline_sites[site].callee : function_.position.scope;
  if (reader_->function_of(place.scope) != expected) fail_at(location.index, "this location lies in another function");
  return {place.location, place.scope, site};
}

void DebugRecords::begin_instruction() {
  start_ = here();
  first_value_ = ValueId(function_.value_count());
  body_.emitter.position = reader_ ? ir::Position() : ir::Position{location_at(lexer_.offset())};
}

/// As in LLVM's line tables, a statement begins wherever the line changes.
void DebugRecords::end_instruction(const Attachments& attachments) {
  if (!reader_) return;
  if (attachments.assignment) assignments_[attachments.assignment] = start_;
  if (!attachments.location) return;
  const ir::Position position = position_of(attachments.location);
  bool has_code = false;
  for (ValueId value = first_value_; value.index < function_.value_count(); ++value.index) {
    if (function_.is_floating(value)) continue;
    function_.position_of(value) = position;
    const Opcode opcode = function_[value].opcode;
    has_code |= opcode != Opcode::Parameter && opcode != Opcode::LifetimeStart && opcode != Opcode::LifetimeEnd;
  }
  const DebugReader::Place place = reader_->place_of(attachments.location);
  const Line line{place.file, place.line, place.inlined_at};
  if (has_code && place.location && std::exchange(line_, line) != line)
    notes_.push_back({Form::Statement, start_, {}, {RecordKind::Statement, position}});
}

/// The next operand.
NodeId DebugRecords::read_node() {
  lexer_.expect(',');
  lexer_.accept("metadata");
  return body_.unit.metadata.read_reference(lexer_);
}

/// An assignment names the store that put its value into the variable's memory. If that store is gone or was moved
/// away, only the value is right.
void DebugRecords::read_assignment(Note& note) {
  const auto store = assignments_.find(read_node());
  lexer_.expect(',');
  const std::vector<Value> operands = read_debug_operands(body_);
  const Description place = describe(body_, operands, body_.unit.metadata.read(read_node()), true);
  if (store == assignments_.end() || store->second.block != note.point.block ||
      store->second.text_offset > note.point.text_offset || !place.value) {
    return;
  }
  note.record.kind = RecordKind::Address;
  note.record.value = place.value;
  const ir::Place within = ir::place_at(function_, place.value);
  note.is_in_own_slot =
      within.object.kind == ir::Object::Kind::Slot && !within.base && within.offset == note.record.piece_offset;
}

void DebugRecords::read_record(Note& note) {
  lexer_.seek(body_.emitter.text_offset = note.point.text_offset);
  lexer_.expect('(');
  const std::vector<Value> operands = read_debug_operands(body_);
  const NodeId variable = read_node();
  const Description description =
      describe(body_, operands, body_.unit.metadata.read(read_node()), note.form == Form::Declare);
  note.record = {description.is_address ? RecordKind::Address : RecordKind::Value,
                 {},
                 {},
                 description.value,
                 description.piece_offset,
                 description.piece_size};
  if (note.form == Form::Assign) read_assignment(note);
  if (lexer_.is(',')) note.location = read_node();
  if (!variable || !note.location) body_.emitter.fail("a debug record needs a variable and a location");
  note.record.position = position_of(note.location);
  note.record.variable = reader_->variable_of(variable);
  if (reader_->function_of(body_.unit.module.debug.variables[note.record.variable].scope) !=
      reader_->function_of(note.record.position.scope)) {
    body_.emitter.fail("this variable belongs to another function");
  }
  if (note.form == Form::Declare && note.record.value && note.record.piece_size == 0)
    note.is_in_own_slot = can_be_home(function_, note.record.value);
}

/// A variable whose records all put it into one slot needs none of them.
void DebugRecords::find_homes() {
  std::map<std::pair<ir::VariableId, ir::InlineId>, ValueId> homes;
  const auto key_of = [](const Note& note) { return std::pair(note.record.variable, note.record.position.inlined_at); };
  for (const Note& note : notes_) {
    if (note.form == Form::Statement) continue;
    ValueId home = note.is_in_own_slot ? note.record.value : ValueId();
    if (home && note.form == Form::Assign)
      home = function_.slot_address(ir::SlotId(ir::place_at(function_, home).object.index));
    const auto [known, is_new] = homes.try_emplace(key_of(note), home);
    if (!is_new && known->second != home) known->second = {};
    if (is_new && note.record.piece_size != 0) known->second = {};
  }
  std::erase_if(notes_, [&](const Note& note) { return note.form != Form::Statement && homes[key_of(note)]; });
  for (const auto& [key, address] : homes) {
    if (address) function_.homes.push_back({key.first, key.second, address});
  }
}

void DebugRecords::finish() {
  if (!reader_) return;
  std::erase_if(notes_, [&](const Note& note) { return function_[note.point.block].is_removed; });
  // What only a record needs is computed in a block that is then removed. Its instructions still tell how.
  const BlockId scratch = body_.add_dead_block();
  body_.emitter.insert_before(function_.terminator(scratch));
  for (Note& note : notes_) {
    if (note.form != Form::Statement) read_record(note);
  }
  body_.emitter.remove_block(scratch);
  find_homes();

  ir::Builder builder(function_);
  Point point;
  for (const Note& note : notes_) {
    if (!note.point.is_at(point)) {
      point = note.point;
      point.previous ? builder.insert_after(point.previous) : builder.insert_at_start(point.block);
    }
    builder.record(note.record);
  }
}

}  // namespace prism::llvm
