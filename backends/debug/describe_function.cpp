// Walks the code in the order of its addresses, with what the flow analysis knows at the start of each block. Each
// fragment of a variable keeps its description until it gets another value, or something that the description needs
// is overwritten. Where there is no description, the variable is optimized out: that is always better than a guess.
#include "backends/debug/describe_function.h"

#include "backends/codegen/target.h"
#include "backends/debug/flow.h"
#include "backends/debug/lines.h"

namespace prism::debug {
namespace {

class Locator {
 public:
  Locator(const CodeMap& code, const Events& events, Describer& describer, FunctionInfo& info)
      : code_(code),
        function_(code.function()),
        source_(function_.source),
        events_(events),
        describer_(describer),
        info_(info),
        state_(function_, events),
        shown_(events.fragments.size()) {}

  void run(const EntryStates& entries) {
    for (codegen::MachineBlockId block : function_.order) {
      if (function_.blocks[block].instructions.empty()) continue;
      advance_to(code_.offset(code_.first_number(block)));
      state_.holdings.change_to(entries.holdings[block]);
      if (!std::ranges::equal(state_.bindings, entries.bindings[block])) {
        state_.bindings.assign(entries.bindings[block].begin(), entries.bindings[block].end());
        has_new_bindings_ = true;
      }
      for (ir::ValueId value : stale_) state_.holdings.gained.add(value);
      stale_.clear();
      for (const Event& event : events_.of(block)) apply(event);
    }
    advance_to(code_.size());
    for (FragmentId fragment : open_) close(fragment);
  }

 private:
  /// What the debugger is being told about a fragment.
  struct Shown {
    Binding binding;
    Description description;
    uint32_t since = 0;
    ValueFilter needed;  ///< The values that the description reads.
    ValueFilter wanted;  ///< Those that would give a better one.
  };

  void apply(const Event& event) {
    advance_to(event.offset);
    state_.apply(event);
    if (event.kind == Event::Kind::Bind) {
      has_new_bindings_ = true;
      std::erase(stale_, event.value);
    } else if (event.kind == Event::Kind::Hold) {
      // A copy on an edge gives a parameter its next value, while variables still mean its last one.
      if (source_[event.value].is(ir::Opcode::Parameter) && source_.block_of(event.value) != source_.entry()) {
        stale_.push_back(event.value);
        state_.holdings.lost.add(event.value);
      }
    } else if (event.kind == Event::Kind::Call && event.value && function_.target.options.optimize) {
      add_call(event);
    }
  }

  /// Events at one address take effect together.
  void advance_to(uint32_t offset) {
    if (offset <= now_) return;
    if (std::exchange(has_new_bindings_, false)) follow_bindings();
    const ValueFilter lost = std::exchange(state_.holdings.lost, {}),
                      gained = std::exchange(state_.holdings.gained, {});
    if (!lost.empty() || !gained.empty()) {
      for (FragmentId fragment : open_) {
        const Shown& shown = shown_[fragment];
        if ((lost.may_intersect(shown.needed) && !still_holds(shown.description)) ||
            (gained.may_intersect(shown.wanted) && shown.since != now_ && is_at_hand(shown.binding.value))) {
          show(Binding(shown.binding));
        }
      }
    }
    now_ = offset;
  }

  void follow_bindings() {
    auto binding = state_.bindings.begin();
    for (FragmentId fragment : open_) {
      while (binding != state_.bindings.end() && binding->fragment < fragment) ++binding;
      if (binding == state_.bindings.end() || binding->fragment != fragment) close(fragment);
    }
    open_.clear();
    for (const Binding& bound : state_.bindings) {
      open_.push_back(bound.fragment);
      if (bound != shown_[bound.fragment].binding) show(bound);
    }
  }

  bool still_holds(const Description& description) const {
    return std::ranges::all_of(description.needs(), [&](const Holding& need) {
      return state_.holdings.contains(need) && std::ranges::count(stale_, need.value) == 0;
    });
  }

