// Makes the debug records of values that no register could hold speak of their parts.
#include <vector>

#include "backends/codegen/legalize/context.h"

namespace prism::codegen::legalizer {
namespace {

void append_pieces(const Context& context, ir::DebugRecord record, std::vector<ir::DebugRecord>& pieces) {
  const ir::Function& function = context.function();
  if (record.kind != ir::DebugRecord::Kind::Value || !record.value) {
    pieces.push_back(record);
    return;
  }
  const Instruction& value = function[function.resolve(record.value)];
  const uint32_t size = context.size_of(value.type);
  if (context.is_soft(value.type) && value.is(Opcode::Bitcast)) {
    record.value = value.operands[0];
    append_pieces(context, record, pieces);
  } else if (!context.is_split(value.type) || !value.is(Opcode::JoinHalves)) {
    pieces.push_back(record);
  } else if (record.piece_size != 0 && record.piece_size != size) {
    record.value = {};
    pieces.push_back(record);
  } else {
    const unsigned first = context.is_big_endian() && value.type != Type::DoubleDouble ? 1 : 0;
    record.piece_size = size / 2;
    for (unsigned half : {first, 1 - first}) {
      record.value = value.operands[half];
      append_pieces(context, record, pieces);
      record.piece_offset += size / 2;
    }
  }
}

}  // namespace

void split_debug_records(Context& context) {
  ir::Function& function = context.function();
  std::vector<ir::DebugRecord> pieces;
  for (ir::BlockId block : function.blocks()) {
    for (ValueId value : function.instructions(block)) {
      pieces.clear();
      function.for_each_record_before(value, [&](ir::RecordId id) { append_pieces(context, function[id], pieces); });
      // The new list is no shorter than the old, so it is written over that, and the rest is added.
      size_t next = 0;
      function.for_each_record_before(value, [&](ir::RecordId id) { function[id] = pieces[next++]; });
      context.insert_before(value);
      for (; next < pieces.size(); ++next) context.record(pieces[next]);
    }
  }
}

}  // namespace prism::codegen::legalizer
