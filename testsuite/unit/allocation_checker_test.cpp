// Shows the allocation checker and the machine verifier code that is right, and code with one fault.
#include <doctest/doctest.h>

#include <functional>

#include "backends/aarch64/facts.h"
#include "backends/aarch64/target.h"
#include "backends/codegen/allocate/checker.h"
#include "backends/codegen/allocate/operands.h"
#include "backends/codegen/machine/verifier.h"

namespace prism::codegen {
namespace {

using aarch64::Reg;
using aarch64::RegClass;
using aarch64::Row;

/// entry:   value = load [sp];  branch join;  jump detour
/// detour:  call;  jump join
/// join:    store value, [sp];  return
struct Example {
  explicit Example(Type type = Type::I64) {
    function.order = {entry, detour, join};
    function.add_edge(entry, join);
    function.add_edge(entry, detour);
    function.add_edge(detour, join);
    const bool is_vector = type == Type::F128;
    const Operand value = function.add_virtual(type, is_vector ? RegClass::fpr : RegClass::gpr);
    add(entry, is_vector ? Row::ldr_f128 : Row::ldr_i64, {value, aarch64::stack_pointer, Operand::immediate(0)});
    add(entry, Row::cbz64, {aarch64::zero_register, block_operand(join)});
    add(entry, Generic::Jump, {block_operand(detour)});
    add(detour, Row::bl, {Operand::symbol(SymbolId(0))});
    add(detour, Generic::Jump, {block_operand(join)});
    add(join, is_vector ? Row::str_f128 : Row::str_i64, {value, aarch64::stack_pointer, Operand::immediate(0)});
    add(join, Row::ret, {});
  }

  std::vector<Instruction>& code(MachineBlockId block) { return function.blocks[block].instructions; }
  void add(MachineBlockId block, RowId row, std::initializer_list<Operand> operands) {
    MachineBuilder(function, code(block)).emit(row, operands);
  }
  void insert_copy(MachineBlockId block, int position, Operand to, Operand from) {
    code(block).insert(code(block).begin() + position, function.make_copy(to, from, Type::I64, {}));
  }

  /// Has the load write one register and the store read another, and then lets `edit` add copies.
  bool passes_with(
      RegisterId loaded, RegisterId stored, const std::function<void()>& edit = [] {}) {
    const RegisterPool pool(function);
    AllocationChecker checker(function, pool);
    set_register(function.operands(code(entry).front())[0], loaded);
    set_register(function.operands(code(join).front())[0], stored);
    edit();
    try {
      checker.check();
    } catch (const InternalError&) {
      return false;
    }
    return true;
  }

  ir::Module module{aarch64::aarch64_facts, ir::RelocationModel::Pie};
  Options options;
  aarch64::Target target{module, options};
  ir::Function source{SymbolId(0), aarch64::aarch64_facts};
  assembler::Chunk chunk{target.machine()};
  MachineFunction function{source, target, chunk};
  MachineBlockId entry = function.add_block(1, 0);
  MachineBlockId detour = function.add_block(1, 0);
  MachineBlockId join = function.add_block(1, 0);
};

TEST_CASE("The allocation checker knows what a call keeps") {
  CHECK(Example().passes_with(Reg::x19, Reg::x19));
  CHECK_FALSE(Example().passes_with(Reg::x19, Reg::x20));
  CHECK_FALSE(Example().passes_with(Reg::x1, Reg::x1));
  CHECK_FALSE(Example(Type::F128).passes_with(Reg::v8, Reg::v8));
}

TEST_CASE("The allocation checker follows a value through a slot, on every path") {
  const auto spills = [](int store_position, MachineBlockId Example::*reload_block) {
    Example example;
    return example.passes_with(Reg::x1, Reg::x1, [&] {
      const Operand slot = slot_operand(example.function.add_spill_slot(Type::I64));
      example.insert_copy(example.entry, store_position, slot, Operand::reg(Reg::x1));
      example.insert_copy(example.*reload_block, reload_block == &Example::detour, Operand::reg(Reg::x1), slot);
    });
  };
  CHECK(spills(1, &Example::join));
  CHECK(spills(2, &Example::detour));
  CHECK_FALSE(spills(0, &Example::join));
  CHECK_FALSE(spills(2, &Example::join));
}

TEST_CASE("The machine verifier finds faults") {
  Example example;
  REQUIRE_NOTHROW(verify(example.function, Stage::Selected));
  std::vector<Instruction>& entry = example.code(example.entry);
  Stage stage = Stage::Selected;
  SUBCASE("a virtual register after allocation") { stage = Stage::Allocated; }
  SUBCASE("a use with no definition") { entry.erase(entry.begin()); }
  SUBCASE("a block with no end") { entry.pop_back(); }
  SUBCASE("an offset that fits no form") { example.function.operands(entry.front())[2].value = 1 << 20; }
  SUBCASE("a missing predecessor") { example.function.blocks[example.join].predecessors.pop_back(); }
  SUBCASE("flags that nothing sets") {
    entry[1] = example.function.make(Row::b_cond, std::array{Operand::immediate(0), block_operand(example.join)}, {});
  }
  CHECK_THROWS_AS(verify(example.function, stage), InternalError);
}

}  // namespace
}  // namespace prism::codegen
