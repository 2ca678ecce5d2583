#include "assembler/tablegen/rows.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "support/text.h"

namespace prism::tablegen {
namespace {

using assembler::KindCategory;
using assembler::Property;
using assembler::Role;

constexpr size_t npos = std::string_view::npos;

constexpr std::array<std::pair<std::string_view, uint32_t>, 14> property_names = {{
    {"reads_flags", Property::ReadsFlags},
    {"sets_flags", Property::SetsFlags},
    {"loads", Property::Loads},
    {"stores", Property::Stores},
    {"side_effects", Property::SideEffects},
    {"branch", Property::Branch},
    {"call", Property::Call},
    {"return", Property::Return},
    {"barrier", Property::Barrier},
    {"delay_slot", Property::DelaySlot},
    {"commutes", Property::Commutes},
    {"alias", Property::Alias},
    {"macro", Property::Macro},
    {"unparsed", Property::Unparsed},
}};

bool at_clause_end(const Scanner& scanner) { return scanner.at_end() || scanner.at(',') || scanner.at('='); }

bool is_binary(std::string_view word) { return word.find_first_not_of("01_") == npos; }

bool is_pattern_item(std::string_view word) {
  return !word.empty() && (is_binary(word) || word.find_first_of(":[;") != npos);
}

void add_operand(std::vector<RowOperand>& operands, const std::string& name, unsigned kind_index, bool optional,
                 const Table& table) {
  const Kind& kind = table.kinds[kind_index];
  if (kind.category != KindCategory::Group) {
    operands.push_back({.name = name, .kind = kind_index, .register_class = kind.register_class, .optional = optional});
    return;
  }
  const size_t first = operands.size();
  for (RowOperand member : kind.members) {
    member.name = concat(name, ".", member.name);
    operands.push_back(std::move(member));
  }
  operands[first].group = kind_index;
}

class RowReader {
 public:
  RowReader(Scanner& scanner, const Table& table) : scanner_(scanner), table_(table) {}

  Row read() {
    row_.place = scanner_.place();
    row_.name = scanner_.word();
    if (!scanner_.at('"')) scanner_.fail(concat("'", row_.name, "' is no declaration, and has no syntax in quotes"));
    const std::string syntax = scanner_.quoted();
    const std::vector<std::string> pattern = read_encoding();
    while (!scanner_.at_end()) read_clause();
    check_operands();
    translate_syntax(syntax);
    translate_pattern(pattern);
    if (!can_be_parsed()) row_.properties |= Property::Unparsed;
    return std::move(row_);
  }

 private:
  std::vector<std::string> read_encoding() {
    std::vector<std::string> pattern;
    if (scanner_.accept("pseudo")) {
      row_.properties |= Property::Pseudo;
    } else if (scanner_.at('{')) {
      row_.properties |= Property::Custom;
      row_.form = scanner_.braced();
    } else {
      while (is_pattern_item(scanner_.peek())) pattern.push_back(scanner_.word());
      if (pattern.empty()) scanner_.fail("expected a bit pattern, '{' or 'pseudo'");
    }
    return pattern;
  }

  void read_clause() {
    const std::string word = scanner_.word();
    if (word == ",") return;
    if (word == "def") {
      add_operands(Role::Def);
    } else if (word == "early") {
      add_operands(Role::EarlyDef);
    } else if (word == "use") {
      add_operands(Role::Use);
    } else if (word == "writes" || word == "reads") {
      std::vector<unsigned>& registers = word == "writes" ? row_.implicit_defs : row_.implicit_uses;
      for (unsigned id : read_registers(scanner_, table_)) registers.push_back(id);
    } else if (word == "needs") {
      while (!at_clause_end(scanner_))
        row_.features |= uint64_t{1} << find(table_.features, scanner_.word(), "feature");
    } else if (word == "let") {
      const unsigned operand = operand_index(scanner_.word());
      scanner_.expect("=");
      row_.computed.push_back({operand, read_code()});
    } else if (word == "first" || word == "last") {
      row_.rank = word == "first" ? -1 : 1;
    } else if (word == "else") {
      row_.fallback = scanner_.word();
      if (row_.fallback.starts_with('*')) row_.fallback.replace(0, 1, row_.name);
    } else {
      row_.properties |= property(word);
    }
  }

