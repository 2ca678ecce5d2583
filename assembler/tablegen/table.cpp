// Reads the declarations of a table, and checks what spans several of them.
#include "assembler/tablegen/table.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <set>

#include "assembler/tablegen/lines.h"
#include "assembler/tablegen/rows.h"
#include "support/text.h"

namespace prism::tablegen {
namespace {

using assembler::KindCategory;

template <class Named>
std::optional<unsigned> find_named(const std::vector<Named>& items, std::string_view name) {
  const auto found = std::find_if(items.begin(), items.end(), [&](const Named& item) { return item.name == name; });
  if (found == items.end()) return std::nullopt;
  return found - items.begin();
}

template <class Named>
void add_named(std::vector<Named>& items, Named item, size_t limit, const Scanner& scanner) {
  if (find_named(items, item.name)) scanner.fail(concat("'", item.name, "' is declared twice"));
  if (items.size() == limit) scanner.fail(concat("there can be only ", limit, " of these"));
  items.push_back(std::move(item));
}

void read_names(Scanner& scanner, std::vector<std::string>& names, size_t limit) {
  while (!scanner.at_end()) names.push_back(scanner.word());
  if (names.size() > limit) scanner.fail(concat("there can be only ", limit, " of these"));
}

void read_register(Scanner& scanner, Table& table) {
  Register declared{.name = scanner.word()};
  while (scanner.at('"')) declared.spellings.push_back(scanner.quoted());
  if (declared.spellings.empty()) declared.spellings.push_back(declared.name);
  if (scanner.accept("encoding")) declared.encoding = scanner.number();
  if (scanner.accept("dwarf")) declared.dwarf = static_cast<int>(scanner.number());
  if (scanner.accept("covers")) {
    for (unsigned part : read_registers(scanner, table)) {
      for (unsigned unit : table.registers[part].units) declared.units.push_back(unit);
    }
  } else {
    declared.units.push_back(table.register_unit_count++);
  }
  add_named(table.registers, std::move(declared), assembler::max_registers, scanner);
}

void read_register_names(Scanner& scanner, Table& table) {
  const std::string name = scanner.word();
  const std::optional<unsigned> id = table.find_register(name);
  if (!id) scanner.fail(concat("unknown register '", name, "'"));
  const unsigned spelling = scanner.accept("spelling") ? scanner.number() : 0;
  while (scanner.at('"')) table.register_names.push_back({scanner.quoted(), *id, spelling});
}

void read_class(Scanner& scanner, Table& table) {
  RegisterClass declared{.name = scanner.word(), .members = read_registers(scanner, table)};
  if (std::set(declared.members.begin(), declared.members.end()).size() != declared.members.size()) {
    scanner.fail("a register is listed twice");
  }
  add_named(table.classes, std::move(declared), assembler::no_class, scanner);
}

void read_kind(Scanner& scanner, Table& table) {
  Kind kind{.name = scanner.word()};
  if (scanner.accept("register")) {
    kind.category = KindCategory::Register;
    const std::string name = scanner.word();
    kind.register_class = table.find_class(name);
    if (!kind.register_class) scanner.fail(concat("unknown class '", name, "'"));
    if (scanner.accept("spelling")) kind.spelling = scanner.number();
  } else if (scanner.accept("label")) {
    kind.category = KindCategory::Label;
  } else {
    scanner.expect("immediate");
  }
  if (!kind.register_class || !scanner.at_end()) {
    scanner.expect("=");
    kind.code = scanner.remainder();
  }
  add_named(table.kinds, std::move(kind), assembler::no_kind, scanner);
}

void read_group(Scanner& scanner, Table& table) {
  Kind kind{.name = scanner.word(), .category = KindCategory::Group, .members = read_operands(scanner, table)};
  if (kind.members.empty()) scanner.fail("a group needs members");
  scanner.expect("=");
  kind.code = scanner.remainder();
  add_named(table.kinds, std::move(kind), assembler::no_kind, scanner);
}

void add_row(Scanner& scanner, Table& table) {
  Row row = read_row(scanner, table);
  row.order = table.rows.size();
  if (row.name != "_" && !table.row_index.emplace(row.name, table.rows.size()).second) {
    scanner.fail(concat("the row '", row.name, "' is declared twice"));
  }
  table.rows.push_back(std::move(row));
}

void read_line(const Line& line, Table& table) {
  Scanner scanner(line);
  if (scanner.accept("family")) {
    table.family = scanner.word();
  } else if (scanner.accept("unit")) {
    table.unit_size = scanner.number();
  } else if (scanner.accept("include")) {
    table.includes.push_back(scanner.quoted());
  } else if (scanner.accept("form")) {
    table.form_type = scanner.word();
  } else if (scanner.accept("feature")) {
    read_names(scanner, table.features, 64);
  } else if (scanner.accept("trait")) {
    read_names(scanner, table.traits, 32 - assembler::first_trait_bit);
  } else if (scanner.accept("modifier")) {
    add_named(table.modifiers, Modifier{scanner.word(), scanner.quoted()}, UINT8_MAX, scanner);
  } else if (scanner.accept("register")) {
    read_register(scanner, table);
  } else if (scanner.accept("names")) {
    read_register_names(scanner, table);
  } else if (scanner.accept("class")) {
    read_class(scanner, table);
  } else if (scanner.accept("kind")) {
    read_kind(scanner, table);
  } else if (scanner.accept("group")) {
    read_group(scanner, table);
  } else {
    add_row(scanner, table);
  }
  if (!scanner.at_end()) scanner.fail(concat("unexpected '", scanner.peek(), "'"));
}

void check_fallbacks(const Table& table, const Row& row) {
  const auto fail = [&](std::string_view message) { throw TableError{concat(row.place, ": error: ", message)}; };
  size_t steps = 0;
  for (const Row* link = &row; !link->fallback.empty();) {
    const Row* next = table.find_row(link->fallback);
    if (!next) fail(concat("there is no row '", link->fallback, "'"));
    if (next->operands.size() != row.operands.size()) fail(concat("'", next->name, "' has other operands"));
    if (++steps > table.rows.size()) fail("the fallbacks form a circle");
    link = next;
  }
}

/// Hidden rows go last, so that the numbers of the others do not depend on them.
void finish_rows(Table& table) {
  for (const Row& row : table.rows) check_fallbacks(table, row);
  std::stable_partition(table.rows.begin(), table.rows.end(), [](const Row& row) { return !is_hidden(row.name); });
  for (unsigned index = 0; index < table.rows.size(); ++index) {
    if (table.rows[index].name != "_") table.row_index[table.rows[index].name] = index;
  }
}

void add_text(std::string_view path, std::string_view text, Table& table) {
  for (const Line& line : expand_lines(path, text)) read_line(line, table);
}

}  // namespace

const Row* Table::find_row(std::string_view name) const {
  const auto found = row_index.find(name);
  return found == row_index.end() ? nullptr : &rows[found->second];
}

std::optional<unsigned> Table::find_register(std::string_view name) const { return find_named(registers, name); }
std::optional<unsigned> Table::find_class(std::string_view name) const { return find_named(classes, name); }
std::optional<unsigned> Table::find_kind(std::string_view name) const { return find_named(kinds, name); }

Table read_table(const std::vector<std::string>& paths) {
  Table table;
  for (const std::string& path : paths) {
    std::ifstream file(path);
    if (!file) throw TableError{concat(path, ": error: cannot read the file")};
    add_text(path, std::string(std::istreambuf_iterator<char>(file), {}), table);
  }
  finish_rows(table);
  return table;
}

Table parse_table(std::string_view path, std::string_view text) {
  Table table;
  add_text(path, text, table);
  finish_rows(table);
  return table;
}

std::string cpp_name(std::string_view name) {
  static constexpr std::array<std::string_view, 18> keywords = {
      "and",  "or",    "xor",  "not",    "break",    "return", "int",   "float", "double",
      "long", "short", "char", "signed", "unsigned", "bool",   "const", "true",  "false"};
  const bool is_keyword = std::find(keywords.begin(), keywords.end(), name) != keywords.end();
  return concat(name, is_keyword ? "_" : "");
}

}  // namespace prism::tablegen
