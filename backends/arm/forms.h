// The other forms of a general row. All have the same operands.
#pragma once

#include "backends/arm/target.h"

namespace prism::arm {

/// The first 16-bit row to try, which does the same to the flags; or 0.
RowId narrow_form(RowId row);
/// Whether the machine has any form of the row for these operands.
bool can_encode(const Machine& machine, RowId row, Operands operands);
/// The row that also sets N and Z by its result, or 0.
RowId flag_setting_form(RowId row);

/// The other ways in which a load or a store with an offset can be written.
struct AccessForms {
  RowId advancing_before = 0, advancing_after = 0;
};
AccessForms access_forms(RowId row);

}  // namespace prism::arm
