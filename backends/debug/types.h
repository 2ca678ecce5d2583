// The entries for C's types. Only those that something refers to are written.
#pragma once

#include <functional>

#include "backends/codegen/options.h"
#include "backends/debug/entry_writer.h"
#include "middle/ir/debug_info.h"
#include "support/source_manager.h"

namespace prism::debug {

class TypeEntries {
 public:
  TypeEntries(const ir::DebugInfo& debug, const SourceManager& sources, const codegen::Options& options,
              EntryWriter& writer)
      : debug_(debug), cursor_(sources), options_(options), writer_(writer), is_referred_to_(debug.types.size()) {}

  /// None for `void`. A variable-length array in it has no bound. A type's entry has the type's number as its id.
  EntryId refer_to(ir::DebugTypeId type);
  /// Takes over what another part of the unit has referred to.
  void adopt_pending(const TypeEntries& other);
  /// Writes all that were referred to.
  void write_pending();

  /// Whether the size of an array within the type is in a variable.
  bool is_variably_modified(ir::DebugTypeId type) const;
  /// Writes such a type anew, here, for the one instance of a function whose variables `entry_of` gives.
  EntryId write_with_bounds(ir::DebugTypeId type, const std::function<EntryId(ir::VariableId)>& entry_of);

  /// Adds a file, a line and a column to the entry in hand, as these attributes.
  void add_location(SourceLocation location, At file = At::DeclFile, At line = At::DeclLine,
                    At column = At::DeclColumn);

 private:
  void write(const ir::DebugType& type, EntryId entry, EntryId base, EntryId count);
  void write_array(const ir::DebugType& type, EntryId base, EntryId count);
  void write_tagged(const ir::DebugType& type, EntryId base);
  void write_function(const ir::DebugType& type, EntryId result);

  const ir::DebugInfo& debug_;
  SourceManager::Cursor cursor_;
  const codegen::Options& options_;
  EntryWriter& writer_;
  IdVector<ir::DebugTypeId, bool> is_referred_to_;
  std::vector<ir::DebugTypeId> pending_;
};

}  // namespace prism::debug
