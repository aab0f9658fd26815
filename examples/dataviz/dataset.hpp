#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace dataviz {

struct Record {
  std::size_t id = 0;     ///< An index into `Dataset::names`, the same in every year.
  std::size_t group = 0;  ///< An index into `Dataset::groups`.
  std::array<double, 3> values{};

  friend bool operator==(const Record&, const Record&) = default;
};

struct Dataset {
  std::string title;
  std::array<std::string, 3> measures;
  std::vector<std::string> names;
  std::vector<std::string> groups;
  std::map<int, std::vector<Record>> years;
};

/// Made-up towns that grow richer and healthier, each region at its own pace.
Dataset generate_towns(std::size_t count);

/// Reads a table with the columns `id` (or `name`), `year`, optionally `group`, and three of
/// numbers. A row that lacks one of those numbers is left out, with a warning. Throws a
/// gnomon::Error that names the file, the line and the cause.
Dataset read_csv(const std::filesystem::path& path, char decimal_mark = '.');

}  // namespace dataviz
