#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <csv.h>

namespace dataviz {

/// libcsv, one row at a time. It unquotes and trims cells, and takes any kind of line end.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator);
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader();

  /// Moves to the next row that is not blank. False at the end.
  bool next();
  const std::vector<std::string>& cells() const { return cells_; }
  /// The line on which the row starts, from 1.
  int line() const { return first_line_; }
  /// Whether the text ended inside quotes.
  bool unclosed() const { return unclosed_; }
  /// Whether a quotation mark that is out of place has joined cells or lines in this row.
  bool has_stray_quote() const;
  char separator() const { return separator_; }

 private:
  bool read_row();

  csv_parser parser_{};
  char separator_;
  std::string_view rest_;
  std::string_view row_;
  std::vector<std::string> cells_;
  int lines_read_ = 0;
  int first_line_ = 0;
  bool row_ended_ = false;
  bool unclosed_ = false;
};

}  // namespace dataviz
