// Turns the words of a command line into an Invocation, by running the actions of options.def.
#include <unistd.h>

#include <charconv>
#include <cstdlib>

#include "driver/assembler_options.h"
#include "driver/configuration.h"
#include "driver/dependency_file.h"
#include "driver/error.h"
#include "driver/invocation.h"
#include "driver/option_table.h"
#include "driver/paths.h"
#include "driver/response_files.h"
#include "driver/unimplemented_options.h"
#include "frontend/llvm/reader.h"
#include "middle/ir/text.h"
#include "middle/passes/pipeline.h"
#include "support/files.h"
#include "support/words.h"

namespace prism::driver {
namespace {

using frontend::Standard;
using Output = frontend::PreprocessorOptions::Output;

/// Options whose defaults depend on other options, and so are settled when all have been read.
struct Choices {
  std::string triple;
  std::optional<Input::Kind> language;
  std::optional<ir::RelocationModel> relocation_model;
  std::vector<std::string> preprocessor_words, assembler_words;
  bool reads_headers = false;                                              ///< -x c-header
  bool defaults_to_fixed_code = false, defaults_to_fixed_program = false;  ///< Debian's no-pie specs.
  Output text = Output::Text;
  std::optional<bool> trigraphs, gnu_keywords, gnu89_inline, char_is_signed, contract_floats, color, pie;
  std::optional<bool> short_enums, null_is_address, volatile_bit_fields_keep_width;
  bool short_wchar = false;
  std::optional<bool> keep_frame_pointer, asynchronous_unwind_tables, unwind_tables;
};

Input::Kind kind_by_suffix(std::string_view path) {
  const std::string_view suffix = suffix_of(path);
  if (suffix == ".c" || suffix == ".h" || path == "-") return Input::Kind::C;
  if (suffix == ".i") return Input::Kind::PreprocessedC;
  if (suffix == ".ir") return Input::Kind::Ir;
  if (suffix == ".ll") return Input::Kind::LlvmIr;
  if (suffix == ".s") return Input::Kind::Assembly;
  if (suffix == ".S" || suffix == ".sx") return Input::Kind::AssemblyToPreprocess;
  if (is_listed(".cc .cpp .cxx .c++ .C .m .mm", suffix)) fail(path, ": prismcc compiles only C");
  return Input::Kind::LinkerFile;
}

/// Called as aarch64-linux-gnu-cc or aarch64-linux-gnu-gcc-12, the program compiles for the target in its name.
std::string_view triple_in_name(std::string_view name) {
  for (std::string_view prefix = name; prefix.find('-') != std::string_view::npos;) {
    prefix = prefix.substr(0, prefix.rfind('-'));
    if (find_target(prefix)) return prefix;
  }
  // An unknown triple is an error, where compiling for the host would go unnoticed.
  const std::vector<std::string_view> parts = split(name, '-');
  const auto names_system = [](std::string_view part) { return is_listed("linux none elf eabi", part); };
  const bool has_triple = parts.size() > 2 && std::any_of(parts.begin() + 1, parts.end() - 1, names_system);
  return has_triple ? name.substr(0, name.rfind('-')) : "";
}

/// The known target that the first file of our IR or of LLVM's names, if any.
std::string triple_of_ir_inputs(std::span<Input> inputs) {
  constexpr uint64_t header_size = 16384;
  const auto input = std::ranges::find_if(
      inputs, [](const Input& each) { return each.kind == Input::Kind::Ir || each.kind == Input::Kind::LlvmIr; });
  if (input == inputs.end()) return "";
  // Any amount of comments may precede the target in our IR, and a pipe can be read only once.
  const bool is_read_whole = input->kind == Input::Kind::Ir || input->text == "-" || !is_regular_file(input->text);
  std::optional<FileContent> file =
      input->text == "-" ? read_standard_input() : read_file(input->text, is_read_whole ? UINT64_MAX : header_size);
  if (!file) return "";
  const std::string triple =
      input->kind == Input::Kind::Ir ? std::string(ir::target_of_text(file->bytes)) : llvm::target_of_text(file->bytes);
  if (is_read_whole) input->content = std::move(file->bytes);
  return find_target(triple) ? triple : "";
}

class CommandLineParser {
 public:
  Invocation parse(std::span<const std::string> words) {
    choices_.triple = triple_in_name(file_name_of(words[0]));
    const auto separator = std::find(words.begin() + 1, words.end(), "--");
    read_words(expand_response_files({words.begin() + 1, separator}));
    if (separator != words.end()) read_program_arguments({separator + 1, words.end()});
    read_preprocessor_words();
    read_assembler_options(choices_.assembler_words, invocation_);
    if (choices_.triple.empty()) choices_.triple = triple_of_ir_inputs(invocation_.inputs);
    settle_target();
    settle_language();
    settle_code();
    settle_link();
    settle_preprocessor();
    return std::move(invocation_);
  }

