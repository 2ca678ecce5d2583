#include "backends/codegen/emit/data.h"

#include <algorithm>

#include "middle/ir/small_data.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using assembler::Chunk;
using assembler::Operand;
using assembler::Section;
using assembler::SectionFlag;

/// Objects to a chunk. Chunks are copied and patched side by side.
constexpr unsigned objects_per_chunk = 256;

assembler::SymbolType type_of(const ir::Symbol& symbol) {
  using enum assembler::SymbolType;
  if (symbol.tls_model != ir::TlsModel::None) return ThreadLocal;
  if (symbol.is_indirect) return IndirectFunction;
  const bool is_here = symbol.alias_of || (symbol.is_defined && symbol.linkage != ir::Linkage::InlineOnly);
  if (!is_here || symbol.kind == ir::Symbol::Kind::Label) return None;
  return symbol.kind == ir::Symbol::Kind::Function ? Function : Object;
}

assembler::Binding binding_of(const ir::Symbol& symbol) {
  using enum assembler::Binding;
  if (symbol.linkage == ir::Linkage::Weak) return Weak;
  // A static function that is used and never defined is looked for elsewhere, as gcc has it.
  const bool is_missing = symbol.linkage == ir::Linkage::Internal && !symbol.is_defined && !symbol.alias_of;
  return symbol.is_local() && !is_missing ? Local : Global;
}

/// The initializer's bytes up to the last one that is not zero.
size_t significant_size(const ir::Initializer& initializer) {
  const auto last =
      std::find_if(initializer.bytes.rbegin(), initializer.bytes.rend(), [](uint8_t byte) { return byte != 0; });
  return initializer.bytes.rend() - last;
}

Section section_for(const ir::Module& module, const ir::Symbol& symbol, const Options& options) {
  const bool has_references = !symbol.initializer.references.empty();
  const bool is_zero = !has_references && significant_size(symbol.initializer) == 0 &&
                       (options.zeros_in_bss || symbol.initializer.bytes.empty());
  const bool is_thread_local = symbol.tls_model != ir::TlsModel::None;
  const bool is_relocated = has_references && module.relocation_model != ir::RelocationModel::Static;
  const bool is_writable = !symbol.is_read_only || is_relocated || is_thread_local;

  if (!symbol.section.empty()) {
    return Section::named(symbol.section, SectionFlag::Allocate | (is_writable ? uint32_t{SectionFlag::Write} : 0) |
                                              (is_thread_local ? uint32_t{SectionFlag::ThreadLocal} : 0));
  }
  if (symbol.string_unit && symbol.linkage == ir::Linkage::Private)
    return Section::strings(symbol.string_unit, symbol.alignment);

  if (ir::is_small_data(symbol, module.target)) {
    const bool has_no_bits = is_zero && is_writable;
    Section section = has_no_bits ? Section::zeros(".sbss") : Section::data(".sdata");
    if (options.data_sections) append(section.name, ".", symbol.name);
    return section;
  }

  std::string name = is_thread_local       ? (is_zero ? ".tbss" : ".tdata")
                     : !is_writable        ? ".rodata"
                     : symbol.is_read_only ? ".data.rel.ro"
                     : is_zero             ? ".bss"
                                           : ".data";
  if ((options.data_sections || symbol.is_retained) && symbol.linkage != ir::Linkage::Private)
    append(name, ".", symbol.name);
  return Section::named(name, SectionFlag::Allocate | (is_writable ? uint32_t{SectionFlag::Write} : 0));
}

/// `end` is the size of the whole object.
void add_contents(Chunk& chunk, const ir::Initializer& initializer, uint64_t end) {
  const uint64_t stored = significant_size(initializer);
  uint64_t done = 0;
  const auto add_until = [&](uint64_t offset) {
    const uint64_t copied = std::clamp(stored, done, offset);
    if (copied > done) chunk.add_bytes({initializer.bytes.data() + done, copied - done});
    chunk.add_zeros(offset - copied);
  };
  for (const ir::Initializer::Reference& reference : initializer.references) {
    add_until(reference.offset);
    const Operand address = Operand::symbol(reference.symbol, reference.addend);
    chunk.add_value(reference.subtracted ? address.minus(chunk.label_for(reference.subtracted)) : address,
                    reference.size);
    done = reference.offset + reference.size;
  }
  add_until(end);
}