  /// Up to the next comma outside parentheses.
  std::string read_code() {
    std::string code;
    for (int depth = 0; !scanner_.at_end() && (depth > 0 || !scanner_.at(','));) {
      const std::string word = scanner_.word();
      depth += word == "(" ? 1 : word == ")" ? -1 : 0;
      append(code, code.empty() ? "" : " ", word);
    }
    return code;
  }

  /// Text must be one instruction, and give all the operands that do not follow from others.
  bool can_be_parsed() const {
    const bool is_pseudo = (row_.properties & (Property::Pseudo | Property::Macro)) == Property::Pseudo;
    if (is_pseudo || row_.syntax.find(';') != npos) return false;
    uint32_t known = shown_;
    for (const Computed& computed : row_.computed) known |= 1U << computed.operand;
    for (unsigned index = 0; index < row_.operands.size(); ++index) {
      const RowOperand& operand = row_.operands[index];
      const bool is_fixed = operand.register_class && table_.classes[*operand.register_class].members.size() == 1;
      const bool follows = operand.tied_to && (known >> *operand.tied_to & 1) != 0;
      if ((known >> index & 1) == 0 && !operand.optional && !is_fixed && !follows) return false;
    }
    return true;
  }

  unsigned find(const std::vector<std::string>& names, const std::string& name, std::string_view what) const {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) scanner_.fail(concat("unknown ", what, " '", name, "'"));
    return found - names.begin();
  }

  uint32_t property(const std::string& word) const {
    for (const auto& [name, bit] : property_names) {
      if (name == word) return bit;
    }
    return 1U << (assembler::first_trait_bit + find(table_.traits, word, "clause or property"));
  }

  void add_operands(Role role) {
    for (RowOperand& operand : read_operands(scanner_, table_)) {
      if (role != Role::Use && !operand.register_class) scanner_.fail(concat("'", operand.name, "' is no register"));
      if (const size_t sign = operand.name.find('='); sign != npos) {
        ties_.emplace_back(row_.operands.size(), operand.name.substr(sign + 1));
        operand.name.resize(sign);
      }
      if (find_operand(operand.name)) scanner_.fail(concat("two operands are named '", operand.name, "'"));
      operand.role = role;
      row_.operands.push_back(std::move(operand));
    }
  }

  std::optional<unsigned> find_operand(std::string_view name) const {
    for (unsigned index = 0; index < row_.operands.size(); ++index) {
      if (row_.operands[index].name == name) return index;
    }
    return std::nullopt;
  }

  unsigned operand_index(std::string_view name) const {
    const std::optional<unsigned> index = find_operand(name);
    if (!index) scanner_.fail(concat("'", row_.name, "' has no operand '", name, "'"));
    return *index;
  }

  void check_operands() {
    if (row_.operands.size() > assembler::max_operands) scanner_.fail("too many operands");
    for (const auto& [def, use_name] : ties_) {
      const unsigned use = operand_index(use_name);
      RowOperand& used = row_.operands[use];
      if (!row_.operands[def].is_def() || used.is_def() || !used.register_class || used.tied_to) {
        scanner_.fail("a tie joins one def to one register use");
      }
      row_.operands[def].tied_to = use;
      used.tied_to = def;
    }
  }

  void translate_syntax(std::string_view text) {
    while (!text.empty()) {
      size_t length = 1;
      if (text.starts_with("{{") || text.starts_with("}}")) {
        row_.syntax += text[0];
        length = 2;
      } else if (text.starts_with("(?") || text.starts_with("?)")) {
        row_.syntax += text[0] == '(' ? assembler::optional_start : assembler::optional_end;
        length = 2;
      } else if (text[0] == '{') {
        length = text.find('}') + 1;
        if (length == 0) scanner_.fail("the syntax lacks a '}'");
        add_placeholder(text.substr(1, length - 2));
      } else {
        row_.syntax += text[0];
      }
      text.remove_prefix(length);
    }
  }

  void add_placeholder(std::string_view name) {
    for (unsigned index = 0; index < row_.operands.size(); ++index) {
      if (row_.operands[index].group && row_.operands[index].name.starts_with(concat(name, "."))) {
        row_.syntax += {assembler::group_marker, static_cast<char>('A' + index)};
        shown_ |= low_mask(table_.kinds[row_.operands[index].group.value_or(0)].members.size()) << index;
        return;
      }
    }
    row_.syntax += {assembler::operand_marker, static_cast<char>('A' + operand_index(name))};
    shown_ |= 1U << operand_index(name);
  }

