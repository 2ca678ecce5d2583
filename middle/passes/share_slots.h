#pragma once

#include "middle/analysis/analyses.h"

namespace prism::ir {

/// Puts slots that are never alive together into groups, which share their memory. No load or store may be moved
/// afterwards.
bool share_slots(Function& function, Analyses& analyses);

}  // namespace prism::ir
