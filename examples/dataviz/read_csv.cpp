#include <algorithm>
#include <charconv>
#include <cmath>
#include <fstream>
#include <memory>
#include <optional>
#include <set>
#include <sstream>
#include <unordered_map>

#include <fmt/core.h>
#include <glib.h>
#include <gnomon/core/error.hpp>
#include <gnomon/core/log.hpp>

#include "csv_reader.hpp"
#include "dataset.hpp"

namespace dataviz {
namespace {

using gnomon::Error;

constexpr std::size_t most_groups = 12;
constexpr int most_rows_above_header = 20;
constexpr std::size_t longest_label = 1000;  // Bytes.

std::string take_from_glib(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, g_free);
  return text;
}

std::string lower_case(const std::string& text) {
  return take_from_glib(g_utf8_strdown(text.data(), std::ssize(text)));
}

/// The titles that pandas and R give to a column of row numbers.
bool is_row_numbers(std::string_view title) {
  return title.empty() || title.starts_with("unnamed: ") || title == "...1";
}

/// Like 21.000, in which the point may separate thousands.
bool may_be_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t point = number.find('.');
  return point >= 1 && point <= 3 && number.size() == point + 4 && number[0] != '0' &&
         number.find('e') == std::string_view::npos;
}

/// Where each part of a record is in a row.
struct Header {
  std::vector<std::string> titles;
  std::optional<std::size_t> id;
  std::optional<std::size_t> year;
  std::optional<std::size_t> group;
  std::vector<std::size_t> measures;

  explicit Header(std::vector<std::string> cells) : titles(std::move(cells)) {
    for (std::size_t i = 0; i < titles.size(); ++i) {
      const std::string title = lower_case(titles[i]);
      if (title == "id" || title == "name") {
        if (title == "id" || !id) id = i;
      } else if (title == "year") {
        year = i;
      } else if (title == "group") {
        group = i;
      } else if (!is_row_numbers(title)) {
        measures.push_back(i);
      }
    }
  }
};

/// Gives each new key the next index, and keeps the name under which it first came.
struct NameIndex {
  std::vector<std::string>& names;
  std::unordered_map<std::string, std::size_t> indices;

  std::size_t operator()(const std::string& key, const std::string& name) {
    const auto [entry, added] = indices.try_emplace(key, names.size());
    if (added) names.push_back(name);
    return entry->second;
  }
};

class TableReader {
 public:
  /// `rows` is at the header.
  TableReader(std::string file, CsvReader& rows, char decimal_mark)
      : file_(std::move(file)), rows_(rows), header_(rows.cells()), decimal_mark_(decimal_mark) {}

