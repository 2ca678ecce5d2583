#include "frontend/preprocessor/computed_macros.h"

#include <sys/stat.h>

#include <array>

#include "frontend/preprocessor/embed.h"

namespace prism::frontend {
namespace {

std::string format_time(const char* format, const std::tm& time) {
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &time)};
}

std::string_view without_wrapping(std::string_view name) {
  const bool is_wrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return is_wrapped ? name.substr(2, name.size() - 4) : name;
}

bool gives_string(MacroKind kind) {
  using enum MacroKind;
  return kind == File || kind == FileName || kind == BaseFile || kind == Date || kind == Time || kind == Timestamp;
}

}  // namespace

void ComputedMacros::define_all() const {
  using enum MacroKind;
  static constexpr std::pair<std::string_view, MacroKind> macros[] = {
      {"__FILE__", File},
      {"__FILE_NAME__", FileName},
      {"__BASE_FILE__", BaseFile},
      {"__LINE__", Line},
      {"__COUNTER__", Counter},
      {"__INCLUDE_LEVEL__", IncludeLevel},
      {"__DATE__", Date},
      {"__TIME__", Time},
      {"__TIMESTAMP__", Timestamp},
      {"_Pragma", Pragma},
      {"__has_include", HasInclude},
      {"__has_include_next", HasIncludeNext},
      {"__has_embed", HasEmbed},
      {"__has_attribute", HasAttribute},
      {"__has_cpp_attribute", HasAttribute},
      {"__has_c_attribute", HasStandardAttribute},
      {"__has_builtin", HasBuiltin},
  };
  Environment& environment = reader_.environment;
  for (const auto& [name, kind] : macros)
    environment.identifiers.intern(name)->macro = environment.arena.make<Macro>(kind);
}

Token ComputedMacros::compute(Token name, MacroKind kind) {
  Environment& environment = reader_.environment;
  if (gives_string(kind))
    return environment.new_token(TokenKind::String, quote(compute_text(name, kind)), name.location);
  return environment.new_token(TokenKind::Number, std::to_string(compute_number(name, kind)), name.location);
}

long ComputedMacros::compute_number(Token name, MacroKind kind) {
  if (kind == MacroKind::Line) return cursor_.position(name.location).line;
  if (kind == MacroKind::Counter) return counter_++;
  if (kind == MacroKind::IncludeLevel) return static_cast<long>(reader_.input.files().size() - 1);

  if (!reader_.expect(TokenKind::LeftParen, name)) return 0;
  switch (kind) {
    case MacroKind::HasEmbed: return has_embed(reader_);
    case MacroKind::HasAttribute: return has_feature(name, FeatureKind::Attribute);
    case MacroKind::HasStandardAttribute: return has_feature(name, FeatureKind::StandardAttribute);
    case MacroKind::HasBuiltin: return has_feature(name, FeatureKind::Builtin);
    default: return has_include(name, kind == MacroKind::HasIncludeNext) ? 1 : 0;
  }
}

std::string ComputedMacros::compute_text(Token name, MacroKind kind) {
  switch (kind) {
    case MacroKind::Date: return format_time("%b %e %Y", start_time());
    case MacroKind::Time: return format_time("%H:%M:%S", start_time());
    case MacroKind::Timestamp: return modification_time();
    case MacroKind::BaseFile: return mapped_file_name(FileId(0));
    default: break;
  }
  const std::string path = mapped_file_name(cursor_.position(name.location).file);
  return kind == MacroKind::File ? path : path.substr(path.rfind('/') + 1);
}

std::string ComputedMacros::mapped_file_name(FileId file) const {
  return apply_prefix_mappings(reader_.environment.options.prefix_mappings,
                               reader_.environment.sources.file_name(file));
}

const std::tm& ComputedMacros::start_time() {
  if (start_time_) return *start_time_;
  const std::optional<int64_t> fixed = reader_.environment.options.source_date_epoch;
  const std::time_t seconds = fixed ? *fixed : std::time(nullptr);
  (fixed ? gmtime_r : localtime_r)(&seconds, &start_time_.emplace());
  return *start_time_;
}

std::string ComputedMacros::modification_time() const {
  struct stat status {};
  if (stat(reader_.input.current().found.file->path.c_str(), &status) != 0) return "??? ??? ?? ??:??:?? ????";
  std::tm time{};
  return format_time("%a %b %e %H:%M:%S %Y", *localtime_r(&status.st_mtime, &time));
}

bool ComputedMacros::has_include(Token name, bool is_next) const {
  if (!reader_.lexer().in_directive()) {
    reader_.diagnostics().error(name.location, "'", name.text(), "' is used outside a preprocessing directive");
  }
  const std::optional<HeaderName> header = reader_.header_name();
  return header && reader_.expect(TokenKind::RightParen, name) &&
         reader_.headers.find(*header, reader_.input.current().found, is_next).file != nullptr;
}

long ComputedMacros::has_feature(Token name, FeatureKind kind) const {
  Expander& expander = reader_.expander;
  Token operand = expander.next();
  Token after = expander.next();
  std::string_view scope;
  if (kind != FeatureKind::Builtin && after.is(TokenKind::Colon) && expander.next().is(TokenKind::Colon)) {
    scope = without_wrapping(operand.text());
    operand = expander.next();
    after = expander.next();
  }
  if (!operand.is(TokenKind::Identifier) || !after.is(TokenKind::RightParen)) {
    reader_.diagnostics().error(name.location, "'", name.text(), "' takes an identifier in parentheses");
    return 0;
  }
  const std::string_view text = operand.text();
  return reader_.environment.features(kind, scope, kind == FeatureKind::Builtin ? text : without_wrapping(text));
}

}  // namespace prism::frontend
