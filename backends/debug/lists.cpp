#include "backends/debug/lists.h"

#include <algorithm>
#include <optional>

#include "support/small_vector.h"

namespace prism::debug {
namespace {

using assembler::ByteWriter;
using assembler::Operand;

constexpr size_t functions_in_a_task = 32;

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

/// The entries of a list. Version 5 tags each with its kind; version 4 has only pairs of addresses.
class ListFormat {
 public:
  ListFormat(const Dialect& dialect, assembler::Chunk& chunk)
      : dialect(dialect), chunk(chunk), address_size(chunk.machine().address_size), is_tagged_(dialect.version >= 5) {}

  const Dialect& dialect;
  assembler::Chunk& chunk;
  const unsigned address_size;

  /// Gives its offset among the chunk's lists in that section.
  uint32_t begin_list(std::string_view section) {
    if (!out_) {
      chunk.open(assembler::Section::debug(section));
      out_ = chunk.data();
    }
    return out_->size();
  }

  void add_base(ListEntry kind, SymbolId start) {
    is_tagged_ ? add_kind(kind) : out_->integer(UINT64_MAX, address_size);
    chunk.add_value(Operand::symbol(start), address_size);
  }

  void add_range(CodeRange range) {
    if (is_tagged_) add_kind(ListEntry::OffsetPair);
    add_number(range.begin, address_size);
    add_number(range.end, address_size);
  }

  void add_whole_range(SymbolId start, uint32_t size) {
    if (is_tagged_) add_kind(ListEntry::RangeStartLength);
    chunk.add_value(Operand::symbol(start), address_size);
    is_tagged_ ? out_->uleb128(size) : chunk.add_value(Operand::symbol(start, size), address_size);
  }

  /// `size` is what it takes in version 4.
  void add_number(uint64_t number, unsigned size) { is_tagged_ ? out_->uleb128(number) : out_->integer(number, size); }
  /// Gives a label for the expression if it `has_addresses`, which are still to be filled in.
  assembler::LabelId add_location(CodeRange range, std::span<const uint8_t> expression, bool has_addresses) {
    add_range(range);
    add_number(expression.size(), 2);
    const assembler::LabelId start = has_addresses ? chunk.here() : assembler::LabelId();
    for (const uint8_t byte : expression) out_->u8(byte);
    return start;
  }
  void end_list() { is_tagged_ ? add_kind(ListEntry::EndOfList) : out_->zeros(size_t{2} * address_size); }
  /// Gives the size of the lists in the section that was written last.
  uint32_t close_section() { return out_ ? std::exchange(out_, std::nullopt)->size() : 0; }

 private:
  void add_kind(ListEntry kind) { out_->u8(static_cast<uint8_t>(kind)); }

  const bool is_tagged_;
  std::optional<ByteWriter> out_;  ///< While a section is open.
};

class ListWriter {
 public:
  ListWriter(const PlacedFunction& function, const ir::DebugInfo& debug, const SymbolTest& exists, ListFormat& format)
      : function_(*function.info),
        start_(function.start),
        debug_(debug),
        exists_(exists),
        format_(format),
        chunk_(format.chunk) {}

  uint32_t write_ranges(const ScopeInstance& scope) {
    if (scope.ranges.size() == 1) return FunctionLists::no_list;
    const uint32_t offset = format_.begin_list(format_.dialect.range_lists);
    format_.add_base(ListEntry::RangeBaseAddress, start_);
    for (const CodeRange& range : scope.ranges) format_.add_range(range);
    format_.end_list();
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

    const uint32_t offset = format_.begin_list(format_.dialect.location_lists);
    format_.add_base(ListEntry::LocationBaseAddress, start_);
    if (std::ranges::all_of(places_, [](const Whereabouts* place) { return place->piece_size == 0; })) {
      for (const Whereabouts* place : places_) write_whole(*place);
    } else {
      write_pieces(size_of(debug_, debug_.variables[variable.variable].type));
    }
    format_.end_list();
    return offset;
  }

 private:
  void write_whole(const Whereabouts& place) {
    const Expression& expression = place.expression;
    const assembler::LabelId start =
        format_.add_location(place.range, function_.bytes_of(expression), static_cast<bool>(expression.symbol));
    if (start) chunk_.set_value(start, expression.symbol_at, Operand::symbol(expression.symbol), format_.address_size);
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

    const assembler::LabelId start = format_.add_location(range, bytes_, !addresses.empty());
    for (const auto& [offset, symbol] : addresses)
      chunk_.set_value(start, offset, Operand::symbol(symbol), format_.address_size);
  }

