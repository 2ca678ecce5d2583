// Prologues and epilogues, for the frame that frame.h draws.
#include <bit>
#include <cstdlib>

#include "backends/arm/forms.h"
#include "backends/arm/frame.h"
#include "backends/arm/offsets.h"
#include "support/words.h"

namespace prism::arm {
namespace {

constexpr uint16_t link_bit = list_bit(Reg::lr);

/// Moves the stack pointer, and tells the unwinder after each instruction.
class FrameBuilder {
 public:
  FrameBuilder(MachineBuilder& out, int64_t depth)
      : out_(out),
        function_(out.function()),
        machine_(machine_of(function_)),
        frame_(function_.frame),
        parts_(function_),
        is_thumb1_(settings_of(function_).is_thumb1()),
        depth_(depth) {}

  void enter() {
    if (parts_.realigns) realign();
    add(-parts_.reserved_size);
    const uint16_t padding = padding_among(0xf);
    push(Row::push, parts_.integers | padding);
    for (RegisterId id = Reg::r11; id >= Reg::r8; --id) {
      if (parts_.high_integers & list_bit(id)) push_through(carrier(), id);
    }
    if (parts_.saves_float_status) {
      out_.emit(Row::read_float_status, {reg(Reg::r12)});
      push(Row::push, list_bit(Reg::r12));
    }
    push(Row::vpush, parts_.doubles);
    if (padding == 0) add(-parts_.locals_size);
    const RegisterId frame_pointer = function_.target.registers.frame_pointer;
    if (frame_.has_frame_pointer) out_.emit(Row::mov, {reg(frame_pointer), reg(Reg::sp)});
    if (frame_.has_dynamic_allocation) out_.define_cfa(frame_pointer, frame_.size);
  }

  void leave(const Instruction& exit) {
    if (frame_.has_dynamic_allocation) {
      out_.emit(Row::mov, {reg(Reg::sp), reg(function_.target.registers.frame_pointer)});
      out_.define_cfa(Reg::sp, frame_.size);
    }
    const uint16_t free = free_at(function_, exit), padding = padding_among(free);
    if (padding == 0) add(parts_.locals_size);
    pop(Row::vpop, parts_.doubles);
    if (parts_.saves_float_status) {
      pop(Row::pop, list_bit(Reg::r12));
      out_.emit(Row::write_float_status, {reg(Reg::r12)});
    }
    for (RegisterId id = Reg::r8; id <= Reg::r11; ++id) {
      if (parts_.high_integers & list_bit(id)) pop_through(carrier(), id);
    }

    const uint16_t list = parts_.integers | padding;
    if (can_pop_to_return(exit) && (list != link_bit || machine_.is_thumb())) {
      out_.emit(list == link_bit ? Row::pop_return_narrow : Row::pop_return,
                {immediate(list - link_bit + list_bit(Reg::pc))});
      return;
    }
    pop_with_link(list, free);
    add(parts_.reserved_size);
    if (parts_.realigns) {
      out_.emit(Row::mov, {reg(Reg::sp), reg(Reg::r0)});
      out_.restored(Reg::sp);
    }
    if (is_classic_handler(function_)) {
      out_.emit(Row::leave_handler, {immediate(return_adjustment())});
    } else {
      out_.append(exit);
    }
  }

 private:
  /// From here on the CFA is the aligned stack pointer, and the caller's is one more saved register.
  void realign() {
    out_.emit(Row::mov, {reg(Reg::r0), reg(Reg::sp)});
    out_.emit(Row::bic_imm, {reg(Reg::r1), reg(Reg::r0), immediate(7)});
    out_.emit(Row::mov, {reg(Reg::sp), reg(Reg::r1)});
    out_.saved_in(Reg::sp, Reg::r0);
  }

  /// How far lr lies past the instruction to go on with: a supervisor call or an undefined instruction is not repeated.
  int64_t return_adjustment() const {
    return is_listed("SWI swi UNDEF undef", function_.source.attributes.interrupt_kind) ? 0 : 4;
  }

  /// Before ARMv5, only `bx` returns to a caller in Thumb state.
  bool can_pop_to_return(const Instruction& exit) const {
    return exit.is(Row::ret) && (parts_.integers & link_bit) != 0 && parts_.reserved_size == 0 && !parts_.realigns &&
           !is_classic_handler(function_) && machine_.has(Feature::v5);
  }

  /// Where size comes first, more registers in the list make room for a few locals. Gives them, or none.
  uint16_t padding_among(uint16_t candidates) const {
    const bool adjoins = parts_.high_integers == 0 && parts_.doubles == 0;
    if (!function_.target.options.optimize_size || parts_.integers == 0 || !adjoins) return 0;
    candidates &= (1U << std::countr_zero(parts_.integers)) - 1;
    if (int64_t{4} * std::popcount(candidates) < parts_.locals_size) return 0;
    while (int64_t{4} * std::popcount(candidates) > parts_.locals_size) candidates &= candidates - 1;
    return candidates;
  }

  /// A low register that the frame has saved, and that holds nothing before and after the body.
  RegisterId carrier() const { return std::countr_zero(parts_.integers & 0xf0U); }

