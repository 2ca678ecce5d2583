#include "backends/debug/flow.h"

#include "backends/codegen/target.h"

namespace prism::debug {
namespace {

using codegen::MachineBlockId;

/// How many facts may cross edges in all. Past that, each block starts knowing nothing.
constexpr size_t flow_budget = 16'000'000;
/// How many fragments are followed at once.
constexpr size_t most_bindings = 512;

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

/// Keeps in `known` only what `other` has too. Both are sorted. Returns whether anything went.
template <class Fact>
bool intersect(std::vector<Fact>& known, const std::vector<Fact>& other) {
  auto candidate = other.begin();
  return 0 != std::erase_if(known, [&](const Fact& fact) {
           while (candidate != other.end() && *candidate < fact) ++candidate;
           return candidate == other.end() || *candidate != fact;
         });
}

class Solver {
 public:
  Solver(const CodeMap& code, const Scopes& scopes, const Events& events, const FunctionInfo& info)
      : function_(code.function()),
        events_(events),
        info_(info),
        order_(reverse_postorder(function_)),
        entries_(function_.blocks.size()),
        is_pending_(function_.blocks.size(), false),
        state_(function_, events) {
    find_last_ranks(code, scopes);
  }

  IdVector<MachineBlockId, EntryState> run() {
    entries_[order_.front()] = {true, {}, events_.initial_bindings};
    is_pending_[order_.front()] = true;
    for (bool changed = true; std::exchange(changed, false);) {
      for (uint32_t rank = 0; rank < order_.size(); ++rank) {
        if (!is_pending_[order_[rank]]) continue;
        changed = true;
        visit(rank);
        if (work_ > flow_budget) return forget_all();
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
    state_.holdings.assign(entries_[block].holdings);
    state_.bindings = entries_[block].bindings;
    for (const Event& event : events_.of(block)) state_.apply(event);

    // Within a loop the code may yet come back into a scope, so there it takes a crowd for anything to be forgotten.
    if (function_.blocks[block].loop_depth == 0 || state_.bindings.size() > most_bindings / 8) forget_before(rank);
    for (MachineBlockId successor : function_.blocks[block].successors) {
      EntryState& entry = entries_[successor];
      work_ += 1 + state_.holdings.all().size() + state_.bindings.size();
      if (!entry.is_reached) {
        entry = {true, state_.holdings.all(), state_.bindings};
        is_pending_[successor] = true;
        continue;
      }
      if (intersect(entry.holdings, state_.holdings.all())) is_pending_[successor] = true;
      if (intersect(entry.bindings, state_.bindings)) is_pending_[successor] = true;
    }
  }

  void forget_before(uint32_t rank) {
    std::erase_if(state_.bindings, [&](const Binding& binding) {
      const InstanceId scope = info_.variables[events_.fragments[binding.fragment].variable].scope;
      return scope.index != 0 && last_ranks_[scope] < rank;
    });
  }

  IdVector<MachineBlockId, EntryState> forget_all() {
    entries_.assign(entries_.size(), {});
    return std::move(entries_);
  }

  const codegen::MachineFunction& function_;
  const Events& events_;
  const FunctionInfo& info_;
  const std::vector<MachineBlockId> order_;
  IdVector<InstanceId, uint32_t> last_ranks_;
  IdVector<MachineBlockId, EntryState> entries_;
  IdVector<MachineBlockId, bool> is_pending_;
  State state_;
  size_t work_ = 0;
};

}  // namespace

bool State::apply(const Event& event) {
  const codegen::Registers& registers = function_.target.registers;
  const ir::Function& source = function_.source;
  switch (event.kind) {
    case Event::Kind::Bind: bind({event.fragment, event.value, event.meaning}); return false;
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
  PRISM_UNREACHABLE();
}

void State::bind(const Binding& binding) {
  const Fragment& fragment = events_.fragments[binding.fragment];
  const auto variable_of = [&](const Binding& other) { return events_.fragments[other.fragment].variable; };
  const auto siblings = std::ranges::equal_range(bindings, fragment.variable, {}, variable_of);
  const auto overlaps = [&](const Binding& other) { return events_.fragments[other.fragment].overlaps(fragment); };
  bindings.erase(std::remove_if(siblings.begin(), siblings.end(), overlaps), siblings.end());
  if (binding.value && bindings.size() < most_bindings)
    bindings.insert(std::ranges::lower_bound(bindings, binding), binding);
}

bool State::overwrite(Place place) {
  if (!place.is_register()) return holdings.remove_if([&](const Holding& holding) { return holding.place == place; });
  const assembler::InstructionSet& set = function_.set;
  const assembler::RegisterSet units = set.units(place.reg());
  const bool registers_overlap = set.register_unit_count != set.registers.size();
  if (!registers_overlap && !holdings.occupied().contains(place.reg())) return false;
  return holdings.remove_if([&](const Holding& holding) {
    return holding.place.is_register() && set.units(holding.place.reg()).intersects(units);
  });
}

/// If the place has not just been written, the value is a copy of what is there, and is wherever that is.
bool State::hold(ir::ValueId value, Place place) {
  SmallVector<Place, 4> places{place};
  for (const Holding& there : holdings.all()) {
    if (there.place != place || there.value == value) continue;
    for (const Holding& elsewhere : holdings.of(there.value)) places.push_back(elsewhere.place);
  }
  // In a loop, other places may still have what the value was on the round before.
  const bool is_renewed =
      !holdings.of(value).empty() && holdings.remove_if([&](const Holding& holding) { return holding.value == value; });
  for (Place each : places) holdings.add({value, each});
  return is_renewed;
}

bool State::copy(const Event& event) {
  SmallVector<ir::ValueId, 4> values;
  for (const Holding& holding : holdings.all()) {
    // A float that is moved as a wider one may change its format on the way.
    const ir::Type type = function_.source.type_of(holding.value);
    if (holding.place == event.from && (!ir::is_float(type) || type == event.type)) values.push_back(holding.value);
  }
  const bool ended = overwrite(event.to);
  for (ir::ValueId value : values) holdings.add({value, event.to});
  return ended;
}

IdVector<MachineBlockId, EntryState> solve_flow(const CodeMap& code, const Scopes& scopes, const Events& events,
                                                const FunctionInfo& info) {
  return Solver(code, scopes, events, info).run();
}

}  // namespace prism::debug
