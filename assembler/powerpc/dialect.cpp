// PowerPC's assembly language. Registers are mostly written as bare numbers, which any constant expression may give.
#include "assembler/text/dialect.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <vector>

#include "assembler/powerpc/machine.h"
#include "assembler/powerpc/processors.h"
#include "assembler/powerpc/relocations.h"
#include "assembler/text/spellings.h"
#include "support/text.h"
#include "support/words.h"

namespace prism::powerpc {
namespace {

using assembler::FeatureSet;
using assembler::ModifierId;
using assembler::Operand;
using assembler::Parser;
using assembler::RegisterId;
using assembler::StatementError;

constexpr assembler::Syntax rules{.mnemonic_characters = "+-", .word_size = 2, .instruction_alignment = 4};
constexpr uint16_t first_condition_field_in_dwarf = 68;
constexpr unsigned local_entry_shift = 5;

/// Without "R_PPC_" or "R_PPC64_".
constexpr auto known_relocations = std::to_array<assembler::SpelledRelocation>({
    {"ADDR32", {Reloc::Data32, 4}},
    {"ADDR64", {Reloc::Data64, 8}},
    {"ADDR16", {Reloc::Data16, 2}},
    {"ADDR16_LO", {Reloc::Data16 + 1, 2}},
    {"ADDR16_HI", {Reloc::Data16 + 2, 2}},
    {"ADDR16_HA", {Reloc::Data16 + 3, 2}},
    {"REL32", {Reloc::Distance32, 4}},
    {"REL24", {Reloc::Call, 0}},
    {"REL14", {Reloc::NearBranch, 0}},
    {"TLS", {Reloc::TlsAdd, 0}},
    {"PLTSEQ", {119, 0}},
    {"PLTCALL", {120, 0}},
});

class Dialect final : public assembler::Dialect {
 public:
  Dialect(assembler::Reader& owner, const Machine& machine)
      : assembler::Dialect(owner, rules), first_(machine), features_(machine.features) {}

  /// As in gcc's output, what one piece of inline assembly says of the processor holds for the next.
  void begin() override { use_features(features_); }

  bool option(std::string_view word) override {
    if (is_listed(first_.address_size == 8 ? "-a64 -mlittle -mlittle-endian" : "-a32 -mbig -mbig-endian -memb", word))
      return true;
    if (is_listed("-mregnames -mno-regnames", word)) return true;
    const std::optional<FeatureSet> features =
        word.starts_with("-m") ? features_after(features_, word.substr(2)) : std::nullopt;
    if (!features) return false;
    if (!find_processor(word.substr(2))) extensions_.emplace_back(word.substr(2));
    choose_processor(*features);
    return true;
  }

  /// Only compiled code knows which ABI it follows.
  const assembler::Machine& file_machine(const assembler::Machine& /*first*/) override {
    return machine_with(features_);
  }

  bool directive(std::string_view name, Parser& parser) override {
    if (name == ".machine") {
      read_machine(parser);
    } else if (name == ".abiversion") {
      if (parser.expect_constant() != 2) throw StatementError{nullptr, "only version 2 of the 64-bit ABI is supported"};
    } else if (name == ".localentry") {
      read_local_entry(parser);
    } else if (name == ".tc") {
      const std::string_view rest = parser.rest();
      parser.move_to(rest.data() + std::min(rest.find(','), rest.size()));
      parser.expect(',');
      reader.chunk().align(first_.address_size);
      reader.read_data(parser, first_.address_size, 0);
    } else if (name == ".llong") {
      reader.read_data(parser, 8, 0);
    } else if (name == ".rodata" || name == ".rdata") {
      reader.enter_section(assembler::Section::read_only());
    } else {
      return false;
    }
    return true;
  }

  void instruction(std::string_view mnemonic, Parser& operands) override {
    if (operands.rest().ends_with("@tls")) return with_thread_pointer(mnemonic, operands);
    if (mnemonic == "bl" && (operands.rest().ends_with("@tlsgd)@plt") || operands.rest().ends_with("@tlsld)@plt")))
      return call_with_marker(operands);
    assembler::Dialect::instruction(mnemonic, operands);
  }

  std::optional<RegisterId> read_register(Parser& parser, assembler::RegisterClassId register_class,
                                          unsigned spelling) override {
    if (register_class == assembler::no_class || parser.peek() == '%')
      return parser.named_register(register_class, spelling);
    // A name that the text has given a number counts before that of a register.
    const std::optional<int64_t> number = parser.constant();
    if (!number) return parser.named_register(register_class, spelling);
    const assembler::RegisterSet members = instruction_set.members(register_class);
    const int64_t first = members.first() >= Reg::v0 ? Reg::v0 : members.first() >= Reg::f0 ? Reg::f0 : Reg::r0;
    if (*number < 0 || *number >= 32 || !members.contains(first + *number)) return std::nullopt;
    return first + *number;
  }

  std::optional<uint16_t> read_frame_register(Parser& parser) override {
    Parser field = parser;
    field.accept('%');
    const std::optional<uint32_t> number = field.accept("cr") ? field.digits() : std::nullopt;
    if (!number || *number > 7) return assembler::Dialect::read_frame_register(parser);
    parser = field;
    return first_condition_field_in_dwarf + *number;
  }

  /// The result is signed, and an unsigned field takes its bits.
  std::optional<int64_t> fold(ModifierId modifier, int64_t value) const override {
    const auto half = [&](unsigned shift, bool is_adjusted) {
      return sign_extend((value + (is_adjusted ? uint64_t{0x8000} : 0)) >> shift, 16);
    };
    switch (modifier) {
      case Modifier::lo: return half(0, false);
      case Modifier::hi:
      case Modifier::high: return half(16, false);
      case Modifier::ha:
      case Modifier::higha: return half(16, true);
      case Modifier::higher:
      case Modifier::highera: return half(32, modifier == Modifier::highera);
      case Modifier::highest:
      case Modifier::highesta: return half(48, modifier == Modifier::highesta);
      default: return std::nullopt;
    }
  }

