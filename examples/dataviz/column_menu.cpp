#include "column_menu.hpp"

#include <fmt/format.h>

#include "widgets.hpp"

namespace dataviz {
namespace {

constexpr std::size_t entries_in_a_column = 16;

std::string title_of(const Table& table, std::optional<std::size_t> column) {
  if (!column) return "none";
  const std::string& title = table.columns[*column].title;
  return title.empty() ? "(untitled)" : fmt::format("{:.24}", title);
}

gn::Item add_entry(const gn::Item& parent, bool lit, gn::Callback on_click) {
  gn::Item entry = parent.add(gn::Group{}, {.layout = gn::ItemLayout{.padding = {9, 4}}});
  examples::highlight(entry, lit);
  entry.on_click(std::move(on_click));
  return entry;
}

}  // namespace

ColumnMenu::ColumnMenu(const gn::Item& parent, gn::Vec2 position, const Table& table)
    : parent_(parent), table_(table) {
  const gn::Item row =
      parent.add(gn::Group{}, {.position = position,
                               .order = 1,
                               .layout = gn::ItemLayout{.flow = gn::Flow::row, .gap = 6}});
  for (std::size_t i = 0; i < role::names.size(); ++i) {
    const auto use = static_cast<Role>(i);
    const gn::Item button = add_entry(row, false, [this, use] {
      const bool was_open = listed_ == use;
      close();
      if (!was_open) open(use);
    });
    buttons_.push_back(button);
    captions_.push_back(button.add(examples::text("", 12)));
  }
}

void ColumnMenu::show(const Choice& choice) {
  choice_ = choice;
  for (std::size_t use = 0; use < choice.size(); ++use) {
    const std::string words =
        fmt::format("{}: {}", role::names.at(use), title_of(table_, choice.at(use)));
    captions_[use].set_content(choice.at(use) ? examples::text(words, 12)
                                              : examples::caption(words));
  }
}

void ColumnMenu::close() {
  if (std::exchange(listed_, {})) list_.remove();
}

void ColumnMenu::open(Role use) {
  std::vector<std::optional<std::size_t>> offers;
  if (use != role::y) offers.emplace_back();
  for (std::size_t i = 0; i < table_.columns.size(); ++i) {
    if (suits(table_.columns[i], use)) offers.emplace_back(i);
  }

  listed_ = use;
  const gn::Rect button = buttons_[use].logical_bounds();
  list_ = parent_.add(examples::panel(9), {.position = {button.x, button.y + button.height + 4},
                                           .keep_on_screen = true,
                                           .order = 2,
                                           .layout = gn::ItemLayout{gn::Flow::row, {6, 6}, 3}});
  gn::Item column;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    if (i % entries_in_a_column == 0) {
      column =
          list_.add(gn::Group{}, {.layout = gn::ItemLayout{gn::Flow::column, {0, 0}, 3, true}});
    }
    Choice wanted = choice_;
    wanted.at(use) = offers[i];
    add_entry(column, wanted == choice_, [this, wanted] {
      request_ = wanted;
    }).add(examples::text(title_of(table_, offers[i]), 12));
  }
}

}  // namespace dataviz
