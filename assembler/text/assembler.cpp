#include "assembler/text/assembler.h"

#include <algorithm>
#include <utility>

#include "assembler/text/assembly.h"
#include "assembler/text/limits.h"

namespace prism::assembler {
namespace {

constexpr std::string_view inline_name = "<inline assembly>";

/// Reads into a chunk of its own until the guesses hold. It leaves `assembly` as it was after the last reading.
void read_until_settled(std::unique_ptr<Assembly>& assembly, Chunk& chunk, Assembly::Setting setting,
                        const std::function<void()>& read) {
  const Machine& machine = chunk.machine();
  const TextOptions& options = assembly->options;
  for (unsigned pass = 1;; ++pass) {
    assembly->begin_chunk(chunk, setting);
    read();
    close_sections(*assembly);
    std::optional<Guesses> guesses = assembly->lay_out();
    if (!guesses) return;
    if (pass == limits::assembly_passes) return assembly->report_wrong_guesses();
    chunk = Chunk(machine);
    assembly = std::make_unique<Assembly>(machine, options, std::move(*guesses));
  }
}

/// For a trial in a chunk that does not have the compiler's labels.
CompilerNames with_own_labels(const CompilerNames& names, Chunk& chunk) {
  return [&names, &chunk](std::string_view name) {
    std::optional<CompilerName> found = names ? names(name) : std::nullopt;
    if (found && found->target.is_label()) found->target = Operand::label(chunk.here());
    return found;
  };
}

/// A function's chunk cannot be filled twice, so a text that may define what it has used before is first read alone.
Guesses guess_alone(const Machine& machine, const TextOptions& options, std::string_view text,
                    const CompilerNames& names) {
  Guesses guesses;
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (!has(":") && !has("=") && !has(".set") && !has(".equ")) return guesses;
  for (unsigned pass = 0; pass < limits::assembly_passes; ++pass) {
    Chunk chunk(machine);
    chunk.open(Section::text());
    Assembly trial(machine, options, guesses);
    trial.begin_chunk(chunk, Assembly::Setting::Function);
    trial.read(inline_name, text, 0, with_own_labels(names, chunk));
    std::optional<Guesses> better = trial.lay_out();
    if (!better) break;
    guesses = std::move(*better);
  }
  // A symbol that the text alone does not define may still be local.
  boost::unordered::erase_if(guesses,
                             [](const auto& entry) { return entry.first >> 63 != 0 && entry.second.addend == 0; });
  return guesses;
}

void add_stack_note(Chunk& chunk, bool is_executable) {
  constexpr std::string_view name = ".note.GNU-stack";
  for (Piece& piece : chunk.pieces()) {
    if (piece.section.name == name) piece.section.flags = 0;
  }
  chunk.open({std::string(name), SectionType::Bits, is_executable ? uint32_t{SectionFlag::Execute} : 0});
}

}  // namespace

AssembledFile assemble_file(const Machine& machine, std::string_view name, std::string_view text,
                            const TextOptions& options, const ParallelFor& parallel_for) {
  auto assembly = std::make_unique<Assembly>(machine, options);
  Chunk chunk(machine);
  read_until_settled(assembly, chunk, Assembly::Setting::File, [&] { assembly->read(name, text, 0, {}); });

  Object object(assembly->dialect().file_machine(machine));
  assembly->end_chunk(&object, name);
  declare_symbols(*assembly, object);
  AssembledFile result{{}, std::move(assembly->messages), std::move(assembly->included_files)};
  if (assembly->has_errors) return result;

  if (options.has_executable_stack) add_stack_note(chunk, *options.has_executable_stack);
  object.set_marks_stack(false);
  object.set_source_name(assembly->symbols.source_name);
  object.append(std::move(chunk));
  ObjectFile file = object.write(parallel_for);
  for (std::string& error : file.errors)
    result.messages.push_back({.text = std::move(error), .file = std::string(name)});
  result.bytes = std::move(file.bytes);
  return result;
}

InlineAssembler::InlineAssembler(const Machine& machine, const TextOptions& options, Object* object)
    : assembly_(std::make_unique<Assembly>(machine, options)), object_(object) {}

InlineAssembler::~InlineAssembler() = default;

bool InlineAssembler::is_self_contained(const Machine& machine, const TextOptions& options,
                                        std::span<const InlineText> texts, const CompilerNames& names) {
  InlineAssembler trial(machine, options);
  Chunk chunk(machine);
  chunk.open(Section::text());
  const CompilerNames stand_ins = with_own_labels(names, chunk);
  for (const InlineText& text : texts) {
    trial.add(chunk, text, stand_ins);
    if (trial.assembly_->needs_object || trial.assembly_->has_errors) return false;
  }
  trial.layout(chunk);
  return !trial.assembly_->needs_object && !trial.assembly_->has_errors;
}

void InlineAssembler::add_file_scope(std::span<const InlineText> texts, const CompilerNames& names) {
  if (texts.empty()) return;
  PRISM_CHECK(object_ != nullptr);
  Chunk chunk(assembly_->machine());
  read_until_settled(assembly_, chunk, Assembly::Setting::FileScope, [&] {
    for (const InlineText& text : texts)
      assembly_->read(inline_name, assembly_->source.keep(text.text), text.tag, names);
  });
  assembly_->end_chunk(object_, {});
  object_->append(std::move(chunk));
}

void InlineAssembler::add(Chunk& chunk, const InlineText& text, const CompilerNames& names) {
  if (!assembly_->has_chunk()) assembly_->begin_chunk(chunk, Assembly::Setting::Function);
  assembly_->adopt_guesses(guess_alone(chunk.machine(), assembly_->options, text.text, names));
  assembly_->read(inline_name, assembly_->source.keep(text.text), text.tag, names);
}

std::vector<FrameDirective> InlineAssembler::take_frame_directives() {
  return std::exchange(assembly_->frames.of_function, {});
}

void InlineAssembler::layout(Chunk& chunk) {
  if (!assembly_->has_chunk()) return chunk.layout();
  if (assembly_->lay_out()) assembly_->report_wrong_guesses();
  assembly_->end_chunk(object_, {});
}

void InlineAssembler::finish() {
  if (object_) declare_symbols(*assembly_, *object_);
}

std::vector<TextMessage> InlineAssembler::take_messages() { return std::exchange(assembly_->messages, {}); }

}  // namespace prism::assembler
