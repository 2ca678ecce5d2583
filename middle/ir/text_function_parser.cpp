#include "middle/ir/text_function_parser.h"

#include <algorithm>
#include <set>

#include "middle/ir/rewriter.h"
#include "middle/ir/verifier.h"

namespace prism::ir::text {
namespace {

class FunctionParser {
 public:
  FunctionParser(Reader& reader, Function& function) : reader_(reader), function_(function), rewriter_(function) {}
  void parse();

 private:
  /// A value or a block, which may be used before it is defined.
  template <class IdType>
  struct Named {
    IdType id;
    Token first_seen;
    bool is_defined = false;
  };

  bool parse_table_row();
  void parse_block_header(const Token& name);
  void parse_record();
  void parse_removed();
  ValueId parse_instruction(std::optional<Token> word);
  Opcode find_opcode(const Token& word) const;
  Predicate parse_predicate();
  void parse_data(Instruction& instruction);
  bool parse_attribute(Instruction& instruction);
  Edge parse_edge();
  bool is_at_operand() const;
  ValueId parse_operand();
  ValueId parse_constant(const Token& number, Type type);
  ValueId parse_debug_value();
  BlockId block_named(const Token& name);
  void define(const Token& name, ValueId value);
  void check_target(const Token& start) const;
  void finish(const Token& start);

