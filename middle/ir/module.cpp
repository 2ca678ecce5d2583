#include "middle/ir/module.h"

#include <algorithm>

#include "middle/ir/rewriter.h"
#include "middle/ir/small_data.h"

namespace prism::ir {
namespace {

bool binds_locally(const Symbol& symbol, RelocationModel model) {
  if (symbol.is_indirect) return false;
  if (symbol.is_local()) return true;
  const bool is_here = symbol.is_defined && symbol.linkage != Linkage::InlineOnly;
  if (symbol.linkage == Linkage::Weak && !is_here) return false;
  if (symbol.visibility == Visibility::Hidden || symbol.visibility == Visibility::Internal) return true;
  // A common symbol may turn out to be a reference to a shared library's definition.
  return is_here && model != RelocationModel::Pic && symbol.linkage != Linkage::Common;
}

TlsModel best_tls_model(bool is_local, RelocationModel model) {
  if (model == RelocationModel::Pic) return is_local ? TlsModel::LocalDynamic : TlsModel::GlobalDynamic;
  return is_local ? TlsModel::LocalExec : TlsModel::InitialExec;
}

}  // namespace

SymbolFacts Module::facts_of(SymbolId id) const {
  const Symbol& symbol = symbols[id];
  const bool is_local = binds_locally(symbol, relocation_model);
  SymbolFacts facts;
  if (is_local) facts.flags |= flag::BindsLocally;
  if (symbol.is_local()) facts.flags |= flag::Internal;
  if (symbol.kind != Symbol::Kind::Object) facts.flags |= flag::Code;
  if (symbol.linkage == Linkage::Weak && !symbol.is_defined) facts.flags |= flag::MayBeNull;
  if (symbol.is_always_inline) facts.flags |= flag::AlwaysInline;
  if (is_small_data(symbol, target) && symbol.linkage != Linkage::Weak) facts.flags |= flag::SmallData;
  if (symbol.call_range == CallRange::Long) facts.flags |= flag::LongCall;
  if (symbol.call_range == CallRange::Short) facts.flags |= flag::ShortCall;
  if (symbol.tls_model != TlsModel::None) {
    facts.tls_model = std::max(symbol.tls_model, best_tls_model(is_local, relocation_model));
  }
  return facts;
}

bool Module::has_final_definition(SymbolId id) const {
  const Symbol& symbol = symbols[id];
  if (!symbol.is_defined || symbol.alias_of || symbol.linkage == Linkage::Weak) return false;
  return symbol.linkage == Linkage::InlineOnly || symbol.visibility == Visibility::Protected ||
         binds_locally(symbol, relocation_model);
}

void Module::refresh_facts(Function& function) const {
  function.global_registers.clear();
  for (const GlobalRegister& each : registers) function.global_registers.push_back(each.name);
  Rewriter rewriter(function);
  bool changed = false;
  for (ValueId value : function.values()) {
    const Instruction address = function[value];
    if (!address.is(Opcode::SymbolAddress) || function.resolve(value) != value) continue;
    const ValueId fresh =
        function.symbol_address(address.symbol(), facts_of(address.symbol()), address.symbol_offset());
    if (fresh == value) continue;
    rewriter.replace(value, fresh);
    changed = true;
  }
  if (changed) rewriter.resolve_all();
}

}  // namespace prism::ir
