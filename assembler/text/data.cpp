#include "assembler/text/data.h"

#include <algorithm>
#include <array>
#include <bit>

#include "assembler/text/assembly.h"
#include "assembler/text/expression.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

using SizeKind = LateSize::Kind;

/// Within a structure, data only moves the offset on.
bool only_counts(Assembly& assembly, uint64_t size) {
  std::optional<int64_t>& offset = assembly.sections.absolute_offset;
  if (offset) *offset = static_cast<int64_t>(*offset + size);
  return offset.has_value();
}

void add_bytes(Assembly& assembly, std::span<const uint8_t> bytes) {
  if (only_counts(assembly, bytes.size())) return;
  check_room(assembly, bytes.size());
  assembly.chunk().add_bytes(bytes);
}

std::span<const uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

void add_gap(Assembly& assembly, LateSize late) {
  if (assembly.sections.absolute_offset)
    throw StatementError{nullptr, "expected a constant that is known at this point"};
  check_room(assembly, 0);
  Chunk& chunk = assembly.chunk();
  late.label = chunk.here();
  late.gap = chunk.add_gap();
  late.place = assembly.source.place();
  chunk.resize(late.gap, late.size);
  assembly.late.sizes.push_back(late);
}

uint64_t repeated_size(int64_t count, unsigned unit) {
  constexpr int64_t largest_count = int64_t{1} << 48;
  if (count < 0 || count > largest_count) throw StatementError{nullptr, concat("the size ", count, " is out of range")};
  return count * unit;
}

void add_repeated(Assembly& assembly, const Value& count, unsigned unit, uint64_t pattern) {
  if (!count.is_constant())
    return add_gap(assembly, {.value = count, .unit = static_cast<uint8_t>(unit), .pattern = pattern});
  const uint64_t size = repeated_size(count.addend, unit);
  if (size == 0 || only_counts(assembly, size)) return;
  const bool takes_no_room =
      pattern == 0 && assembly.section().type == SectionType::NoBits && !assembly.section().has(SectionFlag::Execute);
  if (!takes_no_room) check_room(assembly, size);
  if (pattern == 0) return assembly.chunk().add_zeros(size);
  assembly.chunk().data().zeros(size);
  store_pattern(std::span(assembly.piece().bytes).last(size), pattern, unit, assembly.machine().byte_order);
}

void integers(Assembly& assembly, Parser& parser, int size) {
  constexpr int word = 0, address = -1;
  assembly.read_data(parser,
                     size == word      ? assembly.dialect().syntax.word_size
                     : size == address ? assembly.machine().address_size
                                       : size,
                     0);
}

void wide_integers(Assembly& assembly, Parser& parser, int /*argument*/) {
  do {
    Parser literal = parser;
    std::optional<Uint128> value = read_number(literal);
    if (value && (literal.at_end() || literal.peek() == ',')) {
      parser = literal;
    } else {
      value = Int128{parser.expect_constant()};
    }
    std::array<uint8_t, 16> bytes{};
    for (size_t index = 0; index < bytes.size(); ++index) bytes[index] = static_cast<uint8_t>(*value >> (8 * index));
    if (assembly.machine().byte_order == ByteOrder::Big) std::ranges::reverse(bytes);
    add_bytes(assembly, bytes);
  } while (parser.accept(','));
}

void floats(Assembly& assembly, Parser& parser, int format) {
  assembly.read_floats(parser, static_cast<FloatFormat>(format));
}

/// `size` is that of a character, which ends the string if it is not 0.
void strings(Assembly& assembly, Parser& parser, int size) {
  if (parser.at_end()) return;
  do {
    std::string text = parser.expect_string();
    while (parser.peek() == '"') text += parser.expect_string();
    if (size != 0) text += '\0';
    if (size <= 1) {
      add_bytes(assembly, bytes_of(text));
      continue;
    }
    for (char character : text) add_repeated(assembly, {1}, size, static_cast<uint8_t>(character));
  } while (parser.accept(','));
}

void variable_length(Assembly& assembly, Parser& parser, int is_signed) {
  do {
    const Value value = expect_value(assembly, parser);
    if (!value.is_constant() || assembly.sections.absolute_offset) {
      add_gap(assembly,
              {.value = value, .kind = is_signed != 0 ? SizeKind::Signed128 : SizeKind::Unsigned128, .size = 1});
      continue;
    }
    check_room(assembly, 0);
    ByteWriter out = assembly.chunk().data();
    is_signed != 0 ? out.sleb128(value.addend) : out.uleb128(value.addend);
  } while (parser.accept(','));
}

uint8_t read_fill_byte(Parser& parser) { return parser.accept(',') ? parser.expect_constant(INT8_MIN, UINT8_MAX) : 0; }

