// The directives that choose the processor, the state and the syntax, and those for attributes and raw instructions.
#include <algorithm>
#include <cctype>
#include <memory>
#include <utility>

#include "assembler/arm/text/dialect.h"
#include "assembler/text/spellings.h"

namespace prism::arm {
namespace {

using assembler::Parser;

constexpr assembler::Syntax arm_syntax = {.comment_characters = "@",
                                          .has_slash_comments = true,
                                          .instruction_alignment = 2,
                                          .relaxes = true,
                                          .mode_features = Feature::arm | Feature::thumb};

/// As GNU as writes it: "Cortex-M0+" or "ARM7TDMI".
std::string cpu_attribute(std::string_view name) {
  std::string text(name.substr(0, name.find_first_of("+.")));
  if (text == "cortex-m0plus") text = "cortex-m0+";
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text.starts_with("CORTEX") ? text.replace(1, 5, "ortex") : text;
}

}  // namespace

std::unique_ptr<assembler::Dialect> Machine::make_dialect(assembler::Reader& reader) const {
  return std::make_unique<TextDialect>(reader);
}

TextDialect::TextDialect(assembler::Reader& owner) : Dialect(owner, arm_syntax), block_(owner), unwinding_(owner) {}

// As in GNU as, a file starts in ARM state whatever -mthumb says. It may use an FPU that compiled code does not.
void TextDialect::begin() {
  const Configuration& given = machine().configuration();
  if (!processor_.architecture) {
    processor_ = given.processor;
    implicit_it_ = given.implicit_it;
    describes_fpu_ = given.float_abi != FloatAbi::Soft;
  }
  is_unified_ = reader.is_inline() && (machine().has(Feature::thumb2) || given.unified_inline_syntax);
  configure(reader.is_inline() ? given.mode : Mode::Arm);
}

void TextDialect::end() {
  if (block_.is_open()) reader.warn("the text ends within an 'it' block");
  block_.abandon();
}

void TextDialect::configure(Mode mode) {
  if (!processor_.has(Feature::arm)) mode = Mode::Thumb;
  const auto is_wanted = [&](const Machine& known) {
    return known.configuration().processor == processor_ && known.configuration().mode == mode;
  };
  if (is_wanted(machine()) && machine().configuration().float_abi != FloatAbi::Soft) return;
  const auto found = std::ranges::find_if(machines_, is_wanted);
  const Configuration wanted{.processor = processor_, .mode = mode};
  reader.set_machine(found != machines_.end() ? *found : machines_.emplace_back(wanted));
}

void TextDialect::switch_to(Mode mode, const Parser& parser) {
  if (mode == Mode::Arm && !processor_.has(Feature::arm)) parser.fail("this processor has only the Thumb state");
  if (mode == Mode::Arm && machine().is_thumb()) reader.chunk().align(4, 3, {.size = 1});
  configure(mode);
}

/// `what` is "cpu", "arch", "fpu" or "arch_extension". A CPU or an architecture leaves the FPU as it is, if it can.
std::string TextDialect::choose_processor(std::string_view what, std::string_view name) {
  Processor processor = processor_;
  const std::string error = what == "cpu"    ? processor.set_cpu(name)
                            : what == "arch" ? processor.set_architecture(name)
                            : what == "fpu"  ? processor.set_fpu(name)
                                             : processor.extend(name);
  if (!error.empty()) return error;
  if (what == "cpu" || what == "arch") {
    cpu_name_ = what == "cpu" ? cpu_attribute(name) : "";
    const FeatureSet old_fpu = processor_.features & fpu_features;
    if (old_fpu != 0 && processor.architecture->usual_fpu != 0 && name.find('+') == std::string_view::npos) {
      processor.features = (processor.features & ~fpu_features) | old_fpu;
    }
  }
  describes_fpu_ |= what == "fpu";
  processor_ = processor;
  configure(machine().configuration().mode);
  return {};
}

bool TextDialect::option(std::string_view word) {
  const std::string_view key = word.substr(0, word.find('='));
  const std::string_view value = word.substr(std::min(key.size() + 1, word.size()));
  if (key == "-mcpu" || key == "-march" || key == "-mfpu") return choose_processor(key.substr(2), value).empty();
  if (key == "-mimplicit-it") {
    const std::optional<ImplicitIt> where = find_implicit_it(value);
    implicit_it_ = where.value_or(implicit_it_);
    return where.has_value();
  }
  if (word == "-mthumb" && !reader.is_inline()) configure(Mode::Thumb);
  return word == "-mthumb" || word == "-mthumb-interwork" || word == "-EL" || word == "-meabi=5" ||
         word == "-mno-warn-deprecated" || key == "-mfloat-abi";
}

const assembler::Machine& TextDialect::file_machine(const assembler::Machine& first) {
  Processor processor = stated_architecture_.value_or(processor_);
  processor.features &= ~fpu_features;
  if (describes_fpu_) processor.features |= processor_.features & fpu_features;
  Attributes attributes = processor_attributes(processor);
  if (!cpu_name_.empty()) attributes[Tag::CpuName].text = cpu_name_;
  for (const auto& [tag, value] : stated_attributes_) attributes[tag] = value;
  Machine& described = machines_.emplace_back(static_cast<const Machine&>(first));
  described.attributes = std::move(attributes);
  return described;
}

void TextDialect::mark_thumb_function(std::string_view name) {
  assembler::SymbolFacts& facts = reader.facts(name);
  if (!facts.is_function()) facts.type = assembler::SymbolType::Function;
  facts.is_odd = true;
}

void TextDialect::label(std::string_view name) {
  if (!awaits_thumb_function_ || name.empty() || name.starts_with(".L")) return;
  awaits_thumb_function_ = false;
  mark_thumb_function(name);
}

bool TextDialect::read_state_directive(std::string_view name, Parser& parser) {
  if (name == ".arm") {
    switch_to(Mode::Arm, parser);
  } else if (name == ".thumb" || name == ".force_thumb" || name == ".thumb_func") {
    switch_to(Mode::Thumb, parser);
    awaits_thumb_function_ |= name == ".thumb_func";
  } else if (name == ".code") {
    const int64_t bits = parser.expect_constant();
    if (bits != 16 && bits != 32) parser.fail("expected 16 or 32");
    switch_to(bits == 16 ? Mode::Thumb : Mode::Arm, parser);
  } else if (name == ".syntax") {
    is_unified_ = parser.accept_word("unified");
    if (!is_unified_ && !parser.accept_word("divided")) parser.fail("expected 'unified' or 'divided'");
  } else if (name == ".cpu" || name == ".arch" || name == ".fpu" || name == ".arch_extension") {
    if (std::string error = choose_processor(name.substr(1), assembler::lower_cased(parser.rest())); !error.empty()) {
      parser.fail(std::move(error));
    }
    parser.take_rest();
  } else if (name == ".object_arch") {
    Processor stated;
    if (std::string error = stated.set_architecture(parser.take_rest()); !error.empty()) parser.fail(std::move(error));
    stated_architecture_ = stated;
  } else {
    return false;
  }
  return true;
}

void TextDialect::read_attribute(Parser& parser) {
  const char* start = parser.position();
  std::optional<Tag> tag = find_tag(parser.word());
  if (!tag) {
    parser.move_to(start);
    tag = static_cast<Tag>(parser.expect_constant(static_cast<int64_t>(Tag::CpuRawName), UINT32_MAX));
  }
  AttributeValue value;
  if (has_number(*tag)) {
    parser.expect(',');
    value.number = parser.expect_constant(0, UINT32_MAX);
  }
  if (has_text(*tag)) {
    parser.expect(',');
    value.text = parser.expect_string();
  }
  stated_attributes_[*tag] = std::move(value);
}

void TextDialect::read_raw_instructions(Width width, Parser& parser) {
  if (width != Width::Any && !machine().is_thumb()) parser.fail("only Thumb instructions have a width");
  align_for_instructions();
  do {
    const int64_t bits = parser.expect_constant(INT32_MIN, UINT32_MAX);
    const bool is_narrow = width == Width::Narrow || (width == Width::Any && machine().is_thumb() && bits >> 16 == 0);
    if (is_narrow && !fits_unsigned(bits, 16)) parser.fail("the instruction does not fit in 16 bits");
    assembler::Encoding encoding;
    if (machine().is_thumb() && !is_narrow) encoding.add_integer(bits >> 16, 2, machine().byte_order);
    encoding.add_integer(bits, machine().unit_size, machine().byte_order);
    reader.emit_bytes(encoding);
    block_.skip();
  } while (parser.accept(','));
}

bool TextDialect::directive(std::string_view name, Parser& parser) {
  if (name == ".loc" || name.starts_with(".cfi_")) return false;
  if (name == ".ltorg" || name == ".pool") {
    reader.chunk().flush_literals();
  } else if (name == ".eabi_attribute") {
    read_attribute(parser);
  } else if (name == ".inst" || name == ".inst.n" || name == ".inst.w") {
    read_raw_instructions(name == ".inst" ? Width::Any : name == ".inst.n" ? Width::Narrow : Width::Wide, parser);
  } else if (name == ".thumb_set") {
    const std::string symbol(parser.expect_name());
    parser.expect(',');
    reader.assign(symbol, parser);
    mark_thumb_function(symbol);
  } else if (name == ".unreq") {
    reader.alias_register(parser.expect_name(), {});
  } else if (name == ".even" || (name == ".align" && (parser.at_end() || parser.rest() == "0"))) {
    parser.take_rest();
    reader.chunk().align(name == ".even" ? 2 : 4);
  } else {
    return read_state_directive(name, parser) || unwinding_.read(name, parser);
  }
  return true;
}

}  // namespace prism::arm