  void show(const Binding& binding) {
    close(binding.fragment);
    Shown& shown = shown_[binding.fragment];
    shown = {binding, describer_.describe(binding.value, binding.meaning, state_.holdings, stale_), now_};
    const Description& description = shown.description;
    for (const Holding& need : description.needs()) shown.needed.add(need.value);
    if (description.expression.size != 0 && (description.is_direct || binding.meaning == Meaning::Address)) return;
    shown.wanted.add(binding.value);
    if (const ir::ValueId origin = origin_of(binding.value)) shown.wanted.add(origin);
  }

  /// The first operand of a pure instruction that is gone.
  ir::ValueId origin_of(ir::ValueId value) const {
    const bool is_gone = !source_.block_of(value) && has_trait(source_[value].opcode, ir::trait::Pure);
    return is_gone ? source_.resolve(source_.operands(value)[0]) : ir::ValueId();
  }

  /// A quick guess at whether asking again could give a better answer.
  bool is_at_hand(ir::ValueId value) const {
    if (!state_.holdings.of(value).empty()) return true;
    const ir::ValueId origin = origin_of(value);
    return origin && !state_.holdings.of(origin).empty();
  }

  void close(FragmentId id) {
    Shown& shown = shown_[id];
    shown.binding = {};
    const Expression expression = std::exchange(shown.description.expression, {});
    if (expression.size == 0 || shown.since == now_) return;
    const Fragment& fragment = events_.fragments[id];
    std::vector<Whereabouts>& list = info_.variables[fragment.variable].whereabouts;
    if (!list.empty()) {
      Whereabouts& last = list.back();
      if (last.range.end == shown.since && last.piece_offset == fragment.offset && last.piece_size == fragment.size &&
          last.expression.symbol == expression.symbol &&
          std::ranges::equal(info_.bytes_of(last.expression), info_.bytes_of(expression))) {
        last.range.end = now_;
        return;
      }
    }
    list.push_back({{shown.since, now_}, fragment.offset, fragment.size, expression});
  }

  /// The arguments that outlive a call let the debugger show the callee's parameters after it has overwritten them.
  void add_call(const Event& event) {
    const ir::Instruction& call = source_[event.value];
    const auto operands = source_.operands(event.value);
    const ir::Instruction& callee = source_[operands[0]];
    CallSite site{event.offset + 1, callee.is(ir::Opcode::SymbolAddress) ? callee.symbol() : SymbolId(),
                  call.has(ir::flag::Tail), static_cast<uint32_t>(info_.arguments.size())};
    for (size_t index = 1; index < operands.size() && site.callee; ++index) {
      const Expression value =
          describer_.describe(operands[index], Meaning::Address, state_.holdings, stale_).expression;
      if (value.size == 0) continue;
      const assembler::RegisterId reg = source_.signatures[call.signature()].parameter_registers[index - 1];
      info_.arguments.push_back({describer_.register_location(reg), value});
      ++site.argument_count;
    }
    // A tail call is always listed: the debugger must know that the function's entry values may be another call's.
    if (site.is_tail_call || site.callee) info_.calls.push_back(site);
  }

  const CodeMap& code_;
  const codegen::MachineFunction& function_;
  const ir::Function& source_;
  const Events& events_;
  Describer& describer_;
  FunctionInfo& info_;

  State state_;
  std::vector<ir::ValueId> stale_;
  IdVector<FragmentId, Shown> shown_;
  std::vector<FragmentId> open_;  ///< Those that have a binding, sorted.
  uint32_t now_ = 0;
  bool has_new_bindings_ = false;
};

}  // namespace

FunctionInfo describe_function(const codegen::MachineFunction& function, const codegen::EncodedFunction& encoded,
                               const ir::DebugInfo& debug, const SourceManager& sources) {
  const CodeMap code(function, encoded);
  FunctionInfo info{function.start, code.size()};
  add_lines(code, sources);
  if (!function.source.position.scope) return info;

  const Scopes scopes(code, debug, info);
  if (function.target.options.debug_level < 2) return info;
  Describer describer(function, info.bytes);
  const Events events(code, scopes, debug, describer, info);
  if (!events.fragments.empty() || function.target.options.optimize) {
    Locator(code, events, describer, info).run(solve_flow(code, scopes, events, info));
  }
  return info;
}

}  // namespace prism::debug
