#include "middle/passes/duplicator.h"

#include <algorithm>

#include "middle/analysis/use_counts.h"
#include "middle/passes/edits.h"

namespace prism::ir {

BlockId Duplicator::copy(std::span<const BlockId> blocks, BlockId previous) {
  const BlockId first = cloner_.clone(blocks, previous);
  originals_.resize(function_.value_count());
  original_blocks_.resize(function_.block_count());
  for (BlockId block : blocks) {
    original_blocks_[block] = original_blocks_[copy_of(block)] = block;
    const auto note = [&](ValueId value) {
      if (function_.type_of(value) == Type::Void) return;
      originals_[value].latest = copies_.add({cloner_.copy_of(value), copy_of(block), originals_[value].latest});
    };
    for (ValueId parameter : function_[block].parameters) note(parameter);
    for (ValueId value : function_.instructions(block)) note(value);
  }
  return first;
}

bool Duplicator::is_copied_elsewhere(ValueId value, BlockId block) const {
  return originals_.contains(value) && originals_[value].latest && function_.block_of(value) != block;
}

SsaVariableId Duplicator::variable_of(ValueId original) {
  SsaVariableId& variable = originals_[original].variable;
  if (variable) return variable;
  variable = ssa_.add_variable(function_.type_of(original));
  ssa_.write(variable, function_.block_of(original), original);
  for (CopyId id = originals_[original].latest; id; id = copies_[id].earlier) {
    ssa_.write(variable, copies_[id].block, copies_[id].value);
  }
  return variable;
}

/// Where only a block and its copies meet, what the block told the debugger still holds, of the values that meet there.
void Duplicator::repeat_records(BlockId original, const ControlFlow& flow) {
  const auto& edges = function_[original].edges;
  for (const Edge& edge : std::span(edges.data(), edges.size() == 2 ? 2 : 0)) {
    const auto predecessors = flow.predecessors(edge.target);
    const auto is_a_copy = [&](const Predecessor& from) { return original_blocks_[from.block] == original; };
    if (edge.target == original || predecessors.size() < 2 ||
        !std::all_of(predecessors.begin(), predecessors.end(), is_a_copy))
      continue;
    Builder builder(function_);
    builder.insert_at_start(edge.target);
    for (ValueId value : function_.instructions(original)) {
      function_.for_each_record_before(value, [&](RecordId id) {
        if (function_[id].kind != DebugRecord::Kind::Statement) builder.record(DebugRecord(function_[id]));
      });
    }
  }
}

bool Duplicator::depends_on_copies(ValueId removed, BlockId block, unsigned depth) const {
  constexpr unsigned deepest = 6;
  if (function_.block_of(removed)) return is_copied_elsewhere(removed, block);
  if (!has_trait(function_[removed].opcode, trait::Pure)) return false;
  const auto operands = function_.operands(removed);
  return depth == deepest || std::any_of(operands.begin(), operands.end(), [&](ValueId operand) {
           return depends_on_copies(function_.resolve(operand), block, depth + 1);
         });
}

void Duplicator::repair_record(RecordId record, BlockId block) {
  if (!function_[record].value) return;
  const ValueId value = function_.resolve(function_[record].value);
  if (is_copied_elsewhere(value, block)) {
    ssa_.observe(variable_of(value), block, record);
  } else if (depends_on_copies(value, block, 0)) {
    function_[record].value = {};
  }
}

bool Duplicator::finish(Analyses& analyses) {
  if (original_blocks_.empty()) return false;
  analyses.invalidate();
  original_blocks_.resize(function_.block_count());
  for (BlockId block : function_.blocks()) {
    for (ValueId value : function_.instructions(block)) {
      ValueList reads;  // Apart from the instruction, which reading may move.
      for_each_use(function_, value, [&](ValueId used) {
        if (is_copied_elsewhere(used, block)) reads.push_back(used);
      });
      if (reads.empty()) continue;
      for (ValueId& read : reads) read = ssa_.read(variable_of(read), block);
      auto next = reads.begin();
      for_each_use(function_, value, [&](ValueId& used) {
        if (is_copied_elsewhere(used, block)) used = *next++;
      });
    }
  }
  // The debugger's turn comes second, so that it has no say in the order of the variables.
  if (function_.records().count != 0) {
    for (BlockId block : function_.blocks()) {
      if (original_blocks_[block] == block) repeat_records(block, analyses.flow());
    }
    for (BlockId block : function_.blocks()) {
      for (ValueId value : function_.instructions(block)) {
        function_.for_each_record_before(value, [&](RecordId record) { repair_record(record, block); });
      }
    }
  }
  ssa_.finish(analyses);
  remove_unreachable_blocks(function_, analyses);
  return true;
}

}  // namespace prism::ir
