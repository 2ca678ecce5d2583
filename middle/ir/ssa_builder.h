// Turns assignments to variables into SSA form.
//
// The client tells of each write and read, in order within a block but with the blocks in any order. A read that no
// write precedes in its block gets a placeholder. Once all edges exist, `finish` replaces the placeholders:
//
//     a: write(x, 1); branch b, c          a: branch b, c(1)
//     b: write(x, 2); jump c         =>    b: jump c(2)
//     c: use(read(x))                      c(%p): use(%p)
//
// A variable may need a parameter wherever its writes meet: their iterated dominance frontier. Only those that a read
// reaches are made. The work for a variable follows its own reads, writes and parameters, not the function's size.
//
// That can still be quadratic in all, as when each of a thousand cases assigns its own variable. So the work has a
// budget, and once it is spent, the variables that would be costly go to memory instead.
#pragma once

#include <memory>

#include "middle/ir/function.h"

namespace prism::ir {

class Analyses;

using SsaVariableId = Id<struct SsaVariableTag>;

class SsaBuilder {
 public:
  explicit SsaBuilder(Function& function);
  ~SsaBuilder();

  /// If `description` names a debug variable, each parameter that is made gets a copy of it, with the parameter as its
  /// value. The records of the writes are the client's to add.
  SsaVariableId add_variable(Type type, const DebugRecord& description = {});
  void write(SsaVariableId variable, BlockId block, ValueId value);
  /// Where nothing was written, the value is undefined.
  ValueId read(SsaVariableId variable, BlockId block);
  /// Gives the record the variable's value at the start of the block, or none where only it would need a parameter.
  void observe(SsaVariableId variable, BlockId block, RecordId record);

  /// Appends the parameters and their arguments, and resolves every operand of the function. Blocks may be unreachable.
  void finish();
  void finish(Analyses& analyses);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace prism::ir
