// The walk itself. The rules for pure instructions are the Folder's; this file has those for parameters, memory and
// branches. Edges that turn out never to be taken are ignored at once, and removed at the end.
#include "middle/passes/simplify.h"

#include "middle/passes/constant_data.h"
#include "middle/passes/decided_edges.h"
#include "middle/passes/edits.h"
#include "middle/passes/folder.h"
#include "middle/passes/known_memory.h"

namespace prism::ir {
namespace {

using enum Opcode;

class Simplifier {
 public:
  Simplifier(Function& function, Analyses& analyses, const Module* module, LoadMotion motion)
      : function_(function),
        analyses_(analyses),
        module_(module),
        motion_(motion),
        rewriter_(function),
        folder_(function, analyses.dominators(), module),
        memory_(function, analyses, module),
        decided_(function, analyses) {}

  bool run();

 private:
  void replace(ValueId value, ValueId replacement);
  void learn_from_edges();
  ValueId common_argument(size_t index) const;
  bool is_defined_above(ValueId value) const;
  ValueId recompute_argument(size_t index);
  bool have_same_arguments(size_t one, size_t other) const;
  void simplify_parameters();
  void visit(ValueId value);
  ValueId contents_of(ValueId access) const;
  ValueId reuse(ValueId access, ValueId load);
  ValueId contents_at_end(BlockId block, ValueId load, const Place& place);
  ValueId load_at_end(BlockId block, ValueId load);
  ValueId merge_from_predecessors(ValueId load, const Place& place);
  void visit_load(ValueId load);
  void visit_store(ValueId store);
  void visit_bulk(ValueId value);
  void visit_choice(ValueId terminator);

