#include "columns.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gnomon/core/error.hpp>

namespace dataviz {
namespace {

using Kind = Column::Kind;

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Whether the title ends in one of the words, as "Zip code" and "zip_code" do in "code".
bool is_titled(const Column& column, std::initializer_list<std::string_view> words) {
  const std::string title = lower_case(column.title);
  return is_among(title.substr(title.find_last_of(" _-.") + 1), words);
}

/// By the titles that pandas and R give them.
bool is_row_numbers(const Column& column) {
  const std::string title = lower_case(column.title);
  return title.empty() || title.starts_with("unnamed: ") || title == "...1";
}

bool is_whole_between(const Column& column, double least, double most) {
  return column.kind == Kind::numbers && std::ranges::all_of(column.numbers, [&](double value) {
           return std::isnan(value) ||
                  (value == std::floor(value) && value >= least && value <= most);
         });
}

/// Whether each value comes at least so often on average.
bool repeats(const Column& column, std::size_t times) {
  return column.cells.size() >= times * column.numbers.size();
}

bool is_time(const Column& column) {
  return column.kind == Kind::dates || is_titled(column, {"year", "date", "time"}) ||
         (is_whole_between(column, 1500, 2200) && repeats(column, 3));
}

/// A few words, or a few small numbers that stand for them.
bool is_category(const Column& column) {
  if (column.numbers.size() < 2 || !suits(column, role::group)) return false;
  return column.kind == Kind::text ? repeats(column, 2)
                                   : is_whole_between(column, 0, most_groups) && repeats(column, 8);
}

bool is_measure(const Column& column) {
  return column.kind == Kind::numbers && !is_row_numbers(column) && !is_time(column) &&
         !is_titled(column, {"id", "code"}) &&
         std::ranges::any_of(column.numbers, [&](double value) {
           return !std::isnan(value) || !column.number_fault.empty();
         });
}

/// How many powers of ten the values span, if they are amounts of something. Otherwise 0.
double decades_of(const Column& column) {
  double least = HUGE_VAL;
  double most = 0;
  for (const double value : column.numbers) {
    if (value < 0) return 0;
    if (value > 0) least = std::min(least, value);
    if (value > most) most = value;
  }
  return most > 0 ? std::log10(most / least) : 0;
}

class Guesser {
 public:
  Guesser(const Table& table, const Wishes& wishes) : table_(table) {
    for (const auto& [use, title] : wishes) settle(use, column_titled(title));
    for (std::size_t i = 0; i < choice_.size(); ++i) {
      const auto use = static_cast<Role>(i);
      // Numbers under "id" give way to names, if there are any.
      guess(use, [&](const Column& column) {
        return lower_case(column.title) == role::names.at(use) && use != role::time &&
               (use == role::id ? column.kind == Kind::text : suits(column, use));
      });
    }
  }

  Choice run() {
    guess_time();
    guess_id();
    guess(role::group, [](const Column& c) { return c.kind == Kind::text && is_category(c); });
    if (free_columns(is_measure).size() > 2) {
      guess(role::group, [](const Column& c) { return !is_time(c) && is_category(c); });
    }
    guess_axes();
    if (open(role::color)) {
      const std::vector<std::size_t> left = free_columns(is_measure);
      settle(role::color, choice_[role::group] ? choice_[role::group]
                          : left.empty()       ? choice_[role::y]
                                               : left.front());
    }
    return choice_;
  }

 private:
  bool open(Role use) const { return !settled_.contains(use); }
  const Column& at(std::size_t index) const { return table_.columns[index]; }

  void settle(Role use, std::optional<std::size_t> column) {
    choice_.at(use) = column;
    settled_.insert(use);
  }

  std::optional<std::size_t> column_titled(const std::string& title) const {
    std::vector<std::string> titles;
    for (const Column& column : table_.columns) {
      if (lower_case(column.title) == lower_case(title)) return titles.size();
      titles.push_back(column.title);
    }
    if (title == "none") return std::nullopt;
    throw gnomon::Error(fmt::format("{}: there is no column \"{}\"; there are {:.400}", table_.file,
                                    title, fmt::to_string(fmt::join(titles, ", "))));
  }

