// Writes rules as C++. Each becomes one line of nested `if`s, under a #line that points back at it:
//
//   (add:i32 x (const c)) => (add_imm x c)
//
//   if (type_of(root) == I32) if (const auto x = operand 0; true)
//     if (value_1 is Constant) if (const auto c = its value; true) {
//       auto operand_2 = as_operand(x); ...
//       build_into(destination(), Row::add_imm, list(operand_2, ...)); return true; }
#include <algorithm>
#include <map>

#include "backends/rulegen/rules.h"
#include "middle/ir/type.h"
#include "support/text.h"

namespace prism::rulegen {
namespace {

using ir::Opcode;

std::string spelled(Opcode opcode) {
  static constexpr const char* enumerators[] = {
#define OPCODE(enumerator, name, operands, traits) #enumerator,
#include "middle/ir/opcodes.def"
  };
  return concat("prism::ir::Opcode::", enumerators[static_cast<unsigned>(opcode)]);
}

class RuleWriter {
 public:
  RuleWriter(const Rule& rule, const RuleSet& set, const tablegen::Table& table, std::string& out)
      : rule_(rule), is_main_(set.result_type.empty()), table_(table), out_(out) {}

  void write() {
    const size_t colon = rule_.place.rfind(':');
    append(out_, "#line ", rule_.place.substr(colon + 1), " \"", rule_.place.substr(0, colon), "\"\n");
    for (const std::string& condition : rule_.conditions) require(condition);
    match(rule_.pattern, "root");
    for (const std::string& guard : rule_.guards) require(guard);
    out_ += "{ ";
    for (const Step& step : rule_.steps) write_step(step, &step == &rule_.steps.back());
    out_ += is_main_ ? "return true; }\n" : "}\n";
  }

 private:
  void require(std::string_view condition) { append(out_, "if (", condition, ") "); }

  std::string fresh(std::string_view stem) { return concat(stem, "_", ++temporaries_); }

  /// A name that is already bound must get the same value again.
  void bind(const std::string& name, std::string_view expression, bool is_value) {
    if (name.empty()) return;
    if (!bound_.emplace(name, is_value).second) return require(concat(name, " == ", expression));
    require(concat("[[maybe_unused]] const auto ", name, " = ", expression, "; true"));
  }

  void match(const Pattern& pattern, const std::string& value) {
    const bool is_root = &pattern == &rule_.pattern;
    if (pattern.opcode && !(is_root && is_main_)) {
      require(concat("node(", value, ").is(", spelled(*pattern.opcode), ")"));
      const bool needs_leave = is_root ? has_trait(*pattern.opcode, ir::trait::Opaque) : !pattern.always_folds;
      if (needs_leave) require(concat("can_fold(", value, ")"));
    }
    match_types(pattern.types, value);
    bind(pattern.name, value, true);
    if (pattern.opcode) match_attribute(pattern, value);
    for (size_t index = 0; index < pattern.operands.size(); ++index) {
      const bool is_listed = operand_count(*pattern.opcode) == ir::trait::Listed;
      const std::string operand = fresh("value");
      bind(operand,
           is_listed ? concat("ir.operands(", value, ")[", index, "]")
                     : concat("node(", value, ").operands[", index, "]"),
           true);
      match(pattern.operands[index], operand);
    }
  }

  void match_types(TypeSet types, const std::string& value) {
    if (types == any_type) return;
    std::string condition;
    for (unsigned type = 0; type < ir::type_count; ++type) {
      if (!(types >> type & 1)) continue;
      const bool is_word = static_cast<ir::Type>(type) == ir::Type::Ptr;
      append(condition, condition.empty() ? "" : " || ", "type_of(", value,
             ") == ", is_word ? "ir.word_type()" : concat("prism::ir::Type(", type, ")"));
    }
    require(condition);
  }

  void match_attribute(const Pattern& pattern, const std::string& value) {
    std::string attribute = concat("node(", value, ")");
    switch (*pattern.opcode) {
      case Opcode::Constant: attribute += ".constant()"; break;
      case Opcode::SymbolAddress: attribute = concat("prism::codegen::SymbolReference::of(", attribute, ")"); break;
      case Opcode::SlotAddress: attribute = concat("prism::codegen::slot_operand(", attribute, ".slot())"); break;
      default: attribute += ".predicate()"; break;
    }
    std::string condition;
    for (long choice : pattern.attribute_values) {
      append(condition, condition.empty() ? "" : " || ", "uint64_t(", attribute, ") == ", static_cast<uint64_t>(choice),
             "U");
    }
    if (!condition.empty()) require(condition);
    bind(pattern.attribute_name, attribute, false);
  }

