#include "driver/llvm_input.h"

#include <algorithm>

#include "driver/paths.h"
#include "support/files.h"

namespace prism::driver {

std::string triple_of_llvm_inputs(std::span<Input> inputs) {
  const auto input = std::ranges::find(inputs, Input::Kind::LlvmIr, &Input::kind);
  if (input == inputs.end()) return "";
  constexpr uint64_t header_size = 16384;
  const bool is_pipe = input->text == "-" || !is_regular_file(input->text);
  std::optional<FileContent> file =
      input->text == "-" ? read_standard_input() : read_file(input->text, is_pipe ? UINT64_MAX : header_size);
  if (!file) return "";
  const std::string triple = llvm::target_of_text(file->bytes);
  if (is_pipe) input->content = std::move(file->bytes);
  return find_target(triple) ? triple : "";
}

llvm::Options llvm_options(const Invocation& invocation) {
  const auto defines = [&invocation](std::string_view names) {
    return std::ranges::any_of(split(invocation.platform.macros, ' '),
                               [&](std::string_view macro) { return is_listed(names, macro); });
  };
  // The IR is the same for every C library, but ARM's triple also tells where floats are passed.
  const auto accepts_triple = [&invocation, defines](std::string_view triple) {
    const Target* target = find_target(triple);
    return target && target->architecture == invocation.target->architecture &&
           triple.ends_with("hf") == defines("__ARM_PCS_VFP");
  };
  return {.optimize = invocation.language.optimize,
          .reads_debug_info = invocation.language.debug_info,
          .has_soft_float = defines("__ARM_PCS _SOFT_FLOAT __mips_soft_float"),
          .directory = invocation.language.debug_info ? working_directory() : "",
          .accepts_triple = accepts_triple};
}

}  // namespace prism::driver
