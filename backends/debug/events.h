// Finished machine code, reduced to the events that matter to a variable.
#pragma once

#include <vector>

#include "backends/debug/code_map.h"
#include "backends/debug/expressions.h"
#include "backends/debug/scopes.h"

namespace prism::debug {

using FragmentId = Id<struct FragmentTag>;

/// A variable, or some of its bytes. Those of one variable have consecutive ids.
struct Fragment {
  uint32_t variable = 0;  ///< An index into `FunctionInfo::variables`.
  uint32_t offset = 0, size = 0;

  bool overlaps(const Fragment& other) const {
    return variable == other.variable &&
           (size == 0 || other.size == 0 || (offset < other.offset + other.size && other.offset < offset + size));
  }
  friend auto operator<=>(const Fragment&, const Fragment&) = default;
};

/// What a fragment is known to be.
struct Binding {
  FragmentId fragment;
  ir::ValueId value;  ///< None for nothing.
  Meaning meaning = Meaning::Variable;

  /// Bindings are sorted by this. A fragment has only one at a time.
  uint32_t key() const { return fragment.index; }
  bool operator==(const Binding&) const = default;
};

struct Event {
  enum class Kind : uint8_t {
    Bind,   ///< `fragment` is `value`, with `meaning`.
    Write,  ///< `to` is overwritten.
    Hold,   ///< `to` holds `value`.
    Copy,   ///< `to` gets what `from` holds, as a `type`.
    Call,   ///< The IR call `value`, if it is one, destroys the registers that calls do.
    Leave,  ///< The frame is taken down, and the saved registers are restored.
  };

  Kind kind = Kind::Write;
  ir::Type type = ir::Type::Void;
  Meaning meaning = Meaning::Variable;
  uint32_t offset = 0;  ///< From here on.
  ir::ValueId value;
  FragmentId fragment;
  Place to, from;
};

class Events {
 public:
  /// Also fills `info.variables`, with the homes of those that have no records.
  Events(const CodeMap& code, const Scopes& scopes, const ir::DebugInfo& debug, Describer& describer,
         FunctionInfo& info);

  IdVector<FragmentId, Fragment> fragments;
  std::vector<Binding> initial_bindings;  ///< Sorted.

  std::span<const Event> of(codegen::MachineBlockId block) const {
    return {events_.data() + ranges_[block].first, events_.data() + ranges_[block].second};
  }

 private:
  void find_variables(const Scopes& scopes, const ir::DebugInfo& debug, Describer& describer, FunctionInfo& info);
  void bind_parameters(const ir::DebugInfo& debug);
  void mark_needed_arguments();
  void delay_effects_of_statement();
  void add_block(codegen::MachineBlockId id);
  ir::ValueId ir_call_of(const codegen::Instruction& instruction) const;
  bool is_call(const codegen::Instruction& instruction) const;
  void add_delay_slot(const codegen::Instruction& instruction, size_t first_event, uint32_t offset);
  void add_writes(const codegen::Instruction& instruction, uint32_t offset);
  void add_notes(codegen::NoteId ring, uint32_t offset);

  const CodeMap& code_;
  const codegen::MachineFunction& function_;
  const ir::Function& source_;
  IdVector<ir::RecordId, FragmentId> fragment_of_record_;
  IdVector<ir::ValueId, bool> is_needed_;
  std::vector<Event> events_;
  IdVector<codegen::MachineBlockId, std::pair<uint32_t, uint32_t>> ranges_;
  static constexpr size_t no_statement = SIZE_MAX;
  size_t after_statement_ = no_statement;  ///< The first event after the latest marker that awaits an instruction.
  bool is_leaving_ = false;
};

}  // namespace prism::debug
