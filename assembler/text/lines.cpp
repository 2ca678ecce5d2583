#include "assembler/text/lines.h"

#include <algorithm>
#include <array>

#include "assembler/text/assembly.h"
#include "assembler/text/debug_unit.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

/// A compiled file has a line table of its own.
bool describes_lines(const Assembly& assembly) { return assembly.setting == Assembly::Setting::File; }

void add_row(Assembly& assembly) {
  Lines& lines = assembly.lines;
  const PieceId piece = assembly.chunk().current_piece();
  if (!lines.rows.contains(piece)) lines.rows.resize(piece.index + 1);
  lines.next.label = assembly.chunk().here();
  if (lines.next.line != 0) lines.rows[piece].push_back(lines.next);
  lines.next = {.file = lines.next.file,
                .line = lines.next.line,
                .column = lines.next.column,
                .is_statement = lines.next.is_statement};
  lines.is_pending = false;
}

/// `.file "name"`, or `.file NUMBER ["directory"] "name" [md5 SUM]`.
void file(Assembly& assembly, Parser& parser, int /*argument*/) {
  if (parser.peek() == '"') {
    std::string name = parser.expect_string();
    if (assembly.symbols.source_name.empty()) assembly.symbols.source_name = std::move(name);
    return;
  }
  Lines& lines = assembly.lines;
  const size_t number = parser.expect_constant(0, limits::assembly_file_number);
  std::string directory;
  std::string name = parser.expect_string();
  if (parser.peek() == '"') directory = std::exchange(name, parser.expect_string());
  if (parser.accept_word("md5")) parser.word();
  if (!lines.is_stated) lines = {.is_stated = true};
  if (number == 0) lines.directory = std::exchange(directory, {});
  if (!directory.empty() && !name.starts_with('/')) name = concat(directory, "/", name);
  if (number >= lines.files.size()) lines.files.resize(number + 1);
  if (!lines.files[number].empty() && lines.files[number] != name)
    parser.fail(concat("the file number ", number, " is already taken"));
  lines.files[number] = std::move(name);
}

/// A view is a name to define, 0 to say that the address has moved on, or -0 to count anew in any case.
void read_view(Assembly& assembly, Parser& parser) {
  Lines& lines = assembly.lines;
  lines.next.resets_view = parser.accept('-');
  if (is_decimal_digit(parser.peek())) {
    parser.expect_constant(0, 0);
    return;
  }
  const NameId id = assembly.names.intern(parser.expect_name());
  if (assembly.names[id].kind != Name::Kind::Undefined) parser.fail("the name of the view is already defined");
  assembly.names[id].kind = Name::Kind::View;
  const PieceId piece = assembly.chunk().current_piece();
  if (lines.next.line != 0 && describes_lines(assembly)) {
    lines.views.push_back(
        {id, piece, lines.rows.contains(piece) ? static_cast<uint32_t>(lines.rows[piece].size()) : 0});
  }
}

uint32_t read_count(Parser& parser) {
  const std::optional<uint32_t> plain = parser.digits();
  return plain ? *plain : parser.expect_constant(0, UINT32_MAX);
}

/// The row waits for the next instruction, unless it has a view.
void location(Assembly& assembly, Parser& parser, int /*argument*/) {
  Lines& lines = assembly.lines;
  if (lines.is_pending) add_row(assembly);
  const uint32_t number = read_count(parser);
  if (describes_lines(assembly) && (!lines.is_stated || number >= lines.files.size() || lines.files[number].empty())) {
    throw StatementError{nullptr, concat("there is no '.file' with the number ", number)};
  }
  lines.next.file = number;
  lines.next.line = read_count(parser);
  if (is_decimal_digit(parser.peek())) lines.next.column = read_count(parser);
  bool has_view = false;
  while (!parser.at_end()) {
    const Parser start = parser;
    const std::string_view word = parser.word();
    if (word == "view") {
      has_view = true;
      read_view(assembly, parser);
    } else if (word == "is_stmt") {
      lines.next.is_statement = read_count(parser) != 0;
    } else if (word == "discriminator") {
      lines.next.discriminator = read_count(parser);
    } else if (word == "isa") {
      read_count(parser);
    } else if (word == "prologue_end" || word == "epilogue_begin" || word == "basic_block") {
      (word[0] == 'p'   ? lines.next.prologue_end
       : word[0] == 'e' ? lines.next.epilogue_begin
                        : lines.next.starts_block) = true;
    } else {
      start.fail("unknown option of '.loc'");
    }
  }
  lines.is_pending = describes_lines(assembly);
  if (has_view && lines.is_pending) add_row(assembly);
}

