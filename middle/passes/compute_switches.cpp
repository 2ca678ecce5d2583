#include "middle/passes/compute_switches.h"

#include "middle/passes/edits.h"
#include "middle/passes/switch_rows.h"
#include "support/bits.h"

namespace prism::ir {
namespace {

using enum Opcode;

void compute(Function& function, BlockId block, const SwitchRows& rows, const Formula& formula) {
  Rewriter rewriter(function);
  const ValueId number = rows.begin_lookup(rewriter, block);
  ValueList row = rows.rows[0];
  ValueId& result = row[rows.columns[0]];
  const Type type = function.type_of(result);
  if (formula.width == 0) {
    result = rewriter.binary(Multiply, rewriter.resize(number, type, false), formula.slope);
  } else {
    const ValueId word = function.constant(integer_type((formula.width * rows.rows.size() + 7) / 8),
                                           static_cast<int64_t>(formula.packed));
    const ValueId shifted = rewriter.binary(
        ShiftRightUnsigned, word, rewriter.binary(Multiply, rewriter.resize(number, Type::I32, false), formula.width));
    result = rewriter.binary(And, rewriter.resize(shifted, type, false), static_cast<int64_t>(low_mask(formula.width)));
  }
  result = rewriter.binary(Add, result, formula.first);
  rows.end_lookup(rewriter, std::move(row));
}

}  // namespace

bool compute_switches(Function& function, Analyses& analyses) {
  bool changed = false;
  for (BlockId block : function.blocks()) {
    if (!function[function.terminator(block)].is(Switch)) continue;
    const std::optional<SwitchRows> rows = find_rows(function, block);
    const std::optional<Formula> formula = rows ? find_formula(function, *rows) : std::nullopt;
    if (!formula) continue;
    compute(function, block, *rows, *formula);
    changed = true;
  }
  if (!changed) return false;
  analyses.invalidate();
  remove_unreachable_blocks(function, analyses);
  return true;
}

}  // namespace prism::ir
