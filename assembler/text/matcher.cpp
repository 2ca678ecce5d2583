#include "assembler/text/matcher.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "assembler/draft.h"
#include "assembler/text/assembly.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

constexpr size_t longest_mnemonic = 48;

bool register_follows(Parser parser) {
  if (!parser.accept('-')) parser.accept('+');
  return !is_decimal_digit(parser.peek()) && parser.reg(no_class);
}

class Matcher {
 public:
  Matcher(Assembly& assembly, std::string_view mnemonic, const Parser& operands)
      : assembly_(assembly),
        machine_(assembly.machine()),
        set_(machine_.instructions),
        mnemonic_(mnemonic),
        operands_(operands),
        furthest_(operands.position()) {}

  /// Calls `visit` for the rows that the mnemonic may belong to, until it returns true.
  template <class Visit>
  bool any_candidate(Visit visit) {
    for (key_length_ = std::min(mnemonic_.size(), longest_mnemonic); key_length_ > 0; --key_length_) {
      for (RowId row : set_.mnemonics.find(mnemonic_.substr(0, key_length_), set_.strings)) {
        if (visit(row)) return true;
      }
    }
    return false;
  }

  std::optional<Match> find() {
    const auto fits_itself = [&](RowId row) { return machine_.has(set_.row(row).features) && attempt(row, false); };
    const auto fits_fallback = [&](RowId row) { return set_.row(row).fallback != 0 && attempt(row, true); };
    if (any_candidate(fits_itself) || any_candidate(fits_fallback)) return match_;
    return std::nullopt;
  }

  StatementError explain() {
    const FeatureSet other_modes = assembly_.dialect().syntax.mode_features & ~machine_.features;
    any_candidate([&](RowId row) { return (set_.row(row).features & other_modes) == 0 && examine(row); });
    if (!knows_mnemonic_) any_candidate([&](RowId row) { return examine(row); });
    const char* const start = nullptr;
    if (!knows_mnemonic_) return {start, concat("unknown instruction '", mnemonic_, "'")};
    if (missing_ != 0) {
      return {start, concat("'", mnemonic_, has_usable_row_ ? "' with these operands needs " : "' needs ",
                            assembly_.dialect().describe_features(missing_))};
    }
    if (misfit_) return *misfit_;
    Parser rest = operands_;
    rest.move_to(furthest_);
    if (rest.at_end()) return {furthest_, concat("too few operands for '", mnemonic_, "'")};
    return {rest.position(),
            concat(is_surplus_ ? "unexpected text after the operands of '" : "invalid operand for '", mnemonic_, "'")};
  }

 private:
  bool attempt(RowId row, bool takes_fallbacks) {
    const size_t assumed = assembly_.assumptions.size();
    if (read_row(row) && assembly_.dialect().admits(row, {match_.values.data(), match_.count}) && fits(takes_fallbacks))
      return true;
    for (Assumption& assumption : std::span(assembly_.assumptions).subspan(assumed)) {
      if (assumption.kind == Assumption::Kind::Opaque) assumption.kind = Assumption::Kind::Unused;
    }
    return false;
  }

  bool fits(bool takes_fallbacks) {
    const RowInfo& info = set_.row(match_.row);
    if (info.has(Property::Macro) && !takes_fallbacks) return set_.fits_exactly(match_.row, match_.operands());
    Encoding encoding;
    if (!takes_fallbacks) return machine_.encode_row(match_.row, match_.operands(), encoding);
    match_.row = encode_first_fit(machine_, info.fallback, match_.operands(), encoding);
    return match_.row != 0;
  }

  bool read_row(RowId row) {
    const RowInfo& info = set_.row(row);
    match_.row = row;
    match_.count = info.operand_count;
    infos_ = set_.operands(row);
    return read(set_.strings + info.syntax + key_length_, operands_.with_text(mnemonic_.substr(key_length_)), true, 0);
  }

  /// The rest of a row's syntax. An optional part is first tried with all that follows it, and then left out.
  bool read(const char* syntax, Parser parser, bool in_mnemonic, uint32_t given) {
    for (;; ++syntax) {
      if (in_mnemonic && (*syntax == '\0' || *syntax == ' ')) {
        if (!parser.at_end()) return false;
        knows_mnemonic_ = true;
        in_mnemonic = false;
        parser = operands_;
      }
      bool matches = true;
      switch (*syntax) {
        case '\0':
          if (!parser.at_end()) return note_failure(parser, true);
          complete_operands(set_, match_.row, match_.values.data(), given);
          given_ = given;
          return true;
        case ' ':
        case optional_end: break;
        case optional_start:
          if (read(syntax + 1, parser, in_mnemonic, given)) return true;
          syntax = std::strchr(syntax, optional_end);
          break;
        case operand_marker: matches = read_operand(*++syntax - 'A', parser, given); break;
        case group_marker: matches = read_group(*++syntax - 'A', parser, given); break;
        case '#': matches = parser.accept('#') || !register_follows(parser); break;
        default: matches = parser.accept(*syntax); break;
      }
      if (!matches) return !in_mnemonic && note_failure(parser, false);
    }
  }

