#include "backends/powerpc/peephole.h"

#include "backends/codegen/emit/repeated_comparisons.h"
#include "backends/codegen/machine/peephole.h"

namespace prism::powerpc {
namespace {

using codegen::same_place;

constexpr RowId comparisons[] = {Row::cmpw,  Row::cmplw,  Row::cmpd,  Row::cmpld,
                                 Row::cmpwi, Row::cmplwi, Row::cmpdi, Row::cmpldi};

RowId recording_form(RowId row) {
  switch (row) {
    case Row::addi: return Row::addic_record;
    case Row::add: return Row::add_record;
    case Row::subf: return Row::subf_record;
    case Row::and_: return Row::and_record;
    case Row::andc: return Row::andc_record;
    case Row::andi: return Row::andi;
    case Row::or_: return Row::or_record;
    case Row::xor_: return Row::xor_record;
    case Row::extsb: return Row::extsb_record;
    case Row::extsh: return Row::extsh_record;
    case Row::extsw: return Row::extsw_record;
    case Row::mr: return Row::mr_record;
    case Row::srawi: return Row::srawi_record;
    case Row::rlwinm: return Row::rlwinm_record;
    case Row::rldicl: return Row::rldicl_record;
    default: return 0;
  }
}

RowId updating_form(RowId row) {
  switch (row) {
    case Row::lbz: return Row::lbz_update;
    case Row::lhz: return Row::lhz_update;
    case Row::lha: return Row::lha_update;
    case Row::lwz: return Row::lwz_update;
    case Row::ld: return Row::ld_update;
    case Row::lfs: return Row::lfs_update;
    case Row::lfd: return Row::lfd_update;
    case Row::stb: return Row::stb_update;
    case Row::sth: return Row::sth_update;
    case Row::stw: return Row::stw_update;
    case Row::std: return Row::std_update;
    case Row::stfs: return Row::stfs_update;
    case Row::stfd: return Row::stfd_update;
    default: return 0;
  }
}

class Peepholes : codegen::Peephole {
 public:
  using Peephole::Peephole;

  void run() {
    for (size_t index = 0; index < code_.size(); ++index) {
      if (code_[index].is(Row::addi)) update_in_access(index);
      if ((code_[index].is(Row::cmpwi) || code_[index].is(Row::cmpdi)) && operand(index, 1).value == 0) record(index);
    }
  }

 private:
  /// Whether the result's upper word repeats the sign of its lower one.
  bool extends_word(size_t index) const {
    switch (code_[index].row) {
      case Row::andi:
      case Row::extsb:
      case Row::extsh:
      case Row::extsw:
      case Row::srawi: return true;
      case Row::rlwinm: return operand(index, 3).value != 0 && operand(index, 3).value <= operand(index, 4).value;
      default: return false;
    }
  }

  void record(size_t compare) {
    const Operand value = operand(compare, 0);
    const std::optional<size_t> setter = search(compare, -1, [&](size_t index) {
      return writes(index, value) || function_.has(code_[index], Property::SetsFlags | Property::ReadsFlags);
    });
    const RowId row = setter && writes(*setter, value) ? recording_form(code_[*setter].row) : 0;
    if (row == 0 || (row == Row::addic_record && !operand(*setter, 2).is_immediate())) return;
    const bool is_whole = code_[compare].is(Row::cmpdi) || function_.target.facts.pointer_size == 4;
    if (!is_whole && !extends_word(*setter)) return;
    code_[*setter].row = row;
    remove(compare);
  }

  void update_in_access(size_t addition) {
    const Operand base = operand(addition, 0), step = operand(addition, 2);
    if (!same_place(base, operand(addition, 1)) || base.id == Reg::r1 || !step.is_immediate()) return;
    for (int direction : {-1, 1}) {
      const std::optional<size_t> access =
          search(addition, direction, [&](size_t index) { return mentions(index, base); });
      const RowId row = access ? updating_form(code_[*access].row) : 0;
      if (row == 0 || !same_place(operand(*access, 1), base) || same_place(operand(*access, 0), base)) continue;
      const Operand offset = operand(*access, 2);
      if (!offset.is_immediate() || offset.value != (direction < 0 ? step.value : 0)) continue;
      if ((row == Row::ld_update || row == Row::std_update) && step.value % 4 != 0) continue;
      return merge(*access, addition, row, {operand(*access, 0), base, base, immediate(step.value)});
    }
  }
};

}  // namespace

void apply_peepholes(MachineFunction& function) {
  // Once a comparison is a part of another instruction, its repetitions would no longer be seen as such.
  codegen::drop_repeated_comparisons(function, comparisons);
  for (MachineBlockId block : function.order) Peepholes(function, function.blocks[block].instructions).run();
}

}  // namespace prism::powerpc
