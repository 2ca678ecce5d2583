// Turns a switch into comparisons, bit tests and jump tables.
//
// One pass over the sorted cases gathers them in clusters, and a binary search picks the cluster:
//
//   case '\t': case '\n': case '\r': case ' ':   bits:   (1 << (x - 9)) & 0x800013
//   case 100: case 101: ... case 120:            table:  x - 100 indexes 21 entries
//   case 5000 ... 5999:                          range:  x - 5000 <= 999, unsigned
//
// The search knows between which bounds the value lies, and leaves out the checks that they make needless. A table
// that holds all the cases may grow by some entries for the default, if that saves the check or the subtraction.
#include <algorithm>
#include <vector>

#include "backends/codegen/legalize/context.h"

namespace prism::codegen::legalizer {
namespace {

using enum Opcode;
using ir::BlockId;
using ir::SwitchCase;

constexpr size_t fewest_table_cases = 5;
/// The second is where a table stops being smaller than the comparisons.
constexpr uint64_t most_entries_per_case = 8, most_entries_per_case_for_size = 3;
constexpr size_t most_bit_test_targets = 3;
/// Halving the cases takes a comparison that decides none of them.
constexpr size_t most_sequential_tests = 3, most_sequential_tests_for_size = 8;

struct Cluster {
  enum class Kind : uint8_t { Range, Bits, Table };

  Kind kind;
  std::span<const SwitchCase> cases;
  int64_t entries_before = 0, entries_after = 0;  ///< Of a table, for the default.

  int64_t low() const { return cases.front().low - entries_before; }
  int64_t high() const { return cases.back().high + entries_after; }
};

/// The value lies from `low` to `high`.
struct Bounds {
  Int128 low, high;
};

uint64_t distance(int64_t low, int64_t high) { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }

class SwitchExpander {
 public:
  SwitchExpander(Context& context, ValueId value)
      : context_(context),
        function_(context.function()),
        operand_(function_[value].operands[0]),
        type_(function_.type_of(operand_)),
        last_block_(function_.block_of(value)) {
    const BlockId block = last_block_;
    // Several tests may lead to one target, and a table's entries can pass no arguments.
    for (unsigned edge = 0; edge < function_[block].edges.size(); ++edge) {
      if (!function_[block].edges[edge].arguments.empty()) context.split_edge(block, edge);
      targets_.push_back(function_[block].edges[edge].target);
    }
    merge_cases(function_.switches[function_[value].cases()]);
    has_default_ = !function_[function_[targets_.front()].first].is(Unreachable);
    context.position = function_.position_of(value);
    context.remove(value);
    context.append_to(block);
  }

  void run() {
    if (cases_.empty()) {
      context_.jump(targets_.front());
      return;
    }
    std::vector<Cluster> clusters;
    for (std::span<const SwitchCase> rest = cases_; !rest.empty(); rest = rest.subspan(clusters.back().cases.size())) {
      clusters.push_back(first_cluster(rest));
    }
    const Bounds bounds = bounds_of(operand_);
    if (clusters.size() == 1 && clusters[0].kind == Cluster::Kind::Table && !context_.optimizes_size)
      pad_table(clusters[0], bounds);
    search(clusters, bounds);
  }

 private:
  /// What the instruction that makes the value says of it.
  Bounds bounds_of(ValueId value) const {
    const Instruction& made = function_[function_.resolve(value)];
    const unsigned width = context_.bits_of(made.type);
    const auto number = [&] { return function_.as_constant(function_.resolve(made.operands[1])).value_or(-1); };
    if (made.is(LoadUnsigned8)) return {0, UINT8_MAX};
    if (made.is(And) && number() >= 0) return {0, number()};
    if (made.is(RemainderUnsigned) && number() > 0) return {0, number() - 1};
    if (made.is(ShiftRightUnsigned) && number() > 0 && number() < width)
      return {0, static_cast<Int128>((Uint128{1} << (width - number())) - 1)};
    const auto largest = static_cast<Int128>((Uint128{1} << (width - 1)) - 1);
    return {-largest - 1, largest};
  }

