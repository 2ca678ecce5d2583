//     switch %x: 1 -> done(500), 2 -> done(7), 3 -> done(9000)
//
//     =>  branch %x - 1 <= 2, lookup, default;   lookup: jump done(load_u16 (@table + 2 * (%x - 1)))
#include "middle/passes/tabulate_switches.h"

#include <algorithm>

#include "middle/analysis/analyses.h"
#include "middle/passes/edits.h"
#include "middle/passes/switch_rows.h"
#include "support/bits.h"
#include "support/text.h"

namespace prism::ir {
namespace {

using enum Opcode;

/// A case's entry in a jump table, its constant and its jump take about the smaller number of bytes.
constexpr size_t bytes_for_each_case = 32, bytes_for_each_case_for_size = 6;

/// How the entries of a column are stored.
struct Format {
  unsigned size = 0;
  bool is_signed = false;
};

std::optional<SwitchRows> rows_for_table(const Function& function, BlockId block) {
  if (!function[function.terminator(block)].is(Switch)) return std::nullopt;
  std::optional<SwitchRows> rows = find_rows(function, block);
  if (rows && find_formula(function, *rows)) rows.reset();
  return rows;
}

/// Position-independent code may run before its data is relocated, so only other code keeps addresses in a table.
bool can_be_stored(const Module& module, const Instruction& entry) {
  if (!entry.is(SymbolAddress)) return entry.is(Constant);
  const Symbol& symbol = module.symbols[entry.symbol()];
  return module.relocation_model == RelocationModel::Static && symbol.tls_model == TlsModel::None &&
         symbol.kind == Symbol::Kind::Object;
}

std::optional<Format> format_of(const Function& function, const Module& module, const SwitchRows& rows,
                                uint32_t column) {
  int64_t least = 0, greatest = 0;
  for (const ValueList& row : rows.rows) {
    const Instruction& entry = function[row[column]];
    if (!can_be_stored(module, entry)) return std::nullopt;
    least = std::min(least, entry.constant());
    greatest = std::max(greatest, entry.constant());
  }
  const Type type = function.type_of(rows.rows[0][column]);
  for (unsigned size = 1; is_integer(type) && size < function.size_of(type); size *= 2) {
    if (least == 0 && fits_unsigned(greatest, 8 * size)) return Format{size, false};
    if (fits_signed(least, 8 * size) && fits_signed(greatest, 8 * size)) return Format{size, true};
  }
  return Format{function.size_of(type)};
}

SymbolId add_table(const Function& function, Module& module, const SwitchRows& rows, uint32_t column, unsigned size) {
  Symbol table{
      .name = module.strings.copy(concat(module.symbols[function.symbol].name, ".table.", module.symbols.size())),
      .linkage = Linkage::Internal,
      .is_defined = true,
      .is_read_only = true,
      .alignment = size,
      .size = rows.rows.size() * size};
  Initializer& data = table.initializer;
  for (const ValueList& row : rows.rows) {
    const Instruction& entry = function[row[column]];
    if (entry.is(SymbolAddress)) {
      data.references.push_back({.offset = data.bytes.size(),
                                 .symbol = entry.symbol(),
                                 .addend = entry.symbol_offset(),
                                 .size = static_cast<uint8_t>(size)});
    }
    const uint64_t bits = entry.is(Constant) ? entry.constant() : 0;
    for (unsigned index = 0; index < size; ++index)
      data.bytes.push_back(bits >> 8 * (module.target.is_big_endian() ? size - 1 - index : index));
  }
  return module.symbols.add(std::move(table));
}

bool tabulate(Function& function, Module& module, BlockId block, const SwitchRows& rows, bool optimizes_size) {
  SmallVector<Format, 2> formats;
  size_t row_size = 0;
  for (uint32_t column : rows.columns) {
    const std::optional<Format> format = format_of(function, module, rows, column);
    if (!format) return false;
    row_size += formats.emplace_back(*format).size;
  }
  const size_t cases = function[block].edges.size() - 1;
  constexpr size_t cases_that_pay_for_lookup = 3;
  if (cases <= cases_that_pay_for_lookup) return false;
  const size_t room =
      optimizes_size ? bytes_for_each_case_for_size * (cases - cases_that_pay_for_lookup) : bytes_for_each_case * cases;
  if (row_size * rows.rows.size() > room * rows.columns.size()) return false;

  Rewriter rewriter(function);
  const ValueId number = rewriter.resize(rows.begin_lookup(rewriter, block), function.word_type(), false);
  ValueList row = rows.rows[0];
  for (size_t index = 0; index < formats.size(); ++index) {
    const auto [size, is_signed] = formats[index];
    const SymbolId table = add_table(function, module, rows, rows.columns[index], size);
    const ValueId start = function.symbol_address(table, module.facts_of(table));
    const ValueId address = rewriter.binary(PointerAdd, start, rewriter.binary(Multiply, number, size));
    ValueId& entry = row[rows.columns[index]];
    const Type type = function.type_of(entry);
    entry = is_integer(type) ? rewriter.resize(rewriter.load_integer(size, is_signed, address, {size}), type, is_signed)
                             : rewriter.load(type, address, {size});
  }
  rows.end_lookup(rewriter, std::move(row));
  return true;
}

}  // namespace

bool may_tabulate_switches(const Function& function) {
  if (function.switches.empty()) return false;
  for (BlockId block : function.blocks()) {
    if (rows_for_table(function, block)) return true;
  }
  return false;
}

bool tabulate_switches(Function& function, Module& module, bool optimizes_size) {
  // Code with a section of its own may run where read-only data cannot be reached.
  if (!module.symbols[function.symbol].section.empty()) return false;
  bool changed = false;
  for (BlockId block : function.blocks()) {
    if (const auto rows = rows_for_table(function, block))
      changed |= tabulate(function, module, block, *rows, optimizes_size);
  }
  Analyses analyses(function);
  if (changed) remove_unreachable_blocks(function, analyses);
  return changed;
}

}  // namespace prism::ir