void add_to_list(Chunk& chunk, std::string_view list, uint16_t priority, SymbolId function) {
  // The linker sorts the sections by name, so the number has all five digits.
  const std::string suffix = priority == UINT16_MAX ? "" : concat(".", std::to_string(100000 + priority).substr(1));
  chunk.open(Section::named(concat(list, suffix)));
  chunk.align(chunk.machine().address_size);
  chunk.add_value(Operand::symbol(function), chunk.machine().address_size);
}

}  // namespace

void declare_symbols(const ir::Module& module, const SymbolFilter& is_needed, assembler::Object& object) {
  for (SymbolId id : module.symbols.ids()) {
    const ir::Symbol& symbol = module.symbols[id];
    assembler::Symbol declared{.name = symbol.linkage == ir::Linkage::Private ? "" : symbol.name,
                               .binding = binding_of(symbol),
                               .type = type_of(symbol),
                               .visibility = static_cast<assembler::Visibility>(symbol.visibility)};
    if (symbol.alias_of && is_needed(id)) declared.alias_of = symbol.alias_of;
    if (symbol.linkage == ir::Linkage::Common && symbol.is_defined) {
      declared.common_alignment = symbol.alignment;
      declared.common_size = symbol.size;
    }
    object.declare(id, declared);
  }
}

void add_data(const ir::Module& module, const SymbolFilter& is_needed, const Options& options,
              assembler::Object& object) {
  Chunk chunk(object.machine());
  unsigned count = 0;
  for (SymbolId id : module.symbols.ids()) {
    const ir::Symbol& symbol = module.symbols[id];
    if (!symbol.is_defined || symbol.alias_of || symbol.linkage == ir::Linkage::InlineOnly || !is_needed(id)) continue;
    if ((symbol.constructor_priority || symbol.destructor_priority) && chunk.pieces().size() > objects_per_chunk)
      object.append(std::exchange(chunk, Chunk(object.machine())));
    if (symbol.constructor_priority) add_to_list(chunk, ".init_array", *symbol.constructor_priority, id);
    if (symbol.destructor_priority) add_to_list(chunk, ".fini_array", *symbol.destructor_priority, id);
    if (symbol.kind != ir::Symbol::Kind::Object || symbol.linkage == ir::Linkage::Common) continue;

    Section section = section_for(module, symbol, options);
    if (symbol.is_retained) section.flags |= SectionFlag::Retain;
    // A piece is placed by its largest alignment. That must be its first object's, or text would lay it out otherwise.
    const assembler::PieceId opened = chunk.open(section);
    if (const assembler::Piece& piece = chunk.pieces()[opened];
        piece.size() != 0 && piece.alignment < symbol.alignment) {
      object.append(std::exchange(chunk, Chunk(object.machine())));
      chunk.open(section);
    }
    chunk.align(symbol.alignment);
    const assembler::LabelId start = chunk.here();
    add_contents(chunk, symbol.initializer, symbol.size);
    chunk.define({id, start, chunk.here()});
    // Text states the alignment of each object, which a chunk knows only of its pieces.
    if (++count % objects_per_chunk == 0 || options.writes_text)
      object.append(std::exchange(chunk, Chunk(object.machine())));
  }
  object.append(std::move(chunk));
}

void place_function(const ir::Symbol& symbol, const Options& options, Chunk& chunk, assembler::PieceId code) {
  assembler::Piece& piece = chunk.pieces()[code];
  piece.alignment = std::max<uint64_t>(piece.alignment, symbol.alignment);
  if (!symbol.section.empty()) piece.section.name = symbol.section;
  if (symbol.section.empty() && (options.function_sections || symbol.is_retained))
    append(piece.section.name, ".", symbol.name);
  if (symbol.is_retained) piece.section.flags |= SectionFlag::Retain;

  for (assembler::Piece& other : chunk.pieces()) {
    // A jump table that shared a section with others would keep their functions from being collected.
    if (options.function_sections && other.section.name == ".rodata") append(other.section.name, ".", symbol.name);
    if (!other.section.link.empty() && other.section.link != piece.section.name) {
      other.section.name += other.section.link = piece.section.name;
    }
    // Without the flag, the link only asked for the name.
    if (!other.section.has(SectionFlag::LinkOrder)) other.section.link.clear();
  }
}

}  // namespace prism::codegen