  void pad_table(Cluster& table, Bounds bounds) const {
    constexpr int64_t always_affordable = 4;
    const Int128 size = distance(table.low(), table.high());
    if (has_default_ && bounds.low == 0 && table.low() >= 0 && table.high() <= bounds.high &&
        bounds.high <= 2 * size + always_affordable) {
      table.entries_before = table.low();
      table.entries_after = static_cast<int64_t>(bounds.high - table.high());
    } else if (table.low() > 0 && table.low() <= always_affordable + size / 4) {
      table.entries_before = table.low();
    }
  }

  /// Drops the cases that go where the default does, and joins neighbours that go to one place.
  void merge_cases(const std::vector<SwitchCase>& cases) {
    for (const SwitchCase& next : cases) {
      if (target_of(next) == targets_.front()) continue;
      if (!cases_.empty() && target_of(cases_.back()) == target_of(next) && cases_.back().high + 1 == next.low) {
        cases_.back().high = next.high;
      } else {
        cases_.push_back(next);
      }
    }
  }

  BlockId target_of(const SwitchCase& range) const { return targets_[range.edge]; }

  Cluster first_cluster(std::span<const SwitchCase> cases) const {
    const size_t by_bits = count_for_bits(cases), by_table = count_for_table(cases);
    if (by_bits != 0 && by_bits >= by_table) return {Cluster::Kind::Bits, cases.first(by_bits)};
    if (by_table != 0) return {Cluster::Kind::Table, cases.first(by_table)};
    return {Cluster::Kind::Range, cases.first(1)};
  }

  /// How many of the first cases fit the bits of a word, if testing these is cheaper than comparing.
  size_t count_for_bits(std::span<const SwitchCase> cases) const {
    SmallVector<BlockId, most_bit_test_targets> targets;
    size_t count = 0;
    for (; count < cases.size(); ++count) {
      if (distance(cases.front().low, cases[count].high) >= context_.bits_of(context_.word_type)) break;
      if (std::find(targets.begin(), targets.end(), target_of(cases[count])) != targets.end()) continue;
      if (targets.size() == most_bit_test_targets) break;
      targets.push_back(target_of(cases[count]));
    }
    return count > 2 * targets.size() ? count : 0;
  }

  /// How many of the first cases are dense enough for a table. Looks only so far past a gap that the pass stays linear.
  size_t count_for_table(std::span<const SwitchCase> cases) const {
    constexpr size_t look_ahead = 32;
    if (!context_.legality.has_jump_tables) return 0;
    const uint64_t sparsest = context_.optimizes_size ? most_entries_per_case_for_size : most_entries_per_case;
    size_t best = 0;
    for (size_t count = fewest_table_cases; count <= std::min(cases.size(), best + look_ahead); ++count) {
      if (distance(cases.front().low, cases[count - 1].high) < count * sparsest) best = count;
    }
    return best;
  }

  BlockId add_block() { return last_block_ = context_.add_block(last_block_); }

  /// Goes to `target` if `condition` holds. What is built next is for where it does not.
  void leave_if(ValueId condition, BlockId target) {
    const BlockId next = add_block();
    context_.branch(condition, {target, {}}, {next, {}});
    context_.append_to(next);
  }

  void search(std::span<const Cluster> clusters, Bounds bounds) {
    if (clusters.size() > (context_.optimizes_size ? most_sequential_tests_for_size : most_sequential_tests)) {
      const size_t middle = clusters.size() / 2;
      const int64_t pivot = clusters[middle].low();
      const BlockId lower = add_block(), upper = add_block();
      context_.branch(context_.test(Predicate::Less, operand_, pivot), {lower, {}}, {upper, {}});
      context_.append_to(lower);
      search(clusters.first(middle), {bounds.low, Int128{pivot} - 1});
      context_.append_to(upper);
      search(clusters.subspan(middle), {pivot, bounds.high});
      return;
    }
    for (const Cluster& cluster : clusters) {
      const bool is_last = &cluster == &clusters.back();
      if (is_last && !has_default_) bounds = {cluster.low(), cluster.high()};
      const BlockId otherwise = is_last ? targets_.front() : add_block();
      try_cluster(cluster, bounds, otherwise);
      if (bounds.low == cluster.low()) bounds.low = Int128{cluster.high()} + 1;
      if (!is_last) context_.append_to(otherwise);
    }
  }

