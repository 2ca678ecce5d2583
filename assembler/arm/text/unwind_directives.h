// The directives from .fnstart to .fnend, which describe a prologue step by step. The table undoes the steps last
// first.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assembler/arm/instructions.h"
#include "assembler/arm/unwinding.h"
#include "assembler/text/reader.h"

namespace prism::arm {

class UnwindDirectives {
 public:
  explicit UnwindDirectives(assembler::Reader& reader) : reader_(reader) {}

  /// False if it is none of them.
  bool read(std::string_view name, assembler::Parser& parser);

 private:
  struct Function {
    assembler::LabelId start;
    assembler::Section section;
    std::vector<UnwindProgram> steps;
    int64_t size = 0;     ///< How far the steps so far have moved the stack pointer.
    int64_t padding = 0;  ///< The end of that, which is no step yet.
    std::optional<assembler::RegisterId> frame_pointer;
    int64_t size_at_frame_pointer = 0;
    bool has_just_moved_to_r12 = false;
    std::optional<assembler::Operand> personality;
    std::optional<unsigned> routine;  ///< Of the ABI's own three.
    bool cannot_unwind = false;
    assembler::LabelId table_entry;
  };

  void start(assembler::Parser& parser);
  void finish(assembler::Parser& parser);
  void save(assembler::Parser& parser);
  void save_doubles(assembler::Parser& parser);
  void pad(assembler::Parser& parser);
  void set_frame_pointer(assembler::Parser& parser);
  void move_stack_pointer(assembler::Parser& parser);
  void add_raw(assembler::Parser& parser);
  void set_personality(assembler::Parser& parser);
  void set_routine(assembler::Parser& parser);
  void forbid_unwinding(assembler::Parser& parser);
  void begin_handler_data(assembler::Parser& parser);

  UnwindProgram& add_step(int64_t size);
  void expect_no_personality(assembler::Parser& parser) const;
  UnwindProgram finish_program(assembler::Parser& parser);
  void add_table_entry(const UnwindProgram& program);

  assembler::Reader& reader_;
  std::optional<Function> function_;
  unsigned named_routines_ = 0;  ///< A bit for each routine that the present index section depends on.
  std::string index_section_;
};

}  // namespace prism::arm
