// Writes the text of modules and functions. Values and blocks are numbered afresh, in the order of the text.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "middle/ir/function.h"
#include "middle/ir/module.h"
#include "middle/ir/verifier.h"
#include "support/source_manager.h"

namespace prism::ir {

class TextPrinter {
 public:
  /// Without `sources`, locations are left out.
  TextPrinter(const TargetFacts& target, const Module* module, const SourceManager* sources);

  void print_module(std::span<const Function* const> functions);
  /// Marks the place of `fault`, if there is one.
  void print_function(const Function& function, const Fault* fault = nullptr);
  std::string take() { return std::move(out_); }

 private:
  template <class... Parts>
  void print(const Parts&... parts);
  template <class Record>
  void print_fields(const Record& record, const Record& plain = {}, std::string_view opening = " {");
  template <class Value>
  void print_field(const Value& value);
  void print_string(std::string_view text);
  void print_symbol(SymbolId symbol);
  void print_location(SourceLocation location);
  void print_position(const Position& position);
  void print_passing(const Passing& passing);
  void print_signature(const Signature& signature);
  void print_declarations(std::span<const Function* const> functions);

  void number_values();
  ValueId number_removed(ValueId value);
  void print_tables();
  void print_block(BlockId block, const Fault* fault);
  void print_record(const DebugRecord& record);
  void print_instruction(ValueId value);
  void print_attributes(ValueId value);
  void print_operand(ValueId value);
  void print_constant(ValueId value);

  const TargetFacts& target_;
  const Module* module_;
  const SourceManager* sources_;
  std::string out_;
  std::map<std::string_view, uint32_t> name_counts_;  ///< Symbols that share a name are shown by number.
  std::map<SymbolId, uint32_t> symbol_numbers_;
  std::map<FileId, uint32_t> file_numbers_;
  std::vector<FileId> files_;

  const Function* function_ = nullptr;
  IdVector<ValueId, uint32_t> value_numbers_;
  IdVector<BlockId, uint32_t> block_numbers_;
  uint32_t next_number_ = 0;
  std::vector<ValueId> removed_;  ///< The removed instructions that records need, each after its operands.
};

}  // namespace prism::ir
