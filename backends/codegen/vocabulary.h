// The names that every family's back end uses on nearly each line. Its target.h takes them with `using namespace`.
#pragma once

#include "assembler/shorthand.h"
#include "backends/codegen/machine/builder.h"

namespace prism::codegen::vocabulary {

using assembler::immediate;
using assembler::reg;
using assembler::with_modifier;
using codegen::Frame;
using codegen::FrameAddress;
using codegen::Generic;
using codegen::Instruction;
using codegen::LabelId;
using codegen::MachineBlockId;
using codegen::MachineBuilder;
using codegen::MachineFunction;
using codegen::Operand;
using codegen::Operands;
using codegen::Property;
using codegen::RegisterId;
using codegen::RegisterSet;
using codegen::RowId;
using ir::Type;
using ir::ValueId;

}  // namespace prism::codegen::vocabulary
