#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fstream>
#include <memory>
#include <optional>
#include <sstream>
#include <unordered_map>

#include <fmt/format.h>
#include <glib.h>
#include <gnomon/core/error.hpp>

#include "csv_reader.hpp"
#include "table.hpp"

namespace dataviz {
namespace {

using gnomon::Error;

constexpr std::size_t most_rows_above_header = 20;
constexpr std::size_t longest_label = 1000;  // Bytes.

std::string take_from_glib(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, g_free);
  return text;
}

/// Like 21.000, in which the point may separate thousands.
bool may_be_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t point = number.find('.');
  return point >= 1 && point <= 3 && number.size() == point + 4 && number[0] != '0' &&
         number.find('e') == std::string_view::npos;
}

bool is_missing(std::string_view text) {
  constexpr std::array<std::string_view, 7> words{"", "-", "na", "n/a", "#n/a", "nan", "null"};
  return std::ranges::find(words, text) != words.end();
}

/// Also one with a slip or a unit, such as "1,234" or "2 kg".
bool looks_like_a_number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("+-"), text.size()));
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.,"));
  const std::string_view unit = text.substr(digits.size());
  return digits.find_first_not_of(".,") != std::string_view::npos && unit.size() <= 3 &&
         unit.find_first_of("0123456789") == std::string_view::npos;
}

std::optional<double> parse_number(std::string text, char decimal_mark) {
  if (text.find(decimal_mark == '.' ? ',' : '.') != std::string::npos) return std::nullopt;
  std::ranges::replace(text, decimal_mark, '.');
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result =
      std::from_chars(text.data() + (text[0] == '+' && text[1] != '-' ? 1 : 0), end, value);
  if (result.ec != std::errc() || result.ptr != end || !(std::abs(value) < 1e30))
    return std::nullopt;
  return std::abs(value) < 1e-30 ? 0 : value;  // An axis could not tell those apart.
}

/// Turns "mar 31 2020" or "march 31, 2020" into "2020-03-31", and leaves other text as it is.
std::string year_first(const std::string& text) {
  constexpr std::string_view months = "janfebmaraprmayjunjulaugsepoctnovdec";
  const std::size_t month = months.find(text.substr(0, 3));
  const std::size_t before_day = text.find(' ');
  const std::size_t before_year = text.rfind(' ');
  if (month == std::string_view::npos || month % 3 != 0 || before_day == before_year) return text;
  std::string day = text.substr(before_day + 1, before_year - before_day - 1);
  std::erase(day, ',');
  return fmt::format("{}-{:02}-{:0>2}", text.substr(before_year + 1), month / 3 + 1, day);
}

/// "2020-03", "2020/03/31" or "2020-03-31t12:00", as a year and its fraction.
std::optional<double> parse_date(std::string_view text) {
  if (text.size() < 7 || (text[4] != '-' && text[4] != '/')) return std::nullopt;
  std::array parts{0, 1, 1, 0, 0, 0};  // From the year to the second.
  for (std::size_t i = 0, at = 0; i < parts.size() && at < text.size(); ++i) {
    const std::string_view digits = text.substr(at, i == 0 ? 4 : 2);
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, parts.at(i)).ptr != end) return std::nullopt;
    at += digits.size() + 1;
  }
  const auto [year, month, day, hour, minute, second] = parts;
  if (month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  return year + (month - 1 + (day - 1 + (hour + (minute + second / 60.0) / 60) / 24) / 31) / 12;
}

/// Fills one column, cell by cell.
class ColumnReader {
 public:
  ColumnReader(const std::string& title, const CsvReader& rows, std::string file, char decimal_mark)
      : rows_(rows), file_(std::move(file)), decimal_mark_(decimal_mark) {
    column_.title = title;
  }

  void add(const std::string& cell) {
    const auto [entry, is_new] = indices_.try_emplace(cell, column_.labels.size());
    column_.cells.push_back(entry->second);
    if (!is_new) return;
    if (cell.size() > longest_label) {
      note(column_.label_fault, fmt::format("a cell is over {} bytes long", longest_label));
    }
    if (cell.find('\n') != std::string::npos && cell.find(rows_.separator()) != std::string::npos) {
      note(column_.label_fault, "a quotation mark is out of place, and joins several rows");
    }
    column_.labels.push_back(cell);
    column_.numbers.push_back(value_of(cell));
  }

  Column finish() {
    const auto most = std::max_element(votes_.begin(), votes_.end());
    column_.kind = static_cast<Column::Kind>(most - votes_.begin());
    if (*most == 0) column_.kind = Column::Kind::numbers;  // All of them are missing.
    if (column_.kind == Column::Kind::numbers && column_.number_fault.empty())
      column_.number_fault = date_among_numbers_;
    return std::move(column_);
  }

 private:
  void note(std::string& first_fault, const std::string& cause) const {
    if (first_fault.empty())
      first_fault = fmt::format("{}: line {}: {}", file_, rows_.line(), cause);
  }

  void vote(Column::Kind kind) { ++votes_.at(static_cast<std::size_t>(kind)); }

