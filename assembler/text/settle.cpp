// The end of a chunk of assembly text: layout, the check of the guesses, and the step from labels to symbols.
#include <algorithm>
#include <array>

#include "assembler/draft.h"
#include "assembler/text/assembly.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

/// The linker wants an undefined symbol to say that it is thread-local, which only its relocation operator tells.
bool is_thread_local(const InstructionSet& set, ModifierId modifier) {
  std::string format(set.string(set.modifier_formats[modifier]));
  for (char& character : format) character = lower_case(character);
  return std::ranges::any_of(std::array{"tls", "tprel", "tpoff", "dtpmod"},
                             [&](const char* part) { return format.find(part) != std::string::npos; });
}

void copy_facts_to_labels(Assembly& assembly) {
  Chunk& chunk = assembly.chunk();
  for (NameId id : assembly.names.active()) {
    Name& name = assembly.names[id];
    if (name.kind != Name::Kind::Label) continue;
    Label& label = chunk.label(name.label);
    if (chunk.pieces()[label.piece].section.has(SectionFlag::ThreadLocal)) name.facts.type = SymbolType::ThreadLocal;
    label.facts = name.facts;
    label.facts.is_odd &= name.facts.is_function();
  }
}

/// Makes the fixups that are left name symbols, and checks that the file can hold them.
class Linkage {
 public:
  Linkage(Assembly& assembly, Object* object)
      : assembly_(assembly), names_(assembly.names), chunk_(assembly.chunk()), object_(object) {}

  void link(Piece& piece) {
    for (Fixup& fixup : piece.fixups) {
      if (fixup.origin != 0 && fixup.target.is_label()) assembly_.at_place(fixup.origin, [&] { link(piece, fixup); });
    }
    // The late ones were added after those of instructions.
    if (assembly_.setting != Assembly::Setting::Function && !std::ranges::is_sorted(piece.fixups, {}, &Fixup::offset)) {
      std::ranges::stable_sort(piece.fixups, {}, &Fixup::offset);
    }
  }

  void define_symbols() {
    for (NameId id : names_.active()) {
      const Name& name = names_[id];
      if (name.kind != Name::Kind::Label || !object_ || !wants_symbol(assembly_, name)) continue;
      chunk_.define({symbol_for(assembly_, id, *object_), name.label, {}, name.facts.other});
    }
  }

 private:
  bool lies_in(LabelId id, const Piece& piece) const {
    const Label& label = chunk_.label(id);
    return label.anchor != Label::Anchor::Unbound && label.piece &&
           chunk_.pieces()[label.piece].section.is_same(piece.section);
  }

  /// The name that a relocation should have, or none if the label serves.
  NameId name_for(LabelId label, const Piece& piece) {
    NameId id = names_.name_at(label);
    if (!id) return {};
    if (names_[id].kind == Name::Kind::Equated && names_[id].facts.binding == Binding::Local) {
      const std::optional<Value> value = names_.resolve({0, id});
      if (value && value->plus && !value->minus && value->addend == 0) id = value->plus;
    }
    const Name& name = names_[id];
    if (name.kind == Name::Kind::Label) {
      const bool is_plain = assembly_.is_temporary(name.text) && name.facts.binding == Binding::Local &&
                            !piece.section.has(SectionFlag::Allocate);
      return name.text.empty() || (is_plain && name.facts.type == SymbolType::None) ? NameId() : id;
    }
    if (name.text.empty() && name.kind == Name::Kind::Undefined)
      throw StatementError{nullptr, "there is no such numeric label after this"};
    return id;
  }

  SymbolId symbol_of(NameId id) {
    if (names_[id].symbol || object_)
      return names_[id].symbol ? names_[id].symbol : symbol_for(assembly_, id, *object_);
    assembly_.needs_object = true;
    return SymbolId(0);
  }

  void check(const Piece& piece, const Fixup& fixup, NameId name) const {
    const LabelId base = fixup.target.base();
    // Inline assembly may name what other chunks define, so the object has the last word.
    if (assembly_.setting != Assembly::Setting::File || (fixup.type & verbatim_relocation) != 0) return;
    const LabelId label = fixup.target.label_id();
    if (base && chunk_.label(base).piece && lies_in(label, chunk_.pieces()[chunk_.label(base).piece])) return;
    const std::string what = name ? concat("'", names_[name].text, "'") : std::string("the label");
    if (base && !lies_in(base, piece))
      throw StatementError{nullptr,
                           concat("what is subtracted from ", what, " lies neither in its section nor in this one")};
    const Machine& machine = chunk_.machine();
    if (fixup.type == 0 &&
        machine.data_relocation(fixup.data.size, static_cast<bool>(base), fixup.target.modifier) == 0) {
      throw StatementError{nullptr, concat("there is no relocation for this reference to ", what, " in ",
                                           fixup.data.size, fixup.data.size == 1 ? " byte" : " bytes")};
    }
    if (fixup.type >= first_private_relocation && !lies_in(label, piece) &&
        machine.relocation_in_file(fixup.type, {Binding::Global}) >= first_private_relocation) {
      throw StatementError{nullptr, concat(what, " must be defined in the section of this instruction")};
    }
  }

