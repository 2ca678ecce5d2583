#include "backends/debug/lists.h"

#include <algorithm>

#include "backends/debug/dwarf.h"
#include "support/small_vector.h"

namespace prism::debug {
namespace {

using assembler::ByteWriter;
using assembler::Operand;

uint64_t size_of(const ir::DebugInfo& debug, ir::DebugTypeId type) {
  using enum ir::DebugType::Kind;
  uint64_t count = 1;
  for (; type; type = debug.types[type].base) {
    const ir::DebugType& described = debug.types[type];
    if (described.kind == Array || described.kind == Vector) {
      count *= described.count;
    } else if (described.kind < Const || described.kind > Typedef) {
      return count * described.size;
    }
  }
  return 0;
}

class ListWriter {
 public:
  ListWriter(const FunctionInfo& function, SymbolId start, const ir::Module& module, const SymbolTest& exists,
             assembler::Chunk& chunk)
      : function_(function), start_(start), module_(module), exists_(exists), chunk_(chunk) {}

  uint32_t write_ranges(const ScopeInstance& scope) {
    if (scope.ranges.size() == 1) return FunctionLists::no_list;
    const uint32_t offset = begin_list(range_lists_name, ListEntry::RangeBaseAddress);
    for (const CodeRange& range : scope.ranges) write_range(range);
    write(ListEntry::End);
    return offset;
  }

  uint32_t write_locations(const VariableInstance& variable) {
    const std::vector<CodeRange>& scope = function_.scopes[variable.scope].ranges;
    places_.clear();
    for (const Whereabouts& place : variable.whereabouts) {
      const auto near = std::ranges::upper_bound(scope, place.range.begin, {}, &CodeRange::end);
      const bool is_in_scope = near != scope.end() && near->begin < place.range.end;
      if (is_in_scope && (!place.expression.symbol || exists_(place.expression.symbol))) places_.push_back(&place);
    }
    if (places_.empty()) return FunctionLists::no_list;

    const uint32_t offset = begin_list(location_lists_name, ListEntry::LocationBaseAddress);
    if (std::ranges::all_of(places_, [](const Whereabouts* place) { return place->piece_size == 0; })) {
      for (const Whereabouts* place : places_) write_location(place->range, {&place, 1}, 0);
    } else {
      write_pieces(size_of(module_.debug, module_.debug.variables[variable.variable].type));
    }
    write(ListEntry::End);
    return offset;
  }

  /// Of the section that was written last.
  uint32_t take_size() { return std::exchange(is_open_, false) ? chunk_.data().size() : 0; }

 private:
  void write(ListEntry entry) { chunk_.data().u8(static_cast<uint8_t>(entry)); }

  uint32_t begin_list(std::string_view section, ListEntry base_address) {
    if (!std::exchange(is_open_, true)) chunk_.open(assembler::Section::debug(section));
    const uint32_t offset = chunk_.data().size();
    write(base_address);
    chunk_.add_value(Operand::symbol(start_), chunk_.machine().address_size);
    return offset;
  }

  void write_range(CodeRange range) {
    ByteWriter out = chunk_.data();
    out.u8(static_cast<uint8_t>(ListEntry::OffsetPair));
    out.uleb128(range.begin);
    out.uleb128(range.end);
  }

  /// Cuts the code wherever any piece moves, and gives all the pieces for each stretch.
  void write_pieces(uint64_t variable_size) {
    std::ranges::stable_sort(places_, {}, [](const Whereabouts* place) { return place->range.begin; });
    SmallVector<const Whereabouts*, 8> active;
    uint32_t now = 0;
    for (auto next = places_.begin(); next != places_.end() || !active.empty();) {
      if (active.empty()) now = (*next)->range.begin;
      for (; next != places_.end() && (*next)->range.begin == now; ++next) {
        active.insert(std::ranges::upper_bound(active, (*next)->piece_offset, {}, &Whereabouts::piece_offset), *next);
      }
      uint32_t end = next == places_.end() ? UINT32_MAX : (*next)->range.begin;
      for (const Whereabouts* place : active) end = std::min(end, place->range.end);
      write_location({now, end}, as_span(active), variable_size);
      now = end;
      active.erase(std::remove_if(active.begin(), active.end(), [&](auto* place) { return place->range.end == now; }),
                   active.end());
    }
  }

  /// The bytes that no piece covers are listed as empty pieces, or gdb would show them as zeros.
  void write_location(CodeRange range, std::span<const Whereabouts* const> pieces, uint64_t variable_size) {
    bytes_.clear();
    ByteWriter out(bytes_, chunk_.machine().byte_order);
    SmallVector<std::pair<size_t, SymbolId>, 2> addresses;
    uint64_t covered = 0;
    const auto cover_until = [&](uint64_t end) {
      if (end <= covered) return;
      out.u8(static_cast<uint8_t>(Op::Piece));
      out.uleb128(end - std::exchange(covered, end));
    };
    for (const Whereabouts* piece : pieces) {
      const uint64_t end = std::min<uint64_t>(piece->piece_offset + piece->piece_size, variable_size);
      if (piece->piece_size != 0 && end <= piece->piece_offset) continue;
      cover_until(piece->piece_offset);
      if (piece->expression.symbol)
        addresses.emplace_back(out.size() + piece->expression.symbol_at, piece->expression.symbol);
      out.bytes(function_.bytes_of(piece->expression));
      if (piece->piece_offset != 0 || end != variable_size) cover_until(end);
    }
    if (covered != 0) cover_until(variable_size);

    write_range(range);
    chunk_.data().uleb128(bytes_.size());
    const assembler::LabelId start = addresses.empty() ? assembler::LabelId() : chunk_.here();
    chunk_.add_bytes(bytes_);
    for (const auto& [offset, symbol] : addresses)
      chunk_.set_value(start, offset, Operand::symbol(symbol), chunk_.machine().address_size);
  }

  const FunctionInfo& function_;
  const SymbolId start_;
  const ir::Module& module_;
  const SymbolTest& exists_;
  assembler::Chunk& chunk_;
  bool is_open_ = false;
  std::vector<const Whereabouts*> places_;
  std::vector<uint8_t> bytes_;
};

}  // namespace

FunctionLists make_lists(const FunctionInfo& function, SymbolId start, const ir::Module& module,
                         const SymbolTest& exists, const assembler::Machine& machine) {
  FunctionLists lists;
  ListWriter writer(function, start, module, exists, lists.chunk.emplace(machine));
  for (const ScopeInstance& scope : function.scopes) lists.ranges.add(writer.write_ranges(scope));
  lists.ranges_size = writer.take_size();
  for (const VariableInstance& variable : function.variables)
    lists.locations.push_back(writer.write_locations(variable));
  lists.locations_size = writer.take_size();
  lists.chunk->layout();
  return lists;
}

void add_lists_header(assembler::Chunk& chunk, std::string_view section, uint64_t size) {
  chunk.open(assembler::Section::debug(section));
  ByteWriter out = chunk.data();
  out.u32(lists_header_size - 4 + size);
  out.u16(dwarf_version);
  out.u8(chunk.machine().address_size);
  out.u8(0);   // No segments.
  out.u32(0);  // No table of offsets.
}

}  // namespace prism::debug
