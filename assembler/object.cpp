#include "assembler/object.h"

#include <algorithm>

#include "assembler/attribute_section.h"
#include "assembler/call_frames.h"
#include "assembler/elf/writer.h"

namespace prism::assembler {

void Object::declare(SymbolId id, const Symbol& symbol) {
  if (!symbols_.contains(id)) symbols_.resize(id.index + 1);
  symbols_[id] = symbol;
}

SymbolId Object::symbol_at(ChunkId chunk, LabelId label) {
  const SymbolId symbol = add_symbol();
  chunks_[chunk].define({symbol, label});
  return symbol;
}

ChunkId Object::append(Chunk chunk) {
  if (!chunk.is_laid_out()) chunk.layout();
  return chunks_.add(std::move(chunk));
}

ChunkId Object::prepend(Chunk chunk) { return prepended_.emplace_back(append(std::move(chunk))); }

std::vector<ChunkId> Object::chunk_order() const {
  std::vector<ChunkId> order(prepended_.rbegin(), prepended_.rend());
  for (ChunkId id : chunks_.ids()) {
    if (!std::binary_search(prepended_.begin(), prepended_.end(), id)) order.push_back(id);
  }
  return order;
}

void Object::set_attribute(GnuAttribute attribute) {
  std::erase_if(attributes_, [&](const GnuAttribute& old) { return old.tag == attribute.tag; });
  attributes_.push_back(attribute);
}

void Object::add_attributes() {
  constexpr uint32_t attributes_type = 0x6ffffff5;
  std::ranges::sort(attributes_, {}, &GnuAttribute::tag);
  std::vector<uint8_t> encoded;
  ByteWriter out(encoded, machine_.byte_order);
  for (const GnuAttribute& attribute : attributes_) {
    out.uleb128(attribute.tag);
    out.uleb128(attribute.value);
  }
  Chunk chunk(machine_);
  chunk.open({".gnu.attributes", attributes_type});
  chunk.add_bytes(wrap_attributes("gnu", encoded, machine_.byte_order));
  append(std::move(chunk));
}

ObjectFile Object::write(const ParallelFor& parallel_for) {
  add_common_frame_entries(*this);
  machine_.add_sections(*this);
  if (!attributes_.empty()) add_attributes();
  if (marks_stack_) {
    // Without this empty section, the linker makes the stack executable.
    Chunk note(machine_);
    note.open({".note.GNU-stack"});
    append(std::move(note));
  }
  // Tools list sections in the file's order, and people look for the code first.
  Chunk text(machine_);
  text.open(Section::text());
  prepend(std::move(text));

  std::vector<Chunk*> ordered;
  for (ChunkId id : chunk_order()) ordered.push_back(&chunks_[id]);
  return write_elf(machine_, source_name_, symbols_, ordered, parallel_for);
}

}  // namespace prism::assembler
