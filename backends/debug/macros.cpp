#include "backends/debug/macros.h"

#include <algorithm>

#include "backends/debug/lines.h"

namespace prism::debug {
namespace {

/// DW_MACRO_*
enum class MacroEntry : uint8_t { End, Define, Undefine, StartFile, EndFile };
constexpr uint8_t has_line_table_flag = 2;

/// A file while it is being read. The place of its #include tells one reading from another.
struct OpenFile {
  SourceLocation included_from;
  FileId file;

  bool operator==(const OpenFile&) const = default;
};

/// From the outermost header to the one that holds `location`.
std::vector<OpenFile> headers_around(SourceLocation location, const SourceManager& sources) {
  std::vector<OpenFile> headers;
  for (; sources.region(location).included_from; location = headers.back().included_from) {
    headers.push_back({sources.region(location).included_from, sources.region(location).file});
  }
  std::ranges::reverse(headers);
  return headers;
}

}  // namespace

assembler::Chunk describe_macros(const ir::DebugInfo& debug, const SourceManager& sources,
                                 const codegen::Options& options, const assembler::Machine& machine) {
  assembler::Chunk chunk(machine);
  const assembler::LabelId line_table = chunk.section_start(assembler::Section::debug(".debug_line"));
  chunk.open(assembler::Section::debug(macro_section));
  chunk.add_integer(options.dwarf_version, 2);
  chunk.add_integer(has_line_table_flag, 1);
  chunk.add_value(assembler::Operand::label(line_table), 4);

  assembler::ByteWriter out = chunk.data();
  SourceManager::Cursor cursor(sources);
  const FileId main_file(0);
  // What the command line defines or includes comes before the first line.
  const auto write = [&](MacroEntry entry, SourceLocation location) {
    out.u8(static_cast<uint8_t>(entry));
    const bool is_in_source =
        location && (sources.region(location).file == main_file || sources.region(location).included_from);
    if (entry != MacroEntry::End && entry != MacroEntry::EndFile)
      out.uleb128(is_in_source ? cursor.position(location).line : 0);
  };

  write(MacroEntry::StartFile, {});
  out.uleb128(file_number(main_file, options));
  std::vector<OpenFile> open;
  for (const ir::DebugMacro& macro : debug.macros) {
    const std::vector<OpenFile> wanted = headers_around(macro.location, sources);
    const size_t shared = std::ranges::mismatch(open, wanted).in1 - open.begin();
    for (; open.size() > shared; open.pop_back()) write(MacroEntry::EndFile, {});
    while (open.size() < wanted.size()) {
      open.push_back(wanted[open.size()]);
      write(MacroEntry::StartFile, open.back().included_from);
      out.uleb128(file_number(open.back().file, options));
    }
    write(macro.is_definition ? MacroEntry::Define : MacroEntry::Undefine, macro.location);
    out.string(macro.text);
  }
  for (size_t count = open.size() + 1; count > 0; --count) write(MacroEntry::EndFile, {});
  write(MacroEntry::End, {});
  return chunk;
}

}  // namespace prism::debug
