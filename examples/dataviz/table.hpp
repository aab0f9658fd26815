#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace dataviz {

/// One column, which holds each different value once.
struct Column {
  enum class Kind { text, numbers, dates };

  std::string title;
  Kind kind = Kind::numbers;         ///< What most of its cells look like.
  std::vector<std::uint32_t> cells;  ///< For each row, an index into the next two.
  std::vector<std::string> labels;   ///< As written. Made-up numbers have none.
  std::vector<double> numbers;  ///< NaN where it is missing. A date is a year and its fraction.

  // Errors with their lines, which matter only if the column is used.
  std::string label_fault;
  std::string number_fault;
  std::string doubt;  ///< About the first number that may have a thousands separator.
  bool has_decimal_points = false;
  bool has_whole_numbers = false;

  double number_at(std::size_t row) const { return numbers[cells[row]]; }
  std::string label(std::uint32_t value) const {
    return labels.empty() ? std::to_string(numbers[value]) : labels[value];
  }
};

/// Rows and columns as a file has them.
struct Table {
  std::string title;
  std::string file;
  char separator = ',';
  std::vector<Column> columns;
  std::vector<int> lines;  ///< For each row, where it starts in the file.
};

/// Made-up towns that grow richer and healthier, each region at its own pace.
Table generate_towns(std::size_t count);

/// Throws a gnomon::Error that names the file, the line and the cause.
Table read_csv(const std::filesystem::path& path, char decimal_mark = '.');

std::string lower_case(const std::string& text);

}  // namespace dataviz
