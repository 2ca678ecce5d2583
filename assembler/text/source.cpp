#include "assembler/text/source.h"

#include <algorithm>

#include "assembler/text/escapes.h"
#include "assembler/text/limits.h"
#include "support/text.h"

namespace prism::assembler {
namespace {

bool starts_block_comment(const char* next, const char* end) {
  return end - next >= 2 && next[0] == '/' && next[1] == '*';
}

const char* skip_string(const char* next, const char* end) {
  for (++next; next != end && *next != '\n'; ++next) {
    if (*next == '"') return next + 1;
    if (*next == '\\' && next + 1 != end && next[1] != '\n') ++next;
  }
  return next;
}

/// A character constant needs no closing apostrophe.
const char* skip_character_constant(const char* next, const char* end) {
  if (++next != end && *next == '\\') ++next;
  if (next != end && *next != '\n') ++next;
  return next != end && *next == '\'' ? next + 1 : next;
}

/// The first word of a statement that is no label.
std::string_view first_word(std::string_view statement) {
  while (true) {
    statement.remove_prefix(std::min(statement.find_first_not_of(" \t"), statement.size()));
    const size_t length = std::find_if_not(statement.begin(), statement.end(), is_name_character) - statement.begin();
    if (length == statement.size() || statement[length] != ':') return statement.substr(0, length);
    statement.remove_prefix(length + 1);
  }
}

bool opens_body(std::string_view word, bool is_macro) {
  if (is_macro) return equal_ignoring_case(word, ".macro");
  return std::ranges::any_of(std::array{".rept", ".rep", ".irp", ".irpc"},
                             [&](std::string_view name) { return equal_ignoring_case(word, name); });
}

}  // namespace

Source::Source(const Syntax& syntax) : has_slash_comments_(syntax.has_slash_comments) {
  classes_['\n'] = classes_[';'] = CharacterClass::End;
  classes_['/'] = CharacterClass::Slash;
  classes_['"'] = CharacterClass::Quote;
  classes_['\''] = CharacterClass::Apostrophe;
  classes_['\\'] = CharacterClass::Backslash;
  for (char character : syntax.comment_characters) classes_[static_cast<uint8_t>(character)] = CharacterClass::Comment;
}

uint32_t Source::add_file(std::string_view name) {
  if (files_.empty() || files_.back() != name) files_.push_back(keep(name));
  return files_.size() - 1;
}

void Source::start(std::string_view name, std::string_view text, uint32_t tag) {
  const FileLine first{add_file(name), 1};
  frames_.assign(1, {text, text.data(), text.data(), first, first});
  current_ = {.position = {first.file, 0}, .tag = tag};
  current_id_ = 0;
}

void Source::push(std::string_view text, FileLine first, uint64_t count) {
  if (frames_.size() > limits::assembly_expansion_depth) {
    stop();
    throw StatementError{nullptr, concat("macros, repetitions and included files are nested more than ",
                                         limits::assembly_expansion_depth, " deep")};
  }
  if (count > (limits::assembly_expansion_bytes - expanded_bytes_) / (text.size() + 1)) {
    stop();
    throw StatementError{nullptr, concat("macros, repetitions and included files make more than ",
                                         limits::assembly_expansion_bytes >> 20, " MiB of text")};
  }
  expanded_bytes_ += count * (text.size() + 1);
  frames_.push_back({text, text.data(), text.data(), first, first, 0, count - 1, current_.called_at});
}

void Source::include(std::string_view name, std::string_view text) { push(keep(text), {add_file(name), 1}, 1); }

void Source::repeat(const Body& body, uint64_t count) {
  if (count != 0 && !body.text.empty()) push(body.text, body.start, count);
}

void Source::expand_macro(const Body& body, size_t open_conditions) {
  push(body.text, body.start, 1);
  frames_.back().called_at = place();
  frames_.back().open_conditions = open_conditions;
}

std::optional<size_t> Source::leave_macro() {
  for (size_t index = frames_.size(); index-- > 0;) {
    const std::optional<size_t> open_conditions = frames_[index].open_conditions;
    if (!open_conditions) continue;
    frames_.resize(index);
    return open_conditions;
  }
  return std::nullopt;
}

void Source::skip_block_comment(Frame& frame) {
  const std::string_view rest(frame.next, frame.end());
  const std::string_view comment = rest.substr(0, std::min(rest.find("*/", 2), rest.size() - 2) + 2);
  const auto lines = static_cast<uint32_t>(std::ranges::count(comment, '\n'));
  frame.lines += lines;
  frame.current.line += lines;
  if (lines != 0) frame.line_start = frame.next + comment.rfind('\n') + 1;
  frame.next += comment.size();
}

/// `# 12 "file"` says where the next line comes from. An empty name goes back to the text's own numbers.
void Source::read_line_marker(Frame& frame) {
  const char* const end = std::find(frame.next, frame.end(), '\n');
  const char* next = std::exchange(frame.next, end) + 1;
  const auto skip_spaces = [&] { next = std::find_if(next, end, [](char character) { return character != ' '; }); };
  skip_spaces();
  if (next == end || !is_decimal_digit(*next)) return;
  uint32_t line = 0;
  while (next != end && is_decimal_digit(*next)) line = 10 * line + (*next++ - '0');
  skip_spaces();
  if (next == end || *next++ != '"') return;
  std::string name;
  while (next != end && *next != '"') name += read_character(next, end);
  frame.current =
      name.empty() ? FileLine{frame.first.file, frame.first.line + frame.lines} : FileLine{add_file(name), line - 1};
}

/// Moves to the start of a statement, or to the end of the frame.
void Source::skip_blanks(Frame& frame) {
  const char* const end = frame.end();
  while (frame.next != end) {
    const char character = *frame.next;
    if (character == '\n') {
      ++frame.lines;
      ++frame.current.line;
      frame.line_start = ++frame.next;
    } else if (static_cast<uint8_t>(character) <= ' ' || character == ';') {
      ++frame.next;
    } else if (character == '#' && frame.next == frame.line_start) {
      read_line_marker(frame);
    } else if (starts_block_comment(frame.next, end)) {
      skip_block_comment(frame);
    } else if (character == '#' || classes_[static_cast<uint8_t>(character)] == CharacterClass::Comment ||
               (character == '/' && (has_slash_comments_ ? frame.next + 1 != end && frame.next[1] == '/' : true))) {
      frame.next = std::find(frame.next, end, '\n');
    } else {
      return;
    }
  }
}

/// Stops at a separator or at a comment of any sort.
const char* Source::find_statement_end(const char* next, const char* end) const {
  while (true) {
    while (next != end && classes_[static_cast<uint8_t>(*next)] == CharacterClass::Plain) ++next;
    if (next == end) return next;
    const char following = next + 1 == end ? '\0' : next[1];
    switch (classes_[static_cast<uint8_t>(*next)]) {
      case CharacterClass::Quote: next = skip_string(next, end); break;
      case CharacterClass::Apostrophe: next = skip_character_constant(next, end); break;
      case CharacterClass::Backslash: next += following == '@' ? 2 : 1; break;
      case CharacterClass::Slash:
        if (following == '*' || (following == '/' && has_slash_comments_)) return next;
        ++next;
        break;
      default: return next;
    }
  }
}

std::string_view Source::join_around_comments(Frame& frame, const char* start) {
  std::string joined(start, frame.next);
  while (starts_block_comment(frame.next, frame.end())) {
    skip_block_comment(frame);
    const char* const piece = std::exchange(frame.next, find_statement_end(frame.next, frame.end()));
    append(joined, " ", std::string_view(piece, frame.next));
  }
  current_.line = keep(joined);
  current_.column = 0;
  return current_.line;
}

std::string_view Source::next_in_frame(Frame& frame) {
  skip_blanks(frame);
  if (frame.next == frame.end()) return {};
  const char* const start = std::exchange(frame.next, find_statement_end(frame.next, frame.end()));
  // Where `@` starts a comment, it still joins a symbol to its version.
  while (frame.next != frame.end() && *frame.next == '@' && static_cast<uint8_t>(frame.next[-1]) > ' ' &&
         first_word({start, frame.next}) == ".symver") {
    frame.next = find_statement_end(frame.next + 1, frame.end());
  }
  current_ = {{frame.line_start, frame.end()},
              frame.current,
              static_cast<uint32_t>(start - frame.line_start),
              frame.called_at,
              current_.tag};
  current_id_ = 0;
  if (starts_block_comment(frame.next, frame.end())) return join_around_comments(frame, start);
  return {start, frame.next};
}

std::string_view Source::next_statement() {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (const std::string_view statement = next_in_frame(frame); !statement.empty()) return statement;
    if (frame.repeats == 0) {
      frames_.pop_back();
      continue;
    }
    --frame.repeats;
    frame.next = frame.line_start = frame.text.data();
    frame.current = frame.first;
    frame.lines = 0;
  }
  return {};
}