void ignore(Assembly& /*assembly*/, Parser& parser, int /*argument*/) { parser.take_rest(); }

constexpr auto directives = std::to_array<Directive>({
    {".file", file},
    {".loc", location},
    // These are for the stabs format of debug data.
    {".func", ignore},
    {".endfunc", ignore},
    {".line", ignore},
    {".stabs", ignore},
    {".stabn", ignore},
    {".stabd", ignore},
});

void note_own_line(Assembly& assembly) {
  Lines& lines = assembly.lines;
  const auto [file, line] = assembly.source.outermost_line();
  const PieceId piece = assembly.chunk().current_piece();
  if (std::exchange(lines.source_file, file) != file) {
    const std::string_view name = assembly.source.file_name(file);
    if (lines.files.empty()) lines.files.emplace_back();
    lines.next.file = lines.file_numbers.try_emplace(name, lines.files.size()).first->second;
    if (lines.next.file == lines.files.size()) lines.files.emplace_back(name);
  }
  lines.next.line = line;
  const bool has_rows = lines.rows.contains(piece) && !lines.rows[piece].empty();
  if (!has_rows || lines.rows[piece].back().line != line || lines.rows[piece].back().file != lines.next.file)
    add_row(assembly);
}

bool has_contents(const Chunk& chunk, std::string_view section) {
  return std::ranges::any_of(chunk.pieces(),
                             [&](const Piece& piece) { return piece.section.name == section && piece.size() != 0; });
}

}  // namespace

std::span<const Directive> line_directives() { return directives; }

void note_instruction(Assembly& assembly) {
  if (assembly.lines.is_pending) return add_row(assembly);
  if (assembly.options.dwarf_version != 0 && !assembly.lines.is_stated && describes_lines(assembly))
    note_own_line(assembly);
}

void number_views(Assembly& assembly) {
  const Lines& lines = assembly.lines;
  if (lines.views.empty()) return;
  IdVector<PieceId, std::vector<uint32_t>> numbers(lines.rows.size());
  for (PieceId piece : lines.rows.ids()) {
    uint64_t address = UINT64_MAX;
    for (const LineEntry& row : lines.rows[piece]) {
      const uint64_t previous = std::exchange(address, assembly.chunk().measured_offset(row.label));
      numbers[piece].push_back(address != previous || row.resets_view ? 0 : numbers[piece].back() + 1);
    }
  }
  for (const Lines::View& view : lines.views) {
    if (numbers.contains(view.piece) && view.row < numbers[view.piece].size())
      assembly.names[view.name].detail = numbers[view.piece][view.row];
  }
}

void add_line_table(Assembly& assembly, std::string_view source_name) {
  Lines& lines = assembly.lines;
  Chunk& chunk = assembly.chunk();
  if (lines.files.empty() || has_contents(chunk, ".debug_line")) return;
  const bool has_own_unit = has_contents(chunk, ".debug_info");
  const unsigned version = !lines.files[0].empty() || (!has_own_unit && assembly.options.dwarf_version >= 5) ? 5 : 4;
  if (lines.files[0].empty()) lines.files[0] = source_name;
  const std::string directory = apply_prefix_mappings(
      assembly.options.debug_prefixes, lines.directory.empty() ? assembly.options.directory : lines.directory);
  std::vector<LineFile> files;
  for (std::string& name : lines.files) {
    name = name.empty() ? "<unknown>" : apply_prefix_mappings(assembly.options.debug_prefixes, name);
    files.push_back({name});
  }
  add_line_header(chunk, version, std::array{std::string_view(directory)},
                  std::span(files).subspan(version >= 5 ? 0 : 1));

  DebugUnit unit{version, lines.files[0], directory, assembly.options.producer};
  for (PieceId piece : lines.rows.ids()) {
    if (lines.rows[piece].empty() || !chunk.pieces()[piece].section.has(SectionFlag::Execute)) continue;
    add_line_sequence(chunk, lines.rows[piece][0].label, assembly.sections.ends[piece], lines.rows[piece], true);
    unit.ranges.push_back({assembly.sections.starts[piece], assembly.sections.ends[piece]});
  }
  if (!has_own_unit && !unit.ranges.empty()) add_debug_unit(chunk, unit);
}

}  // namespace prism::assembler
