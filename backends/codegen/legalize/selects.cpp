// Turns Selects into branches, for targets with no conditional move. Neighbours on one condition share a branch:
//
//   %x = select %c, %a, %b             branch %c, tail(%a, %p), other
//   %y = select %c, %p, %q      other: jump tail(%b, %q)
//                                tail(%x, %y):
#include <algorithm>

#include "backends/codegen/legalize/context.h"

namespace prism::codegen::legalizer {
namespace {

/// How many of the last Selects can share a branch.
size_t count_sharing(const ir::Function& function, std::span<const ValueId> selects) {
  constexpr size_t most_sharing = 8;
  size_t count = 1;
  for (; count < std::min(selects.size(), most_sharing); ++count) {
    const std::span<const ValueId> group = selects.last(count);
    const ValueId candidate = selects[selects.size() - count - 1];
    const auto uses_candidate = [&](ValueId select) {
      return function[select].operands[1] == candidate || function[select].operands[2] == candidate;
    };
    if (function.next(candidate) != group.front() ||
        function[candidate].operands[0] != function[group.front()].operands[0] ||
        std::any_of(group.begin(), group.end(), uses_candidate)) {
      break;
    }
  }
  return count;
}

void branch_around(Context& context, std::span<const ValueId> group) {
  ir::Function& function = context.function();
  const ValueId first = group.front();
  const ir::BlockId head = function.block_of(first), tail = context.split_before(first),
                    other = context.add_block(head);
  context.position = function.position_of(first);
  context.append_to(head);
  context.move_records_here(first);

  ir::ValueList if_true, if_false;
  for (ValueId select : group) {
    if_true.push_back(function[select].operands[1]);
    if_false.push_back(function[select].operands[2]);
    context.replace(select, context.add_parameter(tail, function.type_of(select)));
  }
  context.branch(function[first].operands[0], {tail, std::move(if_true)}, {other, {}});
  context.append_to(other);
  context.jump(tail, std::move(if_false));
}

}  // namespace

void turn_selects_into_branches(Context& context, std::span<const ValueId> selects) {
  if (selects.empty()) return;
  // From the last to the first, so that each split moves only the instructions up to the one before it.
  while (!selects.empty()) {
    const size_t count = count_sharing(context.function(), selects);
    branch_around(context, selects.last(count));
    selects = selects.first(selects.size() - count);
  }
  context.resolve_all();
}

}  // namespace prism::codegen::legalizer
