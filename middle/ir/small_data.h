// Small data (-G): objects that the linker keeps together, so that one instruction reaches any of them from a register
// that never changes. Every file of a program must be compiled with the same limit.
#pragma once

#include <cstdint>

#include "middle/ir/module.h"

namespace prism::ir {

namespace flag {
/// Of a SymbolAddress: the object is small data, and nothing can replace it by one that is not.
inline constexpr uint8_t SmallData = 1 << 7;
}  // namespace flag

inline bool is_small_data(const Symbol& symbol, const TargetFacts& target) {
  if (target.small_data_limit == 0 || symbol.kind != Symbol::Kind::Object) return false;
  if (symbol.tls_model != TlsModel::None || symbol.linkage == Linkage::Private) return false;
  if (!symbol.section.empty()) return symbol.section == ".sdata" || symbol.section == ".sbss";
  return symbol.size != 0 && symbol.size <= target.small_data_limit;
}

}  // namespace prism::ir