  void add(int64_t amount) {
    const Operand sp = reg(Reg::sp);
    if (is_thumb1_ && std::abs(amount) > largest_stepped_frame) {
      out_.emit(Row::load_constant, {reg(carrier()), immediate(amount)});
      out_.emit(Row::add_high_narrow, {sp, sp, reg(carrier())});
      out_.define_cfa_offset(depth_ -= amount);
      return;
    }
    while (amount != 0) {
      const Addition step = first_addition(machine_, amount);
      out_.emit(step.row, {sp, sp, immediate(step.operand)});
      out_.define_cfa_offset(depth_ -= step.amount);
      amount -= step.amount;
    }
  }

  /// Only the 16-bit `push` and `pop` take a single register.
  bool takes_list(RowId row, uint16_t list) const {
    if (std::popcount(list) > 1 || row == Row::vpush || row == Row::vpop) return true;
    return machine_.is_thumb() && (list <= UINT8_MAX || (list == link_bit && row == Row::push));
  }

  static RowId form_for(RowId row, uint16_t list) {
    return std::popcount(list) == 1 && narrow_form(row) != 0 ? narrow_form(row) : row;
  }

  void push(RowId row, uint16_t list) {
    if (list == 0) return;
    if (takes_list(row, list)) {
      out_.emit(form_for(row, list), {immediate(list)});
    } else {
      out_.emit(Row::str_pre, {reg(std::countr_zero(list)), reg(Reg::sp), reg(Reg::sp), immediate(-4)});
    }
    const int64_t top = std::exchange(depth_, depth_ + size_of(row, list));
    out_.define_cfa_offset(depth_);
    for_each_save(top, depth_, [&](const Frame::Save& save) {
      out_.saved_at(holds_stack_pointer(save.reg) ? RegisterId{Reg::sp} : save.reg, save.offset);
    });
  }

  void pop(RowId row, uint16_t list) {
    if (list == 0) return;
    const int64_t bottom = std::exchange(depth_, depth_ - size_of(row, list));
    emit_pop(row, list);
    out_.define_cfa_offset(depth_);
    for_each_save(depth_, bottom, [&](const Frame::Save& save) {
      holds_stack_pointer(save.reg) ? out_.saved_in(Reg::sp, save.reg) : out_.restored(save.reg);
    });
  }

  void emit_pop(RowId row, uint16_t list) {
    if (!takes_list(row, list)) {
      out_.emit(Row::ldr_post, {reg(std::countr_zero(list)), reg(Reg::sp), reg(Reg::sp), immediate(4)});
      return;
    }
    Instruction& instruction = out_.emit(form_for(row, list), {immediate(list)});
    for (unsigned rest = list; rest != 0; rest &= rest - 1) {
      const RegisterId first = row == Row::vpop ? Reg::d0 : Reg::r0;
      function_.add_implicit(instruction, first + std::countr_zero(rest), codegen::Role::Def);
    }
  }

  void push_through(RegisterId low, RegisterId saved) {
    out_.emit(Row::mov, {reg(low), reg(saved)});
    push(Row::push, list_bit(low));
  }

  void pop_through(RegisterId low, RegisterId saved) {
    emit_pop(Row::pop, list_bit(low));
    out_.define_cfa_offset(depth_ -= 4);
    out_.saved_in(saved, low);
    out_.emit(Row::mov, {reg(saved), reg(low)});
    out_.restored(saved);
  }

  /// Thumb-1 cannot pop lr.
  void pop_with_link(uint16_t list, uint16_t free) {
    if (!is_thumb1_ || (list & link_bit) == 0) return pop(Row::pop, list);
    pop(Row::pop, list & ~link_bit);
    const bool is_r3_free = (free & list_bit(Reg::r3)) != 0;
    if (!is_r3_free) out_.emit(Row::mov, {reg(Reg::r12), reg(Reg::r3)});
    pop_through(Reg::r3, Reg::lr);
    if (!is_r3_free) out_.emit(Row::mov, {reg(Reg::r3), reg(Reg::r12)});
  }

  bool holds_stack_pointer(RegisterId id) const { return parts_.realigns && id == Reg::r0; }

  static int64_t size_of(RowId row, uint16_t list) {
    return int64_t{row == Row::vpush || row == Row::vpop ? 8 : 4} * std::popcount(list);
  }

  template <class Visitor>
  void for_each_save(int64_t top, int64_t bottom, Visitor visit) const {
    for (const Frame::Save& save : frame_.saves) {
      if (-save.offset <= top || -save.offset > bottom) continue;
      visit(save);
      if (save.reg < Reg::d0) continue;
      // gdb does not find a caller's singles in the doubles that they make up.
      const auto low = static_cast<RegisterId>(Reg::s0 + 2 * (save.reg - Reg::d0));
      visit({low, save.offset});
      visit({static_cast<RegisterId>(low + 1), save.offset + 4});
    }
  }

  MachineBuilder& out_;
  MachineFunction& function_;
  const Machine& machine_;
  const Frame& frame_;
  const FrameParts parts_;
  const bool is_thumb1_;
  int64_t depth_;  ///< The CFA less the stack pointer.
};

}  // namespace

void Target::emit_prologue(MachineBuilder& out) const { FrameBuilder(out, 0).enter(); }

void Target::emit_epilogue(MachineBuilder& out, const Instruction& exit) const {
  FrameBuilder(out, out.function().frame.size).leave(exit);
}

}  // namespace prism::arm
