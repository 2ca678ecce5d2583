#include "frontend/frontend.h"

namespace prism::frontend {
[[gnu::weak]] long query_feature(FeatureKind, std::string_view, std::string_view, const LanguageOptions&,
                                 const TargetFacts&) {
  return 0;
}
}  // namespace prism::frontend
