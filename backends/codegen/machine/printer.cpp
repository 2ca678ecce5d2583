#include "backends/codegen/machine/printer.h"

#include "assembler/printer.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

class MachinePrinter {
 public:
  MachinePrinter(const MachineFunction& function, const ir::Module* module)
      : function_(function),
        module_(module),
        printer_(function.set, text_, [this](OperandKind kind, uint32_t id) { return name(kind, id); }) {}

  std::string take() { return std::move(text_); }

  void print_function() {
    append(text_, name(OperandKind::Symbol, function_.source.symbol.index), ":\n");
    for (MachineBlockId id : function_.order) {
      append(text_, name(OperandKind::Block, id.index), ":\n");
      for (const Instruction& instruction : function_.blocks[id].instructions) {
        if (instruction.is(Generic::Nothing)) continue;
        text_ += "  ";
        print_instruction(instruction);
        text_ += '\n';
      }
    }
    for (const JumpTable& table : function_.jump_tables) {
      append(text_, name(OperandKind::Label, table.label.index), ":");
      for (MachineBlockId target : table.targets) append(text_, " ", name(OperandKind::Block, target.index));
      text_ += '\n';
    }
  }

  void print_instruction(const Instruction& instruction) {
    Operands operands = function_.operands(instruction);
    if (instruction.is(Generic::Unwind)) return print_directive(function_.frame_directives[operands[0].value]);
    if (instruction.row >= assembler::first_row) {
      printer_.instruction(instruction.row, operands);
      operands = operands.subspan(function_.set.row(instruction.row).operand_count);
      if (!operands.empty()) text_ += "  ;";
    } else {
      static constexpr const char* names[] = {"nothing", "copy",   "undefine", "jump", "stop",
                                              "label",   "unwind", "asm",      "keep", "pause"};
      text_ += names[instruction.row];
      if (instruction.is(Generic::Copy)) append(text_, ".", name_of(instruction.type));
    }
    for (const Operand& operand : operands) {
      text_ += &operand == operands.data() ? " " : ", ";
      if (operand.flags & Role::Implicit) text_ += is_def(operand) ? "writes " : "reads ";
      printer_.operand(operand);
    }
  }

 private:
  std::string name(OperandKind kind, uint32_t id) const {
    switch (kind) {
      case OperandKind::VirtualRegister: return concat("%", id);
      case OperandKind::Slot: return concat("slot", id);
      case OperandKind::Block: return concat("block", id);
      case OperandKind::Label:
      case OperandKind::LabelDifference: return concat(".L", id);
      default: {
        const std::string_view given = module_ ? module_->symbols[SymbolId(id)].name : "";
        return given.empty() ? concat("symbol", id) : std::string(given);
      }
    }
  }

  /// As GNU as would have it, with DWARF's register numbers.
  void print_directive(const assembler::FrameDirective& directive) {
    using enum assembler::FrameOperation;
    switch (directive.operation) {
      case DefineCfa: return append(text_, ".cfi_def_cfa ", directive.reg, ", ", directive.offset);
      case DefineCfaRegister: return append(text_, ".cfi_def_cfa_register ", directive.reg);
      case DefineCfaOffset: return append(text_, ".cfi_def_cfa_offset ", directive.offset);
      case SavedAt: return append(text_, ".cfi_offset ", directive.reg, ", ", directive.offset);
      case SavedIn: return append(text_, ".cfi_register ", directive.reg, ", ", directive.offset);
      case Restore: return append(text_, ".cfi_restore ", directive.reg);
      case SameValue: return append(text_, ".cfi_same_value ", directive.reg);
      case Undefined: return append(text_, ".cfi_undefined ", directive.reg);
      case RememberState: return append(text_, ".cfi_remember_state");
      case RestoreState: return append(text_, ".cfi_restore_state");
      default: return append(text_, ".cfi_escape");
    }
  }

  const MachineFunction& function_;
  const ir::Module* module_;
  std::string text_;
  assembler::Printer printer_;
};

}  // namespace

std::string print(const MachineFunction& function, const ir::Module* module) {
  MachinePrinter printer(function, module);
  printer.print_function();
  return printer.take();
}

std::string print(const MachineFunction& function, const Instruction& instruction, const ir::Module* module) {
  MachinePrinter printer(function, module);
  printer.print_instruction(instruction);
  return printer.take();
}

}  // namespace prism::codegen
