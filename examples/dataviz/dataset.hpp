#pragma once

#include "columns.hpp"

namespace dataviz {

inline constexpr std::size_t value_count = role::color + 1;

struct Record {
  std::size_t id = 0;     ///< An index into `Dataset::names`, the same at every time.
  std::size_t group = 0;  ///< An index into `Dataset::groups`.
  std::array<double, value_count> values{};  ///< By Role. 0 for one without a column.

  friend bool operator==(const Record&, const Record&) = default;
};

/// The records of one time.
struct Step {
  std::string label;
  std::vector<Record> records;
};

/// What the chosen columns of a table say.
struct Dataset {
  Choice choice;
  std::array<std::string, value_count> measures;  ///< Titles, by Role.
  std::vector<std::string> names;
  std::vector<std::string> groups;
  /// If colours show categories and no measure, what a record's value for them is an index into.
  std::vector<std::string> categories;
  std::vector<Step> steps;  ///< From the earliest. Without a column for time there is one.
};

/// Without an id or an x, rows are counted instead. A row that lacks a chosen value is left out,
/// with a warning. Throws a gnomon::Error that names the file, the line and the cause.
Dataset dataset_of(const Table& table, const Choice& choice);

}  // namespace dataviz
