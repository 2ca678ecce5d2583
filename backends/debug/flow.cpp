#include "backends/debug/flow.h"

#include "backends/codegen/target.h"

namespace prism::debug {
namespace {

using codegen::MachineBlockId;

/// How many facts may cross edges in all. Past that, each block starts knowing nothing.
constexpr size_t flow_budget = 16'000'000;
/// An event may look at every holding, and so many of those count as one fact on an edge.
constexpr size_t holdings_like_a_fact = 32;
/// How many fragments are followed at once.
constexpr size_t most_bindings = 512;
/// So few are cheaper to carry along than to sort out.
constexpr size_t few_bindings = 16;

std::vector<MachineBlockId> reverse_postorder(const codegen::MachineFunction& function) {
  std::vector<MachineBlockId> order;
  IdVector<MachineBlockId, bool> is_seen(function.blocks.size(), false);
  std::vector<std::pair<MachineBlockId, size_t>> path{{function.order.front(), 0}};
  while (!path.empty()) {
    auto& [block, next] = path.back();
    const auto& successors = function.blocks[block].successors;
    if (next == successors.size()) {
      order.push_back(block);
      path.pop_back();
    } else if (const MachineBlockId successor = successors[next++]; !is_seen[successor]) {
      is_seen[successor] = true;
      path.emplace_back(successor, 0);
    }
  }
  std::ranges::reverse(order);
  return order;
}

class Solver {
 public:
  Solver(const CodeMap& code, const Scopes& scopes, const Events& events, const FunctionInfo& info)
      : function_(code.function()),
        events_(events),
        info_(info),
        order_(reverse_postorder(function_)),
        entries_(function_.blocks.size()),
        is_reached_(function_.blocks.size(), false),
        is_pending_(function_.blocks.size(), false),
        state_(function_, events) {
    find_last_ranks(code, scopes);
  }

  EntryStates run() {
    const std::span<const Binding> initial = events_.initial_bindings;
    entries_.bindings.start(order_.front(), initial.first(std::min(initial.size(), most_bindings)));
    is_reached_[order_.front()] = is_pending_[order_.front()] = true;
    for (bool changed = true; std::exchange(changed, false);) {
      for (uint32_t rank = 0; rank < order_.size(); ++rank) {
        if (!is_pending_[order_[rank]]) continue;
        changed = true;
        visit(rank);
        if (work_ > flow_budget) return EntryStates(function_.blocks.size());
      }
    }
    return std::move(entries_);
  }

 private:
  /// A variable is forgotten after the last block of its scope, or each would be carried to the end of the function.
  void find_last_ranks(const CodeMap& code, const Scopes& scopes) {
    last_ranks_.assign(info_.scopes.size(), 0);
    for (uint32_t rank = 0; rank < order_.size(); ++rank) {
      if (!code.is_laid_out(order_[rank])) continue;
      const uint32_t first = code.first_number(order_[rank]);
      for (uint32_t index = 0; index < function_.blocks[order_[rank]].instructions.size(); ++index) {
        last_ranks_[scopes.at(first + index)] = rank;
      }
    }
    for (uint32_t index = info_.scopes.size(); --index > 0;) {
      uint32_t& outer = last_ranks_[info_.scopes[InstanceId(index)].parent];
      outer = std::max(outer, last_ranks_[InstanceId(index)]);
    }
  }

  void visit(uint32_t rank) {
    const MachineBlockId block = order_[rank];
    is_pending_[block] = false;
    if (function_.blocks[block].successors.empty()) return;
    state_.holdings.assign(entries_.holdings[block]);
    state_.bindings.assign(entries_.bindings[block].begin(), entries_.bindings[block].end());
    for (const Event& event : events_.of(block)) state_.apply(event);
    work_ += events_.of(block).size() * state_.holdings.all().size() / holdings_like_a_fact;

    // Within a loop the code may yet come back into a scope, so there it takes a crowd for anything to be forgotten.
    if (state_.bindings.size() > (function_.blocks[block].loop_depth == 0 ? few_bindings : most_bindings / 8))
      forget_before(rank);
    for (MachineBlockId successor : function_.blocks[block].successors) {
      work_ += 1 + state_.holdings.all().size() + state_.bindings.size();
      if (!is_reached_[successor]) {
        entries_.holdings.start(successor, state_.holdings.all());
        entries_.bindings.start(successor, state_.bindings);
        is_reached_[successor] = is_pending_[successor] = true;
        continue;
      }
      if (entries_.holdings.intersect(successor, state_.holdings.all())) is_pending_[successor] = true;
      if (entries_.bindings.intersect(successor, state_.bindings)) is_pending_[successor] = true;
    }
  }

