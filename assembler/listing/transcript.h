// What -S has to know of a chunk of code beyond its bytes. The chunk is built and laid out just as under -c, and tells
// its transcript of each label, instruction and padding on the way. Whatever the transcript does not explain is data.
//
// A family that puts something in a chunk which has a directive of its own says so in place of the bytes:
//
//   if (chunk.transcript) return chunk.transcript->add_text(label, "\t.cantunwind\n");
#pragma once

#include <span>
#include <string>
#include <vector>

#include "assembler/call_frames.h"
#include "assembler/chunk.h"
#include "assembler/line_table.h"

namespace prism::assembler {

class Transcript {
 public:
  /// A label, in the order of binding, and what the bytes between the piece's previous mark and this one are.
  struct Mark {
    enum class Bytes : uint8_t {
      Data,
      Instruction,  ///< Of `row` or a row that it falls back to.
      Value,        ///< The operand, in the format of `field`.
      Text,         ///< What `text` assembles to.
    };
    LabelId label;
    Bytes bytes = Bytes::Data;
    RowId row = 0;
    DataField field;
    uint32_t first_operand = 0;
    uint32_t text = 0;  ///< An index into `texts`.
  };

  struct Remark {
    LabelId label;
    std::string text;
  };

  /// `number` keeps the names of its labels apart from those of other chunks.
  explicit Transcript(uint32_t number) : number_(number) {}

  static std::string label_name(uint32_t number, LabelId label);
  std::string label_name(LabelId label) const { return label_name(number_, label); }

  // From the chunk. Each of the last three follows a `here` and the bytes that it explains.

  void note_label(LabelId label) {
    if (!is_muted_) marks_.push_back({label});
  }
  void note_instruction(Chunk& chunk, RowId row, Operands operands);
  void note_value(Chunk& chunk, const Operand& value, DataField field);
  void note_padding(Chunk& chunk, uint64_t alignment, uint64_t max_padding);

  // From the code generator. Texts are whole lines.

  /// Stands after the label, and before whatever is bound later. The chunk may be laid out.
  void add_text(LabelId label, std::string text) { remarks_.push_back({label, std::move(text)}); }
  /// All that the chunk gets between these two calls, in any of its pieces, is shown as just `text`.
  void begin_verbatim(Chunk& chunk);
  void end_verbatim(Chunk& chunk, std::string text);
  /// These take the place of the entries in .debug_line and in a frame section.
  void add_lines(std::span<const LineEntry> entries);
  void add_frame(LabelId start, LabelId end, std::span<const FrameDirective> directives, const FrameTraits& traits);
  /// Says that a text names the label or the symbol.
  void note_use(const Operand& reference) { uses_.push_back(reference); }

  std::span<const Mark> marks() const { return marks_; }
  std::span<const Remark> remarks() const { return remarks_; }
  std::span<const Operand> uses() const { return uses_; }
  Operands operands(const Mark& mark, size_t count) const { return {operands_.data() + mark.first_operand, count}; }
  const std::string& text(const Mark& mark) const { return texts_[mark.text]; }

 private:
  Mark* explain(Chunk& chunk, Mark::Bytes bytes, Operands operands = {});
  void explain_as_text(Chunk& chunk, std::string text);

  uint32_t number_;
  bool is_muted_ = false;
  std::vector<Mark> marks_;
  std::vector<Remark> remarks_;
  std::vector<Operand> operands_, uses_;
  std::vector<std::string> texts_;
  std::vector<std::pair<LabelId, LabelId>> verbatim_labels_;  ///< Verbatim text made those in between.
};

}  // namespace prism::assembler
