// Turns the constant of a global variable into bytes and references, as it is read.
#include <algorithm>

#include "frontend/llvm/literals.h"
#include "frontend/llvm/unit.h"
#include "support/exact_float.h"

namespace prism::llvm {
namespace {

using Kind = Token::Kind;

/// The most bytes of one object that the output has to hold.
constexpr uint64_t most_initialized_bytes = uint64_t{1} << 30;

/// What a linker can compute: `symbol - subtracted + addend`.
struct Address {
  SymbolId symbol, subtracted;
  uint64_t addend = 0;
};

class InitializerReader {
 public:
  InitializerReader(Unit& unit, const Global& global)
      : unit_(unit), target_(unit.module.target), global_(global), lexer_(unit.text, global.value_offset) {}

  void read_variable(ir::Symbol& symbol) {
    const bool takes_no_room =
        !symbol.is_read_only && symbol.section.empty() && Lexer(lexer_).accept("zeroinitializer");
    if (symbol.size > most_initialized_bytes && !takes_no_room) lexer_.fail("this initializer is too large");
    read(global_.type, 0);
    const std::vector<uint8_t>& bytes = initializer_.bytes;
    if (symbol.linkage == ir::Linkage::Common && !(bytes.empty() && initializer_.references.empty()))
      fail_at(global_.value_offset, "a common variable must be zero");
    if (symbol.string_unit != 0) {
      const auto length = static_cast<uint64_t>(std::ranges::find(bytes, 0) - bytes.begin());
      if (length + 1 != symbol.size || bytes.size() != symbol.size) symbol.string_unit = 0;
    }
    symbol.initializer = std::move(initializer_);
  }

  void read_aliasee(ir::Symbol& symbol) {
    // An expression may stand there without its type.
    const bool has_type = !lexer_.is("bitcast") && !lexer_.is("getelementptr");
    const Address address = has_type ? read_typed_address() : read_address(unit_.types.pointer());
    if (!address.symbol || address.subtracted || address.addend != 0 ||
        unit_.module.symbols[address.symbol].kind == ir::Symbol::Kind::Label) {
      fail_at(global_.value_offset, "only an alias of a whole variable or function is supported");
    }
    symbol.alias_of = address.symbol;
  }

  /// The variables whose names start with `llvm.` are lists that say something about other symbols.
  void read_list() {
    const std::string_view name = global_.name.text;
    const bool lists_used = name == "llvm.used" || name == "llvm.compiler.used";
    if (name == "llvm.global.annotations" || name == "llvm.embedded.module" || name == "llvm.cmdline") return;
    if (!lists_used && name != "llvm.global_ctors" && name != "llvm.global_dtors")
      fail_at(global_.name.offset, "'@", name, "' is not supported");
    const Type* type = global_.type;
    const auto read_entry = [&](uint64_t index) {
      const Type* entry = type->member(index).type;
      if (!lists_used) return read_constructor(entry, name == "llvm.global_ctors");
      ir::Symbol& symbol = read_symbol(entry);
      symbol.is_used = true;
      symbol.is_retained |= name == "llvm.used" && symbol.is_defined;
    };
    if (!accept_zero(lexer_, type) && !accept_elements(lexer_, unit_.types, type, read_entry))
      lexer_.fail("expected a list");
  }

 private:
  ir::Symbol& read_symbol(const Type* type) {
    const uint32_t start = lexer_.offset();
    const SymbolId symbol = read_address(type).symbol;
    if (!symbol) fail_at(start, "expected the name of a global");
    return unit_.module.symbols[symbol];
  }

  /// `{ i32 PRIORITY, ptr FUNCTION, ptr KEY }`
  void read_constructor(const Type* entry, bool runs_at_start) {
    uint64_t priority = 0;
    const auto read_field = [&](uint64_t index) {
      const Type* type = entry->member(index).type;
      const uint32_t start = lexer_.offset();
      if (index != 1) {
        priority = std::min<uint64_t>(read_address(type).addend, UINT16_MAX);
        return;
      }
      ir::Symbol& function = read_symbol(type);
      std::optional<uint16_t>& known = runs_at_start ? function.constructor_priority : function.destructor_priority;
      if (function.kind != ir::Symbol::Kind::Function || !function.is_defined || known)
        fail_at(start, "a constructor or a destructor must be a function of this file, and be listed once");
      known = static_cast<uint16_t>(priority);
    };
    if (!accept_elements(lexer_, unit_.types, entry, read_field)) lexer_.fail("expected a priority and a function");
  }

  void read(const Type* type, uint64_t offset) {
    const Lexer::Nesting nesting(lexer_);
    if (accept_zero(lexer_, type)) return;
    if (const std::optional<Bits> bits = accept_number(lexer_, type)) return write_scalar(type, *bits, offset);
    if (const std::optional<std::string> text = accept_string(lexer_, type)) {
      std::ranges::copy(*text, bytes_at(offset, text->size()));
      return;
    }
    if (type->is_scalar()) return write_address(type, read_address(type), offset);
    if (type->is_vector() && type->element->width % 8 != 0)
      lexer_.fail("an initializer of type '", type, "' is not supported");
    const auto read_element = [&](uint64_t index) {
      const Type::Member member = type->member(index);
      read(member.type, offset + (type->is_vector() ? index * member.type->stored_size() : member.offset));
    };
    if (!accept_elements(lexer_, unit_.types, type, read_element))
      lexer_.fail("expected a constant of type '", type, "'");
  }