 private:
  void read_words(std::span<const std::string> words) {
    for (size_t index = 0; index < words.size(); ++index) {
      word_ = words[index];
      if (!word_.starts_with('-') || word_ == "-") {
        invocation_.inputs.push_back({choices_.language ? *choices_.language : kind_by_suffix(word_), word_,
                                      choices_.language ? choices_.reads_headers : suffix_of(word_) == ".h"});
        continue;
      }
      std::optional<OptionMatch> match = match_option(word_);
      if (!match) {
        ignore_or_refuse();
      } else {
        if (match->takes_next_word && ++index == words.size()) fail("missing argument to '", word_, "'");
        apply(match->index, match->takes_next_word ? words[index] : match->value, match->on);
        if (is_listed("-ffixed-* -fshort-* -fno-short-*", word_)) invocation_.abi_words.push_back(word_);
      }
    }
  }

  void read_program_arguments(std::span<const std::string> words) {
    if (invocation_.goal != Goal::Interpret) fail("what follows '--' is for a program that runs under --interpret");
    invocation_.interpreter.arguments.assign(words.begin(), words.end());
  }

  /// The words of -Wp, and -Xpreprocessor. There, -MD and -MMD take the name of the file.
  void read_preprocessor_words() {
    std::vector<std::string> words;
    for (const std::string& word : choices_.preprocessor_words) {
      words.push_back(word);
      if (word == "-MD" || word == "-MMD") words.emplace_back("-MF");
    }
    read_words(words);
  }

  void apply(size_t index, std::string_view value, bool on) {
    Invocation& to = invocation_;
    Choices& choices = choices_;
    constexpr size_t first = __COUNTER__ + 1;
    switch (first + index) {
#define SECTION(title)
#define OPTION(form, name, placeholder, help, ...) \
  case __COUNTER__:                                \
    __VA_ARGS__;                                   \
    break;
#include "driver/options.def"
    }
  }

  void ignore_or_refuse() const {
    if (is_harmless_option(word_)) return;
    if (is_refused_option(word_)) fail("option '", word_, "' is not supported");
    const std::string suggestion = suggest_option(word_);
    fail("unrecognized command-line option '", word_, "'",
         suggestion.empty() ? "" : concat("; did you mean '", suggestion, "'?"));
  }

  // Values.

  unsigned number(std::string_view text, unsigned least, unsigned most) const {
    unsigned value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error == std::errc() && end == text.end() && value >= least && value <= most) return value;
    fail("'", word_, "' needs a number from ", least, " to ", most);
  }

  /// The place of `text` among the space-separated `names`.
  size_t one_of(std::string_view text, std::string_view names) const {
    const std::vector<std::string_view> known = split(names, ' ');
    const auto found = std::find(known.begin(), known.end(), text);
    if (found == known.end()) fail("unrecognized command-line option '", word_, "'; its values are: ", names);
    return found - known.begin();
  }

  static std::string_view pass_name(std::string_view name) {
    if (name != "all" && !ir::is_pass_name(name) && !codegen::Backend::has_pass(name))
      fail("no pass is named '", name, "'");
    return name;
  }

  static void add_words(std::vector<std::string>& words, std::string_view list) {
    for (const std::string_view word : split(list, ',')) words.emplace_back(word);
  }

  // Actions.

  void stop_at(Goal goal) { invocation_.goal = std::min(invocation_.goal, goal); }
  void ask(Query::Kind kind, std::string_view operand = "") {
    invocation_.queries.push_back({kind, std::string(operand)});
  }
  void add_linker_word(std::string_view word) {
    invocation_.inputs.push_back({Input::Kind::LinkerWord, std::string(word)});
  }
  void add_library(std::string_view name) {
    if (name.empty()) fail("missing argument to '-l'");
    add_linker_word(concat("-l", name));
  }
  /// The words stay as they were, since `-T text` names a script and `-Ttext` does not.
  void add_script(std::string_view path) {
    add_linker_word(word_);
    if (word_ == "-T") add_linker_word(as_argument(path));
  }
  void set_color(size_t when) { choices_.color = when == 2 ? std::nullopt : std::optional(when == 1); }

