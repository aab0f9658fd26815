#include "explorer.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "widgets.hpp"

namespace dataviz {
namespace {

using namespace gn::literals;
using examples::add_button;
using examples::caption;
using examples::highlight;
using examples::text;

constexpr gn::Seconds time_per_step = 1200ms;
constexpr float timeline_width = 330;
constexpr std::size_t most_step_marks = 55;

constexpr std::array<std::uint32_t, most_groups> category_colors{
    0xFF5C77, 0xFFD23F, 0x29C7E8, 0x7ED957, 0xB18CFF, 0xFF9440,
    0x4F7DFF, 0xFF9EDB, 0x1FAE8B, 0xC9CED6, 0xB5835A, 0xC2379B};

/// By colour, so that stacks of records make gradients.
Dataset sorted_by_color(Dataset data) {
  for (Step& step : data.steps) {
    std::ranges::stable_sort(step.records, {},
                             [](const Record& record) { return record.values[role::color]; });
  }
  return data;
}

std::string brief(double value) {
  return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

/// A dot in the category's colour, if there is one, and a name.
gn::Item add_key_row(const gn::Item& parent, const std::string& name,
                     std::optional<std::size_t> category) {
  gn::Item row = parent.add(gn::Group{}, {.anchor = gn::Anchor::right,
                                          .layout = gn::ItemLayout{gn::Flow::row, {12, 6}, 8}});
  if (category) {
    row.add(gn::Box{gn::rgb(category_colors.at(*category)), 5},
            {.anchor = gn::Anchor::left, .size = {10, 10}});
  }
  row.add(text(fmt::format("{:.24}", name), 13), {.anchor = gn::Anchor::left});
  return row;
}

}  // namespace

Explorer::Explorer(Table table, const Wishes& wishes, std::size_t layout)
    : table_(std::move(table)), layout_(layout) {
  cloud_.edit<gn::Points>([](gn::Points& points) {
    const auto above = [](gn::Vec3 place, std::size_t /*index*/) {
      return place + gn::Vec3(0, 3, 0);
    };
    const auto clear = [](gn::Color color, std::size_t /*index*/) { return color.with_alpha(0); };
    points.positions.animate({.stagger = 250ms, .enter = above, .exit = above});
    points.colors.animate({.enter = clear, .exit = clear});
  });
  overlay_.add(text(table_.title, 22, 700), {.position = {28, 22}});
  summary_ = overlay_.add(caption(""), {.position = {28, 54}});
  add_tooltip();
  choose(choose_columns(table_, wishes));
  orbit_.set(layouts_.at(layout_).view);
  refresh({});
}

void Explorer::choose(const Choice& choice) {
  const Choice before = std::exchange(data_, sorted_by_color(dataset_of(table_, choice))).choice;
  if (choice[role::time] != before[role::time] || step_ >= data_.steps.size()) step_ = 0;
  if (choice[role::group] != before[role::group] || group_is_shown_.empty()) {
    group_is_shown_.assign(data_.groups.size(), true);
  }
  layouts_ = layouts_for(data_);
  color_scale_ = scale_of(data_, role::color);
  for (gn::Axes& axes : axes_) axes.remove();
  axes_.clear();
  for (const Layout& layout : layouts_) {
    axes_.emplace_back(scene_.root(), overlay_.root(), layout.axes);
    axes_.back().set_visible(axes_.size() == layout_ + 1);
  }
  menu_.show(choice);
  add_key();
  add_bar();
}

/// What the colours mean, and the buttons that filter by group.
void Explorer::add_key() {
  if (key_) key_.remove();
  key_ = overlay_.add(gn::Group{}, {.anchor = gn::Anchor::top_right,
                                    .position = {-24, 24},
                                    .layout = gn::ItemLayout{gn::Flow::column, {0, 0}, 6}});
  const Choice& choice = data_.choice;
  const bool by_group = choice[role::color] == choice[role::group];
  if (choice[role::color] && data_.categories.empty()) {
    gn::LegendOptions legend{data_.measures[role::color], color_scale_};
    legend.formatter = formatter_for(color_scale_);
    gn::add_legend(key_, colors_, legend, {.anchor = gn::Anchor::right, .position = {-12, 0}});
  }
  for (std::size_t i = 0; i < data_.categories.size() && !by_group; ++i) {
    add_key_row(key_, data_.categories[i], i);
  }
  group_buttons_.clear();
  const gn::Item buttons = key_.add(
      gn::Group{},
      {.anchor = gn::Anchor::right, .layout = gn::ItemLayout{gn::Flow::column, {0, 12}, 6, true}});
  for (std::size_t i = 0; i < data_.groups.size() && choice[role::group]; ++i) {
    const gn::Item button =
        add_key_row(buttons, data_.groups[i], by_group ? std::optional(i) : std::nullopt);
    highlight(button, false);
    examples::make_button(button, [this, i] { toggle_group(i); });
    group_buttons_.push_back(button);
  }
}

void Explorer::add_bar() {
  if (bar_) bar_.remove();
  bar_ = overlay_.add(examples::panel(), {.anchor = gn::Anchor::bottom,
                                          .position = {0, -18},
                                          .layout = gn::ItemLayout{gn::Flow::row, {12, 11}, 8}});
  const auto slot = [](float width, float height = 34) {
    return gn::ItemOptions{.anchor = gn::Anchor::left, .size = {width, height}};
  };
  const gn::Item timeline =
      bar_.add(gn::Group{}, {.visible = data_.choice[role::time].has_value(),
                             .layout = gn::ItemLayout{gn::Flow::row, {0, 0}, 14}});
  play_button_ = add_button(timeline, "Play", slot(70), [this] { toggle_playing(); });
  highlight(play_button_, until_next_step_.has_value());
  step_label_ = timeline.add(text(""), slot(0, 0));

  const gn::Item marks = timeline.add(gn::Group{}, slot(timeline_width));
  const std::size_t count = std::min(data_.steps.size(), most_step_marks);
  const float pitch = timeline_width / static_cast<float>(count);
  step_marks_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    gn::ItemOptions place = slot(pitch);
    place.position.x = pitch * static_cast<float>(i);
    const gn::Item hit_area = marks.add(gn::Group{}, place);
    step_marks_.push_back(hit_area.add(gn::Box{.corner_radius = 4}, slot(pitch * 0.9F, 8)));
    const std::size_t step = ((i + 1) * data_.steps.size() - 1) / count;
    examples::make_button(hit_area, [this, step] { show_step(step); });
  }
  layout_buttons_.clear();
  for (std::size_t i = 0; i < layouts_.size(); ++i) {
    layout_buttons_.push_back(
        add_button(bar_, layouts_.at(i).name, slot(110), [this, i] { show_layout(i); }));
  }
}

void Explorer::add_tooltip() {
  marker_ =
      overlay_.add(gn::Box{{0, 0, 0, 0}, 7, {1, 1, 1}, 2},
                   {.anchor = gn::Anchor::center, .size = {14, 14}, .order = 3, .visible = false});
  const gn::Item card =
      marker_.add(examples::panel(9), {.position = {20, 20},
                                       .keep_on_screen = true,
                                       .layout = gn::ItemLayout{gn::Flow::column, {12, 9}, 4}});
  tooltip_title_ = card.add(text(""));
  tooltip_values_ = card.add(text(""));
}

gn::Color Explorer::color_of(const Record& record) const {
  const double value = record.values[role::color];
  const gn::Color color = data_.choice[role::color] && data_.categories.empty()
                              ? colors_(color_scale_.fraction(value))
                              : gn::rgb(category_colors.at(static_cast<std::size_t>(value)));
  return color.with_alpha(data_.choice[role::size] ? 0.8F : 1);  // Bubbles overlap.
}

void Explorer::show_step(std::size_t index) {
  step_ = index;
  refresh(gn::Tween{900ms, gn::ease::sine_in_out});
}

void Explorer::show_layout(std::size_t index) {
  layout_ = index;
  for (std::size_t i = 0; i < axes_.size(); ++i) axes_[i].set_visible(i == index, 700ms);
  orbit_.set(layouts_.at(index).view, 1400ms);
  refresh(1200ms);
}

void Explorer::toggle_group(std::size_t group) {
  group_is_shown_[group].flip();
  refresh(700ms);
}

void Explorer::toggle_playing() {
  until_next_step_ = until_next_step_ ? std::nullopt : std::optional(gn::Seconds(0));
  highlight(play_button_, until_next_step_.has_value());
}

void Explorer::refresh(const gn::Transition& transition) {
  describe(std::nullopt);
  must_pick_ = true;
  const std::vector<Record>& all = data_.steps.at(step_).records;
  shown_.clear();
  gn::PointData points;
  for (const Record& record : all) {
    if (!group_is_shown_[record.group]) continue;
    shown_.push_back(record);
    points.keys.push_back(record.id);
    points.colors.push_back(color_of(record));
  }
  Dots dots = layouts_.at(layout_).arrange(shown_, axes_[layout_]);
  points.positions = std::move(dots.places);
  points.sizes = std::move(dots.diameters);
  cloud_.edit<gn::Points>([&](gn::Points& cloud) { cloud.set(points, transition); });

  summary_.set_content(caption(fmt::format(
      "{} of {} records · drag to turn, scroll to zoom, click to fly", shown_.size(), all.size())));
  step_label_.set_content(text(data_.steps[step_].label, 22, 700));
  for (std::size_t i = 0; i < step_marks_.size(); ++i) {
    const bool reached = i * data_.steps.size() <= step_ * step_marks_.size();
    step_marks_[i].tint().set(reached ? 0xFDC527_rgb : 0x33415C_rgb);
  }
  for (std::size_t i = 0; i < layouts_.size(); ++i) highlight(layout_buttons_[i], i == layout_);
  for (std::size_t i = 0; i < group_buttons_.size(); ++i) {
    group_buttons_[i].opacity().set(group_is_shown_[i] ? 1 : 0.35F, 200ms);
  }
}

void Explorer::read_menu(const gn::Input& input) {
  const std::optional<Choice> choice = menu_.take_request();
  if (choice || (input.pressed(gn::MouseButton::left) && !input.pointer_taken())) menu_.close();
  if (!choice) return;
  try {
    choose(*choice);
    orbit_.set(layouts_.at(layout_).view, 1400ms);
    refresh(1200ms);
  } catch (const gn::Error& error) {
    summary_.set_content(text(error.what(), 12, 400, 0xFF9440_rgb));
  }
}

void Explorer::read_keys(const gn::Input& input) {
  if (input.repeated(gn::Key::left) && step_ > 0) show_step(step_ - 1);
  if (input.repeated(gn::Key::right) && step_ + 1 < data_.steps.size()) show_step(step_ + 1);
  if (input.pressed(gn::Key::space)) toggle_playing();
  if (input.pressed(gn::Key::digit1)) show_layout(0);
  if (input.pressed(gn::Key::digit2)) show_layout(1);
  if (input.pressed(gn::Key::digit3)) show_layout(2);
}

void Explorer::follow_pointer(gn::App& app) {
  const gn::Input& input = app.input();
  const float motion = glm::length(input.pointer_motion());
  dragged_ = input.pressed(gn::MouseButton::left) ? 0 : dragged_ + motion;
  const bool dragging = input.held(gn::MouseButton::left) && dragged_ > 3;
  must_pick_ = must_pick_ || motion > 0;
  if (input.pointer_taken() || dragging || cloud_.get<gn::Points>().moving()) {
    return describe(std::nullopt);
  }
  // Picking waits for the GPU, so it is done only when its answer may have changed.
  if (std::exchange(must_pick_, false)) {
    const std::optional<gn::Pick> pick =
        app.renderer().pick(scene_, camera_, app.target(), input.pointer(), 6);
    describe(pick && pick->node == cloud_ ? pick->index : std::nullopt);
  }
  if (hovered_ && input.released(gn::MouseButton::left) && dragged_ <= 3) {
    gn::Orbit view = orbit_.orbit();
    view.target = cloud_.get<gn::Points>().positions.target(*hovered_);
    view.distance = std::min(view.distance, 4.0);
    orbit_.set(view, 1s);
  }
}

void Explorer::describe(std::optional<std::size_t> index) {
  if (std::exchange(hovered_, index) == index) return;
  marker_.set_visible(index.has_value());
  if (!index) return;
  const Record& record = shown_.at(*index);
  // Each chosen column once, even if it has several roles.
  const Choice& choice = data_.choice;
  std::set<std::optional<std::size_t>> told{std::nullopt, choice[role::group]};
  std::string lines = choice[role::group] ? data_.groups[record.group] : "";
  for (std::size_t use = 0; use < value_count; ++use) {
    if (!told.insert(choice.at(use)).second) continue;
    const double value = record.values.at(use);
    const bool is_category = use == role::color && !data_.categories.empty();
    lines +=
        fmt::format("{}{}: {}", lines.empty() ? "" : "\n", data_.measures.at(use),
                    is_category ? data_.categories[static_cast<std::size_t>(value)] : brief(value));
  }
  tooltip_title_.set_content(text(data_.names[record.id], 14, 700));
  tooltip_values_.set_content(caption(lines));
  gn::follow_node(marker_, cloud_, {.point = cloud_.get<gn::Points>().positions.target(*index)});
}

void Explorer::run_frame(gn::App& app, const gn::Frame& frame) {
  read_menu(app.input());
  read_keys(app.input());
  if (until_next_step_ && (*until_next_step_ -= frame.delta) <= 0s) {
    until_next_step_ = time_per_step;
    show_step((step_ + 1) % data_.steps.size());
  }
  orbit_.update(app.input(), frame);
  follow_pointer(app);
  app.draw(scene_, camera_, overlay_);
}

}  // namespace dataviz