  void forget_before(uint32_t rank) {
    std::erase_if(state_.bindings, [&](const Binding& binding) {
      const InstanceId scope = info_.variables[events_.fragments[binding.fragment].variable].scope;
      return scope.index != 0 && last_ranks_[scope] < rank;
    });
  }

  const codegen::MachineFunction& function_;
  const Events& events_;
  const FunctionInfo& info_;
  const std::vector<MachineBlockId> order_;
  IdVector<InstanceId, uint32_t> last_ranks_;
  EntryStates entries_;
  IdVector<MachineBlockId, bool> is_reached_, is_pending_;
  State state_;
  size_t work_ = 0;
};

}  // namespace

void State::apply(const Event& event) {
  const codegen::Registers& registers = function_.target.registers;
  const ir::Function& source = function_.source;
  switch (event.kind) {
    case Event::Kind::Bind: return bind({event.fragment, event.value, event.meaning});
    case Event::Kind::Write: return overwrite(event.to);
    case Event::Kind::Copy: return copy(event);
    case Event::Kind::Hold: return hold(event.value, event.to);
    case Event::Kind::Call:
      return holdings.remove_if([&](const Holding& holding) {
        if (!holding.place.is_register()) return false;
        return !registers.callee_saved.contains(holding.place.reg()) ||
               (registers.half_saved.contains(holding.place.reg()) &&
                source.size_of(source.type_of(holding.value)) > 8);
      });
    case Event::Kind::Leave:
      return holdings.remove_if([&](const Holding& holding) {
        return !holding.place.is_register() || registers.callee_saved.contains(holding.place.reg());
      });
  }
}

void State::bind(const Binding& binding) {
  const Fragment& fragment = events_.fragments[binding.fragment];
  const auto position = [&] { return std::ranges::lower_bound(bindings, binding.key(), {}, &Binding::key); };
  auto first = position(), last = first;
  // While a fragment is bound, none that overlaps it is.
  if (first != bindings.end() && first->fragment == binding.fragment) {
    *first = binding;
    if (!binding.value) bindings.erase(first);
    return;
  }
  const auto is_sibling = [&](const Binding& other) {
    return events_.fragments[other.fragment].variable == fragment.variable;
  };
  while (first != bindings.begin() && is_sibling(first[-1])) --first;
  while (last != bindings.end() && is_sibling(*last)) ++last;
  if (first != last) {
    const auto overlaps = [&](const Binding& other) { return events_.fragments[other.fragment].overlaps(fragment); };
    bindings.erase(std::remove_if(first, last, overlaps), last);
    last = position();
  }
  if (binding.value && bindings.size() < most_bindings) bindings.insert(last, binding);
}

void State::overwrite(Place place) {
  const assembler::InstructionSet& set = function_.set;
  const bool registers_overlap = set.register_unit_count != set.registers.size();
  if (!place.is_register() || !registers_overlap) return holdings.remove(place);
  const assembler::RegisterSet units = set.units(place.reg());
  for (unsigned reg : holdings.occupied()) {
    if (set.units(reg).intersects(units)) holdings.remove(Place{reg});
  }
}

/// If the place has not just been written, the value is a copy of what is there, and is wherever that is.
void State::hold(ir::ValueId value, Place place) {
  SmallVector<Place, 4> places;
  if (!place.is_register() || holdings.occupied().contains(place.reg())) {
    for (const Holding& there : holdings.all()) {
      if (there.place != place || there.value == value) continue;
      for (const Holding& elsewhere : holdings.of(there.value)) places.push_back(elsewhere.place);
    }
  }
  // In a loop, other places may still have what the value was on the round before.
  holdings.remove(value);
  holdings.add({value, place});
  for (Place each : places) holdings.add({value, each});
}

void State::copy(const Event& event) {
  SmallVector<ir::ValueId, 4> values;
  for (const Holding& holding : holdings.all()) {
    if (holding.place != event.from) continue;
    // A float that is moved as a wider one may change its format on the way.
    const ir::Type type = function_.source.type_of(holding.value);
    if (!ir::is_float_or_vector(type) || type == event.type) values.push_back(holding.value);
  }
  overwrite(event.to);
  for (ir::ValueId value : values) holdings.add({value, event.to});
}

EntryStates solve_flow(const CodeMap& code, const Scopes& scopes, const Events& events, const FunctionInfo& info) {
  return Solver(code, scopes, events, info).run();
}

}  // namespace prism::debug
