#include "assembler/x86/relocations.h"

#include <elf.h>

#include <span>

#include "assembler/x86/instructions.h"
#include "assembler/x86/operands.h"

namespace prism::x86 {
namespace {

using assembler::ModifierId;
using assembler::RelocationType;

struct Choice {
  uint8_t size;
  bool is_relative;
  ModifierId modifier;
  RelocationType type;
};

constexpr Choice amd64_choices[] = {
    {4, true, 0, R_X86_64_PC32},
    {4, true, Modifier::plt, R_X86_64_PLT32},
    {8, false, 0, R_X86_64_64},
    {4, false, 0, R_X86_64_32},
    {4, true, Modifier::gotpcrel, R_X86_64_GOTPCREL},
    {4, true, Modifier::tlsgd, R_X86_64_TLSGD},
    {4, true, Modifier::tlsld, R_X86_64_TLSLD},
    {4, true, Modifier::gottpoff, R_X86_64_GOTTPOFF},
    {4, false, Modifier::tpoff, R_X86_64_TPOFF32},
    {4, false, Modifier::dtpoff, R_X86_64_DTPOFF32},
    {8, false, Modifier::dtpoff, R_X86_64_DTPOFF64},
    {8, false, Modifier::tpoff, R_X86_64_TPOFF64},
    {4, false, Modifier::gotpcrel, R_X86_64_GOTPCREL},
    {4, false, Modifier::plt, R_X86_64_PLT32},
    {4, false, Modifier::got, R_X86_64_GOT32},
    {8, false, Modifier::got, R_X86_64_GOT64},
    {8, false, Modifier::gotoff, R_X86_64_GOTOFF64},
    {8, false, Modifier::pltoff, R_X86_64_PLTOFF64},
    {4, true, Modifier::gotpc, R_X86_64_GOTPC32},
    {4, false, Modifier::gotpc, R_X86_64_GOTPC32},
    {8, true, Modifier::gotpc, R_X86_64_GOTPC64},
    {8, true, 0, R_X86_64_PC64},
    {2, false, 0, R_X86_64_16},
    {2, true, 0, R_X86_64_PC16},
    {1, false, 0, R_X86_64_8},
    {1, true, 0, R_X86_64_PC8},
};

constexpr Choice i386_choices[] = {
    {4, true, 0, R_386_PC32},
    {4, true, Modifier::plt, R_386_PLT32},
    {4, false, 0, R_386_32},
    {4, false, Modifier::gotoff, R_386_GOTOFF},
    {4, false, Modifier::got, R_386_GOT32},
    {4, false, Modifier::gotpc, R_386_GOTPC},
    {4, false, Modifier::tlsgd, R_386_TLS_GD},
    {4, false, Modifier::tlsldm, R_386_TLS_LDM},
    {4, false, Modifier::dtpoff, R_386_TLS_LDO_32},
    {4, false, Modifier::gotntpoff, R_386_TLS_GOTIE},
    {4, false, Modifier::indntpoff, R_386_TLS_IE},
    {4, false, Modifier::ntpoff, R_386_TLS_LE},
    {4, false, Modifier::tpoff, R_386_TLS_LE_32},
    {4, false, Modifier::gottpoff, R_386_TLS_IE_32},
    {4, false, Modifier::plt, R_386_PLT32},
    {4, true, Modifier::gotpc, R_386_GOTPC},
    {2, false, 0, R_386_16},
    {2, true, 0, R_386_PC16},
    {1, false, 0, R_386_8},
    {1, true, 0, R_386_PC8},
};

std::span<const Choice> choices(bool is_64_bit) {
  if (is_64_bit) return amd64_choices;
  return i386_choices;
}

}  // namespace

RelocationType choose_relocation(bool is_64_bit, unsigned size, Field field, ModifierId modifier) {
  if (is_64_bit && field == Field::SignExtended && size == 4 && modifier == 0) return R_X86_64_32S;
  for (const Choice& choice : choices(is_64_bit)) {
    if (choice.size == size && choice.is_relative == (field == Field::Relative) && choice.modifier == modifier) {
      return choice.type;
    }
  }
  return 0;
}

RelocationType relaxable_variant(bool is_64_bit, RelocationType type, bool has_rex) {
  if (!is_64_bit) return type == R_386_GOT32 ? R_386_GOT32X : type;
  if (type != R_X86_64_GOTPCREL) return type;
  return has_rex ? R_X86_64_REX_GOTPCRELX : R_X86_64_GOTPCRELX;
}

unsigned field_size(bool is_64_bit, RelocationType type) {
  for (const Choice& choice : choices(is_64_bit)) {
    if (choice.type == type) return choice.size;
  }
  return type == short_branch ? 1 : type == jump_field16 ? 2 : 4;
}

assembler::RelocationInfo describe_relocation(bool is_64_bit, RelocationType type) {
  static_assert(R_386_PLT32 == R_X86_64_PLT32);
  if (is_jump(type) || type == call_field) return {.pc_relative = true};
  if (type == R_X86_64_PLT32) return {.pc_relative = true, .keeps_symbol = true};
  if (is_64_bit ? type == R_X86_64_32S : type == R_386_GOTOFF) return {};
  for (const Choice& choice : choices(is_64_bit)) {
    if (choice.type == type && choice.modifier == 0) return {.pc_relative = choice.is_relative};
  }
  return {.keeps_symbol = true};
}

}  // namespace prism::x86