/// The body keeps its line breaks, so that its statements keep their line numbers.
Body Source::take_body(bool is_macro) {
  const Place opening = current_;
  const std::string_view closing = is_macro ? ".endm" : ".endr";
  FileLine start = opening.position;
  std::string text;
  uint32_t line = start.line;
  for (unsigned depth = 1;;) {
    const std::string_view statement = next_in_frame(frames_.back());
    if (statement.empty()) break;
    if (text.empty()) line = (start = current_.position).line;
    const uint32_t skipped = std::exchange(line, current_.position.line);
    text.append(line > skipped && line - skipped < limits::assembly_blank_lines ? line - skipped : 0, '\n');
    if (!text.empty() && text.back() != '\n') text += ';';
    const std::string_view word = first_word(statement);
    if (opens_body(word, is_macro)) ++depth;
    if (equal_ignoring_case(word, closing) && --depth == 0) {
      text.append(statement.data(), word.data());
      current_ = opening;
      return {keep(text), start};
    }
    append(text, "\t", statement);
  }
  current_ = opening;
  current_id_ = 0;
  throw StatementError{nullptr, concat("there is no ", closing, " for this")};
}

PlaceId Source::place() {
  if (current_id_ == 0) {
    current_id_ = places_.size();
    places_.push_back(current_);
  }
  return current_id_;
}

FileLine Source::outermost_line() const {
  const Place* place = &current_;
  while (place->called_at != 0) place = &places_[place->called_at];
  return place->position;
}

void Source::describe(TextMessage message, PlaceId id, const char* position, std::vector<TextMessage>& messages) const {
  constexpr unsigned most_notes = 8;
  if (id == 0) return messages.push_back(std::move(message));
  for (unsigned count = 0; id != 0; id = places_[id].called_at, ++count) {
    const Place& place = places_[id];
    if (count > most_notes && place.called_at != 0) continue;
    const std::string_view line = place.line.substr(0, place.line.find('\n'));
    const bool is_within = count == 0 && std::less_equal()(line.data(), position) &&
                           std::less_equal()(position, line.data() + line.size());
    message.file = files_[place.position.file];
    message.line = place.position.line;
    message.column = 1 + (is_within ? static_cast<uint32_t>(position - line.data()) : place.column);
    message.line_text = line;
    message.tag = place.tag;
    messages.push_back(std::exchange(message, {TextMessage::Kind::Note, "in the macro that is called here"}));
  }
}

}  // namespace prism::assembler
