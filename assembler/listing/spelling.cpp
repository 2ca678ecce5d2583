#include "assembler/listing/spelling.h"

#include <algorithm>

#include "assembler/byte_writer.h"
#include "assembler/text/parser.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr size_t shortest_text = 6, longest_text = 72, shortest_zeros = 8, numbers_per_line = 8;

bool is_text(uint8_t byte) { return (byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t'; }

template <class Test>
size_t leading(std::span<const uint8_t> bytes, size_t most, Test test) {
  bytes = bytes.first(std::min(most, bytes.size()));
  return std::ranges::find_if_not(bytes, test) - bytes.begin();
}

std::string flag_letters(const Section& section) {
  constexpr std::pair<uint32_t, char> letters[] = {{SectionFlag::Allocate, 'a'},    {SectionFlag::Write, 'w'},
                                                   {SectionFlag::Execute, 'x'},     {SectionFlag::Merge, 'M'},
                                                   {SectionFlag::Strings, 'S'},     {SectionFlag::LinkOrder, 'o'},
                                                   {SectionFlag::ThreadLocal, 'T'}, {SectionFlag::Retain, 'R'}};
  std::string text;
  for (const auto& [flag, letter] : letters) {
    if (section.has(flag)) text += letter;
  }
  return text;
}

std::string type_name(uint32_t type) {
  switch (type) {
    case SectionType::Bits: return "progbits";
    case SectionType::Note: return "note";
    case SectionType::NoBits: return "nobits";
    case SectionType::InitArray: return "init_array";
    case SectionType::FiniArray: return "fini_array";
    case SectionType::PreinitArray: return "preinit_array";
    default: return concat(type);
  }
}

}  // namespace

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const auto byte = static_cast<uint8_t>(character);
    if (character == '"' || character == '\\') {
      append(literal, '\\', character);
    } else if (character == '\n' || character == '\t') {
      literal += character == '\n' ? "\\n" : "\\t";
    } else if (is_text(byte)) {
      literal += character;
    } else {
      append(literal, '\\', byte >> 6, byte >> 3 & 7, byte & 7);
    }
  }
  return literal + '"';
}

std::string symbol_spelling(std::string_view name) {
  const bool is_plain = !name.empty() && !is_decimal_digit(name[0]) && name[0] != '$' && name != "." &&
                        std::ranges::all_of(name, is_name_character);
  if (is_plain) return std::string(name);
  // A name knows no other escapes.
  std::string quoted = "\"";
  for (const char character : name) append(quoted, character == '"' || character == '\\' ? "\\" : "", character);
  return quoted + '"';
}

std::string section_directive(const Section& section) {
  const Section usual = Section::named(section.name);
  const bool has_directive = section.name == ".text" || section.name == ".data";
  if (has_directive && section.flags == usual.flags) return concat('\t', section.name, '\n');
  const auto spelling = [](std::string_view name) {
    return std::ranges::all_of(name, [](char each) { return is_name_character(each) || each == '-'; })
               ? std::string(name)
               : string_literal(name);
  };
  std::string text =
      concat("\t.section ", spelling(section.name), ",\"", flag_letters(section), "\",%", type_name(section.type));
  if (section.has(SectionFlag::Merge)) append(text, ',', section.entry_size);
  if (section.has(SectionFlag::LinkOrder)) append(text, ',', spelling(section.link));
  return text + '\n';
}

std::string data_directive(unsigned size) { return size == 1 ? ".byte" : concat('.', size, "byte"); }

void append_data(std::string& out, std::span<const uint8_t> bytes, unsigned unit, ByteOrder order, bool expects_text) {
  size_t on_line = 0;  // How many numbers the open line holds.
  const auto end_line = [&] {
    if (std::exchange(on_line, 0) != 0) out += '\n';
  };
  for (size_t done = 0, length = 0; done < bytes.size(); done += length) {
    const std::span<const uint8_t> rest = bytes.subspan(done);
    const size_t text =
        expects_text ? leading(rest, longest_text, std::identity()) : leading(rest, longest_text, is_text);
    const size_t zeros = leading(rest, SIZE_MAX, std::logical_not());
    if (text >= shortest_text || (expects_text && zeros < shortest_zeros)) {
      const bool is_terminated = text < rest.size() && rest[text] == 0;
      end_line();
      append(out, is_terminated ? "\t.asciz " : "\t.ascii ",
             string_literal({reinterpret_cast<const char*>(rest.data()), text}), '\n');
      length = text + (is_terminated ? 1 : 0);
    } else if (zeros >= shortest_zeros || (zeros == rest.size() && on_line == 0)) {
      length = zeros == rest.size() ? zeros : zeros - (done + zeros) % unit;
      end_line();
      append(out, "\t.zero ", length, '\n');
    } else {
      length = done % unit == 0 && rest.size() >= unit ? unit : 1;
      if (length != unit || on_line == numbers_per_line) end_line();
      append(out, on_line++ == 0 ? concat('\t', data_directive(length), ' ') : ", ",
             load_integer(rest.data(), length, order));
      if (length != unit) end_line();
    }
  }
  end_line();
}

}  // namespace prism::assembler
