#include "csv_reader.hpp"

#include <algorithm>

namespace dataviz {

CsvReader::CsvReader(std::string_view text, char separator) : separator_(separator), rest_(text) {
  csv_init(&parser_, CSV_REPALL_NL);
  csv_set_delim(&parser_, static_cast<unsigned char>(separator));
}

CsvReader::~CsvReader() { csv_free(&parser_); }

bool CsvReader::next() {
  while (read_row()) {
    if (!std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  return false;
}

bool CsvReader::has_stray_quote() const {
  // A mark within a plain cell, as in 5" pipe, breaks the standard but loses nothing.
  const auto may_be_joined = [&](const std::string& cell) {
    return cell.find('"') != std::string::npos &&
           cell.find_first_of(std::string{separator_, '\n'}) != std::string::npos;
  };
  if (std::ranges::none_of(cells_, may_be_joined)) return false;
  csv_parser strict{};
  csv_init(&strict, CSV_STRICT);
  csv_set_delim(&strict, static_cast<unsigned char>(separator_));
  const std::size_t accepted =
      csv_parse(&strict, row_.data(), row_.size(), nullptr, nullptr, nullptr);
  csv_free(&strict);
  return accepted != row_.size();
}

bool CsvReader::read_row() {
  const auto on_cell = [](void* bytes, std::size_t size, void* self) {
    static_cast<CsvReader*>(self)->cells_.emplace_back(
        std::string_view(static_cast<const char*>(bytes), size));
  };
  const auto on_row = [](int /*terminator*/, void* self) {
    static_cast<CsvReader*>(self)->row_ended_ = true;
  };
  if (rest_.empty()) return false;
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);  // Joined files have several.
  cells_.clear();
  row_ = rest_;
  row_ended_ = false;
  first_line_ = lines_read_ + 1;
  // A line at a time, because a quoted cell may span several.
  for (; !row_ended_ && !rest_.empty(); ++lines_read_) {
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this);
    csv_parse(&parser_, "\n", 1, on_cell, on_row, this);
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  }
  row_.remove_suffix(rest_.size());
  unclosed_ = !row_ended_;
  return row_ended_;
}

}  // namespace dataviz
