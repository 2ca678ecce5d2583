#include "frontend/warnings/suggestions.h"

#include "frontend/sema/type_names.h"
#include "support/source_manager.h"
#include "support/spelling.h"
#include "support/words.h"

namespace prism::frontend {
namespace {

/// The names whose header is most often forgotten.
constexpr std::string_view standard_names =
    "assert.h: assert static_assert\n"
    "ctype.h: isalnum isalpha isdigit islower isprint ispunct isspace isupper isxdigit tolower toupper\n"
    "errno.h: errno EINVAL ENOENT ENOMEM ERANGE\n"
    "float.h: DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN\n"
    "limits.h: CHAR_BIT CHAR_MAX INT_MAX INT_MIN LLONG_MAX LONG_MAX LONG_MIN PATH_MAX UINT_MAX ULONG_MAX\n"
    "math.h: ceil cos exp fabs floor fmod log pow round sin sqrt tan INFINITY NAN\n"
    "stdarg.h: va_arg va_copy va_end va_list va_start\n"
    "stdbool.h: bool false true\n"
    "stddef.h: NULL offsetof ptrdiff_t size_t wchar_t\n"
    "stdint.h: int8_t int16_t int32_t int64_t intptr_t uint8_t uint16_t uint32_t uint64_t uintptr_t SIZE_MAX\n"
    "stdio.h: EOF FILE fclose fflush fgets fopen fprintf fputs fread fwrite getchar perror printf putchar puts scanf "
    "snprintf sprintf sscanf stderr stdin stdout\n"
    "stdlib.h: EXIT_FAILURE EXIT_SUCCESS abort abs atoi calloc exit free getenv malloc qsort rand realloc strtol\n"
    "string.h: memchr memcmp memcpy memmove memset strcat strchr strcmp strcpy strdup strerror strlen strncmp strncpy "
    "strrchr strstr\n"
    "time.h: clock_t time_t";

constexpr std::string_view specifier_keywords =
    "char const double enum extern float inline int long short signed static struct typedef union unsigned void "
    "volatile return";

std::string_view header_declaring(std::string_view name) {
  for (const std::string_view line : split(standard_names, '\n')) {
    const size_t colon = line.find(':');
    if (is_listed(line.substr(colon + 2), name)) return line.substr(0, colon);
  }
  return {};
}

bool take_suggestion(Context& context) {
  if (context.suggestions_left == 0) return false;
  --context.suggestions_left;
  return true;
}

bool suits(const Binding& binding, NameRole role) {
  const Type* type = binding.type;
  if (!binding.entity || type->is_error()) return false;
  if ((binding.entity->kind == EntityKind::Typedef) != (role == NameRole::Type)) return false;
  if (binding.entity->kind == EntityKind::Global && static_cast<const Global*>(binding.entity)->is_implicit)
    return false;
  return role != NameRole::Function || (type->is_pointer() ? type->element : type)->is_function();
}

void consider_members(Speller& speller, const Tag& tag) {
  for (const Field& field : tag.fields) {
    if (field.name) {
      speller.consider(field.name->name);
    } else if (field.type->is_record()) {
      consider_members(speller, *field.type->tag);
    }
  }
}

}  // namespace

void suggest_name(Context& context, Diagnostics::Report report, const Identifier* name, NameRole role,
                  SourceLocation location) {
  if (!take_suggestion(context)) return;
  if (role == NameRole::Type && name->tag) {
    report.suggest(concat(name->tag->type));
    return;
  }
  if (const std::string_view header = header_declaring(name->name); !header.empty()) {
    report.note(location, "'", name, "' is declared in <", header, ">; did you forget to include it?");
    return;
  }

  // The implementation's own names are offered only to those who ask for one.
  Speller speller(name->name);
  const auto consider = [&](const Identifier* candidate) {
    if (!candidate->name.starts_with('_') || name->name.starts_with('_')) speller.consider(candidate->name);
  };
  context.scopes.for_each([&](const Binding& binding) {
    if (suits(binding, role)) consider(binding.entity->name);
  });
  if (role == NameRole::Type) {
    for (const std::string_view keyword : split(specifier_keywords, ' ')) speller.consider(keyword);
  }
  report.suggest(speller.best());
}

void report_missing_member(Context& context, const Type* record, const Identifier* name, SourceLocation location) {
  Speller speller(name->name);
  if (take_suggestion(context)) consider_members(speller, *record->tag);
  const std::string_view text = context.sources.text_from(location);
  const size_t start = std::min(text.find_first_not_of(".-> "), text.size());
  const bool is_spelled = text.substr(start).starts_with(name->name);
  if (is_spelled) location.offset += start;
  const auto report = context.error(location, "'", record, "' has no member named '", name, "'");
  if (is_spelled) {
    report.suggest(speller.best());
  } else if (!speller.best().empty()) {
    report.note(location, "did you mean '", speller.best(), "'?");
  }
}

std::string_view similar_label(Context& context, const Identifier* name) {
  Speller speller(name->name);
  if (!take_suggestion(context)) return {};
  for (const Label* label : context.body->labels) {
    if (label->name && label->is_defined) speller.consider(label->name->name);
  }
  return speller.best();
}

}  // namespace prism::frontend
