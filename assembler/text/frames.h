// The `.cfi_` directives.
#pragma once

#include <optional>
#include <vector>

#include "assembler/call_frames.h"
#include "assembler/text/source.h"

namespace prism::assembler {

struct Frames {
  struct Procedure {
    LabelId start, end;
    PieceId piece;
    PlaceId place = 0;
    FrameTraits traits;
    std::vector<FrameDirective> directives;
  };
  std::optional<Procedure> open;
  std::vector<Procedure> closed;
  std::vector<FrameDirective> of_function;  ///< What inline assembly says about the function around it.
  bool wants_eh_frame = true;
  bool wants_debug_frame = false;
};

/// After layout.
void add_frame_entries(Assembly& assembly);

}  // namespace prism::assembler
