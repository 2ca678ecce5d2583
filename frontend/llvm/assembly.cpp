#include "frontend/llvm/assembly.h"

#include <algorithm>
#include <cctype>

#include "frontend/llvm/integers.h"
#include "frontend/llvm/memory.h"
#include "middle/ir/constraint_codes.h"

namespace prism::llvm {
namespace {

using Operand = ir::InlineAssembly::Operand;

constexpr size_t most_operands = 64;

struct RegisterLetter {
  Spelling<5> name;
  char letter;
};

/// What clang writes for the letters that name one register of x86.
constexpr RegisterLetter register_letters[] = {{"ax", 'a'}, {"bx", 'b'}, {"cx", 'c'}, {"dx", 'd'},
                                               {"si", 'S'}, {"di", 'D'}, {"st", 't'}, {"st(1)", 'u'}};

bool is_digit(char character) { return std::isdigit(static_cast<unsigned char>(character)) != 0; }

/// Takes the text up to `closer`, and that too.
std::string_view take_until(std::string_view& text, char closer) {
  const std::string_view taken = text.substr(0, text.find(closer));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

/// After a `$`. Operands are named by their numbers in LLVM.
void translate_escape(std::string_view& rest, std::string& out) {
  if (is_digit(rest[0])) {
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(number.size());
    return append(out, "%[", number, ']');
  }
  const char mark = rest[0];
  rest.remove_prefix(1);
  if (mark == '{') {
    std::string_view modifier = take_until(rest, '}');
    const std::string_view number = take_until(modifier, ':');
    modifier == "uid" ? append(out, "%=") : append(out, '%', modifier, '[', number, ']');
  } else if (mark == '|') {
    // Of `$(this$|that$)`, the first is the syntax that the assembler reads.
    rest.remove_prefix(std::min(rest.size(), rest.find("$)")));
  } else if (mark != '(' && mark != ')') {
    out += mark;
  }
}

std::string translate_text(std::string_view rest) {
  std::string out;
  while (!rest.empty()) {
    const char next = rest[0];
    rest.remove_prefix(1);
    if (next == '$' && !rest.empty()) {
      translate_escape(rest, out);
      continue;
    }
    if (next == '%' || next == '{' || next == '|' || next == '}') out += '%';
    out += next;
  }
  return out;
}

/// Sets the operand's constraint and fixed register, and tells whether its argument is the address of its value.
bool translate_constraint(std::string_view rest, Operand& operand) {
  bool is_indirect = false;
  while (!rest.empty()) {
    const char next = rest[0];
    rest.remove_prefix(1);
    if (next == '*') {
      is_indirect = true;
    } else if (next == '@') {
      rest.remove_prefix(std::min<size_t>(rest.size(), 1));  // The length of the code that follows.
    } else if (next == '{') {
      const std::string_view name = take_until(rest, '}');
      const auto* letter = std::ranges::find(register_letters, name, [](const auto& row) { return row.name.text(); });
      if (name.starts_with('@')) {
        operand.constraint += name;
      } else if (letter != std::end(register_letters)) {
        operand.constraint += letter->letter;
      } else {
        operand.constraint += 'X';
        operand.fixed_register = name;
      }
    } else if (next != '^') {
      operand.constraint += next == '|' ? ',' : next;
    }
  }
  return is_indirect;
}

bool allows_memory(std::string_view constraint, const TargetFacts& target) {
  for (; !constraint.empty() && !constraint.starts_with('@'); constraint.remove_prefix(1)) {
    if (constraint[0] == 'X' || ir::memory_code_length(constraint, target) != 0) return true;
  }
  return false;
}

class AssemblyBuilder {
 public:
  AssemblyBuilder(Emitter& emitter, const AssemblyCall& call)
      : emitter_(emitter), call_(call), constraints_(unescape(call.constraints)), words_(split(constraints_, ',')) {}

  Value add(Flow* flow) {
    const std::vector<BlockId> targets = flow ? flow->read_assembly_targets() : std::vector<BlockId>();
    read_constraints(flow ? targets.size() - 1 : 0);
    assembly_.text = translate_text(unescape(call_.text));
    assembly_.is_volatile = call_.has_side_effects || flow || outputs_.empty();

    ir::Instruction instruction{ir::Opcode::Assembly};
    instruction.set_data(emitter_.function().assemblies.add(assembly_));
    const ValueId made = emitter_.add_listed(instruction, as_span(values_));
    for (Output& output : outputs_)
      output.bits = emitter_.result(assembly_.operands[output.index].type, made, output.index);
    if (!flow) return take_outputs();
    Value result;
    flow->jump_from_assembly(targets, [&](size_t edge) {
      const Value taken = take_outputs();
      if (edge == 0) result = taken;
    });
    return result;
  }

 private:
  /// One that is in a register. It is stored at `address`, or is the next member of the result.
  struct Output {
    unsigned index = 0;
    const Type* type = nullptr;
    ValueId address, bits;
  };

  [[noreturn]] void fail_to_match() const { emitter_.fail("the constraints of 'asm' do not fit its type"); }

  void read_constraints(size_t label_count) {
    const auto is_clobber = [](std::string_view word) { return word.starts_with('~'); };
    const size_t count = words_.size() - std::ranges::count_if(words_, is_clobber);
    if (count > most_operands) emitter_.fail("'asm' has more than ", most_operands, " operands");
    size_t number = 0;
    for (const std::string_view word : words_) {
      if (is_clobber(word)) {
        add_clobber(word);
      } else if (number + label_count >= count) {
        assembly_.labels.push_back(concat(number++));
      } else {
        add_operand(word, concat(number++));
      }
    }
    const Type* result = call_.prototype->result.type;
    const uint64_t result_count = result->is(Type::Kind::Struct) ? result->count : result->is(Type::Kind::Void) ? 0 : 1;
    if (assembly_.labels.size() != label_count || next_argument_ != call_.arguments.size() ||
        next_result_ != result_count)
      fail_to_match();
  }

  void add_clobber(std::string_view word) {
    take_until(word, '{');
    const std::string_view name = take_until(word, '}');
    // clang adds these to every statement of x86 and of MIPS.
    if (!is_listed("dirflag fpsr $1", name)) assembly_.clobbers.emplace_back(name == "flags" ? "cc" : name);
  }

  const Type* next_result_type() {
    const Type* result = call_.prototype->result.type;
    if (!result->is(Type::Kind::Struct)) return next_result_++ == 0 ? result : emitter_.types.nothing();
    if (next_result_ >= result->count) fail_to_match();
    return result->members[next_result_++].type;
  }

  void add_operand(std::string_view word, std::string name) {
    Operand operand{std::move(name)};
    const bool is_indirect = translate_constraint(word, operand);
    operand.is_output = word.starts_with('=');
    const bool follows_input = !assembly_.operands.empty() && !assembly_.operands.back().is_output;
    const bool has_argument = is_indirect || !operand.is_output;
    if ((operand.is_output && follows_input) || word.find('+') != word.npos) fail_to_match();
    if (has_argument && next_argument_ >= call_.arguments.size()) fail_to_match();

    const size_t index = has_argument ? next_argument_++ : 0;
    const Type* type = !has_argument ? next_result_type()
                       : is_indirect ? call_.prototype->parameters[index].pointee
                                     : call_.arguments[index].type;
    if (!type || (is_indirect && !call_.arguments[index].type->is_pointer())) fail_to_match();
    const ValueId address = is_indirect ? call_.arguments[index].id() : ValueId();
    const bool is_matched = std::ranges::count(words_, operand.name) != 0;
    operand.is_memory = is_indirect && !is_matched && allows_memory(operand.constraint, emitter_.target);
    operand.size = type->is_aggregate() ? 0 : type->stored_size();
    operand.type = operand.is_memory ? ir::Type::Ptr : register_type(type)->part_type;

    if (operand.is_memory) {
      values_.push_back(address);
    } else if (operand.is_output) {
      outputs_.push_back({static_cast<unsigned>(assembly_.operands.size()), type, address});
    } else {
      values_.push_back(input_bits(is_indirect ? load_value(emitter_, type, address, {}) : call_.arguments[index]));
    }
    assembly_.operands.push_back(std::move(operand));
  }

  const Type* register_type(const Type* type) const {
    const Type* held = type->is_vector() && type->width <= 64 ? emitter_.types.integer(type->width) : type;
    if (held->part_count != 1 || held->part_type == ir::Type::Void)
      emitter_.fail("'asm' cannot have '", type, "' in a register");
    return held;
  }

  /// A constant is printed as a signed number.
  ValueId input_bits(const Value& value) {
    const Value held = reinterpret(emitter_, value, register_type(value.type));
    const bool is_number =
        held.type->is_integer() && held.type->width > 1 && emitter_.function().is_constant(held.id());
    return is_number ? resized_part(emitter_, held, held.type->part_type, true) : held.id();
  }

  Value take_outputs() {
    Value result{call_.prototype->result.type};
    for (const Output& output : outputs_) {
      const Type* held = register_type(output.type);
      const Value bits = held->is_integer() ? from_part(emitter_, held, output.bits) : Value{held, {output.bits}};
      const Value value = reinterpret(emitter_, bits, output.type);
      output.address ? store_value(emitter_, output.address, value, {}) : result.append(value);
    }
    return result;
  }

  Emitter& emitter_;
  const AssemblyCall& call_;
  const std::string constraints_;
  const std::vector<std::string_view> words_;
  ir::InlineAssembly assembly_;
  ir::ValueList values_;
  std::vector<Output> outputs_;
  size_t next_argument_ = 0, next_result_ = 0;
};

}  // namespace

AssemblyCall read_assembly_text(Lexer& lexer) {
  AssemblyCall call{.has_side_effects = lexer.accept("sideeffect")};
  if (lexer.is(Token::Kind::Word)) lexer.fail("'asm ", lexer.token().text, "' is not supported");
  call.text = lexer.take(Token::Kind::String, "a string").text;
  lexer.expect(',');
  call.constraints = lexer.take(Token::Kind::String, "a string").text;
  return call;
}

Value add_assembly(Emitter& emitter, const AssemblyCall& call, Flow* flow) {
  return AssemblyBuilder(emitter, call).add(flow);
}

}  // namespace prism::llvm
