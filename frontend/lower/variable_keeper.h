// Keeps variables readable in optimized code, for -Og and -fextend-variable-liveness.
//
// A `keep` is a use that needs no instruction. Each value of a variable gets one where it stops being that variable's:
// at the next assignment, or where control leaves the scope. Under -Og each statement also starts with a `pause`, and
// the `keep` goes right after that if no call lies between, so that `i = i + 1` still works in place:
//
//     pause; keep %i; %next = add %i, 1
//
// None of this depends on -g.
#pragma once

#include <vector>

#include "frontend/lower/emitter.h"
#include "middle/ir/ssa_builder.h"

namespace prism::frontend {

class VariableKeeper {
 public:
  VariableKeeper(Emitter& emitter, ir::SsaBuilder& ssa) : emitter_(emitter), ssa_(ssa) {}

  void pause();
  /// The caller's variables can be looked at during a call, so they must outlive it.
  void note_call() { pause_ = {}; }

  void declare(ir::SsaVariableId variable) { in_scope_.push_back(variable); }
  void before_write(ir::SsaVariableId variable);
  size_t scope_size() const { return in_scope_.size(); }
  /// Where control runs out of the scope of all but the first `size` variables.
  void shrink_scope(size_t size);
  /// Before any jump, which may leave scopes or lead where nothing else would use a variable again.
  void before_jump();

 private:
  void keep(ir::SsaVariableId variable);

  Emitter& emitter_;
  ir::SsaBuilder& ssa_;
  std::vector<ir::SsaVariableId> in_scope_;
  ir::ValueId pause_;
  std::vector<ir::SsaVariableId> written_since_pause_;
};

}  // namespace prism::frontend