void space(Assembly& assembly, Parser& parser, int unit) {
  const Value count = expect_value(assembly, parser);
  add_repeated(assembly, count, unit, read_fill_byte(parser));
}

/// The pattern has at most four bytes, and zeros follow them.
void fill(Assembly& assembly, Parser& parser, int /*argument*/) {
  const Value count = expect_value(assembly, parser);
  const unsigned unit = parser.accept(',') ? parser.expect_constant(0, 8) : 1;
  uint64_t pattern = zero_extend(parser.accept(',') ? parser.expect_constant() : 0, 32);
  if (unit > 4 && assembly.machine().byte_order == ByteOrder::Big) pattern <<= 8 * (unit - 4);
  if (unit != 0) add_repeated(assembly, count, unit, pattern);
}

void no_operations(Assembly& assembly, Parser& parser, int /*argument*/) {
  const int64_t size = parser.at_end() ? assembly.machine().frame.code_alignment : parser.expect_constant(0, INT32_MAX);
  if (parser.accept(',')) parser.expect_constant();
  check_room(assembly, size);
  std::vector<uint8_t> bytes(size);
  assembly.machine().fill_with_nops(bytes);
  add_bytes(assembly, bytes);
}

void origin(Assembly& assembly, Parser& parser, int /*argument*/) {
  const Value target = expect_value(assembly, parser);
  move_to_origin(assembly, target, read_fill_byte(parser));
}

void include_bytes(Assembly& assembly, Parser& parser, int /*argument*/) {
  const std::string contents = assembly.read_named_file(parser).second;
  const auto size = static_cast<int64_t>(contents.size());
  const int64_t skipped = parser.accept(',') ? parser.expect_constant(0, size) : 0;
  const int64_t count = parser.accept(',') ? parser.expect_constant(0, size - skipped) : size - skipped;
  add_bytes(assembly, bytes_of(contents).subspan(skipped, count));
}

/// The low bits of the argument give the size of the fill.
enum AlignmentStyle : uint8_t { FillSize = 7, ByBytes = 8, ByPower = 16 };

void align(Assembly& assembly, Parser& parser, int style) {
  const bool is_power = (style & ByPower) != 0 || ((style & ByBytes) == 0 && assembly.dialect().syntax.aligns_by_power);
  const Parser start = parser;
  const int64_t largest = is_power ? limits::assembly_alignment_power : 1 << limits::assembly_alignment_power;
  const int64_t amount = parser.at_end() ? (is_power ? 2 : 0) : parser.expect_constant(0, largest);
  const uint64_t alignment = is_power ? uint64_t{1} << amount : std::max<int64_t>(amount, 1);
  if (!std::has_single_bit(alignment)) start.fail("the alignment is not a power of two");
  Fill pattern;
  if (parser.accept(',') && parser.peek() != ',' && !parser.at_end()) {
    pattern = {static_cast<uint32_t>(parser.expect_constant()), static_cast<uint8_t>(style & FillSize)};
    // A fill of one-byte no-ops stands for no-ops of any length.
    std::array<uint8_t, 1> shortest_nop{};
    assembly.machine().fill_with_nops(shortest_nop);
    if (pattern.size == 1 && pattern.pattern != 0 && pattern.pattern == shortest_nop[0] &&
        assembly.section().has(SectionFlag::Execute))
      pattern = {};
  }
  const int64_t max_padding = parser.accept(',') ? parser.expect_constant(0, INT64_MAX) : 0;
  if (std::optional<int64_t>& offset = assembly.sections.absolute_offset) {
    offset = align_up(*offset, alignment);
    return;
  }
  if (assembly.section().type != SectionType::NoBits || pattern.pattern != 0) check_room(assembly, alignment);
  assembly.chunk().align(alignment, max_padding == 0 ? UINT64_MAX : max_padding, pattern);
}

RelocationName read_relocation_name(Assembly& assembly, Parser& parser) {
  if (is_decimal_digit(parser.peek())) return {static_cast<RelocationType>(parser.expect_constant(0, UINT8_MAX)), 0};
  const Parser start = parser;
  const std::string_view name = parser.expect_name();
  if (name == "BFD_RELOC_NONE" || (name.starts_with("R_") && name.ends_with("_NONE"))) return {0, 0};
  for (uint8_t size : {1, 2, 4, 8}) {
    const RelocationType type =
        name == concat("BFD_RELOC_", 8 * size) ? assembly.machine().data_relocation(size, false, 0) : 0;
    if (type != 0) return {type, size};
  }
  const std::optional<RelocationName> found = assembly.dialect().find_relocation(name);
  if (!found) start.fail(concat("unknown relocation '", name, "'"));
  return *found;
}

