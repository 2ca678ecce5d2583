#include "backends/codegen/abi/variadic.h"

#include <algorithm>

#include "backends/codegen/abi/pieces.h"

namespace prism::codegen {

using ir::Opcode;
using ir::Type;
using ir::ValueId;

RegisterSaveArea CallingConvention::save_area(const Assignment& /*named*/) const { return {}; }

void CallingConvention::start_list(ir::Builder& builder, ValueId list, const VariadicFrame& frame) const {
  ListField(builder, list, 0).store(frame.save_area);
}

VaSources CallingConvention::next_in_list(ir::Builder& builder, ValueId list, const ir::Passing& passing,
                                          const Placement& /*placement*/) const {
  return {ListField(builder, list, 0).take(passing.size, passing.argument_alignment)};
}

void save_registers(RegisterSaveArea& area, unsigned first_register, unsigned count, Type type, uint64_t offset) {
  const uint64_t size = ir::size_of(type, 0);
  for (unsigned index = 0; index < count; ++index) {
    area.registers.push_back(Piece::in_register(first_register + index, type, offset + index * size, size));
  }
}

RegisterSaveArea adjoining_save_area(unsigned first_register, unsigned count, int64_t offset, uint32_t word_size) {
  RegisterSaveArea area{
      {uint64_t{count} * word_size, word_size, ir::Slot::Kind::Incoming, static_cast<int32_t>(offset)}};
  save_registers(area, first_register, count, ir::integer_type(word_size), 0);
  return area;
}

ValueId ListField::load() const {
  if (size_ != 0) return builder_.load_integer(size_, false, address_, {size_});
  return builder_.load(Type::Ptr, address_, {builder_.function().target().pointer_size});
}

void ListField::store(ValueId value) const {
  const unsigned size = size_ != 0 ? size_ : builder_.function().target().pointer_size;
  builder_.store_integer(size, address_, value, {size});
}

VaSource ListField::take(uint64_t size, uint32_t alignment, ValueId unless) const {
  const ir::Function& function = builder_.function();
  const uint32_t word = function.target().pointer_size;
  const ValueId old = load();
  ValueId address = old;
  if (alignment > word) {
    const ValueId bits = builder_.convert(Opcode::PointerToInteger, function.word_type(), old);
    address = builder_.convert(Opcode::IntegerToPointer, Type::Ptr, round_up(builder_, bits, alignment));
  }
  const ValueId next = builder_.offset(address, align_up(size, word));
  store(unless ? builder_.select(unless, old, next) : next);
  return {address, std::max(alignment, word), 0, size};
}

ValueId advance(ir::Builder& builder, ValueId pointer, ValueId bytes) {
  return builder.binary(Opcode::PointerAdd, pointer, builder.resize(bytes, builder.function().word_type(), true));
}

ValueId round_up(ir::Builder& builder, ValueId value, uint32_t alignment) {
  return builder.binary(Opcode::And, builder.binary(Opcode::Add, value, alignment - 1), -int64_t{alignment});
}

VaSource saved_or_on_stack(ir::Builder& builder, ValueId is_in_registers, ValueId saved, const VaSource& on_stack,
                           const Piece& piece) {
  const ValueId address = builder.select(is_in_registers, saved, builder.offset(on_stack.address, piece.offset));
  return {address, access_at(builder.function().target().pointer_size, piece.offset).alignment, piece.offset,
          piece.size};
}

}  // namespace prism::codegen
