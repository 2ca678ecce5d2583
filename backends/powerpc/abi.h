// The calling conventions of PowerPC. Both give floats to f1 and up, where an IBM long double takes two registers, and
// all else to r3 to r10. The sender extends an integer to the whole register, by the sign of its type.
//
// ELFv2, for 64 bits, lays the arguments out in doublewords. The first eight travel in registers, so an aggregate may
// be split. A float takes one of f1 to f13 instead, and a vector one of v2 to v13; so does each member of a homogeneous
// aggregate of up to eight, for as long as registers last. Their doublewords stay unused. An unnamed argument travels
// only in its doublewords, and without a prototype a float travels both ways. The caller reserves memory for all
// doublewords if any is on the stack, or if the callee may be variadic. A complex number is two arguments.
// Homogeneous results come back in registers, as do others of up to 16 bytes.
//
// The System V ABI, for 32 bits, passes a struct as the address of a copy, and returns it in memory. It has f1 to f8.
// A value of two words starts at an odd register. One that does not fit goes on the stack, and uses up the registers of
// its kind. A variadic callee learns from bit 6 of the condition register whether any float is in a register. With
// soft float, floats travel as integers. The embedded variant returns a struct of up to 8 bytes as an integer of its
// size.
//
// Offsets count the linkage area at the bottom of the caller's frame.
#pragma once

#include "backends/codegen/abi/calling_convention.h"
#include "backends/powerpc/settings.h"

namespace prism::powerpc {

class ElfV2Convention final : public codegen::CallingConvention {
 public:
  /// The caller's stack pointer, the condition register, the return address and the TOC pointer.
  static constexpr unsigned linkage_size = 32;

  explicit ElfV2Convention(const TargetFacts& facts) : CallingConvention({}), facts_(facts) {}

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  codegen::VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                  const codegen::Placement& placement) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  const TargetFacts& facts_;
};

class SystemVConvention final : public codegen::CallingConvention {
 public:
  /// The caller's stack pointer and the return address.
  static constexpr unsigned linkage_size = 8;

  SystemVConvention(const TargetFacts& facts, const Settings& settings, bool is_position_independent)
      : CallingConvention({}), facts_(facts), settings_(settings), is_position_independent_(is_position_independent) {}

  ir::Passing classify(const ir::Shape& shape, ir::PassingRole role) const override;
  codegen::Assignment assign(const ir::Signature& signature) const override;
  codegen::RegisterSaveArea save_area(const codegen::Assignment& named) const override;
  void start_list(ir::Builder& builder, ir::ValueId list, const codegen::VariadicFrame& frame) const override;
  codegen::VaSources next_in_list(ir::Builder& builder, ir::ValueId list, const ir::Passing& passing,
                                  const codegen::Placement& placement) const override;
  bool allows_tail_call(const ir::Function& caller, const ir::Instruction& callee,
                        const codegen::Assignment& call) const override;

 private:
  codegen::Placement place(const ir::Passing& passing, codegen::Assignment& assignment) const;

  bool takes_float_registers(const ir::Passing& passing) const;
  bool is_pair(const ir::Passing& passing) const;
  uint32_t stack_alignment(const ir::Passing& passing) const;

  const TargetFacts& facts_;
  const Settings settings_;
  bool is_position_independent_;
};

}  // namespace prism::powerpc
