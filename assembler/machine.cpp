// The encoder: passes each operand through its kind, and drops the resulting bits into the row's pattern.
#include "assembler/machine.h"

#include "assembler/byte_writer.h"
#include "assembler/text/dialect.h"

namespace prism::assembler {
namespace {

struct EncodedOperands {
  std::array<uint64_t, max_operands> bits;
  std::array<RelocationType, max_operands> relocations;
  std::array<int32_t, max_operands> biases;
  uint32_t unplaced = 0;  ///< A bit for each operand whose relocation is not recorded yet.
};

bool encode_operands(const InstructionSet& set, RowId row, Operands operands, EncodedOperands& result) {
  const std::span<const OperandInfo> infos = set.operands(row);
  if (operands.size() < infos.size()) return false;
  for (unsigned index = 0; index < infos.size(); ++index) {
    const OperandInfo& info = infos[index];
    const Operand& operand = operands[index];
    if (info.group != no_kind && !set.encode_kind(info.group, &operand)) return false;
    result.bits[index] = 0;
    if (info.is_register()) {
      if (info.optional && operand.is_none()) continue;
      if (!operand.is_register() || !set.members(info.register_class).contains(operand.id)) return false;
      if (info.is_tied() && operand.id != operands[info.tied_to].id) return false;
      result.bits[index] = set.registers[operand.id].encoding;
      if (!set.kinds[info.kind].has_code) continue;
    }
    const std::optional<Encoded> encoded = set.encode_kind(info.kind, &operand);
    if (!encoded || operand.kind >= OperandKind::VirtualRegister) return false;
    result.bits[index] = encoded->bits;
    if (encoded->relocation == 0) continue;
    result.relocations[index] = encoded->relocation;
    result.biases[index] = encoded->bias;
    result.unplaced |= 1U << index;
  }
  return true;
}

void place_reference(unsigned index, Operands operands, EncodedOperands& encoded, Encoding& encoding) {
  encoded.unplaced &= ~(1U << index);
  encoding.add_reference(operands[index], encoded.relocations[index], encoded.biases[index]);
}

}  // namespace

void Encoding::add_integer(uint64_t value, unsigned width, ByteOrder order) {
  store_integer(&bytes[size], value, width, order);
  size += width;
}

bool Machine::encode_row(RowId row, Operands operands, Encoding& encoding) const {
  const RowInfo& info = instructions.row(row);
  EncodedOperands encoded;
  if (!has(info.features) || info.has(Property::Pseudo)) return false;
  if (!encode_operands(instructions, row, operands, encoded)) return false;
  if (info.has(Property::Custom)) return encode(row, operands, encoding);

  const unsigned start = encoding.size;
  for (const WordInfo& word : std::span(instructions.words + info.first_word, info.word_count)) {
    PRISM_CHECK(encoding.size + word.size <= Encoding::max_size);
    uint64_t bits = word.bits;
    for (const FieldInfo& field : std::span(instructions.fields + word.first_field, word.field_count)) {
      bits |= zero_extend(encoded.bits[field.operand] >> field.from, field.width) << field.to;
      if ((encoded.unplaced >> field.operand & 1) != 0) place_reference(field.operand, operands, encoded, encoding);
    }
    for (unsigned left = word.size; left > 0; left -= unit_size) {
      encoding.add_integer(bits >> (8 * (left - unit_size)), unit_size, byte_order);
    }
  }
  while (encoded.unplaced != 0) {
    place_reference(std::countr_zero(encoded.unplaced), operands, encoded, encoding);
    encoding.references[encoding.reference_count - 1].offset = start;
  }
  return true;
}

bool Machine::encode(RowId /*row*/, Operands /*operands*/, Encoding& /*encoding*/) const { return false; }

bool Machine::store_addend(RelocationType type, uint8_t* bytes, int64_t addend) const {
  return patch(type, bytes, addend, 0);
}

bool Machine::leaves_to_linker(RelocationType type, const SymbolFacts& target) const {
  if (type >= first_private_relocation) return false;
  return target.binding != Binding::Local || (target.is_function() && keeps_symbol(type, target, false));
}

bool Machine::keeps_symbol(RelocationType type, const SymbolFacts& target, bool is_mergeable) const {
  if (describe(type).keeps_symbol || target.type == SymbolType::IndirectFunction || target.other != 0) return true;
  if (target.is_odd || (target.is_function() && odd_function_addresses)) return true;
  return is_mergeable && type != data_relocation(address_size, false, 0);
}

std::unique_ptr<Dialect> Machine::make_dialect(Reader& reader) const {
  return std::make_unique<Dialect>(reader, Syntax{});
}

}  // namespace prism::assembler
