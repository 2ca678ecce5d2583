#include "frontend/sema/initializers.h"

#include <algorithm>
#include "frontend/sema/access.h"
#include "frontend/sema/conversions.h"
#include "frontend/sema/fold.h"
#include "frontend/sema/literals.h"
#include "frontend/sema/type_relations.h"
#include "frontend/warnings/marks.h"
#include "frontend/warnings/suggestions.h"
#include "support/input_limits.h"

namespace prism::frontend {
namespace {

using StepKind = InitializerStep::Kind;

/// From this many constant stores on, one copy from a static image is better.
constexpr size_t fewest_steps_of_image = 16;
constexpr uint64_t most_image_bytes_per_step = 64;
/// What an initializer holds is kept in memory, so a designator may not reach just anywhere.
constexpr uint64_t most_static_bytes = uint64_t{1} << 31;
constexpr size_t most_steps = size_t{1} << 24;

bool is_aggregate(const Type* type) { return type->is_array() || type->is_record() || type->is_vector(); }

constexpr std::string_view nested_flexible_array = "initialization of flexible array member in a nested context";

/// Only the object's own last member may grow beyond its type.
void check_flexible_array(Context& context, const Type* object, uint64_t offset, SourceLocation location) {
  const bool is_own =
      object->is(TypeKind::Struct) && object->tag->has_flexible_array && object->tag->fields.back().offset <= offset;
  if (!is_own) context.error(location, nested_flexible_array);
  context.extension(location, "initialization of a flexible array member");
}

}  // namespace

InitializerBuilder::InitializerBuilder(Context& context, const Type* type, bool is_static)
    : context_(context), type_(type), is_static_(is_static), writer_(context.target) {
  levels_.push_back({{type}, true, true, 0, 1});
}

void InitializerBuilder::enter(Target target, bool is_braced, SourceLocation location) {
  const Type* type = target.type;
  Level level{target, is_braced, !is_aggregate(type), 0, 1, is_braced ? ranges_.size() : levels_.back().first_range};
  if (type->is_record()) {
    level.count = type->tag->fields.size();
  } else if (type->is_incomplete_array()) {
    level.count = (context_.types.size_limit() - target.offset) / std::max<uint64_t>(type->element->size(), 1);
  } else if (!level.is_whole) {
    level.count = type->length;
  }
  if (levels_.size() > limits::nesting_depth) context_.diagnostics.fatal(location, "initializer is nested too deeply");
  level.nonzeros_before = nonzero_count_;
  levels_.push_back(level);
  skip_padding();
}

void InitializerBuilder::skip_padding() {
  Level& level = levels_.back();
  if (level.is_whole || !level.target.type->is_record()) return;
  while (level.index < level.count && level.target.type->tag->fields[level.index].is_padding()) ++level.index;
}

void InitializerBuilder::advance() {
  Level& level = levels_.back();
  if (level.index < level.count) level.index = level.target.type->is(TypeKind::Union) ? level.count : level.index + 1;
  skip_padding();
}

/// Leaves the aggregates without braces that are full, and says whether there is room for another element.
bool InitializerBuilder::find_next(SourceLocation location) {
  designator_count_ = 0;
  if (std::exchange(is_skipping_, false)) return false;
  while (!levels_.back().is_braced && levels_.back().index == levels_.back().count) {
    levels_.pop_back();
    advance();
  }
  const Level& level = levels_.back();
  if (level.index < level.count) return true;
  if (!level.target.type->is_error()) context_.warning(Warning::Constraint, location, "excess elements in initializer");
  return false;
}

InitializerBuilder::Target InitializerBuilder::current() {
  const Level& level = levels_.back();
  const Type* type = level.target.type;
  if (level.is_whole) return level.target;
  if (type->is_record()) {
    const Field& field = type->tag->fields[level.index];
    return {field.type, level.target.offset + field.offset, field.is_bit_field ? &field : nullptr};
  }
  if (levels_.size() == 2) length_ = std::max(length_, level.index + 1);
  return {type->element, level.target.offset + level.index * type->element->size()};
}

void InitializerBuilder::open_brace(SourceLocation location) {
  const bool was_skipping = is_skipping_, has_room = find_next(location);
  if (!has_room && !was_skipping && levels_.back().target.type->is_record())
    context_.error(location, "extra brace group at end of initializer");
  const Target target = has_room ? current() : Target{context_.types.error()};
  if (!target.type->is_error() && !target.bit_field) clear(target.offset, target.type->size());
  enter(target, true, location);
}

void InitializerBuilder::check_missing_fields(SourceLocation closing_brace) {
  const Level& level = levels_.back();
  const Type* type = level.target.type;
  if (!level.is_braced || !type->is(TypeKind::Struct) || level.index >= level.count || has_designators_ ||
      level.nonzeros_before == nonzero_count_)
    return;
  const Field& field = type->tag->fields[level.index];
  if (!field.name || field.type->size() == 0) return;
  context_
      .warning(Warning::MissingFieldInitializers, closing_brace, "missing initializer for field '", field.name,
               "' of '", type, "'")
      .note(field.location, "'", field.name, "' is declared here");
}

void InitializerBuilder::check_override(Target target, SourceLocation location) {
  const uint8_t bit = target.bit_field ? target.bit_field->bit_offset : 0;
  const auto [earlier, is_new] = designated_bits_.try_emplace({target.offset, bit}, location);
  if (is_new || target.type->size() == 0) return;
  context_.warning(Warning::OverrideInit, location, "initialized field overwritten")
      .note(earlier->second, "it was first initialized here");
}

void InitializerBuilder::close_brace(SourceLocation location) {
  if (context_.may_warn(Warning::MissingFieldInitializers)) check_missing_fields(location);
  while (!levels_.back().is_braced) levels_.pop_back();
  const Target target = levels_.back().target;
  levels_.pop_back();
  repeat_over_ranges(target, levels_.back().first_range);
  advance();
}

void InitializerBuilder::start_designators() {
  while (!levels_.back().is_braced) levels_.pop_back();
  designator_count_ = 0;
  has_designators_ = true;
}

void InitializerBuilder::fail_designators() {
  is_skipping_ = true;
  ranges_.resize(levels_.back().first_range);
}

/// Each designator but the first applies within what the one before it chose.
bool InitializerBuilder::enter_designated(SourceLocation location) {
  if (is_skipping_) return false;
  if (designator_count_++ > 0) enter(current(), false, location);
  if (levels_.back().target.type->is_error()) fail_designators();
  return !is_skipping_;
}

void InitializerBuilder::select_member(const Field& field) {
  Level& level = levels_.back();
  const Tag* tag = level.target.type->tag;
  level.index = &field - tag->fields.data();
  if (!level.target.type->is(TypeKind::Union)) return;
  const auto [entry, is_new] = active_members_.try_emplace({level.target.offset, tag}, tag->fields.data());
  if (std::exchange(entry->second, &field) != &field) clear(level.target.offset, tag->size);
}

void InitializerBuilder::designate_member(Identifier* name, SourceLocation location) {
  if (!enter_designated(location)) return;
  const Type* type = levels_.back().target.type;
  const Field* field = type->is_record() ? find_member(context_, type, name) : nullptr;
  if (!field) {
    if (type->is_record()) {
      report_missing_member(context_, type, name, location);
    } else {
      context_.error(location, "field name not in record or union initializer");
    }
    return fail_designators();
  }
  for (select_member(*field); !field->name; select_member(*field)) {
    enter(current(), false, location);
    field = find_member(context_, field->type, name);
  }
}

void InitializerBuilder::designate_index(Expr* first, Expr* last, SourceLocation location) {
  if (!enter_designated(location)) return;
  first = require_integer_constant(context_, first, "array index in initializer");
  last = last ? require_integer_constant(context_, last, "array index in initializer") : first;
  if (!first || !last) return fail_designators();
  Level& level = levels_.back();
  std::string_view problem;
  if (!level.target.type->is_array()) {
    problem = "array index in non-array initializer";
  } else if (first->bits >= level.count || last->bits >= level.count) {
    problem = "array index in initializer exceeds array bounds";
  } else if (last->bits < first->bits) {
    problem = "empty index range in initializer";
  }
  if (!problem.empty()) {
    context_.error(location, problem);
    return fail_designators();
  }
  level.index = static_cast<uint64_t>(last->bits);
  Uint128 copies = last->bits - first->bits + 1;
  for (const Range& range : as_span(ranges_).subspan(level.first_range)) copies *= range.count;
  if (is_static_ ? current().offset > most_static_bytes : copies > most_steps)
    context_.diagnostics.fatal(location, "initializer is too large");
  if (last->bits != first->bits)
    ranges_.push_back({level.target.type->element->size(), static_cast<uint64_t>(last->bits - first->bits + 1)});
}

/// Whether `value` stands for the whole of an aggregate, and not for its first element.
bool InitializerBuilder::is_initialized_by(const Type* type, const Expr* value) const {
  if (type->is_vector()) return value->type->is_vector();
  if (type->is_record()) return type->plain == value->type->plain;
  if (value->is(ExprKind::String)) return type->element->is_integer();
  const bool is_literal = value->is(ExprKind::CompoundLiteral) ||
                          (value->is(ExprKind::Global) && value->global.entity->global_kind == GlobalKind::Literal);
  return is_literal && is_static_ && are_compatible_unqualified(type, value->type);
}

void InitializerBuilder::add(Expr* value) {
  const SourceLocation location = value->location;
  const bool is_zero = value->is_number() && value->bits == 0;
  nonzero_count_ += !is_zero;
  Level& innermost = levels_.back();
  const bool fills_braces = value->is(ExprKind::String) && innermost.is_braced && !innermost.is_whole &&
                            innermost.index == 0 && designator_count_ == 0 && innermost.target.type->is_array() &&
                            is_initialized_by(innermost.target.type, value);
  if (fills_braces && !is_skipping_) {
    innermost.index = innermost.count;
    return store_string(innermost.target, value);
  }
  if (!find_next(location)) return;
  Target target = current();
  while (is_aggregate(target.type) && !value->is_error() && !is_initialized_by(target.type, value)) {
    if (levels_.size() == 1) {
      context_.error(location, "invalid initializer");
      return;
    }
    if (!is_zero && !target.type->is_vector() && !std::exchange(lacks_braces_, true))
      context_.warning(Warning::MissingBraces, location, "missing braces around initializer");
    enter(target, false, location);
    if (levels_.back().index == levels_.back().count) {
      context_.warning(Warning::Constraint, location, "excess elements in initializer");
      return ranges_.resize(levels_.back().first_range);
    }
    target = current();
  }
  if (has_designators_ && context_.may_warn(Warning::OverrideInit) && !target.type->is_error())
    check_override(target, location);
  if (const Level& level = levels_.back();
      level.index == 0 && levels_.size() > 2 && level.target.type->is_incomplete_array())
    check_flexible_array(context_, type_, level.target.offset, location);
  if (target.type->is_array() && value->is(ExprKind::String)) {
    store_string(target, value);
  } else if (!value->is_error()) {
    store(target, value);
  }
  if (!ranges_.empty()) repeat_over_ranges(target, levels_.back().first_range);
  advance();
}

void InitializerBuilder::note_extent(uint64_t offset, uint64_t size) {
  has_gaps_ |= offset > extent_;
  extent_ = std::max(extent_, offset + size);
}

void InitializerBuilder::clear(uint64_t offset, uint64_t size) {
  if (offset >= extent_) return;
  if (is_static_) return writer_.clear(offset, size);
  steps_.push_back({StepKind::Clear, offset, size});
}

void InitializerBuilder::store(Target target, Expr* value) {
  const SourceLocation location = value->location;
  if (target.type->is_array()) {
    target.type = value->type;
    if (levels_.size() == 1) length_ = value->type->length;
  } else {
    value = convert_as_if_assigned(context_, value, target.type, {AssignmentSite::Kind::Initialization, location});
    if (value->is_error()) return;
    // A step stores its value as the value's own type.
    if (target.type->is_reversed() != value->type->is_reversed())
      value = context_.make(ExprKind::Convert, target.type, location, value);
  }
  const Field* field = target.bit_field;
  const uint64_t size = field ? (field->bit_offset + field->bit_width + 7) / 8 : target.type->size();
  if (is_static_ && target.offset > most_static_bytes) context_.diagnostics.fatal(location, "initializer is too large");
  has_gaps_ |= field != nullptr;
  note_extent(target.offset, size);
  if (!is_static_) {
    if (extent_ > type_->size() && !type_->is_array())
      context_.error(location, "non-static initialization of a flexible array member");
    if (levels_.size() > 1 && !levels_.back().is_whole && context_.may_warn(Warning::Pedantic) &&
        !context_.language.at_least(Standard::C99) && !evaluate(context_, value, ConstantRules::Initializer))
      context_.extension(location, "initializer element is not computable at load time");
    steps_.push_back({StepKind::Store, target.offset - (field ? field->offset : 0), size, field, value});
  } else if (!write_constant(writer_, target, value, ConstantRules::Initializer)) {
    context_.error(marks(value), "initializer element is not constant");
  }
}

void InitializerBuilder::store_string(Target target, const Expr* string) {
  const Type* unit = string->type->element;
  const Type* element = target.type->element;
  if (unit->is_character() ? !element->is_character() : !are_compatible_unqualified(unit, element->plain)) {
    context_.error(string->location, "cannot initialize array of '", element, "' from a string literal of '", unit,
                   "'");
    return;
  }
  if (element->is_reversed())
    context_.error(string->location, "a string for an array with reverse storage order is not supported");
  uint64_t size = string->text.size();
  if (!target.type->is_incomplete_array()) {
    if (size - unit->size() > target.type->size()) {
      context_.warning(Warning::Constraint, string->location, "initializer-string for array of '", element,
                       "' is too long");
    }
    size = std::min(size, target.type->size());
    clear(target.offset, target.type->size());
  } else if (target.type == type_) {
    length_ = string->type->length;
  } else if (!is_static_) {
    context_.error(string->location, "non-static initialization of a flexible array member");
  } else {
    // As in gcc, a string may go on into the rest of a union or struct, but not into the next element of an array.
    const auto is_in_array = [](const Level& level) {
      return level.target.type->is_array() && level.target.type->element->tag;
    };
    if (std::any_of(levels_.begin(), levels_.end(), is_in_array))
      context_.error(string->location, nested_flexible_array);
    context_.extension(string->location, "initialization of a flexible array member");
  }
  if (string->is_parenthesized)
    context_.extension(string->location, "array initialized from parenthesized string constant");
  note_extent(target.offset, size);
  if (is_static_) return writer_.write_bytes(target.offset, string->text.substr(0, size));
  steps_.push_back({StepKind::Store, target.offset, size, nullptr, string_object(context_, string)});
}

void InitializerBuilder::repeat_over_ranges(Target target, size_t first_range) {
  if (ranges_.size() <= first_range) return;
  const Field* field = target.bit_field;
  const uint64_t size = target.type->size(), shift = field ? field->offset : 0;
  // The ranges count down together like the wheels of an odometer.
  SmallVector<uint64_t, 4> wheels(ranges_.size() - first_range);
  for (uint64_t offset = target.offset; size != 0 && !target.type->is_error();) {
    size_t wheel = 0;
    for (; wheel < wheels.size() && wheels[wheel] + 1 == ranges_[first_range + wheel].count; ++wheel) {
      offset += std::exchange(wheels[wheel], 0) * ranges_[first_range + wheel].stride;
    }
    if (wheel == wheels.size()) break;
    ++wheels[wheel];
    offset -= ranges_[first_range + wheel].stride;
    if (is_static_) {
      writer_.repeat(offset, target.offset, size, field);
    } else {
      steps_.push_back({StepKind::Repeat, offset - shift, size, field, nullptr, target.offset - shift});
    }
  }
  has_gaps_ = true;
  if (!field) note_extent(target.offset, size);
  ranges_.resize(first_range);
}

bool InitializerBuilder::write_constant(StaticDataWriter& writer, Target target, const Expr* value,
                                        ConstantRules rules) {
  while (value->is(ExprKind::Convert) && !value->type->is_scalar() && !value->left->type->is_scalar())
    value = value->left;
  if (value->is(ExprKind::CompoundLiteral) && !target.bit_field) {
    writer.clear(target.offset, target.type->size());
    return write_steps(writer, target.offset, value->literal.initializer->steps, rules);
  }
  if (value->type->is_vector() && value->is(ExprKind::Convert)) {
    value = value->left;
    target.type = value->type;
  }
  if (target.type->is_scalar()) {
    const std::optional<Constant> constant = evaluate(context_, value, rules);
    if (!constant || (constant->base && (target.bit_field || target.type->is_reversed()))) return false;
    writer.write(target.offset, target.type, target.bit_field, *constant);
    return true;
  }
  const std::optional<ConstantObject> source = find_constant_object(context_, value, rules);
  if (source) writer.copy(target.offset, *source->data, source->offset, target.type->size());
  return source.has_value();
}

bool InitializerBuilder::write_steps(StaticDataWriter& writer, uint64_t offset, std::span<const InitializerStep> steps,
                                     ConstantRules rules) {
  for (const InitializerStep& step : steps) {
    const uint64_t base = offset + (step.bit_field ? step.bit_field->offset : 0);
    if (step.kind == StepKind::Clear) {
      writer.clear(base + step.offset, step.size);
    } else if (step.kind == StepKind::Repeat) {
      writer.repeat(base + step.offset, base + step.source_offset, step.size, step.bit_field);
    } else if (step.value->is(ExprKind::Global) && step.value->type->is_array()) {
      writer.copy(base + step.offset, step.value->global.entity->data, 0, step.size);
    } else if (!write_constant(writer, {step.value->type, base + step.offset, step.bit_field}, step.value, rules)) {
      return false;
    }
  }
  return true;
}

void InitializerBuilder::replace_steps_by_image() {
  StaticDataWriter writer(context_.target);
  if (extent_ / most_image_bytes_per_step > steps_.size() ||
      !write_steps(writer, 0, as_span(steps_), ConstantRules::Strict))
    return;
  const Type* bytes =
      context_.types.array_of(context_.types.qualified(context_.types.char_type(), qualifier::is_const), extent_);
  Global* image = context_.make_global(GlobalKind::Literal, nullptr, bytes, {});
  image->is_defined = true;
  image->requested_alignment = type_->alignment();
  image->data = writer.finish();
  steps_.assign(1, {StepKind::Store, 0, extent_, nullptr, context_.refer_to(image, bytes, {})});
  has_gaps_ = false;
}

const Type* InitializerBuilder::completed_type() const {
  return type_->is_incomplete_array() ? context_.types.array_of(type_->element, length_) : type_;
}

void InitializerBuilder::finish(Global& object) {
  object.data = writer_.finish();
  // As in gcc, the elements of a flexible array are added to the whole size of the struct, with its padding.
  if (type_->is(TypeKind::Struct) && !type_->tag->fields.empty() &&
      type_->tag->fields.back().type->is_incomplete_array()) {
    const Field& flexible = type_->tag->fields.back();
    const uint64_t stride = std::max<uint64_t>(flexible.type->element->size(), 1);
    if (extent_ > flexible.offset)
      object.flexible_size = type_->size() + (extent_ - flexible.offset + stride - 1) / stride * stride;
  }
  object.flexible_size = std::max(object.flexible_size, extent_);
}

const Initializer* InitializerBuilder::finish() {
  if (steps_.size() >= fewest_steps_of_image) replace_steps_by_image();
  Arena& arena = context_.body->arena;
  const bool clears_first = has_gaps_ || extent_ < completed_type()->size() || type_->has_variable_size;
  return arena.make<Initializer>(clears_first, arena.copy(steps_.data(), steps_.size()));
}

}  // namespace prism::frontend
