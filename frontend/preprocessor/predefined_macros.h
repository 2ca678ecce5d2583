// The macros that exist before the first line of the source, as text to be preprocessed.
#pragma once

#include <string>

#include "frontend/language_options.h"
#include "frontend/preprocessor/options.h"
#include "support/target_facts.h"

namespace prism::frontend {

/// Those of GCC 12.2, less the ones that announce what prismcc does not have.
std::string predefined_macros(const PreprocessorOptions& options, const LanguageOptions& language,
                              const TargetFacts& facts);

/// Those of -D and -U.
std::string command_line_macros(const PreprocessorOptions& options);

}  // namespace prism::frontend
