// Each piece is written from one label to the next. A chunk with a transcript has its labels in the order of binding,
// each with an explanation of the bytes before it; in any other chunk they are sorted by offset, with data in between.
// Only the labels that something names are written.
#include "assembler/listing/listing.h"

#include <algorithm>
#include <bit>
#include <map>

#include "assembler/draft.h"
#include "assembler/listing/spelling.h"
#include "assembler/listing/transcript.h"
#include "assembler/printer.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

using Mark = Transcript::Mark;

/// Data has no types here, and is shown as numbers of at most this size.
constexpr uint64_t largest_unit = 4;

/// What all chunks of the text share.
struct File {
  struct SectionState {
    Section attributes;  ///< With the flags of all its pieces.
    uint32_t number = 0;
    bool names_start = false, names_end = false;
  };

  const Object& object;
  std::string text;
  std::map<std::string, SectionState, std::less<>> sections;
  const SectionState* current = nullptr;
  IdVector<SymbolId, bool> is_named;

  void enter(const SectionState& section) {
    if (std::exchange(current, &section) != &section) text += section_directive(section.attributes);
  }
  std::string name(SymbolId symbol) {
    is_named[symbol] = true;
    return symbol_spelling(object, symbol);
  }
  void declare(SymbolId id);
};

std::string section_label(const File::SectionState& section, bool is_start) {
  return concat(is_start ? ".Lstart" : ".Lend", section.number);
}

void File::declare(SymbolId id) {
  const Symbol& symbol = object.symbols()[id];
  if (symbol.name.empty()) return;
  const std::string spelling = name(id);
  if (symbol.binding != Binding::Local)
    append(text, symbol.binding == Binding::Weak ? "\t.weak " : "\t.globl ", spelling, '\n');
  constexpr std::string_view visibilities[] = {"", "\t.internal ", "\t.hidden ", "\t.protected "};
  if (symbol.visibility != Visibility::Default)
    append(text, visibilities[static_cast<size_t>(symbol.visibility)], spelling, '\n');
  if (symbol.type == SymbolType::None) return;
  append(text, "\t.type ", spelling, ", %",
         symbol.type == SymbolType::Function           ? "function"
         : symbol.type == SymbolType::IndirectFunction ? "gnu_indirect_function"
         : symbol.type == SymbolType::ThreadLocal      ? "tls_object"
                                                       : "object",
         '\n');
}

class ChunkWriter {
 public:
  ChunkWriter(File& file, ChunkId id)
      : file_(file),
        out_(file.text),
        id_(id),
        chunk_(file.object.chunk(id)),
        transcript_(chunk_.transcript.get()),
        machine_(chunk_.machine()),
        printer_(machine_.instructions, out_, [this](OperandKind kind, uint32_t number) {
          return kind == OperandKind::Symbol ? file_.name(SymbolId(number)) : name(LabelId(number));
        }) {}

  void run() {
    gather_places();
    IdVector<PieceId, std::vector<Mark>> marks(chunk_.pieces().size());
    if (transcript_) {
      for (const Mark& mark : transcript_->marks()) marks[chunk_.label(mark.label).piece].push_back(mark);
    } else {
      for (const auto& [label, place] : places_) {
        if (chunk_.label(label).anchor == Label::Anchor::Piece) marks[chunk_.label(label).piece].push_back({label});
      }
      for (std::vector<Mark>& each : marks) {
        std::ranges::stable_sort(each, {}, [&](const Mark& mark) { return chunk_.offset(mark.label); });
      }
    }
    for (PieceId piece : chunk_.pieces().ids()) {
      if (chunk_.pieces()[piece].section.name != ".debug_line") write_piece(chunk_.pieces()[piece], marks[piece]);
    }
  }

 private:
  /// What stands at a label.
  struct Place {
    bool is_named = false;
    std::vector<SymbolId> starting, ending;
    std::string remarks;
  };

  void note_use(const Operand& operand) {
    if (operand.is_label()) places_[operand.label_id()].is_named = true;
    if (operand.is_difference()) places_[operand.base()].is_named = true;
    if (operand.is_symbol()) file_.is_named[operand.symbol_id()] = true;
  }

  size_t operand_count(const Mark& mark) const {
    if (mark.bytes == Mark::Bytes::Instruction) return machine_.instructions.row(mark.row).operand_count;
    return mark.bytes == Mark::Bytes::Value ? 1 : 0;
  }

  void gather_places() {
    for (const Definition& definition : chunk_.definitions()) {
      places_[definition.start].starting.push_back(definition.symbol);
      if (definition.end) places_[definition.end].ending.push_back(definition.symbol);
    }
    if (!transcript_) {
      for (const Piece& piece : chunk_.pieces()) {
        if (piece.section.name == ".debug_line") continue;
        for (const Fixup& fixup : piece.fixups) note_use(fixup.target);
      }
      return;
    }
    for (const Mark& mark : transcript_->marks()) {
      for (const Operand& operand : transcript_->operands(mark, operand_count(mark))) note_use(operand);
    }
    for (const Operand& operand : transcript_->uses()) note_use(operand);
    for (const Transcript::Remark& remark : transcript_->remarks()) places_[remark.label].remarks += remark.text;
  }