  void refine_reference(Operand& operand, std::string_view /*name*/) override {
    const ModifierId modifier = operand.modifier;
    const bool needs_64 = (modifier >= Modifier::toc && modifier <= Modifier::toc_ha) ||
                          (modifier >= Modifier::high && modifier <= Modifier::tocbase);
    const bool needs_32 = modifier == Modifier::sdarel || modifier == Modifier::sda21;
    if (first_.address_size == 8 ? needs_32 : needs_64) {
      throw StatementError{nullptr, concat("this relocation operator is only for ", needs_64 ? 64 : 32, "-bit code")};
    }
  }

  std::optional<assembler::RelocationName> find_relocation(std::string_view name) const override {
    const std::string_view prefix = first_.address_size == 8 ? "R_PPC64_" : "R_PPC_";
    if (!name.starts_with(prefix)) return std::nullopt;
    name.remove_prefix(prefix.size());
    if (name == "TLSGD" || name == "TLSLD")
      return assembler::RelocationName{
          first_.relocation_in_file(name == "TLSGD" ? Reloc::TlsCall : Reloc::TlsModuleCall, {}), 0};
    return assembler::find_spelled(known_relocations, name);
  }

 private:
  const Machine& machine_with(FeatureSet features) {
    return machines_.try_emplace(features, first_.byte_order, first_.address_size, features).first->second;
  }

  void use_features(FeatureSet features) {
    features_ = features;
    reader.set_machine(features == first_.features ? first_ : machine_with(features));
  }

  /// The extensions that were asked for stay when the processor changes.
  void choose_processor(FeatureSet features) {
    for (const std::string& extension : extensions_) features = features_after(features, extension).value_or(features);
    use_features(features | (first_.address_size == 8 ? FeatureSet{Feature::ppc64} : 0));
  }

  void read_machine(Parser& parser) {
    const Parser start = parser;
    const std::string name = assembler::lower_cased(parser.peek() == '"' ? parser.expect_string() : parser.take_rest());
    if (name == "push") return stack_.push_back({features_, extensions_.size()});
    if (name == "pop") {
      if (stack_.empty()) start.fail("there is no '.machine push' for this");
      use_features(stack_.back().features);
      extensions_.resize(stack_.back().extension_count);
      return stack_.pop_back();
    }
    const std::optional<FeatureSet> features = features_after(features_, name);
    if (!features) start.fail(concat("unknown machine '", name, "'"));
    if (!find_processor(name) && std::ranges::count(extensions_, name) == 0) extensions_.push_back(name);
    choose_processor(*features);
  }

  /// The distance between a function's entries goes in st_other, as its logarithm. A 1 says that r2 is not kept.
  void read_local_entry(Parser& parser) {
    const std::string_view name = parser.expect_name();
    parser.expect(',');
    const Parser start = parser;
    const std::optional<int64_t> known = parser.constant();
    if (!known) parser.expect_expression();  // It is a constant when the text is read again.
    const auto distance = static_cast<uint64_t>(known.value_or(0));
    if (distance > 1 && (distance < 4 || distance > 64 || !std::has_single_bit(distance)))
      start.fail("a local entry point lies 4, 8, 16, 32 or 64 bytes after the global one");
    reader.facts(name).other = (distance <= 1 ? distance : std::countr_zero(distance)) << local_entry_shift;
  }

  /// `x@tls` in place of the last register is the thread pointer, with a marker for the linker.
  void with_thread_pointer(std::string_view mnemonic, Parser& operands) {
    const std::string_view text = operands.take_rest();
    const size_t last = text.rfind(',') + 1;
    const Operand marker = operands.with_text(text.substr(last)).expect_expression();
    const std::string plain = concat(text.substr(0, last), first_.address_size == 8 ? 13 : 2);
    const std::optional<assembler::Match> match = reader.match(mnemonic, operands.with_text(plain));
    if (!match || !marker.is_reference() || marker.is_difference())
      throw StatementError{text.data(), concat("invalid operands for '", mnemonic, "'")};
    assembler::Encoding encoding;
    encoding.add_reference(marker, Reloc::TlsAdd);
    reader.machine().encode_row(match->row, match->operands(), encoding);
    reader.emit_bytes(encoding);
  }

  /// In `bl __tls_get_addr+32768(x@tlsgd)@plt`, the modifier at the end belongs to the callee.
  void call_with_marker(Parser& operands) {
    constexpr std::string_view modifier = "@plt";
    std::string text(operands.take_rest());
    text.resize(text.size() - modifier.size());
    text.insert(std::min(text.rfind('('), text.size()), modifier);
    const std::optional<assembler::Match> match = reader.match("bl", operands.with_text(text));
    if (!match) throw StatementError{nullptr, "invalid operands for 'bl'"};
    reader.emit(match->row, match->operands());
  }

  struct Saved {
    FeatureSet features;
    size_t extension_count;
  };

  const Machine& first_;
  FeatureSet features_;
  std::map<FeatureSet, Machine> machines_;
  std::vector<std::string> extensions_;
  std::vector<Saved> stack_;
};

}  // namespace

std::unique_ptr<assembler::Dialect> Machine::make_dialect(assembler::Reader& reader) const {
  return std::make_unique<Dialect>(reader, *this);
}

}  // namespace prism::powerpc