  uint8_t* bytes_at(uint64_t offset, uint64_t size) {
    std::vector<uint8_t>& bytes = initializer_.bytes;
    if (bytes.size() < offset + size) bytes.resize(offset + size);
    return bytes.data() + offset;
  }

  void write_scalar(const Type* type, const Bits& bits, uint64_t offset) {
    if (std::all_of(bits.begin(), bits.end(), std::logical_not())) return;
    const uint32_t size = type->stored_size();
    uint8_t* bytes = bytes_at(offset, size);
    if (type->is_float())
      return ExactFloat{ir::float_format(type->part_type), low_bits(bits)}.store(bytes, target_.byte_order);
    for (uint32_t index = 0; index < size; ++index)
      bytes[target_.is_big_endian() ? size - 1 - index : index] =
          static_cast<uint8_t>(bits[index / 8] >> index % 8 * 8);
  }

  void write_address(const Type* type, const Address& address, uint64_t offset) {
    if (!address.symbol && !address.subtracted) return write_scalar(type, bits_of(address.addend, type->width), offset);
    const uint32_t size = std::min<uint32_t>(type->stored_size(), target_.pointer_size);
    const bool is_whole = address.subtracted ? size == type->stored_size() : size == target_.pointer_size;
    if (!address.symbol || type->is_float() || !is_whole || !std::has_single_bit(size))
      fail_at(global_.value_offset, "this initializer has an address that a linker cannot compute");
    if (target_.is_big_endian()) offset += type->stored_size() - size;
    initializer_.references.push_back({offset, address.symbol, address.subtracted,
                                       sign_extend(address.addend, 8 * size), static_cast<uint8_t>(size)});
  }

  Address read_typed_address() { return read_address(unit_.types.read_sized(lexer_)); }

  Address read_address(const Type* type) {
    const Lexer::Nesting nesting(lexer_);
    if (!type->is_scalar()) lexer_.fail("expected a scalar");
    if (accept_zero(lexer_, type)) return {};
    if (const std::optional<Bits> bits = accept_number(lexer_, type))
      return {.addend = static_cast<uint64_t>(sign_extend(bits->front(), std::min(type->width, 64U)))};
    if (!lexer_.accept("dso_local_equivalent")) lexer_.accept("no_cfi");
    if (lexer_.is(Kind::Global)) return {unit_.globals.symbol_of(lexer_.take(Kind::Global, "a name"))};
    if (lexer_.accept("blockaddress")) {
      const BlockAddress block = unit_.globals.read_block_address(lexer_);
      return {block.symbol, {}, static_cast<uint64_t>(block.number)};
    }
    const Token operation = lexer_.take(Kind::Word, "a constant");
    const bool is_cast = is_listed("bitcast ptrtoint inttoptr trunc", operation.text);
    if (!is_cast && !is_listed("getelementptr add sub", operation.text))
      fail_at(operation.offset, "'", operation.text, "' is not supported in an initializer");
    read_promises(lexer_);
    lexer_.expect('(');
    const Address address = is_cast                             ? read_cast()
                            : operation.text == "getelementptr" ? read_element_address()
                                                                : read_sum(operation);
    lexer_.expect(')');
    return address;
  }

  /// The place that takes the result cuts it to its size.
  Address read_cast() {
    const Type* from = unit_.types.read_sized(lexer_);
    Address address = read_address(from);
    lexer_.expect("to");
    const uint32_t width = std::min(from->width, unit_.types.read_sized(lexer_)->width);
    if (!address.symbol && !address.subtracted) address.addend = zero_extend(address.addend, width);
    return address;
  }

  Address read_sum(const Token& operation) {
    const Address left = read_typed_address();
    lexer_.expect(',');
    Address right = read_typed_address();
    if (operation.text == "sub") right = {right.subtracted, right.symbol, -right.addend};
    if ((left.symbol && right.symbol) || (left.subtracted && right.subtracted))
      fail_at(operation.offset, "a linker cannot compute this");
    return {left.symbol ? left.symbol : right.symbol, left.subtracted ? left.subtracted : right.subtracted,
            left.addend + right.addend};
  }

  Address read_element_address() {
    const Type* type = unit_.types.read_sized(lexer_);
    expect_comma_after_explicit_type(lexer_, "getelementptr");
    Address address = read_typed_address();
    for (bool is_first = true; lexer_.accept(','); is_first = false) {
      const uint32_t start = lexer_.offset();
      const Address index = read_typed_address();
      if (index.symbol || index.subtracted) fail_at(start, "a linker cannot compute this");
      if (is_first) {
        address.addend += index.addend * type->size;
        continue;
      }
      if (type->is_scalar() || (type->is(Type::Kind::Struct) && index.addend >= type->count))
        fail_at(start, "'", type, "' has no such element");
      address.addend += type->member(index.addend).offset;
      type = type->member(index.addend).type;
    }
    return address;
  }

  Unit& unit_;
  const TargetFacts& target_;
  const Global& global_;
  Lexer lexer_;
  ir::Initializer initializer_;
};

}  // namespace

void read_value(Unit& unit, const Global& global) {
  if (global.value_offset == 0) return;
  InitializerReader reader(unit, global);
  if (!global.symbol) return reader.read_list();
  ir::Symbol& symbol = unit.module.symbols[global.symbol];
  if (!global.type) return reader.read_aliasee(symbol);
  if (symbol.is_defined) reader.read_variable(symbol);
}

}  // namespace prism::llvm