  void translate_pattern(const std::vector<std::string>& pattern) {
    if (pattern.empty()) return;
    row_.words.emplace_back();
    for (std::string_view item : pattern) {
      const bool ends_word = item.ends_with(';');
      if (ends_word) item.remove_suffix(1);
      add_item(item);
      if (ends_word) row_.words.emplace_back();
    }
    for (const Word& word : row_.words) {
      if (word.width == 0 || word.width > 64 || word.width % (8 * table_.unit_size) != 0) {
        scanner_.fail(concat("the pattern of '", row_.name, "' has ", word.width, " bits"));
      }
    }
  }

  void add_item(std::string_view item) {
    if (is_binary(item)) {
      for (char digit : item) {
        if (digit != '_') add_bits(digit - '0', 1);
      }
    } else if (const size_t open = item.find('['); open != npos && item.ends_with(']')) {
      const std::string_view slice = item.substr(open + 1, item.size() - open - 2);
      const size_t colon = slice.find(':');
      const long high = scanner_.to_number(slice.substr(0, colon));
      const long low = colon == npos ? high : scanner_.to_number(slice.substr(colon + 1));
      add_field(item.substr(0, open), low, high - low + 1);
    } else {
      const std::string_view value = item.substr(0, item.find(':'));
      const long width = scanner_.to_number(item.substr(std::min(value.size() + 1, item.size())));
      if (std::isdigit(item[0])) {
        add_bits(scanner_.to_number(value), width);
      } else {
        add_field(value, 0, width);
      }
    }
  }

  /// Items come highest first, so each one pushes those before it up.
  void add_bits(uint64_t value, long width) {
    if (width < 1 || width > 63 || value >> width != 0)
      scanner_.fail(concat(value, " does not fit in ", width, " bits"));
    Word& word = row_.words.back();
    word.bits = word.bits << width | value;
    word.width += width;
    for (assembler::FieldInfo& field : word.fields) field.to += width;
  }

  void add_field(std::string_view name, long from, long width) {
    add_bits(0, width);
    row_.words.back().fields.push_back(
        {static_cast<uint8_t>(operand_index(name)), static_cast<uint8_t>(from), static_cast<uint8_t>(width), 0});
  }

  Scanner& scanner_;
  const Table& table_;
  Row row_;
  uint32_t shown_ = 0;  ///< A bit for each operand in the syntax.
  std::vector<std::pair<unsigned, std::string>> ties_;
};

}  // namespace

Row read_row(Scanner& scanner, const Table& table) { return RowReader(scanner, table).read(); }

std::vector<RowOperand> read_operands(Scanner& scanner, const Table& table) {
  std::vector<RowOperand> operands;
  std::vector<std::string> waiting;  // Names that share the next kind.
  while (!at_clause_end(scanner)) {
    const std::string word = scanner.word();
    const size_t colon = word.find(':');
    waiting.push_back(word.substr(0, colon));
    if (colon == npos) continue;
    std::string kind_name = word.substr(colon + 1);
    const bool optional = kind_name.ends_with('?');
    if (optional) kind_name.pop_back();
    const std::optional<unsigned> kind = table.find_kind(kind_name);
    if (!kind) scanner.fail(concat("unknown kind '", kind_name, "'"));
    for (const std::string& name : waiting) add_operand(operands, name, *kind, optional, table);
    waiting.clear();
  }
  if (!waiting.empty()) scanner.fail(concat("the operand '", waiting.back(), "' has no kind"));
  return operands;
}

std::vector<unsigned> read_registers(Scanner& scanner, const Table& table) {
  const auto register_named = [&](const std::string& name) {
    const std::optional<unsigned> id = table.find_register(name);
    if (!id) scanner.fail(concat("unknown register '", name, "'"));
    return *id;
  };
  std::vector<unsigned> registers;
  while (!at_clause_end(scanner)) {
    const std::string word = scanner.word();
    const std::optional<unsigned> named_class = table.find_class(word);
    if (const size_t dots = word.find(".."); dots != npos) {
      const unsigned last = register_named(word.substr(dots + 2));
      for (unsigned id = register_named(word.substr(0, dots)); id <= last; ++id) registers.push_back(id);
    } else if (named_class && !table.find_register(word)) {
      for (unsigned id : table.classes[*named_class].members) registers.push_back(id);
    } else {
      registers.push_back(register_named(word));
    }
  }
  return registers;
}

}  // namespace prism::tablegen