  void set_language(std::string_view name) {
    const size_t index =
        one_of(name == "c-header" ? "c" : name, "c cpp-output ir llvm assembler assembler-with-cpp none");
    choices_.reads_headers = name == "c-header";
    choices_.language = name == "none" ? std::nullopt : std::optional(static_cast<Input::Kind>(index));
  }

  void add_machine_option() {
    if (!is_harmless_option(word_)) invocation_.code.machine_options.push_back(word_);
  }

  void set_standard(std::string_view name) {
    constexpr std::pair<Standard, std::string_view> standards[] = {
        {Standard::C89, "c89 c90 gnu89 gnu90 iso9899:1990"},
        {Standard::C94, "iso9899:199409"},
        {Standard::C99, "c99 c9x gnu99 gnu9x iso9899:1999 iso9899:199x"},
        {Standard::C11, "c11 c1x gnu11 gnu1x iso9899:2011"},
        {Standard::C17, "c17 c18 gnu17 gnu18 iso9899:2017 iso9899:2018"},
        {Standard::C23, "c23 c2x gnu23 gnu2x iso9899:2024"}};
    for (const auto& [standard, names] : standards) {
      if (!is_listed(names, name)) continue;
      invocation_.language.standard = standard;
      invocation_.language.gnu_extensions = name.starts_with("gnu");
      return;
    }
    ignore_or_refuse();
  }

  void set_parameter(std::string_view setting) {
    constexpr std::string_view buffer_size = "ssp-buffer-size=";
    if (setting.starts_with(buffer_size))
      invocation_.code.stack_buffer_size = static_cast<uint8_t>(number(setting.substr(buffer_size.size()), 1, 255));
  }

  /// gcc's specs are a language of their own. prismcc knows, by name, what the usual files say.
  void apply_specs(std::string_view path) {
    const std::string name = with_suffix(file_name_of(path), "");
    if (name == "nano") {
      invocation_.search.wants_nano = true;
    } else if (name == "picolibc") {
      invocation_.search.wants_picolibc = true;
    } else if (name == "nosys" || name == "rdimon") {
      invocation_.link.system_library = name;
    } else if (is_listed("pie-compile no-pie-compile", name)) {
      choices_.defaults_to_fixed_code = name.starts_with("no-");
    } else if (is_listed("pie-link no-pie-link", name)) {
      choices_.defaults_to_fixed_code = choices_.defaults_to_fixed_program = name.starts_with("no-");
    } else {
      fail("the specs file ", path, " is not supported; prismcc knows nano, nosys, rdimon and picolibc");
    }
  }

  void set_fast_math(bool on) {
    invocation_.language.fast_math = on;
    invocation_.language.math_errno = !on;
  }

  void set_gnu_version(std::string_view text) {
    for (const std::string_view part : split(text.empty() ? "?" : text, '.')) number(part, 0, 99);
    invocation_.preprocessor.gnu_version = text;
  }

  void map_prefix(std::string_view text, bool in_macros, bool in_debug_information) {
    const size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) fail("'", word_, "' needs a value of the form OLD=NEW");
    const PrefixMapping mapping{std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
    if (in_macros) invocation_.preprocessor.prefix_mappings.push_back(mapping);
    if (in_debug_information) invocation_.code.debug_prefix_mappings.push_back(mapping);
  }

  void want_dependencies(bool replaces_output, bool lists_system_headers) {
    DependencyOptions& dependencies = invocation_.dependencies;
    dependencies.is_wanted = true;
    dependencies.replaces_output |= replaces_output;
    dependencies.lists_system_headers = lists_system_headers;
    if (replaces_output) stop_at(Goal::Preprocess);
  }

  void set_warning(std::string_view flag) {
    if (flag.empty()) flag = "extra";
    if (flag == "error-implicit-function-declaration") flag = "error=implicit-function-declaration";
    // As in gcc, an unknown warning may be turned off.
    if (invocation_.diagnostics.apply(flag) || flag.starts_with("no-")) return;
    const std::string_view lead = flag.starts_with("error=") ? "error=" : "";
    const std::string_view near = suggest_warning(flag.substr(lead.size()));
    if (near.empty() || flag.find(',') != std::string_view::npos) return ignore_or_refuse();
    fail("unrecognized command-line option '", word_, "'; did you mean '-W", lead, near, "'?");
  }

  void set_optimization(std::string_view level) {
    using enum ir::OptimizationLevel;
    constexpr ir::OptimizationLevel by_number[] = {None, Less, Default, More};
    if (level == "fast") set_fast_math(true);
    invocation_.pipeline.level = level.empty()                  ? Less
                                 : level == "s" || level == "z" ? Size
                                 : level == "g"                 ? Debug
                                 : level == "fast"              ? More
                                                                : by_number[std::min(number(level, 0, 999), 3u)];
  }

