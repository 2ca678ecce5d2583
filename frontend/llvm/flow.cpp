#include "frontend/llvm/flow.h"

#include <algorithm>
#include <set>

#include "frontend/llvm/integers.h"

namespace prism::llvm {

using ir::Opcode;

void Flow::begin_block(const Token& name) {
  const BlockId previous = emitter_.current_block();
  block_ = body_.define_block(name);
  emitter_.place_after(block_, previous);
  // The function's entry has taken its parameters apart, and leads here.
  if (!first_block_) emitter_.jump(first_block_ = block_);
  emitter_.append_to(block_);
}

Token Flow::read_label() {
  lexer_.expect("label");
  const Token name = lexer_.take(Token::Kind::Local, "a block");
  if (body_.block_named(name) == first_block_) fail_at(name.offset, "nothing may jump to a function's first block");
  return name;
}

std::vector<Token> Flow::read_labels() {
  std::vector<Token> names;
  lexer_.expect('[');
  while (!lexer_.accept(']')) {
    if (!names.empty()) lexer_.expect(',');
    names.push_back(read_label());
  }
  return names;
}

uint32_t Flow::edge_to(BlockId target, std::vector<ir::Edge>& edges) {
  const ir::Predecessor next{emitter_.current_block(), static_cast<uint32_t>(edges.size())};
  const auto [entry, is_new] = edges_.try_emplace({block_, target}, next);
  if (is_new) edges.push_back({target});
  return entry->second.edge;
}

BlockId Flow::bridge_to(BlockId target) {
  const auto [entry, is_new] = edges_.try_emplace({block_, target});
  if (is_new) {
    ir::Builder builder(body_.function);
    builder.position = emitter_.position;
    builder.append_to(entry->second.block = builder.add_block(emitter_.current_block()));
    builder.jump(target);
  }
  return entry->second.block;
}

Value Flow::read_phi() {
  read_promises(lexer_);
  ir::Block& block = body_.function[block_];
  if (block.first || is_in_first_block()) emitter_.fail("a phi must stand at the start of a block, and not the first");
  const auto first_parameter = static_cast<uint32_t>(block.parameters.size());
  Value value{body_.types.read_first_class(lexer_)};
  phis_.push_back({block_, first_parameter, value.type, lexer_.offset()});
  SmallVector<ir::Type, 4> part_types;
  append_part_types(part_types, value.type);
  for (const ir::Type part : part_types) value.parts.push_back(emitter_.add_parameter(block_, part));
  if (lexer_.is('[')) {
    do {
      if (!lexer_.is('[')) lexer_.fail("expected '['");
      lexer_.skip_brackets();
    } while (lexer_.accept_comma());
  }
  return value;
}

void Flow::read_values_of(const Phi& phi) {
  lexer_.seek(phi.text_offset);
  if (!lexer_.is('[')) return;
  do {
    emitter_.text_offset = lexer_.offset();
    lexer_.expect('[');
    // A constant may take instructions, and they belong in the block that is named after it.
    const uint32_t value_offset = lexer_.offset();
    lexer_.skip_operand();
    lexer_.expect(',');
    const Token name = lexer_.take(Token::Kind::Local, "a block");
    const auto found = edges_.find({body_.block_named(name), phi.block});
    if (found == edges_.end()) fail_at(name.offset, "'%", name.text, "' does not lead to this block");
    emitter_.insert_before(body_.function.terminator(found->second.block));
    lexer_.seek(value_offset);
    const Value value = body_.read_value(phi.type);
    lexer_.expect(',');
    lexer_.take(Token::Kind::Local, "a block");
    lexer_.expect(']');

    // A block is listed once for each case of its switch that leads here.
    ir::ValueList& arguments = ir::edge_of(body_.function, found->second).arguments;
    if (arguments.size() < phi.first_parameter) fail_at(name.offset, "an earlier phi has no value for this block");
    if (arguments.size() == phi.first_parameter)
      arguments.insert(arguments.end(), value.parts.begin(), value.parts.end());
    body_.unit.budget.spend(value.parts.size(), emitter_.text_offset);
  } while (lexer_.accept_comma());
}

void Flow::read_branch() {
  ValueId condition;
  if (!lexer_.is("label")) {
    const Value stated = body_.read_typed_value();
    if (stated.type != body_.types.integer(1)) emitter_.fail("a branch's condition must be an i1");
    condition = stated.id();
    lexer_.expect(',');
  }
  const BlockId if_true = body_.block_named(read_label());
  if (condition) lexer_.expect(',');
  const BlockId if_false = condition ? body_.block_named(read_label()) : if_true;
  edges_[{block_, if_false}] = {emitter_.current_block(), 1};
  edges_[{block_, if_true}] = {emitter_.current_block(), 0};
  if_true == if_false ? emitter_.jump(if_true) : emitter_.branch(condition, {if_true}, {if_false});
}

void Flow::weigh_branch(NodeId weights) {
  constexpr uint64_t decisive_ratio = 16;
  const ValueId last = body_.function[emitter_.current_block()].last;
  if (!last || !body_.function[last].is(Opcode::Branch)) return;
  const Node node = body_.unit.metadata.read(weights);
  if (node.fields.size() < 3 || node.fields[0].value.text != "branch_weights") return;
  const uint64_t if_true = node.fields.end()[-2].number().value_or(0),
                 if_false = node.fields.back().number().value_or(0);
  const ir::Likelihood likelihood = if_true / decisive_ratio > if_false   ? ir::Likelihood::Likely
                                    : if_false / decisive_ratio > if_true ? ir::Likelihood::Unlikely
                                                                          : ir::Likelihood::Unknown;
  body_.function[last].detail = static_cast<uint8_t>(likelihood);
}

void Flow::dispatch(const Value& value, std::span<const Case> cases, BlockId otherwise) {
  std::vector<ir::Edge> edges;
  edge_to(otherwise, edges);
  std::vector<ir::SwitchCase> numbers, ranges;
  for (const Case& each : cases) {
    const int64_t number = body_.function[each.value.id()].constant();
    numbers.push_back({number, number, edge_to(each.target, edges)});
  }
  std::ranges::sort(numbers, {}, &ir::SwitchCase::low);
  for (const ir::SwitchCase& each : numbers) {
    if (!ranges.empty() && ranges.back().high == each.low) emitter_.fail("the case ", each.low, " is listed twice");
    if (!ranges.empty() && ranges.back().edge == each.edge && ranges.back().high + 1 == each.low) {
      ranges.back().high = each.low;
    } else {
      ranges.push_back(each);
    }
  }
  edges.size() == 1 ? emitter_.jump(otherwise) : emitter_.switch_on(value.id(), std::move(ranges), edges);
}

void Flow::dispatch_by_comparisons(const Value& value, std::span<const Case> cases, BlockId otherwise) {
  for (const Case& each : cases) {
    const ValueId is_equal = compare_integers(emitter_, ir::Predicate::Equal, value, each.value);
    const BlockId next = emitter_.add_block(emitter_.current_block());
    emitter_.branch(is_equal, {bridge_to(each.target)}, {next});
    emitter_.append_to(next);
  }
  emitter_.jump(bridge_to(otherwise));
}

void Flow::read_switch() {
  const Value value = body_.read_typed_value();
  if (!value.type->is_integer()) emitter_.fail("a switch needs an integer");
  lexer_.expect(',');
  const BlockId otherwise = body_.block_named(read_label());
  std::vector<Case> cases;
  lexer_.expect('[');
  while (!lexer_.accept(']')) {
    const uint32_t start = lexer_.offset();
    const bool has_type = body_.types.read(lexer_) == value.type;
    const std::optional<Bits> bits = has_type ? accept_number(lexer_, value.type) : std::nullopt;
    if (!bits) fail_at(start, "expected a number of type '", value.type, "'");
    lexer_.expect(',');
    cases.push_back({emitter_.from_bits(value.type, *bits), body_.block_named(read_label())});
  }
  value.type->width <= 64 ? dispatch(value, cases, otherwise) : dispatch_by_comparisons(value, cases, otherwise);
}

void Flow::read_indirect_branch() {
  const ValueId address = body_.read_pointer();
  lexer_.expect(',');
  const Type* word = body_.types.word();
  std::vector<Case> cases;
  std::set<int64_t> numbers;
  std::vector<ir::Edge> landings;
  for (const Token& name : read_labels()) {
    const BlockId target = body_.block_named(name);
    const BlockAddress known = body_.unit.globals.block_address(body_.global, name);
    if (!known.symbol) {
      if (numbers.insert(known.number).second) cases.push_back({emitter_.number(word, known.number), target});
    } else if (const BlockId landing = bridge_to(target); !body_.function[landing].label) {
      body_.function[landing].label = known.symbol;
      landings.push_back({landing});
    }
  }
  if (!cases.empty()) {
    const Value number{word, {emitter_.convert(Opcode::PointerToInteger, word->part_type, address)}};
    return dispatch(number, cases, cases.back().target);
  }
  body_.function[emitter_.current_block()].edges.assign(landings.begin(), landings.end());
  landings.empty() ? emitter_.unreachable() : emitter_.add({Opcode::IndirectJump, ir::Type::Void, 0, 0, {address}});
}

std::vector<BlockId> Flow::read_assembly_targets() {
  lexer_.expect("to");
  std::vector<BlockId> targets = {body_.block_named(read_label())};
  for (const Token& name : read_labels()) targets.push_back(body_.block_named(name));
  return targets;
}

void Flow::jump_from_assembly(std::span<const BlockId> targets, const std::function<void(size_t)>& on_edge) {
  const BlockId from = emitter_.current_block();
  emitter_.add({Opcode::AssemblyJump});
  for (size_t index = 0; index < targets.size(); ++index) {
    const BlockId way_out = emitter_.add_block(emitter_.current_block());
    body_.function[from].edges.push_back({way_out});
    emitter_.append_to(way_out);
    on_edge(index);
    emitter_.jump(bridge_to(targets[index]));
  }
}

void Flow::finish() {
  for (const Phi& phi : phis_) read_values_of(phi);
  for (const BlockAddress& address : body_.global.block_addresses) {
    body_.block_named(address.block);
    if (address.symbol) body_.function.labels.push_back(address.symbol);
  }
  body_.global.is_finished = true;
}

}  // namespace prism::llvm