  void link(const Piece& piece, Fixup& fixup) {
    const Operand target = fixup.target;
    const NameId name = name_for(target.label_id(), piece);
    check(piece, fixup, name);
    if (const LabelId base = target.base(); base && chunk_.label(base).anchor == Label::Anchor::Unbound) {
      const NameId base_name = name_for(base, piece);
      if (base_name)
        fixup.target = Operand::label(target.label_id(), target.addend(), target.modifier)
                           .minus(chunk_.label_for(symbol_of(base_name)));
    }
    if (!name) return;
    if (target.modifier != 0 && names_[name].kind == Name::Kind::Undefined &&
        is_thread_local(chunk_.machine().instructions, target.modifier)) {
      names_[name].facts.type = SymbolType::ThreadLocal;
    }
    fixup.target.kind = target.is_difference() ? OperandKind::SymbolDifference : OperandKind::Symbol;
    fixup.target.id = symbol_of(name).index;
  }

  Assembly& assembly_;
  Names& names_;
  Chunk& chunk_;
  Object* object_;
};

}  // namespace

/// What the next reading should take the operand for, or nothing if it can stand as it is written.
std::optional<Guess> Assembly::judge(const Assumption& assumption) const {
  const std::optional<Value> value = names.resolve(assumption.value);
  if (assumption.kind >= Assumption::Kind::Local) {
    const Name& name = names[assumption.value.plus];
    return Guess{name.kind != Name::Kind::Undefined && name.facts.binding == Binding::Local ? 1 : 0};
  }
  if (value && value->is_constant()) return Guess{value->addend};
  const bool is_named = value && value->plus && !value->minus && !names[value->plus].text.empty();
  if (assumption.kind == Assumption::Kind::Reference) {
    const bool has_moved =
        is_named && names[value->plus].kind != Name::Kind::Label && value->addend != assumption.addend;
    if (!has_moved) return std::nullopt;
  }
  if (is_named) return Guess{value->addend, std::string(names[value->plus].text)};
  if (assumption.kind == Assumption::Kind::Opaque)
    throw StatementError{nullptr, "the expression is neither a constant nor an address"};
  return std::nullopt;
}

std::optional<Guesses> Assembly::lay_out() {
  place_aliases(*this);
  copy_facts_to_labels(*this);
  for (unsigned round = 0; !late.sizes.empty() && round < limits::assembly_layouts; ++round) {
    chunk_->measure();
    names.set_measured();
    number_views(*this);
    if (!resize_gaps(*this)) break;
  }
  chunk_->layout();
  names.set_measured();
  number_views(*this);
  place_aliases(*this);
  copy_facts_to_labels(*this);

  Guesses found;
  wrong_guesses_.clear();
  for (const Assumption& assumption : std::exchange(assumptions, {})) {
    at_place(assumption.place, [&] {
      const std::optional<Guess> answer = judge(assumption);
      const auto earlier = guesses.find(assumption.key);
      std::optional<Guess> assumed;
      if (assumption.kind != Assumption::Kind::Reference && answer)
        assumed = Guess{assumption.kind == Assumption::Kind::Local ? 1 : 0};
      if (earlier != guesses.end()) assumed = earlier->second;
      if (answer) found[assumption.key] = *answer;
      if (answer != assumed) wrong_guesses_.push_back(assumption.place);
    });
  }
  if (wrong_guesses_.empty()) return std::nullopt;
  return found;
}

void Assembly::report_wrong_guesses() {
  wrong_guesses_.erase(std::unique(wrong_guesses_.begin(), wrong_guesses_.end()), wrong_guesses_.end());
  for (PlaceId place : wrong_guesses_) {
    report(TextMessage::Kind::Error, place,
           is_inline() ? "within a function, a constant operand must follow from this statement and those before it"
                       : "this operand does not settle: its value depends on itself");
  }
}

void Assembly::end_chunk(Object* object, std::string_view source_name) {
  for (const LayoutFault& fault : chunk_->faults()) {
    report(TextMessage::Kind::Error, fault.origin,
           concat("the target is out of range or misaligned: it is ", fault.distance, " bytes away"));
  }
  fill_in_late_data(*this);
  settle_symbol_sizes(*this);
  add_frame_entries(*this);
  if (setting == Setting::File) add_line_table(*this, source_name);
  chunk_->layout();

  Linkage linkage(*this, object);
  for (Piece& piece : chunk_->pieces()) linkage.link(piece);
  linkage.define_symbols();
  names.end_chunk();
  known_compiler_names_.clear();
  chunk_ = nullptr;
}

}  // namespace prism::assembler
