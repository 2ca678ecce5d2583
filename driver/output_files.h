// Writes output so that nobody ever sees half of it, and leaves no temporary file behind.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace prism::driver {

/// Any thread may use it. Failures are thrown as Errors.
class OutputFiles {
 public:
  /// A regular file is written under another name and then renamed. Whatever else lies at `path`, such as a device, a
  /// pipe or a symbolic link, is written in place. "-" is the standard output.
  void write(const std::string& path, std::string_view bytes);

  /// Gives the path of a new file in the temporary directory.
  std::string write_temporary(std::string_view stem, std::string_view bytes);

  std::string make_temporary_folder();

  /// Removes the temporary files. Since the process is about to end, any later attempt to make one never returns.
  void close();

 private:
  std::string write_new(const std::string& prefix, std::string_view suffix, std::string_view bytes,
                        std::string_view shown_path);

  std::mutex mutex_;
  std::vector<std::string> temporaries_;
  unsigned names_tried_ = 0;
};

/// Writes to the standard error stream in one piece.
void print_message(std::string_view text);

}  // namespace prism::driver
