#include "explorer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "widgets.hpp"

namespace dataviz {
namespace {

using namespace gn::literals;
using examples::add_button;
using examples::caption;
using examples::highlight;
using examples::text;

constexpr gn::Seconds time_per_year = 1200ms;
constexpr float timeline_width = 360;

/// By the coloured measure, so that stacks of records make gradients.
Dataset sorted_by_color(Dataset data) {
  for (auto& [year, records] : data.years) {
    std::ranges::stable_sort(records, {}, [](const Record& record) { return record.values[1]; });
  }
  return data;
}

std::string brief(double value) {
  return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

}  // namespace

Explorer::Explorer(Dataset data)
    : data_(sorted_by_color(std::move(data))),
      layouts_(layouts_for(data_)),
      color_scale_(scale_of(data_, 1)),
      group_is_shown_(data_.groups.size(), true) {
  for (const auto& [year, records] : data_.years) years_.push_back(year);
  for (const Layout& layout : layouts_) {
    axes_.emplace_back(scene_.root(), overlay_.root(), layout.axes);
    axes_.back().set_visible(axes_.size() == 1);
  }
  orbit_.set(layouts_[0].view);
  cloud_.edit<gn::Points>([](gn::Points& points) {
    const auto above = [](gn::Vec3 place, std::size_t /*index*/) {
      return place + gn::Vec3(0, 3, 0);
    };
    const auto clear = [](gn::Color color, std::size_t /*index*/) { return color.with_alpha(0); };
    points.positions.animate({.stagger = 250ms, .enter = above, .exit = above});
    points.colors.animate({.enter = clear, .exit = clear});
  });
  add_controls();
  add_tooltip();
  refresh({});
}

void Explorer::add_controls() {
  overlay_.add(text(data_.title, 22, 700), {.position = {28, 22}});
  summary_ = overlay_.add(caption(""), {.position = {28, 54}});
  gn::add_legend(overlay_.root(), colors_, {data_.measures[1], color_scale_},
                 {.anchor = gn::Anchor::top_right, .position = {-36, 24}});
  for (std::size_t i = 0; i < data_.groups.size(); ++i) {
    group_buttons_.push_back(add_button(
        overlay_.root(), data_.groups[i],
        {.anchor = gn::Anchor::top_right, .position = {-28, 92 + 38 * i}, .size = {124, 30}},
        [this, i] { toggle_group(i); }));
  }

  const gn::Item bar = overlay_.add(
      examples::panel(), {.anchor = gn::Anchor::bottom, .position = {0, -18}, .size = {920, 56}});
  const auto slot = [](float x, float width, float height = 34) {
    return gn::ItemOptions{.anchor = gn::Anchor::left, .position = {x, 0}, .size = {width, height}};
  };
  play_button_ = add_button(bar, "Play", slot(12, 70), [this] { toggle_playing(); });
  year_label_ = bar.add(text(""), slot(98, 0, 0));
  const float pitch = timeline_width / static_cast<float>(years_.size());
  for (std::size_t i = 0; i < years_.size(); ++i) {
    const gn::Item hit_area = bar.add(gn::Group{}, slot(180 + pitch * i, pitch));
    year_marks_.push_back(hit_area.add(gn::Box{.corner_radius = 4}, slot(0, pitch * 0.9F, 8)));
    examples::make_button(hit_area, [this, i] { show_year(i); });
  }
  for (std::size_t i = 0; i < layouts_.size(); ++i) {
    layout_buttons_.push_back(add_button(bar, layouts_.at(i).name, slot(562 + 118.0F * i, 110),
                                         [this, i] { show_layout(i); }));
  }
}

void Explorer::add_tooltip() {
  marker_ = overlay_.add(gn::Box{{0, 0, 0, 0}, 7, {1, 1, 1}, 2},
                         {.anchor = gn::Anchor::center, .size = {14, 14}, .visible = false});
  const gn::Item card = marker_.add(
      examples::panel(9),
      {.position = {20, 20}, .size = {220, 104}, .clips_children = true, .keep_on_screen = true});
  tooltip_title_ = card.add(text(""), {.position = {12, 9}});
  tooltip_values_ = card.add(text(""), {.position = {12, 32}});
}

void Explorer::show_year(std::size_t index) {
  year_ = index;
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
  until_next_year_ = until_next_year_ ? std::nullopt : std::optional(gn::Seconds(0));
  highlight(play_button_, until_next_year_.has_value());
}

void Explorer::refresh(const gn::Transition& transition) {
  describe(std::nullopt);
  must_pick_ = true;
  const std::vector<Record>& all = data_.years.at(years_[year_]);
  shown_.clear();
  gn::PointData points;
  for (const Record& record : all) {
    if (!group_is_shown_[record.group]) continue;
    shown_.push_back(record);
    points.keys.push_back(record.id);
    points.colors.push_back(colors_(color_scale_.fraction(record.values[1])));
  }
  points.positions = layouts_.at(layout_).arrange(shown_, axes_[layout_]);
  points.sizes.assign(shown_.size(), all.size() > 20'000 ? 2 : all.size() > 1000 ? 4 : 9);
  cloud_.edit<gn::Points>([&](gn::Points& cloud) { cloud.set(points, transition); });

  summary_.set_content(caption(fmt::format(
      "{} of {} records · drag to turn, scroll to zoom, click to fly", shown_.size(), all.size())));
  year_label_.set_content(text(std::to_string(years_[year_]), 22, 700));
  for (std::size_t i = 0; i < year_marks_.size(); ++i) {
    year_marks_[i].tint().set(i <= year_ ? 0xFDC527_rgb : 0x33415C_rgb);
  }
  for (std::size_t i = 0; i < layouts_.size(); ++i) highlight(layout_buttons_[i], i == layout_);
  for (std::size_t i = 0; i < data_.groups.size(); ++i) {
    group_buttons_[i].opacity().set(group_is_shown_[i] ? 1 : 0.35F, 200ms);
  }
}

void Explorer::read_keys(const gn::Input& input) {
  if (input.repeated(gn::Key::left) && year_ > 0) show_year(year_ - 1);
  if (input.repeated(gn::Key::right) && year_ + 1 < years_.size()) show_year(year_ + 1);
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
  std::string lines = data_.groups[record.group];
  for (int i = 0; i < 3; ++i) {
    lines += fmt::format("\n{}: {}", data_.measures.at(i), brief(record.values.at(i)));
  }
  tooltip_title_.set_content(text(data_.names[record.id], 14, 700));
  tooltip_values_.set_content(caption(lines));
  gn::follow_node(marker_, cloud_, {.point = cloud_.get<gn::Points>().positions.target(*index)});
}

void Explorer::run_frame(gn::App& app, const gn::Frame& frame) {
  read_keys(app.input());
  if (until_next_year_ && (*until_next_year_ -= frame.delta) <= 0s) {
    until_next_year_ = time_per_year;
    show_year((year_ + 1) % years_.size());
  }
  orbit_.update(app.input(), frame);
  follow_pointer(app);
  app.draw(scene_, camera_, overlay_);
}

}  // namespace dataviz