  template <class Test>
  std::vector<std::size_t> free_columns(const Test& test) const {
    Choice taken = choice_;
    taken[role::color].reset();  // Colour may repeat what another role shows.
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      if (std::ranges::count(taken, std::optional(i)) == 0 && test(at(i))) found.push_back(i);
    }
    return found;
  }

  /// Gives an open role the first free column that passes the test.
  template <class Test>
  void guess(Role use, const Test& test) {
    if (!open(use)) return;
    if (const auto found = free_columns(test); !found.empty()) settle(use, found.front());
  }

  /// Time makes steps if each has several records, and there are two measures to plot in them.
  void guess_time() {
    const std::size_t axes = (choice_[role::x] ? 1 : 0) + (choice_[role::y] ? 1 : 0);
    if (free_columns(is_measure).size() + axes < 2) return;
    guess(role::time, [&](const Column& column) {
      const bool short_history = repeats(column, 2) && column.numbers.size() <= 100;
      return is_time(column) && (repeats(column, 3) || short_history || choice_[role::id]);
    });
  }

  /// Whether no two rows of one time have the same value in the column.
  static bool tells_apart(const Column& column, const Column* time) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> seen;
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
      if (!seen.emplace(column.cells[row], time != nullptr ? time->cells[row] : 0).second)
        return false;
    }
    return true;
  }

  void guess_id() {
    const std::optional<std::size_t> step = choice_[role::time];
    const Column* time = step ? &at(*step) : nullptr;
    guess(role::id, [&](const Column& c) { return c.kind == Kind::text && tells_apart(c, time); });
    guess(role::id, [&](const Column& c) {
      return is_titled(c, {"id", "code"}) && tells_apart(c, time);
    });
  }

  /// Of the first three measures, an amount that varies a hundredfold is best shown by area. Of the
  /// other two, one that needs a logarithmic scale gets the longer axis.
  void guess_axes() {
    if (free_columns(is_measure).size() + (choice_[role::y] ? 1 : 0) < 2) {
      guess(role::x, [](const Column& c) { return c.kind != Kind::text && is_time(c); });
    }
    guess(role::x, [](const Column& c) { return is_measure(c) && is_titled(c, {"longitude"}); });
    if (choice_[role::x] && is_titled(at(*choice_[role::x]), {"longitude"})) {
      guess(role::y, [](const Column& c) { return is_measure(c) && is_titled(c, {"latitude"}); });
    }

    std::vector<std::size_t> measures = free_columns(is_measure);
    const std::size_t axes = (open(role::x) ? 1 : 0) + (open(role::y) ? 1 : 0);
    measures.resize(std::min(measures.size(), axes + 1));
    const auto decades = [&](std::size_t column) { return decades_of(at(column)); };
    if (measures.size() > axes) {
      const auto widest = std::ranges::max_element(measures, {}, decades);
      if (open(role::size) && decades(*widest) > 2) {
        settle(role::size, *widest);
        measures.erase(widest);
      }
      measures.resize(axes);
    }
    if (measures.size() == 2 && decades(measures[0]) <= 2 && decades(measures[1]) > 2) {
      std::swap(measures[0], measures[1]);
    }
    if (open(role::y) && !measures.empty()) {
      settle(role::y, measures.back());
      measures.pop_back();
    }
    if (!measures.empty()) settle(role::x, measures.front());
  }

  const Table& table_;
  Choice choice_;
  std::set<Role> settled_;
};

}  // namespace

bool suits(const Column& column, Role use) {
  const bool few = column.numbers.size() <= most_groups;
  if (use == role::id || use == role::time) return true;
  if (use == role::group) return few;
  return column.kind != Kind::text || (use == role::color && few);
}

Choice choose_columns(const Table& table, const Wishes& wishes) {
  return Guesser(table, wishes).run();
}

}  // namespace dataviz
