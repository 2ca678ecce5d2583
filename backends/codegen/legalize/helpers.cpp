// libgcc names a helper after its operation and its operands' machine modes: `__fixunsdfdi` converts ("fix") a double
// ("df") to an unsigned ("uns") 64-bit integer ("di").
#include "backends/codegen/legalize/helpers.h"

#include <algorithm>

#include "support/check.h"
#include "support/text.h"

namespace prism::codegen {
namespace {

using ir::Opcode;
using ir::Predicate;
using ir::Type;

std::string_view mode_of(Type type) {
  constexpr const char* modes[ir::type_count] = {"", "si", "di", "ti", "", "sf", "df", "xf", "tf", "tf", ""};
  return modes[static_cast<unsigned>(type)];
}

struct Operation {
  Opcode opcode;
  const char* name;
};

class Declarer {
 public:
  Declarer(ir::Module& module, const Legality& legality, std::vector<std::pair<HelperKey, SymbolId>>& symbols)
      : module_(module), legality_(legality), symbols_(symbols) {}

  void declare_all() {
    declare({Opcode::MemoryCopy}, "memcpy");
    declare({Opcode::MemoryMove}, "memmove");
    declare({Opcode::MemorySet}, "memset");
    for (Type type : integers) declare_integer(type);
    for (Type type : floats) {
      if (!exists(type)) continue;
      declare_float(type);
      declare_conversions(type);
    }
    for (uint8_t size = 1; size <= 16; size *= 2) declare_atomics(size);
  }

 private:
  static constexpr Type integers[] = {Type::I32, Type::I64, Type::I128};
  static constexpr Type floats[] = {Type::F32, Type::F64, Type::F80, Type::F128, Type::DoubleDouble};

  bool exists(Type type) const {
    const TargetFacts& target = module_.target;
    return type <= Type::F64 || type == ir::float_type(target.long_double_format) ||
           (type == Type::F128 && target.has_float128);
  }

  template <class... Parts>
  void declare(HelperKey key, const Parts&... parts) {
    name_.clear();
    append(name_, parts...);
    for (const auto& [usual, own] : legality_.helper_names) {
      if (name_ == usual) name_ = own;
    }
    const SymbolId symbol =
        module_.symbols.add({.name = module_.strings.copy(name_), .kind = ir::Symbol::Kind::Function});
    symbols_.emplace_back(key, symbol);
  }

  void declare_integer(Type type) {
    static constexpr Operation divisions[] = {{Opcode::DivideSigned, "div"},
                                              {Opcode::DivideUnsigned, "udiv"},
                                              {Opcode::RemainderSigned, "mod"},
                                              {Opcode::RemainderUnsigned, "umod"},
                                              {Opcode::Multiply, "mul"}};
    static constexpr Operation shifts[] = {
        {Opcode::ShiftLeft, "ashl"}, {Opcode::ShiftRightUnsigned, "lshr"}, {Opcode::ShiftRightSigned, "ashr"}};
    static constexpr Operation counts[] = {{Opcode::CountLeadingZeros, "clz"},
                                           {Opcode::CountTrailingZeros, "ctz"},
                                           {Opcode::CountOnes, "popcount"},
                                           {Opcode::ByteSwap, "bswap"}};
    for (auto [opcode, name] : divisions) {
      if (!legality_.is_legal(opcode, type)) declare({opcode, type}, "__", name, mode_of(type), '3');
    }
    if (legality_.calls_wide_shifts && !legality_.has_registers(type)) {
      for (auto [opcode, name] : shifts) declare({opcode, type}, "__", name, mode_of(type), '3');
    }
    for (auto [opcode, name] : counts) {
      if (legality_.action(opcode, type) == Action::Helper) declare({opcode, type}, "__", name, mode_of(type), '2');
    }
  }

