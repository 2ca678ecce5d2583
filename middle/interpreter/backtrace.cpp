#include "middle/interpreter/backtrace.h"

#include "middle/ir/module.h"
#include "support/source_manager.h"

namespace prism::interpreter {
namespace {

/// A function as the source has it, at a place.
struct Line {
  std::string_view name;
  Site site;
};

/// An entry's function, after those that were inlined there.
std::vector<Line> lines_of(const Backtrace::Entry& entry) {
  if (!entry.routine) return {{entry.library_name}};
  const ir::Function& function = *entry.routine->function;
  const Unit& unit = *entry.routine->unit;
  ir::Position position = function.position_of(entry.instruction);
  std::vector<Line> lines;
  while (position.inlined_at) {
    const ir::InlineSite& site = function.inline_sites[position.inlined_at];
    lines.push_back({site.callee ? unit.module->debug.scopes[site.callee].name : "an inlined function",
                     {unit.sources, position.location}});
    position = site.call;
  }
  lines.push_back(
      {entry.routine->name, {unit.sources, position.location ? position.location : function.position.location}});
  return lines;
}

}  // namespace

Site Backtrace::site() const {
  Site innermost;
  for (const Entry& entry : entries) {
    for (const auto& [name, site] : lines_of(entry)) {
      if (site && !site.sources->is_in_system_header(site.location)) return site;
      if (!innermost) innermost = site;
    }
  }
  return innermost;
}

std::string describe(const Fault& fault, const Backtrace& backtrace) {
  std::string text = concat(backtrace.site(), ": error: ", fault.message, '\n');
  size_t number = 0;
  for (size_t index = 0; index < backtrace.entries.size(); ++index) {
    if (index == Backtrace::inner_count && backtrace.left_out != 0) {
      append(text, "    ... ", backtrace.left_out, " more calls\n");
      number += backtrace.left_out;
    }
    for (const auto& [name, site] : lines_of(backtrace.entries[index])) {
      append(text, "    #", number++, ' ', name, site ? concat(" at ", site) : "", '\n');
    }
  }
  for (const Fault::Note& note : fault.notes) {
    if (note.site) append(text, note.site, ": note: ", note.text, '\n');
  }
  return text;
}

}  // namespace prism::interpreter
