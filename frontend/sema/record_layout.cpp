// The layout of structs and unions, by the System V rules as GCC reads them.
//
// A member starts at the next multiple of its alignment. A bit-field starts at the next free bit, unless it would
// then touch more aligned units of its type than a whole object of that type does:
//
//     struct { char c; int a : 20; int b : 9; }     a takes bits 8 to 27; b would cross bit 32, so it starts there
//
// Packing of either kind turns that rule off. A zero-width bit-field moves on to its type's alignment whatever the
// source says. Only named bit-fields add to the alignment of the whole, except on the ARM targets.
#include "frontend/sema/record_layout.h"

namespace prism::frontend {
namespace {

class RecordLayout {
 public:
  RecordLayout(const TargetFacts& target, const LayoutRequest& request, bool is_union)
      : target_(target), request_(request), is_union_(is_union), alignment_(std::max(request.alignment, 1U)) {}

  void place(Field& field) {
    if (is_union_) next_bit_ = 0;
    field.is_packed |= request_.is_packed;
    if (field.is_bit_field) {
      align_bit_field(field);
    } else {
      align_member(field);
    }
    field.offset = static_cast<uint64_t>(next_bit_ / 8);
    field.bit_offset = next_bit_ % 8;
    next_bit_ += field.is_bit_field ? field.bit_width : Uint128{field.type->size()} * 8;
    end_bit_ = std::max(end_bit_, next_bit_);
  }

  void finish(Tag& tag) {
    next_bit_ = end_bit_;
    skip_to(alignment_);
    tag.alignment = alignment_;
    tag.size = static_cast<uint64_t>(std::min<Uint128>(next_bit_ / 8, UINT64_MAX));
  }

 private:
  void skip_to(uint32_t alignment) {
    const Uint128 mask = Uint128{alignment} * 8 - 1;
    next_bit_ = (next_bit_ + mask) & ~mask;
  }

  uint32_t limited_by_pragma(uint32_t alignment) const {
    return request_.pragma_pack ? std::min(alignment, request_.pragma_pack) : alignment;
  }

  void align_member(Field& field) {
    const uint32_t natural = field.is_packed ? 1 : field.type->alignment();
    field.alignment = limited_by_pragma(std::max(natural, field.requested_alignment));
    alignment_ = std::max(alignment_, field.alignment);
    skip_to(field.alignment);
  }

  bool spans_too_many_units(const Field& field) const {
    const uint64_t unit = uint64_t{field.type->alignment()} * 8;
    const auto start = static_cast<uint64_t>(next_bit_ % unit);
    return (start + field.bit_width + unit - 1) / unit > field.type->size() * 8 / unit;
  }

  void align_bit_field(Field& field) {
    const uint32_t unit = field.type->alignment();
    uint32_t contributed = std::max(unit, field.requested_alignment);
    if (field.bit_width == 0) {
      if (request_.initial_pack) contributed = std::min(contributed, request_.initial_pack);
      skip_to(contributed);
    } else {
      // A bit-field with the size and place of an ordinary integer is laid out as one.
      const bool is_whole = !field.is_packed && field.bit_width >= 8 && std::has_single_bit(field.bit_width) &&
                            next_bit_ % field.bit_width == 0;
      if (is_whole) {
        const uint32_t size = field.bit_width / 8;
        contributed = std::max<uint32_t>(contributed, size == 8 ? target_.eight_byte_alignment : size);
      }
      if (field.requested_alignment) skip_to(limited_by_pragma(field.requested_alignment));
      if (!is_whole && !field.is_packed && !request_.pragma_pack && spans_too_many_units(field)) skip_to(unit);
      if (field.is_packed && !request_.pragma_pack) contributed = std::max(field.requested_alignment, 1U);
      contributed = limited_by_pragma(contributed);
    }
    field.alignment = contributed;
    if (field.name || target_.unnamed_bit_fields_align) alignment_ = std::max(alignment_, contributed);
  }

  const TargetFacts& target_;
  const LayoutRequest& request_;
  bool is_union_;
  uint32_t alignment_;
  Uint128 next_bit_ = 0, end_bit_ = 0;
};

/// Another thread may be writing the member beside a run of bit-fields, so a store must stay within its run.
void find_bit_field_runs(const Tag& tag, std::span<Field> fields, bool is_union) {
  for (size_t first = 0; first < fields.size(); ++first) {
    if (!fields[first].bit_width) continue;
    size_t end = first + 1;
    while (end < fields.size() && fields[end].bit_width) ++end;
    const uint64_t run_end = end < fields.size() && !is_union ? fields[end].offset : tag.size;
    for (Field& field : fields.subspan(first, end - first)) {
      field.run_begin = fields[first].offset;
      field.run_end = run_end;
    }
    first = end;
  }
}

}  // namespace

void lay_out_record(const TargetFacts& target, const LayoutRequest& request, Tag& tag, std::span<Field> fields) {
  const bool is_union = tag.type->is(TypeKind::Union);
  RecordLayout layout(target, request, is_union);
  for (Field& field : fields) layout.place(field);
  layout.finish(tag);
  find_bit_field_runs(tag, fields, is_union);
}

}  // namespace prism::frontend