  void declare_float(Type type) {
    static constexpr Operation arithmetic[] = {{Opcode::FloatAdd, "add"},
                                               {Opcode::FloatSubtract, "sub"},
                                               {Opcode::FloatMultiply, "mul"},
                                               {Opcode::FloatDivide, "div"}};
    static constexpr std::pair<Predicate, const char*> comparisons[] = {
        {Predicate::FloatEqual, "eq"},   {Predicate::FloatLess, "lt"},         {Predicate::FloatLessEqual, "le"},
        {Predicate::FloatGreater, "gt"}, {Predicate::FloatGreaterEqual, "ge"}, {Predicate::FloatOrdered, "unord"}};
    for (auto [opcode, name] : arithmetic) {
      if (type == Type::DoubleDouble) {
        declare({opcode, type}, "__gcc_q", name);
      } else if (!legality_.is_legal(opcode, type)) {
        declare({opcode, type}, "__", name, mode_of(type), '3');
      }
    }
    if (!legality_.is_legal(Opcode::FloatSquareRoot, type)) {
      const bool is_long_double = type == ir::float_type(module_.target.long_double_format);
      const char* suffix = type == Type::F32 ? "f" : type == Type::F64 ? "" : is_long_double ? "l" : "f128";
      declare({Opcode::FloatSquareRoot, type}, "sqrt", suffix);
    }
    if (legality_.is_legal(Opcode::FloatCompare, type) || type == Type::DoubleDouble) return;
    for (auto [predicate, name] : comparisons) {
      declare({Opcode::FloatCompare, type, static_cast<uint8_t>(predicate)}, "__", name, mode_of(type), '2');
    }
  }

  void declare_conversions(Type type) {
    for (Type integer : integers) {
      declare_conversion({Opcode::SignedToFloat, "float"}, integer, type, "");
      declare_conversion({Opcode::UnsignedToFloat, "floatun"}, integer, type, "");
      declare_conversion({Opcode::FloatToSigned, "fix"}, type, integer, "");
      declare_conversion({Opcode::FloatToUnsigned, "fixuns"}, type, integer, "");
    }
    for (Type other : floats) {
      if (other == type || !exists(other)) continue;
      declare_conversion({Opcode::FloatConvert, type < other ? "extend" : "trunc"}, type, other, "2");
    }
  }

  void declare_conversion(Operation operation, Type from, Type to, std::string_view suffix) {
    if (legality_.conversion(operation.opcode, from, to) == Action::Legal) return;
    declare({operation.opcode, from, static_cast<uint8_t>(to)}, "__", operation.name, mode_of(from), mode_of(to),
            suffix);
  }

  void declare_atomics(uint8_t size) {
    static constexpr Operation operations[] = {
        {Opcode::AtomicLoad, "load"},          {Opcode::AtomicStore, "store"},
        {Opcode::AtomicExchange, "exchange"},  {Opcode::AtomicAdd, "fetch_add"},
        {Opcode::AtomicSubtract, "fetch_sub"}, {Opcode::AtomicAnd, "fetch_and"},
        {Opcode::AtomicOr, "fetch_or"},        {Opcode::AtomicXor, "fetch_xor"},
        {Opcode::AtomicNand, "fetch_nand"},    {Opcode::AtomicCompareExchange, "compare_exchange"}};
    static constexpr Operation sync_operations[] = {{Opcode::AtomicExchange, "lock_test_and_set"},
                                                    {Opcode::AtomicAdd, "fetch_and_add"},
                                                    {Opcode::AtomicSubtract, "fetch_and_sub"},
                                                    {Opcode::AtomicAnd, "fetch_and_and"},
                                                    {Opcode::AtomicOr, "fetch_and_or"},
                                                    {Opcode::AtomicXor, "fetch_and_xor"},
                                                    {Opcode::AtomicNand, "fetch_and_nand"},
                                                    {Opcode::AtomicCompareExchange, "val_compare_and_swap"}};
    const Type type = ir::integer_type(size);
    if (legality_.has_sync_helpers && legality_.has_registers(type)) {
      for (auto [opcode, name] : sync_operations) declare({opcode, type, size}, "__sync_", name, '_', unsigned{size});
      return;
    }
    for (auto [opcode, name] : operations) {
      if (size <= module_.target.largest_atomic_size && legality_.action(opcode, type) != Action::Helper) continue;
      declare({opcode, type, size}, "__atomic_", name, '_', unsigned{size});
    }
  }

  ir::Module& module_;
  const Legality& legality_;
  std::vector<std::pair<HelperKey, SymbolId>>& symbols_;
  std::string name_;
};

}  // namespace

Helpers::Helpers(ir::Module& module, const Legality& legality) {
  Declarer(module, legality, symbols_).declare_all();
  std::sort(symbols_.begin(), symbols_.end());
}

SymbolId Helpers::find(HelperKey key) const {
  const auto found = std::lower_bound(symbols_.begin(), symbols_.end(), std::pair(key, SymbolId(0)));
  if (found == symbols_.end() || found->first != key) {
    internal_error(concat("no helper for ", name_of(key.opcode), " on ", name_of(key.type)));
  }
  return found->second;
}

}  // namespace prism::codegen
