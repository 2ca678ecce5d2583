// What the assembler asks of a family, for one choice of CPU, mode and ABI. Each family derives from Machine in
// its own folder. A machine is constant once built, and all threads share it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "assembler/instruction_set.h"
#include "assembler/symbol_facts.h"
#include "support/target_facts.h"

namespace prism::assembler {

class Dialect;
class Object;
class Reader;

/// The bytes of one row, and the references in them that are yet to be filled in.
struct Encoding {
  struct Reference {
    Operand target;
    RelocationType type;
    uint32_t offset;  ///< Of the relocation's place, within `bytes`.
    int32_t bias;     ///< Added to the addend.
  };
  static constexpr unsigned max_size = 64;
  static constexpr unsigned max_references = 4;

  std::array<uint8_t, max_size> bytes;
  unsigned size = 0;
  std::array<Reference, max_references> references;
  unsigned reference_count = 0;

  void add_byte(uint8_t byte) { bytes[size++] = byte; }
  void add_integer(uint64_t value, unsigned width, ByteOrder order);
  /// Records a relocation whose place is the next byte to be added.
  void add_reference(const Operand& target, RelocationType type, int32_t bias = 0) {
    references[reference_count++] = {target, type, size, bias};
  }
};

struct RelocationInfo {
  /// Its value is target + addend - place. The assembler fills such a field itself if it refers to a label in the
  /// same section. A page-relative or GOT-relative relocation is not of this sort.
  bool pc_relative = false;
  /// The linker needs the symbol itself, as for a GOT entry: a local one must not become section + offset.
  bool keeps_symbol = false;
};

/// A relocation on its way into the file.
struct Relocation {
  uint64_t offset;
  int64_t addend;
  uint32_t symbol;  ///< Equal for equal symbols.
  RelocationType type;
};

struct ElfFormat {
  uint16_t machine = 0;             ///< e_machine
  uint32_t flags = 0;               ///< e_flags
  bool explicit_addends = true;     ///< RELA rather than REL.
  bool three_part_types = false;    ///< The r_info of MIPS64: a type is r_type | r_type2 << 8 | r_type3 << 16.
  uint32_t eh_frame_type = 1;       ///< sh_type of .eh_frame.
  uint32_t debug_section_type = 1;  ///< sh_type of .debug_*.
  bool marks_stack = true;          ///< Whether compiled objects have a .note.GNU-stack.
  bool pads_code_sections = false;  ///< Whether assembly text pads each code section to a multiple of its alignment.
};

/// A tag of .gnu.attributes, by which the linker tells ABIs apart.
struct GnuAttribute {
  uint32_t tag;
  uint64_t value;
};

/// The frame on entry to a function, in DWARF's register numbers.
struct FrameConventions {
  uint16_t stack_pointer = 0;
  uint16_t return_address = 0;
  uint8_t code_alignment = 1;  ///< The size of the smallest instruction.
  int8_t data_alignment = -4;
  uint8_t pushed_by_call = 0;  ///< The size of the return address, where a call pushes it.
};

class Machine {
 public:
  Machine(const InstructionSet& set, ByteOrder order, uint8_t pointer_size)
      : instructions(set), byte_order(order), address_size(pointer_size) {}
  virtual ~Machine() = default;

  const InstructionSet& instructions;
  ByteOrder byte_order;
  uint8_t address_size;                        ///< 4 for ELF32, 8 for ELF64.
  uint8_t unit_size = instructions.unit_size;  ///< The table's, unless it differs from mode to mode.
  FeatureSet features = ~FeatureSet{0};
  ElfFormat elf;
  FrameConventions frame;
  std::vector<GnuAttribute> gnu_attributes;
  std::string_view code_mapping_symbol;  ///< "$a", "$t" or "$x", where the ABI marks code and data ("$d").
  bool odd_function_addresses = false;   ///< Thumb: bit 0 is set in the symbols of functions.
  RowId jump_row = 0;                    ///< Takes just a label. It jumps over literal pools.

  bool has(FeatureSet needed) const { return (features & needed) == needed; }
  /// The table's number, unless the family numbers its registers differently in each mode.
  virtual uint16_t dwarf_number(RegisterId reg) const { return instructions.registers[reg].dwarf; }

  /// Appends exactly this row to `encoding`, through its pattern or `encode`. False if the operands do not fit.
  bool encode_row(RowId row, Operands operands, Encoding& encoding) const;

  /// Appends a row that has `{...}` in place of a bit pattern. Its operands have passed their kinds.
  virtual bool encode(RowId row, Operands operands, Encoding& encoding) const;

  virtual RelocationInfo describe(RelocationType type) const = 0;
  /// Overwrites the field of a PC-relative relocation with `value` (target + addend - place). False if that is
  /// out of range or misaligned. `place` is the offset of `bytes` from an address as aligned as the chunk.
  virtual bool patch(RelocationType type, uint8_t* bytes, int64_t value, uint64_t place) const = 0;
  /// For REL objects: stores the addend of an instruction's relocation in its field. Unless overridden, it
  /// calls `patch`. The assembler stores the addends of data itself.
  virtual bool store_addend(RelocationType type, uint8_t* bytes, int64_t addend) const;
  /// The relocation for `size` bytes of data, or 0 if there is none. It is asked for every size and modifier.
  virtual RelocationType data_relocation(unsigned size, bool pc_relative, ModifierId modifier) const = 0;
  /// Fills padding in code. It may have any length.
  virtual void fill_with_nops(std::span<uint8_t> bytes) const = 0;

  /// Whether a PC-relative reference to a place in its own section becomes a relocation all the same. Unless
  /// overridden, it does if the type is not private and the linker may replace the target or adapt calls to it.
  virtual bool leaves_to_linker(RelocationType type, const SymbolFacts& target) const;
  /// Whether a relocation names a local target itself, rather than its section with an offset. Unless overridden, it
  /// does if the type says so, for functions that are special to the linker, and for all but plain addresses in a
  /// mergeable section. Thread-local targets, and mergeable ones with an addend, are named in any case.
  virtual bool keeps_symbol(RelocationType type, const SymbolFacts& target, bool is_mergeable) const;
  /// The type that an instruction's relocation has in the file, where that depends on the target.
  virtual RelocationType relocation_in_file(RelocationType type, const SymbolFacts& /*target*/) const { return type; }

  /// Reorders the relocations of one piece of a section, where the linker expects them in pairs.
  virtual void order_relocations(std::vector<Relocation>& /*relocations*/) const {}
  /// Appends what every object of the family holds, such as .ARM.attributes.
  virtual void add_sections(Object& /*object*/) const {}
  /// The family's assembly language (assembler/text/dialect.h). Unless overridden, it has just the syntax of the rows.
  virtual std::unique_ptr<Dialect> make_dialect(Reader& reader) const;
};

}  // namespace prism::assembler