  void set_debug_level(std::string_view level) {
    if (level.starts_with("gdb")) level.remove_prefix(3);
    const bool names_version = is_listed("dwarf-2 dwarf-3 dwarf-4 dwarf-5", level);
    if (names_version) invocation_.code.dwarf_version = level.back() == '5' ? 5 : 4;
    if (level.empty() || level == "dwarf" || names_version) level = invocation_.code.debug_level == 3 ? "3" : "2";
    if (!is_listed("0 1 2 3", level)) return ignore_or_refuse();
    invocation_.code.debug_level = level[0] - '0';
  }

  void set_relocation_model(bool on, ir::RelocationModel model) {
    // -fno-pie takes back -fpie, but not -fpic.
    const bool keeps_pic = model == ir::RelocationModel::Pie && choices_.relocation_model == ir::RelocationModel::Pic;
    if (on || !keeps_pic) choices_.relocation_model = on ? model : ir::RelocationModel::Static;
  }

  void set_passes(std::string_view list) {
    add_words(invocation_.pipeline.passes, list);
    for (const std::string& name : invocation_.pipeline.passes) {
      if (!ir::is_pass_name(name)) fail("no IR pass is named '", name, "'");
    }
  }

  // What is settled at the end.

  void settle_target() {
    const Target* target = choices_.triple.empty() ? host_target() : find_target(choices_.triple);
    if (!target && choices_.triple.empty()) fail("this machine is not a target; choose one with --target=");
    if (!target) fail("unknown target '", choices_.triple, "'; --print-targets lists the known ones");
    Platform& platform = invocation_.platform;
    for (const std::string& option : invocation_.code.machine_options) {
      if (option == target->architecture->switching_option && sibling_of(*target)) {
        target = sibling_of(*target);
        choices_.triple.clear();
        std::erase(platform.options, target->architecture->switching_option);
      }
      // The target's default code runs on any machine that runs this program.
      const bool is_host = host_target() && target->architecture == host_target()->architecture;
      if (!is_host || !is_listed("-march=native -mcpu=native", option)) platform.options.push_back(option);
    }
    invocation_.target = target;
    invocation_.relocation_model = choices_.relocation_model.value_or(
        target->is_bare_metal() || choices_.defaults_to_fixed_code ? ir::RelocationModel::Static
                                                                   : ir::RelocationModel::Pie);

    const std::string_view spelling = choices_.triple.empty() ? target->triple : choices_.triple;
    invocation_.abi_words.push_back(concat("--target=", spelling));
    std::ranges::copy(platform.options, std::back_inserter(invocation_.abi_words));
    const std::vector<std::string_view> parts = split(spelling, '-');
    platform.facts = target->facts();
    if (choices_.short_wchar) platform.facts.wide_char = WideCharKind::UnsignedShort;
    platform.short_enums = choices_.short_enums;
    platform.processor = parts.front();
    platform.environment = parts.back();
    platform.is_position_independent = invocation_.relocation_model != ir::RelocationModel::Static;
    try {
      target->architecture->family.configure(platform);
    } catch (const PlatformError& error) {
      fail(error.message);
    }
    invocation_.code.machine_options = platform.options;
    invocation_.facts = platform.facts;
    invocation_.facts.char_is_signed = choices_.char_is_signed.value_or(platform.facts.char_is_signed);
    invocation_.facts.short_enums = choices_.short_enums.value_or(platform.facts.short_enums);
    invocation_.facts.volatile_bit_fields_keep_width =
        choices_.volatile_bit_fields_keep_width.value_or(platform.facts.volatile_bit_fields_keep_width);
    invocation_.facts.null_is_address = choices_.null_is_address.value_or(platform.facts.is_bare_metal);
  }