  const FunctionInfo& function_;
  const SymbolId start_;
  const ir::DebugInfo& debug_;
  const SymbolTest& exists_;
  ListFormat& format_;
  assembler::Chunk& chunk_;
  std::vector<const Whereabouts*> places_;
  std::vector<uint8_t> bytes_;
};

/// The lists of some consecutive functions.
struct Batch {
  std::optional<assembler::Chunk> chunk;
  uint32_t ranges_size = 0, locations_size = 0;
};

Batch write_batch(std::span<const PlacedFunction> functions, std::span<FunctionLists> lists, const ir::DebugInfo& debug,
                  const SymbolTest& exists, const Dialect& dialect, const assembler::Machine& machine) {
  Batch batch;
  ListFormat format(dialect, batch.chunk.emplace(machine));
  for (size_t index = 0; index < functions.size(); ++index) {
    ListWriter writer(functions[index], debug, exists, format);
    for (const ScopeInstance& scope : functions[index].info->scopes)
      lists[index].ranges.add(writer.write_ranges(scope));
  }
  batch.ranges_size = format.close_section();
  for (size_t index = 0; index < functions.size(); ++index) {
    ListWriter writer(functions[index], debug, exists, format);
    for (VariableInstance& variable : functions[index].info->variables) {
      lists[index].locations.push_back(writer.write_locations(variable));
      variable.whereabouts = std::vector<Whereabouts>();
    }
  }
  batch.locations_size = format.close_section();
  batch.chunk->layout();
  return batch;
}

/// Starts a section whose lists take `size` bytes in all.
void add_header(assembler::Chunk& chunk, const Dialect& dialect, std::string_view section, uint64_t size) {
  if (dialect.lists_header_size == 0 || size == 0) return;
  chunk.open(assembler::Section::debug(section));
  ByteWriter out = chunk.data();
  out.u32(dialect.lists_header_size - 4 + size);
  out.u16(dialect.version);
  out.u8(chunk.machine().address_size);
  out.u8(0);   // No segments.
  out.u32(0);  // No table of offsets.
}

}  // namespace

std::vector<FunctionLists> add_lists(std::span<const PlacedFunction> functions, const ir::DebugInfo& debug,
                                     const SymbolTest& exists, const Dialect& dialect, assembler::Object& object,
                                     const assembler::ParallelFor& parallel_for) {
  std::vector<FunctionLists> lists(functions.size());
  std::vector<Batch> batches((functions.size() + functions_in_a_task - 1) / functions_in_a_task);
  const auto share_of = [](auto all, size_t batch) {
    all = all.subspan(batch * functions_in_a_task);
    return all.first(std::min(all.size(), functions_in_a_task));
  };
  parallel_for(batches.size(), [&](size_t index) {
    batches[index] = write_batch(share_of(functions, index), share_of(std::span(lists), index), debug, exists, dialect,
                                 object.machine());
  });

  assembler::Chunk unit_ranges(object.machine());
  ListFormat format(dialect, unit_ranges);
  format.begin_list(dialect.range_lists);
  for (const PlacedFunction& function : functions) {
    if (function.info->size != 0) format.add_whole_range(function.start, function.info->size);
  }
  format.end_list();

  uint64_t ranges_size = format.close_section(), locations_size = 0;
  for (size_t index = 0; index < batches.size(); ++index) {
    for (FunctionLists& each : share_of(std::span(lists), index)) {
      each.ranges_start = dialect.lists_header_size + ranges_size;
      each.locations_start = dialect.lists_header_size + locations_size;
    }
    ranges_size += batches[index].ranges_size;
    locations_size += batches[index].locations_size;
  }
  assembler::Chunk headers(object.machine());
  add_header(headers, dialect, dialect.range_lists, ranges_size);
  add_header(headers, dialect, dialect.location_lists, locations_size);
  object.append(std::move(headers));
  object.append(std::move(unit_ranges));
  for (Batch& each : batches) {
    if (each.ranges_size + each.locations_size != 0) object.append(std::move(*each.chunk));
  }
  return lists;
}

}  // namespace prism::debug
