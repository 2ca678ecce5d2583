// Shorter forms that depend on the registers that were chosen, or on the flags being dead.
//
//   movl $0, %eax                      xorl %eax, %eax
//   movq %rdi, %rax; addq $8, %rax     leaq 8(%rdi), %rax
//   subl $1, %eax; testl %eax, %eax    subl $1, %eax
//
// Each block is walked backwards, knowing which flags the instructions ahead read. No flags live from block to block.
#pragma once

#include <span>

#include "backends/x86/target.h"

namespace prism::x86 {

/// Improves the code of one block in place.
void apply_peepholes(const Target& target, MachineFunction& function, std::span<Instruction> code);

}  // namespace prism::x86
