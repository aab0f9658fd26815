#pragma once

#include <gnomon/gnomon.hpp>

#include "column_menu.hpp"
#include "layouts.hpp"

namespace dataviz {

/// The chart, its controls and its tooltip.
class Explorer {
 public:
  Explorer(Table table, const Wishes& wishes, std::size_t layout);
  Explorer(const Explorer&) = delete;  // Its buttons call back to it.
  Explorer& operator=(const Explorer&) = delete;

  void run_frame(gn::App& app, const gn::Frame& frame);

 private:
  /// Shows other columns of the table. If that throws, nothing has changed.
  void choose(const Choice& choice);
  void add_key();
  void add_bar();
  void add_tooltip();

  void show_step(std::size_t index);
  void show_layout(std::size_t index);
  void toggle_group(std::size_t group);
  void toggle_playing();
  /// Brings the points and the controls in line with the choices.
  void refresh(const gn::Transition& transition);

  gn::Color color_of(const Record& record) const;

  void read_menu(const gn::Input& input);
  void read_keys(const gn::Input& input);
  void follow_pointer(gn::App& app);
  void describe(std::optional<std::size_t> index);

  Table table_;
  Dataset data_;
  std::array<Layout, 3> layouts_;
  gn::ColorMap colors_ = gn::ColorMap::plasma();
  gn::DataScale color_scale_;

  std::size_t step_ = 0;
  std::size_t layout_ = 0;
  std::vector<bool> group_is_shown_;
  std::optional<gn::Seconds> until_next_step_;  // While playing.
  std::vector<Record> shown_;                   // In the order of the points.

  gn::Scene scene_;
  gn::Node camera_ = scene_.add("camera", gn::Camera{.field_of_view = gn::degrees(45)});
  gn::OrbitCamera orbit_{camera_, {.min_distance = 0.5, .max_distance = 60}};
  gn::Node cloud_ = scene_.add("records", gn::Points({}, gn::SizeUnit::metres));
  gn::Overlay overlay_;
  std::vector<gn::Axes> axes_;

  ColumnMenu menu_{overlay_.root(), {28, 78}, table_};
  gn::Item summary_;
  gn::Item key_;
  gn::Item bar_;
  gn::Item step_label_;
  gn::Item play_button_;
  std::vector<gn::Item> step_marks_;
  std::vector<gn::Item> layout_buttons_;
  std::vector<gn::Item> group_buttons_;

  gn::Item marker_;
  gn::Item tooltip_title_;
  gn::Item tooltip_values_;
  std::optional<std::size_t> hovered_;
  bool must_pick_ = false;
  float dragged_ = 0;  // Pixels since the button went down.
};

}  // namespace dataviz
