// The table spells a mnemonic with its suffix wherever it may have one, as `addl`. So a mnemonic is tried as it stands;
// then with each suffix, the mode's usual size first; and last without one that only repeats what a register says, as
// in `cmovel`. Of the rows of one spelling, the first that can be encoded wins.
#include "assembler/x86/matcher.h"

#include <algorithm>
#include <array>

#include "assembler/text/dialect.h"
#include "assembler/x86/form.h"
#include "assembler/x86/instructions.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::x86 {
namespace {

using assembler::Encoding;
using assembler::Parser;
using assembler::RowId;
using Sort = Argument::Sort;

constexpr unsigned bits_of_suffix(char suffix) {
  return suffix == 'b' ? 8 : suffix == 'w' ? 16 : suffix == 'l' ? 32 : suffix == 'q' ? 64 : 0;
}

/// What an operand of a kind looks like, unless it is written as a plain expression.
std::optional<Sort> sort_of(assembler::KindId kind) {
  const assembler::KindInfo& info = instruction_set.kinds[kind];
  if (info.category == assembler::KindCategory::Register)
    return kind == Kind::xmm ? Sort::Xmm : static_cast<Sort>(info.spelling);
  switch (kind) {
    case Kind::mmx: return Sort::Mmx;
    case Kind::st: return Sort::Stack;
    case Kind::segment: return Sort::Segment;
    case Kind::control: return Sort::Control;
    case Kind::debug: return Sort::Debug;
    case Kind::place:
    case Kind::near:
    case Kind::far: return std::nullopt;
    default: return Sort::Immediate;
  }
}

class Matcher {
 public:
  Matcher(const Machine& machine, const Statement& statement, const Parser& parser, Choice& choice)
      : machine_(machine), statement_(statement), parser_(parser), choice_(choice) {}

  bool run() {
    const std::string_view mnemonic = statement_.mnemonic;
    if (statement_.has_wide_stack && is_listed("call ret enter leave push pop pushf popf pusha popa", mnemonic) &&
        try_with_suffix("l")) {
      return true;
    }
    if (try_spelling(mnemonic) || try_with_usual_suffixes()) return true;
    required_size_ = bits_of_suffix(mnemonic.back());
    return required_size_ != 0 && try_spelling(mnemonic.substr(0, mnemonic.size() - 1));
  }

  std::string reason() const {
    const std::string name = concat("'", statement_.mnemonic, "'");
    if (!is_known_) return concat("unknown instruction ", name);
    if (is_out_of_range_) return concat("an operand of ", name, " is out of range, or cannot be encoded in this mode");
    if (missing_ & Feature::long_mode) return concat("this form of ", name, " exists only in 64-bit mode");
    if (missing_ & Feature::legacy_mode) return concat("this form of ", name, " does not exist in 64-bit mode");
    if (missing_ != 0) return concat(name, " needs ", parser_.dialect().describe_features(missing_));
    return concat("invalid operands for ", name);
  }

 private:
  bool try_with_usual_suffixes() {
    // What a bare `movzx` or `movsx` lacks is the sizes of both operands.
    const std::string_view mnemonic = statement_.mnemonic;
    if (mnemonic == "movz" || mnemonic == "movs") {
      if (std::ranges::any_of(std::array{"bw", "bl", "bq", "wl", "wq", "lq"},
                              [&](const char* sizes) { return try_with_suffix(sizes); }))
        return true;
    }
    const std::string_view suffixes = mnemonic[0] == 'f' ? "s" : machine_.mode == 16 ? "wlb" : "lqwb";
    for (const char& suffix : suffixes) {
      if (!try_with_suffix({&suffix, 1})) continue;
      if (suffix == suffixes[0] && suffix != 's') {
        Choice narrow;
        choice_.has_guessed_size = std::ranges::none_of(statement_.arguments, &Argument::is_gpr) &&
                                   Matcher(machine_, statement_, parser_, narrow).try_with_suffix("b");
      }
      return true;
    }
    return false;
  }

  bool try_with_suffix(std::string_view suffix) {
    std::array<char, 24> letters;
    const std::string_view stem = statement_.mnemonic;
    if (stem.size() + suffix.size() > letters.size()) return false;
    std::ranges::copy(suffix, std::ranges::copy(stem, letters.begin()).out);
    return try_spelling({letters.data(), stem.size() + suffix.size()});
  }

  bool try_spelling(std::string_view spelling) {
    if (try_rows(spelling, {})) return true;
    // A condition is an operand within the mnemonic.
    for (const std::string_view stem : {"j", "set", "cmov", "cmp"}) {
      if (spelling.size() > stem.size() && spelling.starts_with(stem))
        return try_rows(stem, spelling.substr(stem.size()));
    }
    return false;
  }

  bool try_rows(std::string_view stem, std::string_view rest) {
    const auto rows = instruction_set.mnemonics.find(stem, instruction_set.strings);
    return std::ranges::any_of(rows, [&](RowId row) { return try_row(row, stem.size(), rest); });
  }

