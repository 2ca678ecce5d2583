#pragma once

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism::ir {

/// Gives IsConstant, ObjectSize and VaPackLength their last answers, once nothing more will be inlined or learnt.
/// Without a module, the sizes of symbols are unknown.
bool answer_questions(Function& function, const Module* module);

}  // namespace prism::ir