  Reader& reader_;
  Function& function_;
  Rewriter rewriter_;
  std::unordered_map<std::string_view, Named<ValueId>> values_;
  std::unordered_map<std::string_view, Named<BlockId>> blocks_;
  std::set<SymbolId> unplaced_labels_;
  BlockId block_;
  std::map<ValueId, Token> value_places_;
  std::map<BlockId, Token> block_places_;
};

BlockId FunctionParser::block_named(const Token& name) {
  const auto [entry, is_new] = blocks_.try_emplace(name.text, Named<BlockId>{{}, name});
  if (is_new) entry->second.id = block_ ? rewriter_.add_block() : function_.entry();
  return entry->second.id;
}

void FunctionParser::define(const Token& name, ValueId value) {
  Named<ValueId>& named = values_[name.text];
  if (named.is_defined) reader_.fail(name, "'%", name.text, "' is defined twice");
  if (named.id) rewriter_.replace(named.id, value);
  named = {value, name, true};
}

ValueId FunctionParser::parse_constant(const Token& number, Type type) {
  if (number.text.starts_with("0x") && number.text.size() > 2 &&
      number.text.size() - 2 <= function_.bits_of(type) / 4) {
    Uint128 bits = 0;
    for (const char& character : number.text.substr(2)) {
      unsigned digit = 0;
      if (std::from_chars(&character, &character + 1, digit, 16).ec != std::errc())
        reader_.fail(number, "malformed number");
      bits = bits << 4 | digit;
    }
    return function_.constant_from_bits(type, bits);
  }
  if (type == Type::F32)
    return function_.constant_from_bits(type, std::bit_cast<uint32_t>(reader_.to_number<float>(number)));
  if (type == Type::F64)
    return function_.constant_from_bits(type, std::bit_cast<uint64_t>(reader_.to_number<double>(number)));
  if (is_float_or_vector(type)) reader_.fail(number, "expected the number's bits, in hexadecimal");
  const auto value = reader_.to_number<int64_t>(number);
  if (!fits_signed(value, std::min(64U, function_.bits_of(type))))
    reader_.fail(number, "this number does not fit its type");
  return function_.constant(type, value);
}

bool FunctionParser::is_at_operand() const {
  using enum Token::Kind;
  return reader_.is(Value) || reader_.is(Symbol) || reader_.is(Slot) || reader_.is(Number) || reader_.is("undefined");
}

ValueId FunctionParser::parse_operand() {
  if (!is_at_operand()) reader_.fail(reader_.token(), "expected an operand");
  if (reader_.is(Token::Kind::Symbol)) {
    const auto symbol = reader_.read<SymbolId>();
    return function_.symbol_address(symbol, {}, reader_.is(Token::Kind::Number) ? reader_.number<int64_t>() : 0);
  }
  const Token token = reader_.take();
  if (token.kind == Token::Kind::Slot) {
    const SlotId slot(reader_.to_number<uint32_t>(token));
    if (!function_.slots.contains(slot)) reader_.fail(token, "there is no slot $", token.text);
    return function_.slot_address(slot);
  }
  if (token.kind == Token::Kind::Value) {
    const auto [entry, is_new] = values_.try_emplace(token.text, Named<ValueId>{{}, token});
    if (is_new) {  // Stands in until the definition comes.
      entry->second.id = rewriter_.add_parameter(function_.entry(), Type::Void);
      function_[function_.entry()].parameters.pop_back();
    }
    return entry->second.id;
  }
  const Type type = reader_.accept(":") ? reader_.read<Type>() : Type::I32;
  if (type == Type::Void) reader_.fail(token, "an operand cannot be void");
  return token.kind == Token::Kind::Number ? parse_constant(token, type) : function_.undefined(type);
}

Edge FunctionParser::parse_edge() {
  Edge edge{block_named(reader_.take(Token::Kind::Word, "a block"))};
  if (!reader_.accept("(")) return edge;
  do {
    edge.arguments.push_back(parse_operand());
  } while (reader_.accept(","));
  reader_.expect(")");
  return edge;
}

Opcode FunctionParser::find_opcode(const Token& word) const {
  for (unsigned index = static_cast<unsigned>(Opcode::Result); index < opcode_count; ++index) {
    if (name_of(static_cast<Opcode>(index)) == word.text) return static_cast<Opcode>(index);
  }
  reader_.fail(word, "unknown instruction '", word.text, "'");
}

Predicate FunctionParser::parse_predicate() {
  for (unsigned index = 0; index < predicate_count; ++index) {
    if (reader_.accept(name_of(static_cast<Predicate>(index)))) return static_cast<Predicate>(index);
  }
  reader_.fail(reader_.token(), "expected a predicate");
}

void FunctionParser::parse_data(Instruction& instruction) {
  if (instruction.is(Opcode::Call) || instruction.is(Opcode::VaArgument)) {
    reader_.expect("as");
    instruction.set_data(function_.signatures.add(reader_.signature()));
  } else if (instruction.is(Opcode::Assembly)) {
    instruction.set_data(function_.assemblies.add(reader_.read<InlineAssembly>()));
  } else if (instruction.is(Opcode::Switch)) {
    std::vector<SwitchCase> cases;
    while (reader_.accept("case")) {
      SwitchCase& each = cases.emplace_back();
      each.low = reader_.number<int64_t>();
      each.high = reader_.accept("to") ? reader_.number<int64_t>() : each.low;
      reader_.expect("->");
      each.edge = reader_.number<uint32_t>();
    }
    instruction.set_data(function_.switches.add(std::move(cases)));
  } else if (has_lane(instruction.opcode)) {
    const auto lane = reader_.read<Lane>();
    instruction.detail = vector_detail(lane);
    if (instruction.is(Opcode::VectorCompare)) instruction.detail = vector_detail(lane, parse_predicate());
    if (instruction.is(Opcode::VectorExtract) || instruction.is(Opcode::VectorInsert)) {
      const Token place = reader_.token();
      const auto index = reader_.number<uint32_t>();
      if (index >= lane_count(lane)) reader_.fail(place, "there is no such lane");
      instruction.detail = vector_detail(lane, index);
    }
  } else if (is_atomic(instruction.opcode)) {
    instruction.flags = static_cast<uint8_t>(reader_.read<MemoryOrder>());
    if (reader_.accept("size")) instruction.set_alignment(reader_.power_of_two());
  } else if (instruction.is(Opcode::Branch)) {
    instruction.detail = reader_.accept_one_of(names(Likelihood())).value_or(0);
  } else if (is_load(instruction.opcode) || is_store(instruction.opcode)) {
    instruction.set_data(AliasClass());
  }
}

bool FunctionParser::parse_attribute(Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  if (const auto bit = reader_.accept_one_of(flag_names(opcode))) {
    instruction.flags |= 1 << *bit;
  } else if (has_alignment(opcode) && reader_.accept("align")) {
    instruction.set_alignment(reader_.power_of_two());
  } else if ((is_load(opcode) || is_store(opcode)) && reader_.accept("alias")) {
    AliasClass alias;
    alias.scalar = reader_.number<uint8_t>();
    alias.member = reader_.number<uint32_t>();
    instruction.set_data(alias);
  } else if ((opcode == Opcode::Result || opcode == Opcode::ObjectSize || opcode == Opcode::Prefetch ||
              opcode == Opcode::Intrinsic || opcode == Opcode::IntrinsicAction) &&
             reader_.accept("detail")) {
    instruction.detail = reader_.number<uint8_t>();
  } else {
    return false;
  }
  return true;
}

/// `word` is the opcode, if it was taken already.
ValueId FunctionParser::parse_instruction(std::optional<Token> word) {
  Instruction instruction;
  std::optional<Token> name;
  if (!word) {
    name = reader_.take(Token::Kind::Value, "an instruction");
    reader_.expect(":");
    instruction.type = reader_.read<Type>();
    reader_.expect("=");
    word = reader_.take(Token::Kind::Word, "an instruction");
  }
  if (!block_) reader_.fail(*word, "expected a block before the first instruction");
  const Opcode opcode = instruction.opcode = find_opcode(*word);
  if (opcode == Opcode::Compare || opcode == Opcode::FloatCompare)
    instruction.detail = static_cast<uint8_t>(parse_predicate());

  const bool is_listed = operand_count(opcode) == trait::Listed;
  ValueList operands;
  while (is_listed ? (operands.empty() ? is_at_operand() : reader_.is(",")) : operands.size() < operand_count(opcode)) {
    if (!operands.empty()) reader_.expect(",");
    operands.push_back(parse_operand());
  }
  if (opcode == Opcode::Jump || opcode == Opcode::AssemblyJump ||
      (has_trait(opcode, trait::Terminator) && reader_.accept(","))) {
    do {
      Edge edge = parse_edge();
      function_[block_].edges.push_back(std::move(edge));
    } while (reader_.accept(","));
  }
  parse_data(instruction);
  while (parse_attribute(instruction)) continue;
  rewriter_.position = reader_.position();
  if (reader_.locates_all && !rewriter_.position.location) rewriter_.position.location = {word->offset + 1};
  if (!is_listed) std::copy(operands.begin(), operands.end(), instruction.operands.begin());
  const ValueId value = is_listed ? rewriter_.add_listed(instruction, as_span(operands)) : rewriter_.add(instruction);
  if (name) define(*name, value);
  value_places_[value] = *word;
  return value;
}

void FunctionParser::parse_removed() {
  const Token start = reader_.token();
  const ValueId value = parse_instruction(std::nullopt);
  if (!has_trait(function_[value].opcode, trait::Pure))
    reader_.fail(start, "only a pure instruction can be computed again");
  for (ValueId operand : function_.operands(value)) {
    if (function_.type_of(operand) == Type::Void) reader_.fail(start, "an operand is not defined yet");
  }
  rewriter_.remove(value);
}

void FunctionParser::parse_block_header(const Token& name) {
  const BlockId block = block_named(name);
  if (std::exchange(blocks_[name.text].is_defined, true))
    reader_.fail(name, "block '", name.text, "' is defined twice");
  if (block_) rewriter_.place_after(block, block_);
  rewriter_.append_to(block_ = block);
  rewriter_.position = {};
  block_places_[block] = name;
  if (reader_.accept("(")) {
    do {
      const Token parameter = reader_.take(Token::Kind::Value, "a parameter");
      reader_.expect(":");
      define(parameter, rewriter_.add_parameter(block, reader_.read<Type>()));
    } while (reader_.accept(","));
    reader_.expect(")");
  }
  reader_.fields(function_[block]);
  if (const SymbolId label = function_[block].label; label && unplaced_labels_.erase(label) == 0)
    reader_.fail(name, "the function does not list this block's label, or another block has it");
  reader_.expect(":");
}

ValueId FunctionParser::parse_debug_value() {
  reader_.expect("=");
  return reader_.accept("unknown") ? ValueId() : parse_operand();
}

void FunctionParser::parse_record() {
  if (!block_) reader_.fail(reader_.token(), "expected a block before the first record");
  DebugRecord record{reader_.read<DebugRecord::Kind>()};
  if (record.kind != DebugRecord::Kind::Statement) {
    record.variable = reader_.read<VariableId>();
    if (reader_.accept("piece")) {
      record.piece_offset = reader_.number<uint32_t>();
      record.piece_size = reader_.number<uint32_t>();
    }
    record.value = parse_debug_value();
  }
  record.position = reader_.position();
  rewriter_.record(record);
}

bool FunctionParser::parse_table_row() {
  if (reader_.accept("slot")) {
    const Token name = reader_.take(Token::Kind::Slot, "a slot");
    if (reader_.to_number<uint32_t>(name) != function_.slots.size())
      reader_.fail(name, "expected $", function_.slots.size());
    reader_.fields(function_.slots[function_.slots.add({})]);
  } else if (reader_.accept("label")) {
    unplaced_labels_.insert(function_.labels.emplace_back(reader_.read<SymbolId>()));
  } else if (reader_.accept("inlined")) {
    reader_.row_number(reader_.inline_site_count);
    const ScopeId callee = reader_.accept("of") ? reader_.read<ScopeId>() : ScopeId();
    function_.inline_sites.add({callee, reader_.position()});
    ++reader_.inline_site_count;
  } else if (reader_.accept("home")) {
    const auto variable = reader_.read<VariableId>();
    reader_.expect("=");
    const ValueId address = parse_operand();
    function_.homes.push_back({variable, reader_.position().inlined_at, address});
  } else {
    return false;
  }
  return true;
}

/// What is valid IR for another target only.
void FunctionParser::check_target(const Token& start) const {
  const TargetFacts& target = function_.target();
  if (function_.attributes.is_interrupt && !target.has_extension("interrupt"))
    reader_.fail(start, "the target has no interrupt handlers");
  const bool has_quad = target.has_float128 || target.long_double_format == FloatFormat::Quad;
  const auto is_quad = [&](ValueId value) { return function_.type_of(value) == Type::F128; };
  for (const auto& [value, place] : value_places_) {
    const Opcode opcode = function_[value].opcode;
    // Where nothing computes with it, f128 may still carry a vector.
    if (computes_with_floats(opcode) && !has_quad &&
        (is_quad(value) || std::ranges::any_of(function_.operands(value), is_quad)))
      reader_.fail(place, "the target has no type 'f128'");
    if (opcode != Opcode::Assembly) continue;
    auto given = function_.operands(value).begin();
    for (const InlineAssembly::Operand& operand : function_.assemblies[function_[value].assembly()].operands) {
      if (operand.type == Type::Void || (operand.type == Type::V128 && !target.has_vector_registers))
        reader_.fail(place, "an operand has no type that the target can hold");
      if (function_.signature.is_lowered || !operand.has_value()) continue;
      if (function_.size_of(function_.type_of(*given++)) != function_.size_of(operand.type))
        reader_.fail(place, "an operand's value does not have the size of its type");
    }
  }
}

void FunctionParser::finish(const Token& start) {
  const auto require_definitions = [&](const auto& names) {
    const Token* earliest = nullptr;
    for (const auto& [name, named] : names) {
      if (!named.is_defined && (!earliest || named.first_seen.offset < earliest->offset)) earliest = &named.first_seen;
    }
    if (earliest) reader_.fail(*earliest, "'", earliest->text, "' is not defined");
  };
  require_definitions(blocks_);
  require_definitions(values_);
  rewriter_.resolve_all();
  for (Home& home : function_.homes) home.address = function_.resolve(home.address);
  const std::optional<Fault> fault = find_fault(function_);
  if (!fault) return check_target(start);
  if (value_places_.contains(fault->value)) reader_.fail(value_places_[fault->value], fault->message);
  reader_.fail(block_places_.contains(fault->block) ? block_places_[fault->block] : start, fault->message);
}

void FunctionParser::parse() {
  const Token start = reader_.token();
  reader_.inline_site_count = 0;
  function_.signature = reader_.signature();
  if (reader_.accept("is")) reader_.fields(function_.attributes);
  function_.position = reader_.position();
  reader_.expect("{");
  rewriter_.add_block();
  for (reader_.end_line(); !reader_.accept("}"); reader_.end_line()) {
    if (!block_ && parse_table_row()) continue;
    if (reader_.accept("debug")) {
      parse_record();
    } else if (reader_.accept("removed")) {
      parse_removed();
    } else if (!reader_.is(Token::Kind::Word)) {
      parse_instruction(std::nullopt);
    } else if (const Token word = reader_.take();
               reader_.is(":") || reader_.is("(") || (reader_.is("{") && word.text != "asm")) {
      parse_block_header(word);
    } else {
      parse_instruction(word);
    }
  }
  function_.end_location = reader_.position().location;
  finish(start);
}

}  // namespace

std::unique_ptr<Function> parse_function(Reader& reader) {
  auto function = std::make_unique<Function>(reader.read<SymbolId>(), reader.module.target);
  FunctionParser(reader, *function).parse();
  return function;
}

}  // namespace prism::ir::text