  bool try_row(RowId row, size_t stem_size, std::string_view rest) {
    const assembler::RowInfo& info = instruction_set.row(row);
    assembler::Match& match = choice_.match;
    match.row = row;
    match.count = info.operand_count;
    infos_ = instruction_set.operands(row);
    prefixes_ = statement_.prefixes;
    std::string_view syntax = instruction_set.string(info.syntax).substr(stem_size);
    if (!read_condition(syntax, rest) || !has_required_size(row)) return false;
    is_known_ = true;
    if (!read_operands(syntax)) return false;
    if (!machine_.has(info.features)) {
      missing_ = info.features & ~machine_.features;
      return false;
    }
    for (unsigned index = 0; index < infos_.size(); ++index) {
      if (infos_[index].is_def() && infos_[index].is_tied()) match.values[infos_[index].tied_to] = match.values[index];
    }
    Encoding& encoding = choice_.encoding;
    encoding.size = encoding.reference_count = 0;
    const bool fits = info.has(assembler::Property::Custom)
                          ? instruction_set.fits_exactly(row, match.operands()) &&
                                encode_instruction(machine_, row, match.operands(), prefixes_, encoding)
                          : machine_.encode_row(row, match.operands(), encoding);
    is_out_of_range_ |= !fits;
    return fits;
  }

  bool has_required_size(RowId row) const {
    if (required_size_ == 0) return true;
    const bool sets_byte = row == Row::set_r || row == Row::set_m;
    return required_size_ == (sets_byte ? 8 : form_of(row).size);
  }

  /// Matches what follows the stem of the mnemonic, and takes that off the syntax.
  bool read_condition(std::string_view& syntax, std::string_view rest) {
    const bool has_condition = syntax.starts_with(assembler::operand_marker);
    if (has_condition == rest.empty()) return false;
    if (!has_condition) return true;
    const unsigned index = syntax[1] - 'A';
    const std::string_view ending = syntax.substr(2, syntax.find(' ') - 2);
    syntax.remove_prefix(2 + ending.size());
    Parser condition = parser_.with_text(rest);
    return instruction_set.parse_kind(infos_[index].kind, &choice_.match.values[index], condition) &&
           condition.rest() == ending;
  }

  /// `syntax` is empty, or a space and then patterns with ", " between them.
  bool read_operands(std::string_view syntax) {
    for (const Argument& argument : statement_.arguments) {
      if (syntax.empty()) return false;
      const size_t end = std::min(syntax.find(','), syntax.size());
      if (!read_operand(syntax.substr(1, end - 1), argument)) return false;
      syntax.remove_prefix(std::min(end + 1, syntax.size()));
    }
    return syntax.empty();
  }

  bool read_operand(std::string_view pattern, const Argument& argument) {
    if (pattern[0] == '*') {
      // GNU as lets the star be left out where the operand could be no label.
      if (!argument.is_indirect && argument.is_bare() && argument.segment == 0) return false;
      pattern.remove_prefix(1);
    } else if (argument.is_indirect) {
      return false;
    }
    if (pattern[0] == '%') return is_register(pattern.substr(1), argument);
    if (pattern[0] == '$') pattern.remove_prefix(1);
    if (assembler::is_decimal_digit(pattern[0]))
      return argument.sort == Sort::Immediate && argument.value == Operand::immediate(pattern[0] - '0');

    const unsigned index = pattern[1] - 'A';
    Operand* values = &choice_.match.values[index];
    if (pattern[0] == assembler::group_marker) {
      if (!argument.is_memory()) return false;
      std::ranges::copy(argument.address.group(), values);
      add_segment(argument);
      return true;
    }
    *values = argument.value;
    const assembler::KindId kind = infos_[index].kind;
    if (const std::optional<Sort> sort = sort_of(kind))
      return argument.sort == *sort && (kind != Kind::accumulator8 || argument.value.modifier != high_byte);
    if (kind == Kind::place) add_segment(argument);
    return argument.is_bare() && (kind == Kind::place || argument.segment == 0);
  }

  bool is_register(std::string_view name, const Argument& argument) const {
    // A port is also written as `(%dx)`.
    if (name == "dx" && argument.is_memory())
      return argument.address.has(AddressMode::Short) && argument.address.base == Operand::reg(Reg::rdx);
    Parser nothing = parser_.with_text({});
    const std::optional<Argument> wanted = find_register(name, nothing);
    return wanted && argument.sort == wanted->sort && argument.value == wanted->value;
  }

  void add_segment(const Argument& memory) {
    const Operand& base = memory.address.base;
    const bool is_on_stack = base.is_register() && (base.id == Reg::rsp || base.id == Reg::rbp);
    if (memory.segment != 0 && memory.segment != (is_on_stack ? Prefix::ss : Prefix::ds))
      prefixes_.segment = memory.segment;
  }

  const Machine& machine_;
  const Statement& statement_;
  const Parser& parser_;
  Choice& choice_;
  std::span<const assembler::OperandInfo> infos_;  ///< Of the row being tried, as is the next.
  Prefixes prefixes_;
  unsigned required_size_ = 0;

  // How near the rows came.
  bool is_known_ = false, is_out_of_range_ = false;
  assembler::FeatureSet missing_ = 0;
};

}  // namespace

Choice choose_row(const Machine& machine, const Statement& statement, const Parser& parser) {
  Choice choice;
  Matcher matcher(machine, statement, parser, choice);
  if (!matcher.run()) throw assembler::StatementError{nullptr, matcher.reason()};
  return choice;
}

}  // namespace prism::x86
