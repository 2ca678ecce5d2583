// A file's global variables, functions and aliases, and the symbols that stand for them.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "frontend/llvm/attributes.h"
#include "frontend/llvm/metadata.h"
#include "middle/ir/module.h"

namespace prism::llvm {

/// What a function's header or a call says about the two sides' agreement.
struct Prototype {
  Parameter result;
  SmallVector<Parameter, 6> parameters;  ///< At a call, one for each argument.
  uint32_t named_count = 0;
  bool is_variadic = false;
  CallingConvention convention;
};

/// What `blockaddress` gives. The IR allows a function one indirect jump, so the blocks of a function with several
/// are numbered instead, and each of its jumps is a switch.
struct BlockAddress {
  Token block;
  SymbolId symbol;
  int64_t number = 0;
};

struct Global {
  Token name;
  uint32_t start = 0;  ///< Of its line.
  bool is_function = false;
  SymbolId symbol;  ///< None for the names that start with `llvm.`.
  NodeId description;

  // Of a variable or an alias.
  const Type* type = nullptr;
  uint32_t value_offset = 0;  ///< Of the initializer or the aliasee, if there is one.

  // Of a function.
  std::string_view body;  ///< With its braces; empty for a declaration.
  Prototype prototype;
  std::vector<Token> parameter_names;
  FunctionAttributes attributes;
  std::optional<bool> numbers_blocks;
  std::vector<BlockAddress> block_addresses;
  bool is_finished = false;
};

class Globals {
 public:
  explicit Globals(ir::Module& module) : module_(module) {}

  ir::Module& module() const { return module_; }
  std::deque<Global>& all() { return globals_; }

  /// Gives it a symbol, which says nothing but its name so far.
  Global& add(const Token& name, uint32_t start);
  Global& find(const Token& name);
  /// Fails for a name that stands for no symbol.
  SymbolId symbol_of(const Token& name);
  /// A function of the C library or of libgcc, which the file need not declare.
  SymbolId library_function(const std::string& name);

  /// The lexer stands after the word `blockaddress`.
  BlockAddress read_block_address(Lexer& lexer);
  BlockAddress block_address(Global& function, const Token& block);

 private:
  ir::Module& module_;
  std::deque<Global> globals_;
  boost::unordered_flat_map<std::string_view, Global*> by_name_;
  std::map<std::string, SymbolId> library_;
  std::map<std::pair<SymbolId, std::string_view>, BlockAddress> block_addresses_;
};

/// The text is the first region of the source manager.
inline SourceLocation location_at(uint32_t offset) { return {offset + 1}; }

}  // namespace prism::llvm
