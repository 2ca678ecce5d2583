// The front end for LLVM's textual IR, which docs/llvm-ir.md describes.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "middle/ir/function.h"
#include "middle/ir/module.h"

namespace prism {
class Diagnostics;
class SourceManager;
}  // namespace prism

namespace prism::llvm {

struct Options {
  bool optimize = false;
  bool reads_debug_info = false;
  bool has_soft_float = false;  ///< Whether floats are passed in integer registers.
  std::string directory;        ///< The names of source files in this directory are kept relative to it.
  /// Whether code for a triple, as a file spells it, may be compiled for the module's target.
  std::function<bool(std::string_view)> accepts_triple;
};

using FunctionSink = std::function<void(std::unique_ptr<ir::Function>)>;

/// The `target triple` that stands before a file's first global, or nothing.
std::string target_of_text(const std::string& text);

/// Reads a file into the module and an empty source manager. Each function is verified and handed over as soon as it
/// is read. The first fault is reported through `Diagnostics::fatal`.
void read_module(std::string_view file_name, std::string text, const Options& options, const ir::Classifier& classifier,
                 ir::Module& module, SourceManager& sources, Diagnostics& diagnostics, const FunctionSink& sink);

}  // namespace prism::llvm
