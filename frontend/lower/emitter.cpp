#include "frontend/lower/emitter.h"

namespace prism::frontend {

Emitter::Emitter(ir::Function& function) : Rewriter(function) {
  latest_ = add_block();
  discarded_ = add_block();
  append_to(latest_);
}

ir::BlockId Emitter::block_of(Target& target) {
  if (!target.block) target.block = add_block();
  return target.block;
}

void Emitter::go_to(Target& target, Value arguments) {
  if (!is_reachable()) return;
  const bool is_new = !target.block;
  const ir::BlockId block = block_of(target);
  ir::ValueList values;
  for (ValueId argument : {arguments.first, arguments.second}) {
    if (!argument) break;
    if (is_new) add_parameter(block, function_.type_of(argument));
    values.push_back(argument);
  }
  jump(block, std::move(values));
  end_block();
}

void Emitter::branch_to(ValueId condition, Target& if_true, Target& if_false, ir::Likelihood likelihood) {
  if (!is_reachable()) return;
  if (const std::optional<int64_t> known = function_.as_constant(condition)) return go_to(*known ? if_true : if_false);
  const ir::BlockId first = block_of(if_true);
  branch(condition, {first}, {block_of(if_false)}, likelihood);
  end_block();
}

void Emitter::start(ir::BlockId block) {
  place_after(block, latest_);
  latest_ = block;
  append_to(block);
}

Value Emitter::arrive(Target& target, Value arguments) {
  if (!target.block) return arguments;
  go_to(target, arguments);
  start(target.block);
  const ir::ValueList& parameters = function_[target.block].parameters;
  return {parameters.empty() ? ValueId() : parameters[0], parameters.size() < 2 ? ValueId() : parameters[1]};
}

void Emitter::arrive_before_jumps(Target& target) {
  go_to(target);
  start(block_of(target));
}

void Emitter::stop() {
  if (is_reachable()) unreachable();
  end_block();
}

void Emitter::close() {
  end_block();
  unreachable();
}

void Emitter::remove_unreachable_blocks() {
  std::vector<bool> is_reached(function_.block_count());
  SmallVector<ir::BlockId, 32> pending = {function_.entry()};
  is_reached[function_.entry().index] = true;
  while (!pending.empty()) {
    const ir::BlockId block = pending.back();
    pending.pop_back();
    for (const ir::Edge& edge : function_[block].edges) {
      if (is_reached[edge.target.index]) continue;
      is_reached[edge.target.index] = true;
      pending.push_back(edge.target);
    }
  }
  for (ir::BlockId block : function_.blocks()) {
    if (!is_reached[block.index]) remove_block(block);
  }
}

}  // namespace prism::frontend