void relocation(Assembly& assembly, Parser& parser, int /*argument*/) {
  Value position = expect_value(assembly, parser);
  const Value here{0, assembly.here()};
  if (position.is_constant()) {
    // A number counts from the start of the section.
    position.plus = assembly.names.add_nameless();
    assembly.names[position.plus] = {.kind = Name::Kind::Label,
                                     .label = assembly.chunk().section_start(assembly.section())};
  }
  parser.expect(',');
  const RelocationName name = read_relocation_name(assembly, parser);
  const Value target = parser.accept(',') ? expect_value(assembly, parser) : here;
  assembly.late.relocations.push_back({position, target, name, assembly.source.place()});
}

constexpr auto directives = std::to_array<Directive>({
    {".byte", integers, 1},
    {".2byte", integers, 2},
    {".short", integers, 2},
    {".hword", integers, 2},
    {".value", integers, 2},
    {".4byte", integers, 4},
    {".long", integers, 4},
    {".int", integers, 4},
    {".8byte", integers, 8},
    {".quad", integers, 8},
    {".word", integers, 0},
    {".dc.a", integers, -1},
    {".dc.b", integers, 1},
    {".dc.w", integers, 2},
    {".dc.l", integers, 4},
    {".octa", wide_integers},
    {".float", floats, static_cast<int>(FloatFormat::Single)},
    {".single", floats, static_cast<int>(FloatFormat::Single)},
    {".double", floats, static_cast<int>(FloatFormat::Double)},
    {".ascii", strings, 0},
    {".asciz", strings, 1},
    {".string", strings, 1},
    {".string8", strings, 1},
    {".string16", strings, 2},
    {".string32", strings, 4},
    {".string64", strings, 8},
    {".uleb128", variable_length, 0},
    {".sleb128", variable_length, 1},
    {".space", space, 1},
    {".skip", space, 1},
    {".zero", space, 1},
    {".ds.b", space, 1},
    {".ds.w", space, 2},
    {".ds.l", space, 4},
    {".fill", fill},
    {".nop", no_operations},
    {".nops", no_operations},
    {".org", origin},
    {".incbin", include_bytes, 0, Directive::Scope::Object},
    {".align", align, 1},
    {".balign", align, ByBytes | 1},
    {".balignw", align, ByBytes | 2},
    {".balignl", align, ByBytes | 4},
    {".p2align", align, ByPower | 1},
    {".p2alignw", align, ByPower | 2},
    {".p2alignl", align, ByPower | 4},
    {".reloc", relocation},
});

}  // namespace

std::span<const Directive> data_directives() { return directives; }

void check_room(Assembly& assembly, uint64_t size) {
  if (assembly.piece().size() + size <= limits::assembly_section_bytes) return;
  throw StatementError{nullptr,
                       concat("the section would be larger than ", limits::assembly_section_bytes >> 30, " GiB")};
}

void move_to_origin(Assembly& assembly, const Value& origin, uint8_t fill) {
  if (assembly.sections.absolute_offset && origin.is_constant()) {
    assembly.sections.absolute_offset = origin.addend;
    return;
  }
  const NameId here = assembly.here();
  const Label& position = assembly.chunk().label(assembly.names[here].label);
  const Value distance = origin.is_constant() && position.fragments_before == 0
                             ? Value{origin.addend - static_cast<int64_t>(position.offset)}
                             : assembly.names.apply(Operator::Subtract, origin, {0, here});
  if (!distance.is_constant()) return add_gap(assembly, {.value = origin, .kind = SizeKind::Origin, .pattern = fill});
  if (distance.addend < 0) throw StatementError{nullptr, "'.org' cannot move backwards"};
  add_repeated(assembly, distance, 1, fill);
}

void Assembly::read_data(Parser& parser, unsigned size, ModifierId modifier) {
  if (parser.at_end()) return;
  do {
    Value value = expect_value(*this, parser);
    if (only_counts(*this, size)) continue;
    check_room(*this, size);
    if (modifier != 0) value.modifier = modifier;
    if (value.is_constant()) {
      const int64_t number = fold_modifier(*dialect_, value);
      check_fit(number, size);
      chunk_->add_integer(number, size);
    } else {
      late.values.push_back({value, chunk_->here(), source.place(), static_cast<uint8_t>(size)});
      chunk_->add_integer(0, size);
    }
  } while (parser.accept(','));
}

void Assembly::read_floats(Parser& parser, FloatFormat format) {
  const size_t size = format == FloatFormat::Single   ? 4
                      : format == FloatFormat::Double ? 8
                      : format == FloatFormat::X87    ? 10
                                                      : 16;
  if (parser.at_end()) return;
  do {
    const std::optional<ExactFloat> value = parser.floating(format);
    if (!value) parser.fail("expected a floating-point number");
    std::array<uint8_t, 16> bytes{};
    value->store(bytes.data(), machine_->byte_order);
    add_bytes(*this, std::span(bytes).first(size));
  } while (parser.accept(','));
}

}  // namespace prism::assembler
