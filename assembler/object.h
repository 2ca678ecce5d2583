// A relocatable ELF file in the making: chunks in source order, and the symbols that they define and refer to.
// One thread fills it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/chunk.h"

namespace prism::assembler {

using ChunkId = Id<struct ChunkTag>;

/// Symbols with the same name are one symbol. One that nothing defines is written only if something refers to it.
struct Symbol {
  /// It must outlive the object. A local symbol with no name, or one that starts with ".L", stays out of the file.
  std::string_view name;
  Binding binding = Binding::Local;
  SymbolType type = SymbolType::None;
  Visibility visibility = Visibility::Default;
  SymbolId alias_of;  ///< It has the address and size of this symbol, or stands for it if that is undefined.
  uint64_t common_alignment = 0;  ///< Not zero for a common symbol.
  uint64_t common_size = 0;

  // What only assembly text can say.
  std::optional<uint64_t> stated_size;
  std::optional<uint64_t> absolute_value;
  std::optional<bool> stated_odd;  ///< Else the machine of its chunk tells whether it is a Thumb function.
  bool is_stated = false;        ///< Its binding holds for all of its name, and if that is global it is always written.
  bool is_unlisted = false;      ///< It stays out of the file, like one that starts with ".L".
  bool is_version = false;       ///< It is the name that `.symver` gives to the symbol that it is an alias of.
  bool replaces_target = false;  ///< Such a name, which takes the place of the first.
  bool is_listed = false;        ///< It is written even if it starts with ".L".
};

/// Calls `task` for each index below `count`, on any threads, and returns when all are done.
using ParallelFor = std::function<void(size_t count, const std::function<void(size_t)>& task)>;

struct ObjectFile {
  std::vector<uint8_t> bytes;
  std::vector<std::string>
      errors;  ///< Faults of the input, such as a name defined twice. With any, there are no bytes.
};

class Object {
 public:
  explicit Object(const Machine& machine)
      : machine_(machine), attributes_(machine.gnu_attributes), marks_stack_(machine.elf.marks_stack) {}

  const Machine& machine() const { return machine_; }
  void set_source_name(std::string_view name) { source_name_ = name; }
  /// Overrides the machine's value for a tag of .gnu.attributes.
  void set_attribute(GnuAttribute attribute);
  void set_marks_stack(bool marks_stack) { marks_stack_ = marks_stack; }

  /// Every symbol that a chunk uses is declared at some time before `write`, in any order.
  void declare(SymbolId id, const Symbol& symbol);
  /// Declares a symbol with a number past all that are declared so far.
  SymbolId add_symbol(const Symbol& symbol = {}) { return symbols_.add(symbol); }
  /// A nameless symbol by which other chunks can refer to a label of this one. Declare all numbered symbols first.
  SymbolId symbol_at(ChunkId chunk, LabelId label);

  /// Adds the chunk's pieces to the ends of their sections. It lays the chunk out if that is still to do.
  ChunkId append(Chunk chunk);
  /// Adds them to the starts, for headers that are known last.
  ChunkId prepend(Chunk chunk);

  /// Makes the file, with the family's own sections and .note.GNU-stack. The object is spent afterwards.
  ObjectFile write(const ParallelFor& parallel_for);

  const IdVector<SymbolId, Symbol>& symbols() const { return symbols_; }
  const IdVector<ChunkId, Chunk>& chunks() const { return chunks_; }
  const Chunk& chunk(ChunkId id) const { return chunks_[id]; }
  /// In the order of their pieces in the file.
  std::vector<ChunkId> chunk_order() const;
  std::string_view source_name() const { return source_name_; }

 private:
  void add_attributes();

  const Machine& machine_;
  std::vector<GnuAttribute> attributes_;
  bool marks_stack_;
  std::string source_name_;
  IdVector<SymbolId, Symbol> symbols_;
  IdVector<ChunkId, Chunk> chunks_;
  std::vector<ChunkId> prepended_;
};

}  // namespace prism::assembler