  Function& function_;
  Analyses& analyses_;
  const Module* module_;
  LoadMotion motion_;
  Rewriter rewriter_;
  Folder folder_;
  KnownMemory memory_;
  DecidedEdges decided_;
  BlockId block_;
  DecidedEdges::Edges edges_;      ///< Those that may lead to the block.
  bool may_have_stopped_ = false;  ///< Since the start of the block.
  bool changed_ = false, has_dropped_parameters_ = false;
};

void Simplifier::replace(ValueId value, ValueId replacement) {
  folder_.replace(value, replacement);
  changed_ = true;
}

void Simplifier::learn_from_edges() {
  folder_.conditions.enter(block_);
  const bool is_join = edges_.size() != 1 || analyses_.flow().is_retreating(edges_[0].block, block_);
  memory_.enter(block_, is_join ? BlockId() : edges_[0].block);
  // What held on the way into a loop still holds within.
  if (edges_.empty() || analyses_.flow().is_retreating(edges_[0].block, block_)) return;
  for (size_t index = 1; index < edges_.size(); ++index) {
    if (!analyses_.dominators().dominates(block_, edges_[index].block)) return;
  }
  if (const auto condition = condition_on_edge(function_, edges_[0].block, edges_[0].edge))
    folder_.conditions.add(*condition);
}

ValueId Simplifier::common_argument(size_t index) const {
  const ValueId parameter = function_[block_].parameters[index];
  ValueId common, undefined;
  for (const Predecessor& predecessor : edges_) {
    const ValueId argument = function_.resolve(edge_of(function_, predecessor).arguments[index]);
    if (argument == parameter || argument == common) continue;
    if (function_[argument].is(Undefined)) {
      undefined = argument;
    } else if (common ||
               (analyses_.flow().is_retreating(predecessor.block, block_) && !function_.is_floating(argument))) {
      return {};
    } else {
      common = argument;
    }
  }
  if (!common || !undefined || function_.is_floating(common)) return common ? common : undefined;
  return is_defined_above(common) ? common : ValueId();
}

bool Simplifier::is_defined_above(ValueId value) const {
  const BlockId home = function_.block_of(value);
  return home ? home != block_ && analyses_.dominators().dominates(home, block_) : function_.is_floating(value);
}

/// Copies of a block each pass their own member address or comparison. As a parameter, that takes a register and hides
/// what it is; computed here, it is a part of its users.
ValueId Simplifier::recompute_argument(size_t index) {
  std::optional<Instruction> common;
  for (const Predecessor& predecessor : edges_) {
    Instruction argument = function_[function_.resolve(edge_of(function_, predecessor).arguments[index])];
    if (!argument.is(PointerAdd) && !argument.is(Compare)) return {};
    argument.operands = {function_.resolve(argument.operands[0]), function_.resolve(argument.operands[1])};
    if (common.value_or(argument) != argument) return {};
    common = argument;
  }
  if (!common || !function_.is_constant(common->operands[1]) || !is_defined_above(common->operands[0])) return {};
  folder_.work_at(function_[block_].first);
  return folder_.make(*common);
}

bool Simplifier::have_same_arguments(size_t one, size_t other) const {
  return std::all_of(edges_.begin(), edges_.end(), [&](const Predecessor& predecessor) {
    const ValueList& arguments = edge_of(function_, predecessor).arguments;
    return function_.resolve(arguments[one]) == function_.resolve(arguments[other]);
  });
}

void Simplifier::simplify_parameters() {
  constexpr size_t most_compared = 12;
  const ValueList& parameters = function_[block_].parameters;
  for (size_t index = 0; index < parameters.size() && !edges_.empty(); ++index) {
    ValueId same = common_argument(index);
    for (size_t other = 0; !same && other < std::min(index, most_compared); ++other) {
      if (have_same_arguments(index, other)) same = parameters[other];
    }
    if (!same) same = recompute_argument(index);
    if (!same) continue;
    replace(parameters[index], same);
    has_dropped_parameters_ = true;
  }
  folder_.bits.learn_parameters(block_, as_span(edges_));
}

ValueId Simplifier::contents_of(ValueId access) const {
  return function_.resolve(is_store(function_[access].opcode) ? function_[access].operands[1] : access);
}

/// What `load` gives, from an earlier access that starts at the same address.
ValueId Simplifier::reuse(ValueId access, ValueId load) {
  ValueId value = contents_of(access);
  const Instruction wanted = function_[load];
  const Type from = function_.type_of(value);
  const unsigned surplus = function_.access_size(access) - function_.access_size(load);
  if (from == wanted.type && surplus == 0 && (wanted.is(Load) || function_[access].is(wanted.opcode))) return value;
  if (from == Type::F80 || wanted.type == Type::F80 || function_.size_of(from) > 8) return {};
  if (surplus != 0 && is_load(function_[access].opcode)) return {};

  if (!is_integer(from))
    value =
        folder_.convert(from == Type::Ptr ? PointerToInteger : Bitcast, integer_type(function_.size_of(from)), value);
  if (function_.target().is_big_endian()) value = folder_.binary(ShiftRightUnsigned, value, 8 * surplus);
  if (function_.size_of(wanted.type) < function_.size_of(from)) value = folder_.convert(Truncate, Type::I32, value);
  switch (wanted.opcode) {
    case LoadSigned8: return folder_.unary(SignExtend8, value);
    case LoadSigned16: return folder_.unary(SignExtend16, value);
    case LoadUnsigned8: return folder_.binary(And, value, 0xff);
    case LoadUnsigned16: return folder_.binary(And, value, 0xffff);
    default:
      return is_integer(wanted.type)
                 ? value
                 : folder_.convert(wanted.type == Type::Ptr ? IntegerToPointer : Bitcast, wanted.type, value);
  }
}

ValueId Simplifier::contents_at_end(BlockId block, ValueId load, const Place& place) {
  const ValueId access = memory_.find_at_end(place, block);
  if (!access ||
      !(function_[access].is(function_[load].opcode) || (function_[access].is(Store) && function_[load].is(Load))))
    return {};
  const ValueId contents = contents_of(access);
  return function_.type_of(contents) == function_.type_of(load) ? contents : ValueId();
}

/// A copy of the load in a predecessor, provided that the load is sure to follow there.
ValueId Simplifier::load_at_end(BlockId block, ValueId load) {
  Instruction copy = function_[load];
  const Instruction address = function_[copy.operands[0]];
  const bool is_offset =
      address.is(PointerAdd) && function_.is_constant(address.operands[1]) && is_defined_above(address.operands[0]);
  const ValueId terminator = function_.terminator(block);
  if (may_have_stopped_ || !function_[terminator].is(Jump) || (!is_offset && !is_defined_above(copy.operands[0])))
    return {};
  rewriter_.insert_before(terminator);
  if (is_offset) copy.operands[0] = rewriter_.add(address);
  return rewriter_.add(copy);
}

/// Where the predecessors have what the load would give, a new parameter brings it. One of them may have to load it.
ValueId Simplifier::merge_from_predecessors(ValueId load, const Place& place) {
  constexpr size_t most_edges = 4;
  const auto predecessors = analyses_.flow().predecessors(block_);
  if (edges_.size() < 2 || edges_.size() > most_edges || edges_.size() != predecessors.size()) return {};
  if (analyses_.flow().is_retreating(edges_.back().block, block_) ||
      (place.base && function_.block_of(place.base) == block_))
    return {};
  ValueList arguments;
  std::optional<size_t> missing;
  for (const Predecessor& predecessor : edges_) {
    if (arguments.emplace_back(contents_at_end(predecessor.block, load, place))) continue;
    if (missing || motion_ == LoadMotion::None) return {};
    missing = arguments.size() - 1;
  }
  if (!memory_.is_untouched_in_block(place)) return {};
  if (missing) {
    arguments[*missing] = load_at_end(edges_[*missing].block, load);
    if (!arguments[*missing]) return {};
  }
  for (size_t index = 0; index < edges_.size(); ++index)
    edge_of(function_, edges_[index]).arguments.push_back(arguments[index]);
  return rewriter_.add_parameter(block_, function_.type_of(load));
}

void Simplifier::visit_load(ValueId load) {
  folder_.bits.learn(load);
  if (function_[load].has(flag::Volatile)) return;
  const Place place = place_of(function_, load);
  ValueId known = module_ ? read_constant_data(function_, *module_, load, place) : ValueId();
  if (known) return replace(load, known);
  const ValueId access = memory_.find(place);
  known = access ? reuse(access, load) : merge_from_predecessors(load, place);
  if (known) replace(load, known);
  // A replaced load still tells what it would have given, and spares the next search the same way.
  if (!access || !known || function_.access_size(access) == place.size) memory_.add_access(place, load);
}

void Simplifier::visit_store(ValueId store) {
  const Place place = place_of(function_, store);
  if (place.size < 4)
    function_[store].operands[1] = folder_.strip(function_[store].operands[1], low_mask(8 * place.size));
  const Instruction instruction = function_[store];
  // The back end's argument slots have a base, and calls need what is stored there.
  const bool is_plain = !instruction.has(flag::Volatile) && !(place.base && function_[place.base].is(SlotAddress));
  // A store of any type may have come between, as this one would give the memory its type back.
  const ValueId access = is_plain ? memory_.find({place.object, place.base, place.offset, place.size}) : ValueId();
  if (access && contents_of(access) == instruction.operands[1] && function_.access_size(access) == place.size &&
      function_[access].alias_class() == place.alias_class) {
    rewriter_.remove(store);
    changed_ = true;
    return;
  }
  memory_.add_write(place);
  if (is_plain) memory_.add_access(place, store);
}

/// A copy or a fill of one register's worth is a load and a store.
void Simplifier::visit_bulk(ValueId value) {
  const Instruction instruction = function_[value];
  const auto [to, from, size_operand] = instruction.operands;
  const uint64_t size = function_.as_constant(size_operand).value_or(-1);
  const bool is_small = size == 0 || (std::has_single_bit(size) && size <= function_.target().pointer_size);
  if (!is_small || instruction.has(flag::Volatile) || (instruction.is(MemorySet) && !function_.is_constant(from))) {
    return memory_.add_write(place_written(function_, value).value_or(Place()));
  }
  const Access access{instruction.alignment()};
  rewriter_.insert_before(value);
  ValueId load, store;
  if (size != 0 && instruction.is(MemorySet)) {
    const uint64_t pattern = UINT64_MAX / 0xff * (function_[from].constant() & 0xff);
    store = rewriter_.store_integer(size, to, function_.constant(integer_type(size), static_cast<int64_t>(pattern)),
                                    access);
  } else if (size != 0) {
    load = rewriter_.load_integer(size, false, from, access);
    store = rewriter_.store_integer(size, to, load, access);
  }
  rewriter_.remove(value);
  changed_ = true;
  if (load) visit(load);
  if (store) visit(store);
}

void Simplifier::visit_choice(ValueId terminator) {
  const ValueId operand = folder_.conditions.substitute(function_[terminator].operands[0]);
  std::optional<int64_t> value = function_[operand].is(Undefined) ? 0 : function_.as_constant(operand);
  if (!value && function_[terminator].is(Branch)) value = folder_.conditions.decide(condition_of(function_, operand));
  if (value) decided_.decide(block_, edge_taken(function_, terminator, *value));
}

void Simplifier::visit(ValueId value) {
  rewriter_.resolve_operands(value);
  const Opcode opcode = function_[value].opcode;
  folder_.work_at(value);
  may_have_stopped_ |= has_trait(opcode, trait::Ordered) || is_volatile(function_[value]);
  if (has_trait(opcode, trait::Pure) || is_constant_call(function_, value)) {
    for (ValueId& operand : function_.operands(value)) operand = folder_.conditions.substitute(operand);
    const ValueId simplest = folder_.simplify(value);
    if (simplest != value) replace(value, simplest);
  } else if (is_load(opcode)) {
    visit_load(value);
  } else if (is_store(opcode)) {
    visit_store(value);
  } else if (opcode >= MemoryCopy && opcode <= MemorySet) {
    visit_bulk(value);
  } else if (opcode == Branch || opcode == Switch) {
    visit_choice(value);
  } else {
    folder_.bits.learn(value);
    if (const auto place = place_written(function_, value)) memory_.add_write(*place);
  }
}

bool Simplifier::run() {
  for (BlockId block : analyses_.dominators().tree_order()) {
    if (!decided_.enter(block, edges_)) continue;
    block_ = block;
    may_have_stopped_ = false;
    learn_from_edges();
    simplify_parameters();
    for (ValueId value : function_.instructions(block)) visit(value);
  }
  changed_ |= decided_.apply();
  if (has_dropped_parameters_) drop_forgotten_parameters(function_);
  return changed_;
}

}  // namespace

bool simplify(Function& function, Analyses& analyses, const Module* module, LoadMotion motion) {
  const bool changed = remove_unreachable_blocks(function, analyses);
  return Simplifier(function, analyses, module, motion).run() || changed;
}

}  // namespace prism::ir
