#include "frontend/lower/variable_keeper.h"

#include <algorithm>

namespace prism::frontend {
namespace {

/// How many variables, the innermost first, a jump keeps. Without a limit the work would be quadratic.
constexpr size_t most_kept_at_jump = 128;
/// After this many assignments, a statement's `pause` is no longer used as a place for a `keep`.
constexpr size_t most_writes_after_pause = 16;

}  // namespace

void VariableKeeper::pause() {
  pause_ = emitter_.add({ir::Opcode::Pause});
  written_since_pause_.clear();
}

void VariableKeeper::before_write(ir::SsaVariableId variable) {
  keep(variable);
  if (pause_) written_since_pause_.push_back(variable);
  if (written_since_pause_.size() > most_writes_after_pause) pause_ = {};
}

void VariableKeeper::shrink_scope(size_t size) {
  for (; in_scope_.size() > size; in_scope_.pop_back()) keep(in_scope_.back());
}

void VariableKeeper::before_jump() {
  const size_t count = std::min(in_scope_.size(), most_kept_at_jump);
  std::for_each(in_scope_.end() - static_cast<ptrdiff_t>(count), in_scope_.end(),
                [&](auto variable) { keep(variable); });
}

void VariableKeeper::keep(ir::SsaVariableId variable) {
  if (!emitter_.is_reachable()) return;
  ir::Function& function = emitter_.function();
  const ir::BlockId block = emitter_.current_block();
  const ir::Instruction keep{ir::Opcode::Keep, ir::Type::Void, 0, 0, {ssa_.read(variable, block)}};
  if (function.is_floating(keep.operands[0])) return;
  if (!pause_ || function.block_of(pause_) != block) {
    emitter_.add(keep);
  } else if (std::ranges::count(written_since_pause_, variable) == 0) {
    ir::Builder builder(function);
    builder.insert_after(pause_);
    builder.add(keep);
  }
}

}  // namespace prism::frontend
