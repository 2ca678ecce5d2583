#include "middle/passes/edits.h"

#include "middle/analysis/effects.h"

namespace prism::ir {

bool remove_unreachable_blocks(Function& function, Analyses& analyses) {
  const ControlFlow& flow = analyses.flow();  // It knows nothing of these blocks, so it stays valid.
  Rewriter rewriter(function);
  bool changed = false;
  for (BlockId block : IdRange<BlockId>{function.block_count()}) {
    if (flow.is_reachable(block) || function[block].is_removed) continue;
    rewriter.remove_block(block);
    changed = true;
  }
  return changed;
}

void keep_only_edge(Function& function, BlockId block, uint32_t edge) {
  Edge kept = std::move(function[block].edges[edge]);
  Rewriter rewriter(function);
  rewriter.position = function.position_of(function.terminator(block));
  rewriter.remove(function.terminator(block));
  rewriter.append_to(block);
  rewriter.jump(kept.target, std::move(kept.arguments));
}

void drop_forgotten_parameters(Function& function) {
  const auto drop = [&](ValueList& values, const ValueList& parameters) {
    size_t kept = 0;
    for (size_t index = 0; index < values.size(); ++index) {
      if (function.block_of(parameters[index])) values[kept++] = values[index];
    }
    values.resize(kept);
  };
  for (BlockId block : function.blocks()) {
    for (Edge& edge : function[block].edges) drop(edge.arguments, function[edge.target].parameters);
  }
  for (BlockId block : function.blocks()) drop(function[block].parameters, function[block].parameters);
}

bool add_preheaders(Function& function, Analyses& analyses) {
  if (!analyses.flow().has_cycles()) return false;
  const Loops& loops = analyses.loops();
  Builder builder(function);
  bool changed = false;
  for (LoopId loop : loops.ids()) {
    const BlockId header = loops[loop].header;
    SmallVector<Predecessor, 4> entries;
    for (const Predecessor& predecessor : analyses.flow().predecessors(header)) {
      if (!loops.contains(loop, predecessor.block)) entries.push_back(predecessor);
    }
    if (entries.size() == 1 && function[function.terminator(entries[0].block)].is(Opcode::Jump)) continue;
    const BlockId preheader = builder.add_block(function[header].previous);
    builder.position = function.position_of(function.terminator(entries[0].block));
    ValueList arguments;
    if (entries.size() == 1) {
      arguments.swap(edge_of(function, entries[0]).arguments);
    } else {
      for (ValueId parameter : function[header].parameters) {
        arguments.push_back(builder.add_parameter(preheader, function.type_of(parameter)));
      }
    }
    for (const Predecessor& entry : entries) edge_of(function, entry).target = preheader;
    builder.append_to(preheader);
    builder.jump(header, std::move(arguments));
    changed = true;
  }
  if (changed) analyses.invalidate();
  return changed;
}

BlockId preheader_of(Analyses& analyses, LoopId loop) {
  return analyses.dominators().parent(analyses.loops()[loop].header);
}

void forget_assignments(Function& function, BlockId bypassed, BlockId join) {
  Builder builder(function);
  builder.insert_at_start(join);
  for (ValueId value : function.instructions(bypassed)) {
    function.for_each_record_before(value, [&](RecordId id) {
      DebugRecord record = function[id];
      if (record.kind == DebugRecord::Kind::Statement) return;
      record.kind = DebugRecord::Kind::Value;
      record.value = {};
      builder.record(record);
    });
  }
}

void forget_slots(Function& function, const IdVector<SlotId, bool>& is_gone) {
  const auto points_there = [&](ValueId value) {
    if (!value || function.type_of(value) != Type::Ptr) return false;
    const Object object = place_at(function, value).object;
    return object.kind == Object::Kind::Slot && is_gone[SlotId(object.index)];
  };
  std::erase_if(function.homes, [&](const Home& home) { return points_there(home.address); });
  for (RecordId id : function.records()) {
    DebugRecord& record = function[id];
    if (!points_there(record.value)) continue;
    record.kind = DebugRecord::Kind::Value;
    record.value = {};
  }
  for (SlotId slot : function.slots.ids()) {
    if (is_gone[slot]) function.slots[slot] = {};
  }
}

}  // namespace prism::ir