  double value_of(const std::string& cell) {
    const std::string text = lower_case(cell);
    if (is_missing(text)) return NAN;
    if (const std::optional<double> number = parse_number(text, decimal_mark_)) {
      vote(Column::Kind::numbers);
      note_points(text);
      return *number;
    }
    const std::optional<double> date = parse_date(year_first(text));
    vote(date                        ? Column::Kind::dates
         : looks_like_a_number(text) ? Column::Kind::numbers
                                     : Column::Kind::text);
    const bool other_mark = text.find(decimal_mark_ == '.' ? ',' : '.') != std::string::npos;
    note(date ? date_among_numbers_ : column_.number_fault,
         fmt::format("{} is \"{:.40}\", which is not a plain number{}", column_.title, cell,
                     other_mark ? "; leave out thousands separators, and pass --decimal-comma "
                                  "if and only if commas mark the decimals"
                                : ""));
    return date.value_or(NAN);
  }

  /// Programs that separate cells by something else than commas often write 21000 as 21.000.
  void note_points(const std::string& text) {
    if (rows_.separator() == ',' || decimal_mark_ != '.') return;
    if (text.find('.') == std::string::npos) {
      column_.has_whole_numbers = true;
    } else if (!may_be_thousands(text)) {
      column_.has_decimal_points = true;
    } else if (rows_.separator() == ';' || text.ends_with('0')) {
      note(column_.doubt,
           fmt::format("{} is \"{}\", whose point may mark thousands or decimals; leave out "
                       "thousands separators, or else save the file with commas between its cells",
                       column_.title, text));
    }
  }

  const CsvReader& rows_;
  std::string file_;
  char decimal_mark_;
  Column column_;
  std::unordered_map<std::string, std::uint32_t> indices_;
  std::array<std::size_t, 3> votes_{};  // For each Column::Kind.
  std::string date_among_numbers_;
};

/// `rows` is at the header.
Table read_table(const std::filesystem::path& path, CsvReader& rows, char decimal_mark) {
  Table table{path.stem().string(), path.string(), rows.separator()};
  const auto fail = [&](const std::string& cause) {
    throw Error(fmt::format("{}: line {}: {}", table.file, rows.line(), cause));
  };
  const std::vector<std::string> titles = rows.cells();
  std::vector<ColumnReader> columns;
  for (const std::string& title : titles) {
    if (title.size() > longest_label)
      fail(fmt::format("a title is over {} bytes long", longest_label));
    columns.emplace_back(title, rows, table.file, decimal_mark);
  }
  while (rows.next()) {
    const std::vector<std::string>& cells = rows.cells();
    if (rows.has_stray_quote()) fail("a quotation mark is out of place; within a cell, write two");
    if (cells == titles) continue;  // Of files that were joined.
    if (std::any_of(cells.begin() + std::min(std::ssize(cells), std::ssize(titles)), cells.end(),
                    [](const std::string& extra) { return !extra.empty(); })) {
      fail(fmt::format("{} cells, but the header has {}", cells.size(), titles.size()));
    }
    for (std::size_t i = 0; i < columns.size(); ++i)
      columns[i].add(i < cells.size() ? cells[i] : "");
    table.lines.push_back(rows.line());
  }
  if (rows.unclosed()) fail("a quotation mark is never closed");
  if (table.lines.empty()) throw Error(table.file + ": there is no complete record");
  for (ColumnReader& column : columns) table.columns.push_back(column.finish());
  return table;
}

struct HeaderPlace {
  char separator = ',';
  std::size_t row = 0;
  std::size_t rows_alike = 0;  ///< Those from it on with as many cells. 0 if there is no header.
};

/// The header is the first row that is about as full as any near it. Those above are a preamble.
HeaderPlace find_header(std::string_view text, char separator) {
  std::vector<std::size_t> widths;
  std::vector<std::size_t> filled;
  for (CsvReader rows(text, separator);
       widths.size() < 2 * most_rows_above_header && rows.next();) {
    widths.push_back(rows.cells().size());
    filled.push_back(widths.back() - std::ranges::count(rows.cells(), ""));
  }
  for (std::size_t row = 0; row < widths.size() && row <= most_rows_above_header; ++row) {
    if (widths[row] < 2 || 2 * filled[row] <= std::ranges::max(filled)) continue;
    const auto from = widths.begin() + static_cast<std::ptrdiff_t>(row);
    return {separator, row, static_cast<std::size_t>(std::count(from, widths.end(), *from))};
  }
  return {};
}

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

std::string lower_case(const std::string& text) {
  return take_from_glib(g_utf8_strdown(text.data(), std::ssize(text)));
}

Table read_csv(const std::filesystem::path& path, char decimal_mark) {
  const std::string text = read_text(path);

  // The separator is the one that splits the most rows like their header.
  HeaderPlace best;
  for (const char separator : {'\t', ';', ',', '|'}) {
    const HeaderPlace place = find_header(text, separator);
    if (place.rows_alike > best.rows_alike) best = place;
  }
  if (best.rows_alike == 0) throw Error(path.string() + ": there is no header with two columns");
  CsvReader rows(text, best.separator);
  for (std::size_t row = 0; row <= best.row; ++row) rows.next();
  return read_table(path, rows, decimal_mark);
}

}  // namespace dataviz