  void settle_language() {
    frontend::LanguageOptions& language = invocation_.language;
    language.trigraphs = choices_.trigraphs.value_or(!language.gnu_extensions && !language.at_least(Standard::C23));
    language.gnu_keywords = choices_.gnu_keywords.value_or(language.gnu_extensions);
    language.gnu89_inline = choices_.gnu89_inline.value_or(false) || !language.at_least(Standard::C99);
    language.contract_floats = choices_.contract_floats.value_or(language.gnu_extensions || language.fast_math);
    language.optimize = invocation_.pipeline.level != ir::OptimizationLevel::None;
    language.optimize_size = invocation_.pipeline.optimizes_size();
    language.pauses_at_statements = invocation_.pipeline.level == ir::OptimizationLevel::Debug;
    language.extends_liveness |= language.pauses_at_statements;
    invocation_.preprocessor.logs_macros = invocation_.code.debug_level >= 3;
    // The interpreter names variables and inlined functions in its reports.
    language.exposes_faults = invocation_.goal == Goal::Interpret;
    language.debug_info = invocation_.code.debug_level != 0 || language.exposes_faults;

    const char* terminal = std::getenv("TERM");
    invocation_.diagnostics.color =
        choices_.color.value_or(terminal && std::string_view(terminal) != "dumb" && isatty(STDERR_FILENO));
  }

  void settle_code() {
    codegen::Options& code = invocation_.code;
    code.optimize = invocation_.language.optimize;
    code.optimize_size = invocation_.language.optimize_size;
    code.keeps_slots = !code.optimize || invocation_.language.pauses_at_statements;
    code.keep_frame_pointer = choices_.keep_frame_pointer.value_or(!code.optimize);
    code.records_stack_usage = invocation_.side_outputs.stack_usage || invocation_.link.reports_stack;
    code.unwind_tables = choices_.unwind_tables.value_or(false) || invocation_.language.exceptions ||
                         choices_.asynchronous_unwind_tables.value_or(invocation_.platform.has_unwind_tables &&
                                                                      !invocation_.target->is_bare_metal());
    code.producer = concat("prismcc ", version);
    if (code.debug_level != 0)
      code.compilation_directory = apply_prefix_mappings(code.debug_prefix_mappings, working_directory());
  }

  void settle_link() {
    LinkOptions& link = invocation_.link;
    if (!link.is_static) link.is_pie = choices_.pie;
    if (!link.is_pie && (invocation_.target->is_bare_metal() || choices_.defaults_to_fixed_program))
      link.is_pie = false;
    const SearchOptions& search = invocation_.search;
    if (!invocation_.target->is_bare_metal() &&
        (search.wants_nano || search.wants_picolibc || !link.system_library.empty())) {
      fail("--specs= and --oslib= choose libraries for bare metal, not for ", invocation_.target->triple);
    }
    const std::vector<Input>& inputs = invocation_.inputs;
    if (std::ranges::any_of(inputs, &Input::is_header) && std::ranges::all_of(inputs, [](const Input& input) {
          return input.is_header || input.kind == Input::Kind::LinkerWord;
        })) {
      stop_at(Goal::Compile);
    }
  }

  void settle_preprocessor() {
    frontend::PreprocessorOptions& preprocessor = invocation_.preprocessor;
    if (invocation_.goal == Goal::Preprocess) preprocessor.output = choices_.text;
    if (preprocessor.missing_headers_are_generated && !invocation_.dependencies.replaces_output) {
      fail("-MG may be used only with -M or -MM");
    }
    preprocessor.include_library_predefinitions =
        invocation_.language.hosted && invocation_.search.uses_standard_headers;

    std::string& macros = preprocessor.target_macros;
    macros = invocation_.platform.macros;
    if (!invocation_.target->is_bare_metal()) macros += " linux __linux __linux__ __gnu_linux__ unix __unix __unix__";
    if (invocation_.relocation_model != ir::RelocationModel::Static) macros += " __pic__=2 __PIC__=2";
    if (invocation_.relocation_model == ir::RelocationModel::Pie) macros += " __pie__=2 __PIE__=2";
    if (invocation_.link.uses_threads) macros += " _REENTRANT";
    if (invocation_.language.exceptions) macros += " __EXCEPTIONS";
    constexpr std::string_view by_protector[] = {"", " __SSP_EXPLICIT__=4", " __SSP__", " __SSP_STRONG__=3",
                                                 " __SSP_ALL__=2"};
    macros += by_protector[static_cast<size_t>(invocation_.code.stack_protector)];

    if (const char* epoch = std::getenv("SOURCE_DATE_EPOCH"); epoch && *epoch) {
      word_ = "SOURCE_DATE_EPOCH";
      preprocessor.source_date_epoch = number(epoch, 0, UINT32_MAX);
    }
  }

  Invocation invocation_;
  Choices choices_;
  std::string word_;  ///< The option that is being read.
};

}  // namespace

Invocation parse_command_line(std::span<const std::string> words) {
  Invocation invocation = CommandLineParser().parse(words);
  invocation.words.assign(words.begin(), words.end());
  return invocation;
}

}  // namespace prism::driver