  /// Ends the current block. Values beyond the cluster go to `otherwise`; those in its gaps, to the default.
  void try_cluster(const Cluster& cluster, Bounds bounds, BlockId otherwise) {
    const bool is_inside = bounds.low >= cluster.low() && bounds.high <= cluster.high();
    if (cluster.kind == Cluster::Kind::Range) {
      const BlockId target = target_of(cluster.cases.front());
      if (is_inside) {
        context_.jump(target);
      } else {
        context_.branch(is_in_range(cluster, bounds), {target, {}}, {otherwise, {}});
      }
      return;
    }
    const ValueId index = index_in(cluster);
    if (!is_inside)
      leave_if(context_.test(Predicate::Above, index, distance(cluster.low(), cluster.high())), otherwise);
    if (cluster.kind == Cluster::Kind::Bits) {
      test_bits(cluster, context_.extend_or_truncate(index, Type::I32));
    } else {
      jump_by_table(cluster, context_.extend_or_truncate(index, context_.word_type));
    }
  }

  ValueId index_in(const Cluster& cluster) {
    return context_.apply(Add, operand_, context_.function().constant_from_bits(type_, -Int128{cluster.low()}));
  }

  ValueId is_in_range(const Cluster& cluster, Bounds bounds) {
    if (cluster.low() == cluster.high()) return context_.test(Predicate::Equal, operand_, cluster.low());
    if (bounds.low >= cluster.low()) return context_.test(Predicate::LessEqual, operand_, cluster.high());
    if (bounds.high <= cluster.high()) return context_.test(Predicate::GreaterEqual, operand_, cluster.low());
    const ValueId last = function_.constant_from_bits(type_, distance(cluster.low(), cluster.high()));
    return context_.compare(Predicate::BelowEqual, index_in(cluster), last);
  }

  void test_bits(const Cluster& cluster, ValueId index) {
    SmallVector<std::pair<BlockId, uint64_t>, most_bit_test_targets> masks;
    for (const SwitchCase& range : cluster.cases) {
      auto entry = std::find_if(masks.begin(), masks.end(), [&](auto& mask) { return mask.first == target_of(range); });
      if (entry == masks.end()) entry = masks.emplace(entry, target_of(range), 0);
      entry->second |= low_mask(distance(range.low, range.high) + 1) << distance(cluster.low(), range.low);
    }
    const Type type = distance(cluster.low(), cluster.high()) < 32 ? Type::I32 : Type::I64;
    for (const auto& [target, mask] : masks) {
      const ValueId shifted = context_.apply(ShiftRightUnsigned, context_.constant(type, mask), index);
      const ValueId is_set = context_.test(Predicate::NotEqual, context_.apply(And, shifted, 1), 0);
      if (target == masks.back().first) {
        context_.branch(is_set, {target, {}}, {targets_.front(), {}});
      } else {
        leave_if(is_set, target);
      }
    }
  }

  void jump_by_table(const Cluster& cluster, ValueId index) {
    constexpr uint32_t unused = UINT32_MAX;
    table_edges_.resize(targets_.size(), unused);
    std::vector<SwitchCase> entries;
    std::vector<ir::Edge> edges;
    const auto add_entries = [&](int64_t last, uint32_t edge) {
      const int64_t first = entries.empty() ? 0 : entries.back().high + 1;
      if (first > last) return;
      if (table_edges_[edge] == unused) {
        table_edges_[edge] = edges.size();
        edges.push_back({targets_[edge], {}});
      }
      entries.push_back({first, last, table_edges_[edge]});
    };
    for (const SwitchCase& range : cluster.cases) {
      add_entries(range.low - cluster.low() - 1, 0);
      add_entries(range.high - cluster.low(), range.edge);
    }
    add_entries(cluster.high() - cluster.low(), 0);
    table_edges_.front() = unused;
    for (const SwitchCase& range : cluster.cases) table_edges_[range.edge] = unused;
    context_.switch_on(index, std::move(entries), edges);
  }

  Context& context_;
  ir::Function& function_;
  const ValueId operand_;
  const Type type_;
  BlockId last_block_;
  std::vector<BlockId> targets_;  ///< For each of the switch's edges.
  std::vector<SwitchCase> cases_;
  std::vector<uint32_t>
      table_edges_;  ///< For each of them, its number among the edges of the table that is being built.
  bool has_default_ = true;
};

}  // namespace

void expand_switch(Context& context, ValueId value) { SwitchExpander(context, value).run(); }

}  // namespace prism::codegen::legalizer