  bool read_operand(unsigned index, Parser& parser, uint32_t& given) {
    const OperandInfo& info = infos_[index];
    Operand& operand = match_.values[index];
    const char* const start = positions_[index] = parser.position();
    given |= 1U << index;
    operand = Operand::none();
    if (set_.kinds[info.kind].has_code ? set_.parse_kind(info.kind, &operand, parser)
                                       : parser.plain_operand(info.kind, operand))
      return true;
    parser.move_to(start);
    operand = Operand::none();
    return info.optional;
  }

  bool read_group(unsigned index, Parser& parser, uint32_t& given) {
    const KindId group = infos_[index].group;
    const unsigned count = set_.kinds[group].spelling;
    const char* const start = parser.position();
    given |= low_mask(count) << index;
    std::fill_n(&positions_[index], count, start);
    std::fill_n(&match_.values[index], count, Operand::none());
    if (set_.parse_kind(group, &match_.values[index], parser)) return true;
    parser.move_to(start);
    return false;
  }

  bool note_failure(const Parser& parser, bool is_surplus) {
    if (parser.position() > furthest_ || (parser.position() == furthest_ && !is_surplus)) is_surplus_ = is_surplus;
    furthest_ = std::max(furthest_, parser.position());
    return false;
  }

  /// Notes why a row does not match. It never ends the search.
  bool examine(RowId row) {
    const FeatureSet missing = set_.row(row).features & ~machine_.features;
    const bool knew_mnemonic = std::exchange(knows_mnemonic_, false);
    const bool has_syntax = read_row(row);
    has_usable_row_ |= knows_mnemonic_ && missing == 0;
    knows_mnemonic_ |= knew_mnemonic;
    if (!has_syntax) return false;
    if (!assembly_.dialect().admits(row, {match_.values.data(), match_.count})) {
      if (!misfit_) misfit_ = {nullptr, concat("'", mnemonic_, "' cannot be used in this form here")};
    } else if (missing != 0 && set_.fits_exactly(row, match_.operands())) {
      if (missing_ == 0 || std::popcount(missing) < std::popcount(missing_)) missing_ = missing;
    } else if (!misfit_ || !misfit_->position) {
      misfit_ = describe_misfit();
    }
    return false;
  }

  StatementError describe_misfit() const {
    for (unsigned index = 0; index < match_.count; ++index) {
      const Operand& operand = match_.values[index];
      if (operand.is_none() || operand.is_register() || set_.fits(infos_[index].kind, operand)) continue;
      Parser place = operands_;
      const char* const position = positions_[index];
      if ((given_ >> index & 1) != 0 && position >= place.position() && position <= furthest_of_text())
        place.move_to(position);
      place.peek();
      if (operand.is_reference())
        return {place.position(),
                concat("this operand of '", mnemonic_,
                       operand.modifier != 0 ? "' cannot take that relocation operator" : "' cannot be an address")};
      if ((given_ >> index & 1) == 0)
        return {place.position(), concat("an operand of '", mnemonic_, "' is out of range")};
      return {place.position(), concat("the operand ", operand.value, " is out of range for '", mnemonic_, "'")};
    }
    return {nullptr, concat("'", mnemonic_, "' cannot take these operands together")};
  }

  const char* furthest_of_text() const {
    Parser all = operands_;
    all.take_rest();
    return all.position();
  }

  Assembly& assembly_;
  const Machine& machine_;
  const InstructionSet& set_;
  const std::string_view mnemonic_;
  const Parser operands_;
  size_t key_length_ = 0;

  Match match_;
  std::span<const OperandInfo> infos_;
  std::array<const char*, max_operands> positions_{};
  uint32_t given_ = 0;

  // For the error.
  bool knows_mnemonic_ = false;
  bool has_usable_row_ = false;
  bool is_surplus_ = false;
  const char* furthest_;
  FeatureSet missing_ = 0;
  std::optional<StatementError> misfit_;
};

}  // namespace

void complete_operands(const InstructionSet& set, RowId row, Operand* operands, uint32_t given) {
  const std::span<const OperandInfo> infos = set.operands(row);
  if (given == low_mask(infos.size())) return;
  for (unsigned index = 0; index < infos.size(); ++index) {
    const OperandInfo& info = infos[index];
    if ((given >> index & 1) != 0) continue;
    if (info.is_tied() && (given >> info.tied_to & 1) != 0) {
      operands[index] = operands[info.tied_to];
    } else if (info.optional || (info.is_register() && set.members(info.register_class).size() != 1)) {
      operands[index] = Operand::none();
    } else {
      operands[index] =
          info.is_register() ? Operand::reg(set.members(info.register_class).first()) : Operand::immediate(0);
    }
  }
  if (set.row(row).completion == 0) return;
  set.complete(set.row(row).completion, operands, given);
  for (unsigned index = 0; index < infos.size(); ++index) {
    if (infos[index].is_tied() && operands[index].is_none()) operands[index] = operands[infos[index].tied_to];
  }
}

std::optional<Match> match_rows(Assembly& assembly, std::string_view mnemonic, const Parser& operands) {
  return Matcher(assembly, mnemonic, operands).find();
}

StatementError explain_mismatch(Assembly& assembly, std::string_view mnemonic, const Parser& operands) {
  return Matcher(assembly, mnemonic, operands).explain();
}

}  // namespace prism::assembler
