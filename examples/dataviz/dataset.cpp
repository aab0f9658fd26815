#include "dataset.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <fmt/format.h>
#include <gnomon/core/error.hpp>
#include <gnomon/core/log.hpp>

namespace dataviz {
namespace {

void throw_if_any(const std::string& fault) {
  if (!fault.empty()) throw gnomon::Error(fault);
}

/// For each value of the column, its index among `names`, which this fills. Case is ignored.
std::vector<std::size_t> list_categories(const Column& column, std::vector<std::string>& names,
                                         const std::string& file) {
  throw_if_any(column.label_fault);
  std::unordered_map<std::string, std::size_t> known;
  std::vector<std::size_t> indices;
  for (std::uint32_t value = 0; value < column.numbers.size(); ++value) {
    const std::string name = column.label(value);
    const auto [entry, is_new] = known.try_emplace(lower_case(name), names.size());
    if (is_new) names.push_back(name.empty() ? "(blank)" : name);
    indices.push_back(entry->second);
    if (names.size() > most_groups) {
      throw gnomon::Error(
          fmt::format("{}: {} has over {} groups", file, column.title, most_groups));
    }
  }
  return indices;
}

class Selector {
 public:
  Selector(const Table& table, const Choice& choice) : table_(table), data_{choice} {
    for (std::size_t use = 0; use < choice.size(); ++use) {
      if (const auto index = choice.at(use)) columns_.at(use) = &table.columns.at(*index);
    }
  }

  Dataset run() {
    if (columns_[role::y] == nullptr)
      throw gnomon::Error(table_.file + ": y needs a column of numbers");
    list_names();
    check_measures();
    for (std::size_t row = 0; row < table_.lines.size(); ++row) add_row(row);
    if (steps_.empty()) {
      throw gnomon::Error(
          fmt::format("{}: there is no complete record; {}", table_.file, first_gap_));
    }
    if (incomplete_rows_ > 0) {
      gnomon::warn(
          fmt::format("{}: {}; rows left out: {}", table_.file, first_gap_, incomplete_rows_));
    }
    for (auto& [time, growing] : steps_) data_.steps.push_back(std::move(growing.step));
    return std::move(data_);
  }

 private:
  struct GrowingStep {
    Step step;
    std::vector<bool> has_id;
  };

  void list_names() {
    if (const Column* id = columns_[role::id]) {
      throw_if_any(id->label_fault);
      for (std::uint32_t i = 0; i < id->numbers.size(); ++i) data_.names.push_back(id->label(i));
    } else {
      for (std::size_t row = 1; row <= table_.lines.size(); ++row) {
        data_.names.push_back(fmt::format("Row {}", row));
      }
    }
    if (const Column* group = columns_[role::group]) {
      groups_ = list_categories(*group, data_.groups, table_.file);
    } else {
      data_.groups = {"All"};
    }
    const Column* color = columns_[role::color];
    if (color != nullptr && (color->kind == Column::Kind::text || color == columns_[role::group])) {
      categories_ = list_categories(*color, data_.categories, table_.file);
    }
    if (const Column* time = columns_[role::time]) {
      throw_if_any(time->kind == Column::Kind::text ? time->label_fault : time->number_fault);
    }
  }

  bool is_measured(std::size_t use) const {
    return columns_.at(use) != nullptr && (use != role::color || categories_.empty());
  }

  void check_measures() {
    data_.measures[role::x] = "Row";
    std::string doubt;
    bool has_decimal_points = false;
    bool has_whole_numbers = false;
    for (std::size_t use = 0; use < value_count; ++use) {
      const Column* column = columns_.at(use);
      if (column != nullptr) data_.measures.at(use) = column->title;
      if (column == nullptr || !is_measured(use)) continue;
      throw_if_any(column->number_fault);
      if (doubt.empty()) doubt = column->doubt;
      has_decimal_points = has_decimal_points || column->has_decimal_points;
      has_whole_numbers = has_whole_numbers || column->has_whole_numbers;
    }
    if (!has_decimal_points && (table_.separator == ';' || has_whole_numbers)) throw_if_any(doubt);
  }

  void leave_out(std::size_t row, std::size_t use) {
    if (++incomplete_rows_ > 1) return;
    first_gap_ = fmt::format("line {}: {} is missing", table_.lines[row], columns_.at(use)->title);
  }

  /// Times that are words keep the order in which they first come.
  double time_of(std::size_t row) const {
    const Column* time = columns_[role::time];
    if (time == nullptr) return 0;
    return time->kind == Column::Kind::text ? time->cells[row] : time->number_at(row);
  }

  void add_row(std::size_t row) {
    const auto cell = [&](Role use) { return columns_.at(use)->cells[row]; };
    Record record{columns_[role::id] != nullptr ? cell(role::id) : row,
                  groups_.empty() ? 0 : groups_[cell(role::group)],
                  {static_cast<double>(row + 1)}};
    const double time = time_of(row);
    if (data_.names[record.id].empty()) return leave_out(row, role::id);
    if (std::isnan(time)) return leave_out(row, role::time);
    for (std::size_t use = 0; use < value_count; ++use) {
      if (is_measured(use)) record.values.at(use) = columns_.at(use)->number_at(row);
      if (std::isnan(record.values.at(use))) return leave_out(row, use);
    }
    if (!categories_.empty()) {
      record.values[role::color] = static_cast<double>(categories_[cell(role::color)]);
    }

    auto& [step, has_id] = steps_[time];
    const bool timed = columns_[role::time] != nullptr;
    if (timed && step.records.empty()) step.label = columns_[role::time]->label(cell(role::time));
    step.records.push_back(record);
    if (columns_[role::id] == nullptr) return;
    has_id.resize(std::max(has_id.size(), record.id + 1));
    if (has_id[record.id]) {
      throw gnomon::Error(fmt::format(
          "{}: line {}: \"{:.40}\" is in {} twice; choose another id or time, or none", table_.file,
          table_.lines[row], data_.names[record.id], timed ? step.label : "the table"));
    }
    has_id[record.id] = true;
  }

  const Table& table_;
  Dataset data_;
  std::array<const Column*, role::names.size()> columns_{};
  std::vector<std::size_t> groups_;  // By the index of a column's value, as is the next.
  std::vector<std::size_t> categories_;
  std::map<double, GrowingStep> steps_;
  int incomplete_rows_ = 0;
  std::string first_gap_;
};

}  // namespace

Dataset dataset_of(const Table& table, const Choice& choice) {
  return Selector(table, choice).run();
}

}  // namespace dataviz