  Dataset read() {
    if (header_.measures.size() < 3) fail("three columns of numbers are needed besides the year");
    for (int i = 0; i < 3; ++i) data_.measures.at(i) = label(header_.measures[i]);
    while (rows_.next()) read_row();
    if (rows_.unclosed()) fail("a quotation mark is never closed");
    if (!doubt_.empty() && !has_decimal_points_ &&
        (rows_.separator() == ';' || has_whole_numbers_)) {
      throw Error(doubt_);
    }
    if (data_.years.empty()) {
      throw Error(fmt::format("{}: there is no complete record{}{}", file_,
                              incomplete_rows_ > 0 ? "; " : "", first_gap_));
    }
    if (incomplete_rows_ > 0) {
      gnomon::warn(fmt::format("{}: {}; rows left out: {}", file_, first_gap_, incomplete_rows_));
    }
    return std::move(data_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(fmt::format("{}: line {}: {}", file_, rows_.line(), cause));
  }

  std::string cell(std::size_t column) const {
    return column < rows_.cells().size() ? rows_.cells()[column] : "";
  }

  /// A cell that is shown as text.
  std::string label(std::size_t column) const {
    std::string text = cell(column);
    if (text.size() > longest_label)
      fail(fmt::format("a cell is over {} bytes long", longest_label));
    if (text.find('\n') != std::string::npos && text.find(rows_.separator()) != std::string::npos) {
      fail("a quotation mark is out of place, and joins several rows");
    }
    return text;
  }

  /// Programs that separate cells by something else than commas often write 21000 as 21.000.
  void note_points(std::size_t column) {
    const std::string text = lower_case(cell(column));
    if (rows_.separator() == ',' || decimal_mark_ != '.') return;
    if (text.find('.') == std::string::npos) {
      has_whole_numbers_ = true;
    } else if (!may_be_thousands(text)) {
      has_decimal_points_ = true;
    } else if (doubt_.empty() && (rows_.separator() == ';' || text.ends_with('0'))) {
      doubt_ = fmt::format(
          "{}: line {}: {} is \"{}\", whose point may mark thousands or decimals; leave out "
          "thousands separators, or else save the file with commas between its cells",
          file_, rows_.line(), header_.titles[column], text);
    }
  }

  /// Nothing if it is missing.
  std::optional<double> number(std::size_t column) const {
    std::string text = lower_case(cell(column));
    for (const std::string_view missing : {"", "-", "na", "n/a", "#n/a", "nan", "null"}) {
      if (text == missing) return std::nullopt;
    }
    const bool other_mark = text.find(decimal_mark_ == '.' ? ',' : '.') != std::string::npos;
    std::ranges::replace(text, decimal_mark_, '.');
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result =
        std::from_chars(text.data() + (text[0] == '+' && text[1] != '-' ? 1 : 0), end, value);
    if (other_mark || result.ec != std::errc() || result.ptr != end || !(std::abs(value) < 1e30)) {
      fail(fmt::format("{} is \"{:.40}\", which is not a plain number{}", header_.titles[column],
                       cell(column),
                       other_mark ? "; leave out thousands separators, and pass --decimal-comma "
                                    "if and only if commas mark the decimals"
                                  : ""));
    }
    return std::abs(value) < 1e-30 ? 0 : value;  // An axis could not tell those apart.
  }

  void leave_out(std::size_t column) {
    if (++incomplete_rows_ > 1) return;
    first_gap_ = fmt::format("line {}: {} is missing", rows_.line(), header_.titles[column]);
  }

  void read_row() {
    const std::vector<std::string>& cells = rows_.cells();
    if (rows_.has_stray_quote()) fail("a quotation mark is out of place; within a cell, write two");
    if (cells == header_.titles) return;  // Of files that were joined.
    if (std::any_of(cells.begin() + std::min(std::ssize(cells), std::ssize(header_.titles)),
                    cells.end(), [](const std::string& extra) { return !extra.empty(); })) {
      fail(fmt::format("{} cells, but the header has {}", cells.size(), header_.titles.size()));
    }
    const std::optional<double> year = number(*header_.year);
    const std::string name = label(*header_.id);
    Record record;
    if (name.empty()) return leave_out(*header_.id);
    if (!year) return leave_out(*header_.year);
    for (int i = 0; i < 3; ++i) {
      const std::optional<double> value = number(header_.measures[i]);
      if (!value) return leave_out(header_.measures[i]);
      record.values.at(i) = *value;
      note_points(header_.measures[i]);
    }

    if (*year != std::floor(*year) || std::abs(*year) > 1e9) fail("the year is not a whole number");
    record.id = ids_(name, name);
    const std::string group = header_.group ? label(*header_.group) : "All";
    record.group = groups_(lower_case(group), group);
    if (record.group >= most_groups) fail(fmt::format("there are over {} groups", most_groups));
    if (!seen_.emplace(static_cast<int>(*year), record.id).second) {
      fail(fmt::format("\"{:.40}\" is in {} twice", name, *year));
    }
    data_.years[static_cast<int>(*year)].push_back(record);
  }

  std::string file_;
  CsvReader& rows_;
  Header header_;
  char decimal_mark_;
  Dataset data_;
  NameIndex ids_{data_.names};
  NameIndex groups_{data_.groups};
  std::set<std::pair<int, std::size_t>> seen_;
  int incomplete_rows_ = 0;
  std::string first_gap_;
  std::string doubt_;  // About the first number that may have a thousands separator.
  bool has_decimal_points_ = false;
  bool has_whole_numbers_ = false;
};

/// With each accent in one form. In another encoding they would be misread, so that is an error.
std::string read_text(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(path.string() + ": the file cannot be opened");
  const std::string text = (std::ostringstream() << file.rdbuf()).str();
  if (const char* fault = nullptr; g_utf8_validate_len(text.data(), text.size(), &fault) == 0) {
    const auto ends =
        std::max(std::count(text.data(), fault, '\n'), std::count(text.data(), fault, '\r'));
    throw Error(fmt::format("{}: line {}: this is not UTF-8 text; save it as \"CSV UTF-8\"",
                            path.string(), 1 + ends));
  }
  return take_from_glib(g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_NFC));
}

}  // namespace

Dataset read_csv(const std::filesystem::path& path, char decimal_mark) {
  const std::string text = read_text(path);

  // The separator is the one that splits some early row into the titles that are needed.
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvReader rows(text, separator);
    for (int row = 0; row <= most_rows_above_header && rows.next(); ++row) {
      if (const Header header(rows.cells()); !header.id || !header.year) continue;
      Dataset data = TableReader(path.string(), rows, decimal_mark).read();
      data.title = path.stem().string();
      return data;
    }
  }
  throw Error(path.string() + R"(: no header has the columns "id" (or "name") and "year")");
}

}  // namespace dataviz