  /// Writes the statements that `term` needs first, and gives an expression for it.
  std::string expression(const Term& term, std::string_view result = "") {
    switch (term.kind) {
      case Term::Kind::Register:
        if (!table_.find_register(term.text)) fail(rule_.place, concat("no register is called '", term.text, "'"));
        return concat("prism::assembler::Operand::reg(Reg::", tablegen::cpp_name(term.text), ")");
      case Term::Kind::Row: return row_expression(term, result);
      default: return concat("(", term.text, ")");
    }
  }

  std::string row_expression(const Term& term, std::string_view result) {
    const tablegen::Row* row = table_.find_row(term.text);
    if (!row) fail(rule_.place, concat("no row is called '", term.text, "'"));
    std::string names, width = "0";
    for (const Term& operand : term.operands) {
      const std::string initializer = expression(operand), name = fresh("operand");
      append(out_, "auto ", name, " = as_operand(", initializer, "); ");
      append(names, names.empty() ? "" : ", ", name);
      append(width, " + prism::codegen::operand_width<decltype(", name, ")>");
    }
    const auto inputs = std::ranges::count_if(row->operands, [](const auto& operand) { return !operand.is_def(); });
    const bool may_omit = !row->operands.empty() && row->operands.back().optional;
    append(out_, "static_assert(", width, " == ", inputs, may_omit ? concat(" || ", width, " + 1 == ", inputs) : "",
           ", \"", row->name, " takes ", inputs, " operands\"); ");
    const std::string arguments = concat("Row::", tablegen::cpp_name(row->name), ", list(", names, "))");
    return result.empty() ? concat("build(", arguments) : concat("build_into(", result, ", ", arguments);
  }

  void write_step(const Step& step, bool is_last) {
    const bool gives_value = is_last && is_main_ && !step.target;
    const std::string value = expression(step.term, gives_value ? "destination()" : "");
    if (step.target && step.target->kind == Term::Kind::Register) {
      append(out_, "copy(", expression(*step.target), ", as_operand", "(", value, ")); ");
    } else if (step.target) {
      append(out_, "[[maybe_unused]] const auto ", step.target->text, " = ", value, "; ");
    } else if (is_last && !is_main_) {
      const auto binding = bound_.find(step.term.text);
      const bool is_value = step.term.kind == Term::Kind::Name && binding != bound_.end() && binding->second;
      append(out_, "return ", is_value ? "use" : "", value, "; ");
    } else if (gives_value && step.term.kind != Term::Kind::Row) {
      append(out_, "give([&] { return ", value, "; }); ");
    } else {
      append(out_, value, "; ");
    }
  }

  const Rule& rule_;
  const bool is_main_;
  const tablegen::Table& table_;
  std::string& out_;
  std::map<std::string, bool> bound_;  ///< Whether each name is an IR value.
  unsigned temporaries_ = 0;
};

/// A switch on the opcode. Each case is a function of its own, which keeps the C++ compiler quick.
void write_main_set(const RuleSet& set, const tablegen::Table& table, std::string& out) {
  std::map<Opcode, std::vector<const Rule*>> by_opcode;
  for (const Rule& rule : set.rules) by_opcode[*rule.pattern.opcode].push_back(&rule);
  out += "switch (node(root).opcode) {\n";
  for (const auto& [opcode, rules] : by_opcode) {
    append(out, "case ", spelled(opcode), ": return [&]() __attribute__((noinline)) {\n");
    for (const Rule* rule : rules) RuleWriter(*rule, set, table, out).write();
    out += "return false; }();\n";
  }
  out += "default: return false;\n}\n";
}

}  // namespace

std::string generate(const RuleSets& sets, const tablegen::Table& table, std::string_view selector_class) {
  std::string out = "// Made by rulegen.\n";
  for (const RuleSet& set : sets) {
    const bool is_main = set.result_type.empty();
    append(out, "\nauto ", selector_class, "::", set.name, "([[maybe_unused]] prism::ir::ValueId root) -> ",
           is_main ? "bool" : set.result_type, " {\n");
    if (is_main) {
      write_main_set(set, table, out);
    } else {
      for (const Rule& rule : set.rules) RuleWriter(rule, set, table, out).write();
      out += "fail_to_select(root);\n";
    }
    out += "}\n";
  }
  return out;
}

}  // namespace prism::rulegen
