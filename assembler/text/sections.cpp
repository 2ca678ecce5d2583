#include "assembler/text/sections.h"

#include <algorithm>
#include <array>

#include "assembler/text/assembly.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

struct NamedValue {
  std::string_view name;
  uint32_t value;
};

constexpr uint32_t unwind_type = 0x70000001;

constexpr auto types = std::to_array<NamedValue>({{"progbits", SectionType::Bits},
                                                  {"nobits", SectionType::NoBits},
                                                  {"note", SectionType::Note},
                                                  {"init_array", SectionType::InitArray},
                                                  {"fini_array", SectionType::FiniArray},
                                                  {"preinit_array", SectionType::PreinitArray},
                                                  {"unwind", unwind_type}});

constexpr auto flag_letters = std::to_array<NamedValue>({{"a", SectionFlag::Allocate},
                                                         {"w", SectionFlag::Write},
                                                         {"x", SectionFlag::Execute},
                                                         {"M", SectionFlag::Merge},
                                                         {"S", SectionFlag::Strings},
                                                         {"G", SectionFlag::Group},
                                                         {"T", SectionFlag::ThreadLocal},
                                                         {"o", SectionFlag::LinkOrder},
                                                         {"R", SectionFlag::Retain},
                                                         {"e", SectionFlag::Exclude},
                                                         {"?", 0}});

/// The attributes that GNU as gives a section by its name alone.
Section by_name(std::string_view name) {
  if (name == ".init" || name == ".fini") return Section::text(name);
  if (name == ".note.GNU-stack") return {std::string(name)};
  if (name == ".sdata" || name == ".data1" || name == ".got" || name == ".toc" || name == ".persistent")
    return Section::data(name);
  if (name == ".sbss") return Section::zeros(name);
  if (name == ".rodata1" || name == ".sdata2") return Section::read_only(name);
  return Section::named(name);
}

/// Unless it is in quotes, it runs up to a comma or a space.
std::string read_section_name(Parser& parser) {
  if (parser.peek() == '"') return parser.expect_string();
  const std::string_view rest = parser.rest();
  const std::string_view name = rest.substr(0, rest.find_first_of(", \t"));
  if (name.empty()) parser.fail("expected a name");
  parser.move_to(name.data() + name.size());
  return std::string(name);
}

uint32_t flags_of(const Parser& place, std::string_view letters) {
  if (Parser number = place.with_text(letters); is_decimal_digit(number.peek()))
    return number.expect_constant(0, UINT32_MAX);
  uint32_t flags = 0;
  for (const char& letter : letters) {
    const auto* found = std::ranges::find(flag_letters, std::string_view(&letter, 1), &NamedValue::name);
    if (found == flag_letters.end()) place.fail(concat("unknown section flag '", letter, "'"));
    flags |= found->value;
  }
  return flags;
}

void read_type(Parser& parser, Section& section) {
  Parser next = parser;
  if (!next.accept(',') || (!next.accept('@') && !next.accept('%') && next.peek() != '"')) return;
  parser = next;
  if (is_decimal_digit(parser.peek())) {
    section.type = parser.expect_constant(0, UINT32_MAX);
    return;
  }
  const auto* found = std::ranges::find(types, parser.name(), &NamedValue::name);
  if (found == types.end()) next.fail("unknown section type");
  const bool is_array = section.type >= SectionType::InitArray && section.type <= SectionType::PreinitArray;
  if (!is_array) section.type = found->value;
}

std::string read_linked_section(Assembly& assembly, Parser& parser) {
  std::string name = read_section_name(parser);
  const NameId id = assembly.names.find(name);
  if (!id || assembly.names[id].kind != Name::Kind::Label) return name;
  Chunk& chunk = assembly.chunk();
  return chunk.pieces()[chunk.label(assembly.names[id].label).piece].section.name;
}

/// `"flags", @type, entry size, linked symbol, group, comdat, unique, number`, as far as the flags ask for them.
void read_attributes(Assembly& assembly, Parser& parser, Section& section) {
  const Parser place = parser;
  const std::string letters = parser.expect_string();
  section.flags |= flags_of(place, letters);
  read_type(parser, section);
  if (section.has(SectionFlag::Merge)) {
    parser.expect(',');
    section.entry_size = parser.expect_constant(0, UINT32_MAX);
  }
  if (section.has(SectionFlag::LinkOrder) && parser.accept(',')) section.link = read_linked_section(assembly, parser);
  if (section.has(SectionFlag::Group)) {
    parser.expect(',');
    section.group = read_section_name(parser);
  } else if (letters.find('?') != std::string::npos) {
    section.group = assembly.section().group;
    section.is_comdat = assembly.section().is_comdat;
    section.flags |= assembly.section().flags & SectionFlag::Group;
  }
  while (parser.accept(',')) {
    if (parser.accept_word("unique")) {
      parser.expect(',');
      section.unique = 1 + parser.expect_constant(0, UINT32_MAX - 1);
    } else if (parser.accept_word("comdat")) {
      section.is_comdat = true;
    } else {
      parser.fail("expected 'comdat' or 'unique'");
    }
  }
}

