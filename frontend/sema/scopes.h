// Which declaration each name stands for. The answer is stored on the identifier, so a lookup is one load.
#pragma once

#include "frontend/preprocessor/identifier.h"
#include "frontend/sema/entities.h"

namespace prism::frontend {

struct Binding {
  Binding** slot = nullptr;  ///< The member of the identifier that points here.
  Binding* shadowed = nullptr;
  Binding* previous = nullptr;  ///< The one made before it.
  uint32_t depth = 0;
  Entity* entity = nullptr;
  const Type* type = nullptr;  ///< Of the entity as this scope knows it, or of the tag.
  Label* label = nullptr;
};

class Scopes {
 public:
  uint32_t depth() const { return depth_; }
  bool is_file_scope() const { return depth_ == 0; }
  bool is_innermost(const Binding* binding) const { return binding && binding->depth == depth_; }

  void enter() { ++depth_; }
  /// Leaves scopes until `depth` of them are open.
  void leave_to(uint32_t depth) {
    depth_ = depth;
    while (latest_ && latest_->depth > depth) {
      Binding* binding = latest_;
      latest_ = binding->previous;
      *binding->slot = binding->shadowed;
      binding->previous = free_;
      free_ = binding;
    }
  }
  void leave() { leave_to(depth_ - 1); }

  Binding* bind(Binding*& slot, Entity* entity, const Type* type) {
    Binding* binding = free_ ? free_ : arena_.make<Binding>();
    free_ = binding->previous;
    *binding = {&slot, slot, latest_, depth_, entity, type};
    return slot = latest_ = binding;
  }

  /// Visits the bindings of the innermost scope, the latest first.
  template <class Visitor>
  void for_each_innermost(Visitor visit) const {
    for (Binding* binding = latest_; is_innermost(binding); binding = binding->previous) visit(*binding);
  }

  /// The same for all open scopes. Some of the bindings are hidden by others.
  template <class Visitor>
  void for_each(Visitor visit) const {
    for (Binding* binding = latest_; binding; binding = binding->previous) visit(*binding);
  }

 private:
  Arena arena_;
  Binding* latest_ = nullptr;
  Binding* free_ = nullptr;
  uint32_t depth_ = 0;
};

inline bool is_typedef_name(const Identifier* name) {
  return name->ordinary && name->ordinary->entity->kind == EntityKind::Typedef;
}

}  // namespace prism::frontend
