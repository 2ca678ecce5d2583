#include "assembler/arm/text/mnemonics.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <utility>

#include "assembler/arm/instructions.h"
#include "assembler/text/parser.h"

namespace prism::arm {
namespace {

constexpr std::pair<std::string_view, std::string_view> other_names[] = {
    // clang-format off
    {"cpy", "mov"}, {"swi", "svc"}, {"smi", "smc"},
    // Transfers of lists, by the sort of stack that they suit.
    {"ldm", "ldmia"}, {"ldmfd", "ldmia"}, {"ldmfa", "ldmda"}, {"ldmea", "ldmdb"}, {"ldmed", "ldmib"},
    {"stm", "stmia"}, {"stmea", "stmia"}, {"stmed", "stmda"}, {"stmfd", "stmdb"}, {"stmfa", "stmib"},
    {"rfe", "rfeia"}, {"rfefd", "rfeia"}, {"rfefa", "rfeda"}, {"rfeea", "rfedb"}, {"rfeed", "rfeib"},
    {"srs", "srsia"}, {"srsea", "srsia"}, {"srsed", "srsda"}, {"srsfd", "srsdb"}, {"srsfa", "srsib"},
    {"vldm", "vldmia"}, {"vstm", "vstmia"},
    {"saddsubx", "sasx"}, {"qaddsubx", "qasx"}, {"shaddsubx", "shasx"},
    {"uaddsubx", "uasx"}, {"uqaddsubx", "uqasx"}, {"uhaddsubx", "uhasx"},
    {"ssubaddx", "ssax"}, {"qsubaddx", "qsax"}, {"shsubaddx", "shsax"},
    {"usubaddx", "usax"}, {"uqsubaddx", "uqsax"}, {"uhsubaddx", "uhsax"},
    // VFP before the unified syntax.
    {"fadds", "vadd.f32"}, {"faddd", "vadd.f64"}, {"fsubs", "vsub.f32"}, {"fsubd", "vsub.f64"},
    {"fmuls", "vmul.f32"}, {"fmuld", "vmul.f64"}, {"fdivs", "vdiv.f32"}, {"fdivd", "vdiv.f64"},
    {"fnmuls", "vnmul.f32"}, {"fnmuld", "vnmul.f64"}, {"fmacs", "vmla.f32"}, {"fmacd", "vmla.f64"},
    {"fnmacs", "vmls.f32"}, {"fnmacd", "vmls.f64"}, {"fmscs", "vnmls.f32"}, {"fmscd", "vnmls.f64"},
    {"fnmscs", "vnmla.f32"}, {"fnmscd", "vnmla.f64"}, {"fcpys", "vmov.f32"}, {"fcpyd", "vmov.f64"},
    {"fabss", "vabs.f32"}, {"fabsd", "vabs.f64"}, {"fnegs", "vneg.f32"}, {"fnegd", "vneg.f64"},
    {"fsqrts", "vsqrt.f32"}, {"fsqrtd", "vsqrt.f64"}, {"fcmps", "vcmp.f32"}, {"fcmpd", "vcmp.f64"},
    {"fcmpes", "vcmpe.f32"}, {"fcmped", "vcmpe.f64"}, {"fcvtds", "vcvt.f64.f32"}, {"fcvtsd", "vcvt.f32.f64"},
    {"fsitos", "vcvt.f32.s32"}, {"fsitod", "vcvt.f64.s32"}, {"fuitos", "vcvt.f32.u32"}, {"fuitod", "vcvt.f64.u32"},
    {"ftosis", "vcvtr.s32.f32"}, {"ftosid", "vcvtr.s32.f64"}, {"ftouis", "vcvtr.u32.f32"}, {"ftouid", "vcvtr.u32.f64"},
    {"ftosizs", "vcvt.s32.f32"}, {"ftosizd", "vcvt.s32.f64"}, {"ftouizs", "vcvt.u32.f32"}, {"ftouizd", "vcvt.u32.f64"},
    {"fmrs", "vmov"}, {"fmsr", "vmov"}, {"fmrrd", "vmov"}, {"fmdrr", "vmov"}, {"fmrx", "vmrs"}, {"fmxr", "vmsr"},
    {"flds", "vldr"}, {"fldd", "vldr"}, {"fsts", "vstr"}, {"fstd", "vstr"},
    {"fldmias", "vldmia"}, {"fldmiad", "vldmia"}, {"fldmfds", "vldmia"}, {"fldmfdd", "vldmia"}, {"fldmfdx", "fldmiax"},
    {"fldmdbs", "vldmdb"}, {"fldmdbd", "vldmdb"}, {"fldmeas", "vldmdb"}, {"fldmead", "vldmdb"}, {"fldmeax", "fldmdbx"},
    {"fstmias", "vstmia"}, {"fstmiad", "vstmia"}, {"fstmeas", "vstmia"}, {"fstmead", "vstmia"}, {"fstmeax", "fstmiax"},
    {"fstmdbs", "vstmdb"}, {"fstmdbd", "vstmdb"}, {"fstmfds", "vstmdb"}, {"fstmfdd", "vstmdb"}, {"fstmfdx", "fstmdbx"},
    // clang-format on
};

using Names = boost::unordered_flat_map<std::string_view, std::string_view, std::hash<std::string_view>>;

/// From each name to its spelling in the table.
Names collect_names() {
  Names names(std::begin(other_names), std::end(other_names));
  for (const assembler::RowInfo& row : instruction_set.rows) {
    if (row.has(assembler::Property::Pseudo) && !row.has(assembler::Property::Macro)) continue;
    const std::string_view syntax = instruction_set.string(row.syntax);
    const std::string_view name(syntax.begin(), std::ranges::find_if_not(syntax, assembler::is_word_character));
    if (!name.empty()) names.emplace(name, name);
  }
  return names;
}

std::optional<Mnemonic> find_base(std::string_view name, Condition condition) {
  static const Names names = collect_names();
  const auto found = names.find(name);
  if (found == names.end()) return std::nullopt;
  const std::string_view spelling = found->second;
  const size_t dot = std::min(spelling.find('.'), spelling.size());
  return Mnemonic{std::string(spelling.substr(0, dot)), condition, Width::Any, std::string(spelling.substr(dot))};
}

/// The condition ends the name or, in the older syntax, follows the first three letters or more.
std::optional<Mnemonic> split_condition(std::string_view name) {
  std::optional<Mnemonic> mnemonic = find_base(name, Condition::Always);
  for (size_t end = name.size(); !mnemonic && end > (end == name.size() ? 2 : 4); --end) {
    const std::optional<Condition> condition = find_condition(name.substr(end - 2, 2));
    if (condition) mnemonic = find_base(std::string(name).erase(end - 2, 2), *condition);
  }
  return mnemonic;
}

}  // namespace

std::optional<Mnemonic> split_mnemonic(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('.'));
  std::optional<Mnemonic> mnemonic = split_condition(name);
  if (!mnemonic) return std::nullopt;
  text.remove_prefix(name.size());
  if (text.starts_with(".n") || text.starts_with(".w")) {
    mnemonic->width = text[1] == 'n' ? Width::Narrow : Width::Wide;
    text.remove_prefix(2);
  }
  mnemonic->type += text;
  return mnemonic;
}

std::vector<std::string> types_to_try(const Mnemonic& mnemonic) {
  const std::string& type = mnemonic.type;
  if (type.empty()) return {"", ".32", ".f32"};
  std::vector<std::string> types = {type};
  if (type.size() > 2 && (type[1] == 's' || type[1] == 'u')) types.push_back(".i" + type.substr(2));
  if (type.size() > 2 && !assembler::is_decimal_digit(type[1])) types.push_back("." + type.substr(2));
  types.emplace_back();
  return types;
}

std::optional<Condition> find_condition(std::string_view name) {
  if (name == "al") return Condition::Always;
  if (name == "hs") return Condition::CarrySet;
  if (name == "lo" || name == "ul") return Condition::CarryClear;
  const size_t position = name.size() == 2 ? condition_names.find(name) : std::string_view::npos;
  if (position == std::string_view::npos) return std::nullopt;
  return static_cast<Condition>(position / 3);
}

std::string_view condition_name(Condition condition) {
  return condition == Condition::Always ? "al" : condition_names.substr(3 * static_cast<size_t>(condition), 2);
}

}  // namespace prism::arm