  std::string name(LabelId id) const {
    const Label& label = chunk_.label(id);
    if (label.anchor == Label::Anchor::Symbol) return file_.name(SymbolId(label.offset));
    if (label.anchor == Label::Anchor::SectionStart || label.anchor == Label::Anchor::SectionEnd) {
      File::SectionState& section = file_.sections.at(chunk_.pieces()[label.piece].section.name);
      const bool is_start = label.anchor == Label::Anchor::SectionStart;
      (is_start ? section.names_start : section.names_end) = true;
      return section_label(section, is_start);
    }
    return transcript_ ? transcript_->label_name(id) : concat(".Ld", id_.index, '_', id.index);
  }

  void write_piece(const Piece& piece, std::span<const Mark> marks) {
    piece_ = &piece;
    is_open_ = false;
    done_ = 0;
    fixups_.clear();
    // With a transcript, each reference has a mark of its own.
    if (!transcript_) fixups_.assign(piece.fixups.begin(), piece.fixups.end());
    std::ranges::stable_sort(fixups_, std::greater(), &Fixup::offset);
    for (const Mark& mark : marks) {
      write_until(mark);
      if (const auto place = places_.find(mark.label); place != places_.end()) write_place(mark.label, place->second);
    }
    if (!transcript_ || !marks.empty()) write_data(piece.size());
  }

  /// The section is entered only for a piece that has something to show.
  void open() {
    if (std::exchange(is_open_, true)) return;
    if (piece_->section.has(SectionFlag::Execute)) out_ += '\n';
    file_.enter(file_.sections.at(piece_->section.name));
    if (piece_->alignment > 1) append(out_, "\t.p2align ", std::countr_zero(piece_->alignment), '\n');
  }

  void write_place(LabelId label, const Place& place) {
    open();
    // An empty object ends where it starts.
    const auto write_sizes = [&](bool are_empty) {
      for (SymbolId symbol : place.ending) {
        if (file_.object.symbols()[symbol].name.empty() ||
            (std::ranges::count(place.starting, symbol) != 0) != are_empty)
          continue;
        append(out_, "\t.size ", file_.name(symbol), ", .-", file_.name(symbol), '\n');
      }
    };
    write_sizes(false);
    for (SymbolId symbol : place.starting) {
      file_.declare(symbol);
      append(out_, file_.name(symbol), ":\n");
    }
    write_sizes(true);
    if (place.is_named) append(out_, name(label), ":\n");
    out_ += place.remarks;
  }

  void write_until(const Mark& mark) {
    const uint64_t end = chunk_.offset(mark.label);
    if (mark.bytes == Mark::Bytes::Data) return write_data(end);
    if (mark.bytes == Mark::Bytes::Instruction) {
      write_instruction(mark, end - done_);
    } else if (mark.bytes == Mark::Bytes::Value) {
      write_value(transcript_->operands(mark, 1)[0], mark.field);
    } else if (!transcript_->text(mark).empty()) {
      open();
      out_ += transcript_->text(mark);
    }
    done_ = end;
  }

  /// Layout keeps no record of the form that it chose, but each later form is longer.
  RowId chosen_row(RowId first, Operands operands, uint64_t size) const {
    Encoding encoding;
    for (RowId row = first; (row = encode_first_fit(machine_, row, operands, encoding)) != 0;) {
      if (encoding.size == size) return row;
      row = machine_.instructions.row(row).fallback;
    }
    return first;
  }

  void write_instruction(const Mark& mark, uint64_t size) {
    open();
    const Operands operands = transcript_->operands(mark, operand_count(mark));
    const size_t start = out_.size();
    printer_.instruction(chosen_row(mark.row, operands, size), operands);
    const std::string row = out_.substr(start);
    out_.resize(start);
    // A row may hold several instructions. Only a name in quotes has a semicolon of its own.
    const bool has_quotes = row.find('"') != std::string::npos;
    for (size_t next = 0; next < row.size();) {
      const size_t end = has_quotes ? row.size() : std::min(row.find("; ", next), row.size());
      const size_t space = std::min(row.find(' ', next), end);
      append(out_, '\t', row.substr(next, space - next));
      if (space != end) append(out_, '\t', row.substr(space + 1, end - space - 1));
      out_ += '\n';
      next = end + 2;
    }
  }

  /// With GNU as, an operator like `x(tpoff)` needs `.long`, and one like `%dtprel(x)` is a directive: `.dtprelword x`.
  void write_value(Operand value, DataField field) {
    open();
    const InstructionSet& set = machine_.instructions;
    const std::string_view format = set.string(set.modifier_formats[value.modifier]);
    std::string directive = format.starts_with("{}(") ? ".long" : data_directive(field.size);
    if (format.starts_with('%')) {
      directive = concat('.', format.substr(1, format.find('(') - 1), field.size == 8 ? "dword" : "word");
      value.modifier = 0;
    }
    append(out_, '\t', directive, field.shift != 0 ? " (" : " ");
    printer_.operand(value);
    if (field.shift != 0) append(out_, ")/", 1 << field.shift);
    out_ += '\n';
  }

