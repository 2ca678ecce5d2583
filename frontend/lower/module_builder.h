// Turns the globals that the object needs into the module's symbols, and hands over their functions.
//
// A definition is needed if other units can see it, or if something needed refers to it. A header's inline functions
// and all its declarations therefore cost nothing beyond parsing. All of this runs on the parser's thread.
#pragma once

#include <vector>

#include "frontend/frontend.h"
#include "frontend/lower/debug_builder.h"
#include "frontend/sema/context.h"

namespace prism::frontend {

class ModuleBuilder {
 public:
  ModuleBuilder(Context& context, const ir::Classifier& classifier, ir::Module& module, const FunctionSink& sink);

  /// Acts on the definitions that the latest external declaration made or changed.
  void update();
  /// At the end of the file.
  void finish();

 private:
  bool is_root(const Global& global) const;
  /// Gives the global a symbol, and its definition a turn.
  SymbolId need(Global& global);
  void process_pending();
  void describe(const Global& global);
  void describe_object(const Global& global, ir::Symbol& symbol) const;
  ir::Linkage linkage_of(const Global& global) const;
  void move_data(Global& object);
  void hand_over(Global& function);

  Context& context_;
  const ir::Classifier& classifier_;
  ir::Module& module_;
  const FunctionSink& sink_;
  DebugBuilder debug_;
  std::vector<Global*> needed_;  ///< In the order of their symbols.
  std::vector<Global*> pending_;
  bool is_at_end_ = false;
};

}  // namespace prism::frontend
