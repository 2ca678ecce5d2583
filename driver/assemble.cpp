#include "driver/assemble.h"

#include <optional>

#include "support/diagnostics.h"
#include "support/source_manager.h"

namespace prism::driver {
namespace {

using assembler::TextMessage;

/// The lines that the messages show become a source of their own, so that they look like those about C.
std::string render(std::span<const TextMessage> messages, DiagnosticOptions options) {
  options.warnings_are_errors = options.no_warnings = false;  // The assembler has its own.
  SourceManager sources;
  Diagnostics diagnostics(sources, options);
  Diagnostics::Report latest;
  uint32_t next = 1;
  for (const TextMessage& message : messages) {
    SourceLocation location;
    if (message.line != 0) {
      const SourceText& text = sources.add_text(message.line_text + '\n');
      sources.add_region({.start = {next},
                          .text = &text,
                          .file = sources.add_file_name(message.file),
                          .line_shift = message.line - 1});
      location = {next + message.column - 1};
      next += text.text().size() + 1;
    }
    const std::string text = location || message.file.empty() ? message.text : concat(message.file, ": ", message.text);
    if (message.kind == TextMessage::Kind::Note) {
      latest.note(location, text);
    } else {
      latest = message.kind == TextMessage::Kind::Error ? diagnostics.error(location, text)
                                                        : diagnostics.warning(Warning::General, location, text);
    }
  }
  return messages.empty() ? std::string() : diagnostics.render();
}

}  // namespace

AssemblyResult assemble(const Invocation& invocation, const assembler::Machine& machine, std::string_view name,
                        std::string_view text) {
  assembler::TextOptions options = invocation.assembly;
  const codegen::Options& code = invocation.code;
  if (code.debug_level != 0) options.dwarf_version = code.dwarf_version;
  if (code.optimize) options.family_options.insert(options.family_options.begin(), "-O2");
  options.directory = code.compilation_directory;
  options.producer = code.producer;
  options.debug_prefixes = code.debug_prefix_mappings;
  options.no_warnings |= invocation.diagnostics.no_warnings;
  const auto one_by_one = [](size_t count, const std::function<void(size_t)>& task) {
    for (size_t index = 0; index < count; ++index) task(index);
  };
  assembler::AssembledFile file = assembler::assemble_file(machine, name, text, options, one_by_one);
  return {std::move(file.bytes), render(file.messages, invocation.diagnostics), std::move(file.included_files)};
}

}  // namespace prism::driver