uint32_t read_subsection(Parser& parser) { return parser.at_end() ? 0 : parser.expect_constant(0, INT32_MAX); }

void named_section(Assembly& assembly, Parser& parser, int pushes) {
  Section section = by_name(read_section_name(parser));
  bool has_more = parser.accept(',');
  if (has_more && pushes != 0 && parser.peek() != '"') {
    section.subsection = read_subsection(parser);
    has_more = parser.accept(',');
  }
  if (has_more) read_attributes(assembly, parser, section);
  if (pushes != 0) return assembly.push_section(section);
  assembly.enter_section(section);
}

enum Standard : uint8_t { Text, Data, Zeros, Current };

void standard_section(Assembly& assembly, Parser& parser, int which) {
  Section section = which == Text    ? Section::text()
                    : which == Data  ? Section::data()
                    : which == Zeros ? Section::zeros()
                                     : assembly.section();
  section.subsection = read_subsection(parser);
  assembly.enter_section(section);
}

void pop(Assembly& assembly, Parser& /*parser*/, int /*argument*/) { assembly.pop_section(); }

void previous(Assembly& assembly, Parser& /*parser*/, int /*argument*/) {
  Sections& sections = assembly.sections;
  if (sections.absolute_offset) return sections.absolute_offset.reset();
  if (!sections.previous) return assembly.warn("there is no previous section");
  assembly.chunk().resume(std::exchange(sections.previous, assembly.chunk().current_piece()));
}

void structure(Assembly& assembly, Parser& parser, int /*argument*/) {
  assembly.sections.absolute_offset = parser.at_end() ? 0 : parser.expect_constant();
}

void identify(Assembly& assembly, Parser& parser, int /*argument*/) {
  const std::string text = parser.expect_string();
  assembly.push_section({".comment", SectionType::Bits, SectionFlag::Merge | SectionFlag::Strings, 1});
  ByteWriter out = assembly.chunk().data();
  if (out.size() == 0) out.u8(0);
  out.string(text);
  assembly.pop_section();
}

void attribute(Assembly& assembly, Parser& parser, int /*argument*/) {
  const int64_t tag = parser.expect_constant(0, UINT32_MAX);
  parser.expect(',');
  assembly.set_attribute(tag, parser.expect_constant());
}

constexpr Directive::Scope object = Directive::Scope::Object;

constexpr auto directives = std::to_array<Directive>({
    {".section", named_section, 0, object},
    {".sect", named_section, 0, object},
    {".pushsection", named_section, 1, object},
    {".popsection", pop, 0, object},
    {".previous", previous, 0, object},
    {".text", standard_section, Text, object},
    {".data", standard_section, Data, object},
    {".bss", standard_section, Zeros, object},
    {".subsection", standard_section, Current, object},
    {".struct", structure, 0, object},
    {".offset", structure, 0, object},
    {".ident", identify, 0, object},
    {".gnu_attribute", attribute, 0, object},
});

}  // namespace

std::span<const Directive> section_directives() { return directives; }

void begin_sections(Assembly& assembly) {
  Sections& sections = assembly.sections;
  sections = {.declared = std::move(sections.declared)};
  if (assembly.is_inline()) {
    sections.pieces[{assembly.section().key(), 0}] = assembly.chunk().current_piece();
    return;
  }
  assembly.enter_section(Section::text());
  if (assembly.setting != Assembly::Setting::File) return;
  for (const Section& section : {Section::data(), Section::zeros(), Section::text()}) assembly.enter_section(section);
  sections.previous = {};
}

void close_sections(Assembly& assembly) {
  Chunk& chunk = assembly.chunk();
  const PieceId current = chunk.current_piece();
  const bool pads = assembly.setting == Assembly::Setting::File && assembly.machine().elf.pads_code_sections;
  assembly.sections.ends.clear();
  for (PieceId id : chunk.pieces().ids()) {
    chunk.resume(id);
    chunk.flush_literals();
    if (pads && assembly.section().has(SectionFlag::Execute))
      chunk.align(std::min<uint64_t>(assembly.piece().alignment, 4));
    assembly.sections.ends.add(chunk.here());
  }
  chunk.resume(current);
}

void Assembly::enter_section(const Section& section) {
  needs_object = true;
  sections.absolute_offset.reset();
  sections.previous = chunk_->current_piece();
  std::string key = section.key();
  Section attributes = sections.declared.try_emplace(key, section).first->second;
  attributes.subsection = section.subsection;
  PieceId& id = sections.pieces[{std::move(key), section.subsection}];
  if (id) return chunk_->resume(id);
  id = chunk_->add_piece(attributes);
  sections.starts.resize(id.index + 1);
  sections.starts[id] = chunk_->here();
}

void Assembly::push_section(const Section& section) {
  sections.stack.push_back({chunk_->current_piece(), sections.previous});
  enter_section(section);
}

void Assembly::pop_section() {
  if (sections.stack.empty()) return warn("there is no '.pushsection' for this");
  sections.absolute_offset.reset();
  chunk_->resume(sections.stack.back().current);
  sections.previous = sections.stack.back().previous;
  sections.stack.pop_back();
}

}  // namespace prism::assembler
