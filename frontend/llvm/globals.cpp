#include "frontend/llvm/globals.h"

namespace prism::llvm {
namespace {

std::string symbol_name(std::string_view written) {
  if (written.find_first_not_of("0123456789") == written.npos) return concat("unnamed.", written);
  // A leading byte 1 tells LLVM to add no prefix, which ELF never has.
  std::string name = unescape(written);
  return name.starts_with('\1') ? name.substr(1) : name;
}

/// A comment or a name may make this true as well, which does no harm.
bool may_have_several_indirect_branches(std::string_view body) {
  constexpr std::string_view word = "indirectbr";
  return body.find(word) != body.rfind(word);
}

}  // namespace

Global& Globals::add(const Token& name, uint32_t start) {
  Global& global = globals_.emplace_back(Global{name, start});
  if (!by_name_.emplace(name.text, &global).second) fail_at(name.offset, "'@", name.text, "' is declared twice");
  if (name.text.starts_with("llvm.")) return global;
  const std::string bytes = symbol_name(name.text);
  if (bytes.empty() || bytes.find('\0') != bytes.npos) fail_at(name.offset, "a symbol cannot have this name");
  global.symbol = module_.symbols.add({.name = module_.strings.copy(bytes), .location = location_at(name.offset)});
  return global;
}

Global& Globals::find(const Token& name) {
  const auto found = by_name_.find(name.text);
  if (found == by_name_.end()) fail_at(name.offset, "'@", name.text, "' is not declared");
  return *found->second;
}

SymbolId Globals::symbol_of(const Token& name) {
  const SymbolId symbol = find(name).symbol;
  if (!symbol) fail_at(name.offset, "'@", name.text, "' has no address");
  return symbol;
}

SymbolId Globals::library_function(const std::string& name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) {
    if (found->second->is_function && !module_.symbols[found->second->symbol].is_local()) return found->second->symbol;
  }
  SymbolId& symbol = library_[name];
  if (!symbol) symbol = module_.symbols.add({.name = module_.strings.copy(name), .kind = ir::Symbol::Kind::Function});
  return symbol;
}

BlockAddress Globals::read_block_address(Lexer& lexer) {
  lexer.expect('(');
  Global& function = find(lexer.take(Token::Kind::Global, "a function"));
  lexer.expect(',');
  const Token block = lexer.take(Token::Kind::Local, "a block");
  lexer.expect(')');
  return block_address(function, block);
}

BlockAddress Globals::block_address(Global& function, const Token& block) {
  const auto [entry, is_new] = block_addresses_.try_emplace({function.symbol, block.text}, BlockAddress{block});
  BlockAddress& address = entry->second;
  if (!is_new) return address;
  if (function.body.empty()) fail_at(block.offset, "'@", function.name.text, "' has no blocks");
  if (function.is_finished) fail_at(block.offset, "the address of an earlier function's block is not supported");
  if (!function.numbers_blocks) function.numbers_blocks = may_have_several_indirect_branches(function.body);
  if (*function.numbers_blocks) {
    address.number = static_cast<int64_t>(function.block_addresses.size()) + 1;
  } else {
    address.symbol = module_.symbols.add({.name = module_.strings.copy(concat("label.", block_addresses_.size())),
                                          .kind = ir::Symbol::Kind::Label,
                                          .linkage = ir::Linkage::Private,
                                          .is_defined = true});
  }
  function.block_addresses.push_back(address);
  return address;
}

}  // namespace prism::llvm
