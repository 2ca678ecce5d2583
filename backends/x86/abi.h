// The System V calling conventions of x86.
//
// x86-64 cuts a value of up to 16 bytes into eightbytes, and gives each a class by what lies in it: one with only
// floats takes the next of xmm0 to xmm7, and any other the next of rdi, rsi, rdx, rcx, r8 and r9. So
// `struct { float x, y; int n; }` travels in xmm0 and edi. A value gets all its registers or none. Larger values, those
// with a misaligned member and long doubles are copied to the stack. Results come back by the same classes in rax and
// rdx, xmm0 and xmm1, or on the x87's stack; otherwise the caller passes their address first, and gets it back in rax.
// A variadic callee learns from al how many xmm registers hold arguments.
//
// i386 passes everything on the stack, in words. Integers come back in eax and edx, and floats on the x87's stack.
// Every struct comes back in memory, and the callee pops the address that it was given for that.
// `regparm` puts the first words of integers, pointers and structs in eax, edx and ecx. `fastcall` has ecx and edx for
// integers of one word, and `thiscall` ecx; with these two and `stdcall` the callee pops all its arguments. A value
// that finds too few registers uses them up all the same. A variadic function heeds none of this.
#pragma once

#include "backends/codegen/abi/calling_convention.h"
#include "backends/x86/settings.h"

namespace prism::x86 {

class Amd64Convention final : public codegen::CallingConvention {
 public:
  explicit Amd64Convention(const Settings& settings);

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  void start_list(ir::Builder& builder, ir::ValueId list, const codegen::VariadicFrame& frame) const override;
  codegen::VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                  const codegen::Placement& placement) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  Settings settings_;
};

class I386Convention final : public codegen::CallingConvention {
 public:
  I386Convention(const Settings& settings, bool is_position_independent);

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                  const codegen::Placement& placement) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  Settings settings_;
  bool is_position_independent_;
};

}  // namespace prism::x86
