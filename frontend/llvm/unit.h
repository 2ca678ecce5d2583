// What is known of a whole file, and the steps that read its globals.
#pragma once

#include <string_view>

#include "frontend/llvm/attributes.h"
#include "frontend/llvm/globals.h"
#include "frontend/llvm/metadata.h"
#include "frontend/llvm/reader.h"
#include "frontend/llvm/types.h"

namespace prism::llvm {

class Conventions;
class DebugReader;

/// A short line may stand for much code, as a product of wide vectors does. This keeps the whole in proportion to the
/// text.
class Budget {
 public:
  explicit Budget(size_t text_size) : left_(4 * text_size + (size_t{1} << 19)) {}

  /// Counts values of the IR.
  void spend(size_t amount, uint32_t offset) {
    if (amount > left_) fail_at(offset, "this file expands to too much code");
    left_ -= amount;
  }

 private:
  size_t left_;
};

struct Unit {
  std::string_view text;
  const Options& options;
  ir::Module& module;
  Globals& globals;
  const AttributeGroups& groups;
  const Metadata& metadata;
  TypeTable& types;
  Conventions& conventions;
  DebugReader* debug;  ///< Null where there is no debug information, or none is wanted.
  Budget budget{text.size()};
  /// `freeze` makes a number of what broke a promise such as `nsw`, perhaps in another function. The IR cannot say
  /// that, so a file that has the word keeps no promises. It comes from an optimizer, which has used them already.
  const bool keeps_promises = text.find("freeze") == text.npos;
};

/// Reads the global's line and describes its symbol. An initializer or a body is only found.
void read_declaration(Unit& unit, Global& global);

/// Reads a variable's initializer or an alias's aliasee, once all globals are declared.
void read_value(Unit& unit, const Global& global);

/// Gives an alias the kind and the size of what it leads to, once all values are read.
void settle_alias(Unit& unit, const Global& global);

}  // namespace prism::llvm