  void write_data(uint64_t end) {
    while (done_ < end) {
      if (fixups_.empty() || fixups_.back().offset >= end) return write_bytes(end);
      const Fixup fixup = fixups_.back();
      fixups_.pop_back();
      PRISM_CHECK(fixup.type == 0);
      write_bytes(fixup.offset);
      write_value(fixup.target, fixup.data);
      done_ += fixup.data.size;
    }
  }

  void write_bytes(uint64_t end) {
    if (done_ >= end) return;
    open();
    const Section& section = piece_->section;
    // The zeros that a piece does not store may end a string or a number.
    const uint64_t stored = std::clamp<uint64_t>(piece_->bytes.size(), done_, end);
    std::vector<uint8_t> bytes;
    if (stored > done_) {
      bytes.assign(&piece_->bytes[done_], piece_->bytes.data() + stored);
      bytes.resize(std::min(align_up(stored + 1, largest_unit), end) - done_);
    }
    const uint64_t alignment = section.has(SectionFlag::Allocate) ? alignment_at(piece_->alignment, done_) : 1;
    append_data(out_, bytes, std::min(alignment, largest_unit), machine_.byte_order,
                section.has(SectionFlag::Strings) && section.entry_size == 1);
    if (end > done_ + bytes.size()) append(out_, "\t.zero ", end - done_ - bytes.size(), '\n');
    done_ = end;
  }

  File& file_;
  std::string& out_;
  const ChunkId id_;
  const Chunk& chunk_;
  const Transcript* transcript_;
  const Machine& machine_;
  Printer printer_;
  std::map<LabelId, Place> places_;

  // The piece.
  const Piece* piece_ = nullptr;
  bool is_open_ = false;
  uint64_t done_ = 0;
  std::vector<Fixup> fixups_;  ///< Those still to come, last first.
};

void gather_sections(File& file) {
  for (const Chunk& chunk : file.object.chunks()) {
    for (const Piece& piece : chunk.pieces()) {
      const File::SectionState first{piece.section, static_cast<uint32_t>(file.sections.size())};
      Section& merged = file.sections.try_emplace(piece.section.name, first).first->second.attributes;
      merged.flags |= piece.section.flags;
      if (merged.type == SectionType::NoBits) merged.type = piece.section.type;
    }
  }
}

/// Aliases, common symbols, and what the linker has to know of undefined ones.
void write_other_symbols(File& file) {
  const auto& symbols = file.object.symbols();
  IdVector<SymbolId, bool> is_defined(symbols.size(), false);
  for (const Chunk& chunk : file.object.chunks()) {
    for (const Definition& definition : chunk.definitions()) {
      if (symbols.contains(definition.symbol)) is_defined[definition.symbol] = true;
    }
  }
  for (SymbolId id : symbols.ids()) {
    const Symbol& symbol = symbols[id];
    if (symbol.alias_of) {
      const bool is_odd = file.object.machine().odd_function_addresses &&
                          (symbol.type == SymbolType::Function || symbol.type == SymbolType::IndirectFunction);
      file.declare(id);
      append(file.text, is_odd ? "\t.thumb_set " : "\t.set ", file.name(id), ", ", file.name(symbol.alias_of), '\n');
    } else if (symbol.common_alignment != 0) {
      if (symbol.visibility != Visibility::Default) file.declare(id);
      append(file.text, "\t.comm ", file.name(id), ", ", symbol.common_size, ", ", symbol.common_alignment, '\n');
    } else if (!is_defined[id] && file.is_named[id] &&
               (symbol.binding == Binding::Weak || symbol.visibility != Visibility::Default)) {
      file.declare(id);
    }
  }
}

}  // namespace

std::string symbol_spelling(const Object& object, SymbolId symbol) {
  const std::string_view name = object.symbols()[symbol].name;
  return name.empty() ? concat(".Ls", symbol.index) : symbol_spelling(name);
}

std::string write_listing(const Object& object, std::string_view preamble) {
  File file{.object = object, .is_named = IdVector<SymbolId, bool>(object.symbols().size(), false)};
  gather_sections(file);
  for (ChunkId chunk : object.chunk_order()) ChunkWriter(file, chunk).run();
  write_other_symbols(file);

  std::string start = concat("\t.file ", string_literal(object.source_name()), '\n');
  for (const auto& [name, section] : file.sections) {
    if (section.names_start) append(start, section_directive(section.attributes), section_label(section, true), ":\n");
    if (!section.names_end) continue;
    file.enter(section);
    append(file.text, section_label(section, false), ":\n");
  }
  if (object.machine().elf.marks_stack) file.text += section_directive({".note.GNU-stack"});
  return concat(start, "\t.text\n", preamble, file.text);
}

}  // namespace prism::assembler
