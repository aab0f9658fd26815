#pragma once

#include <gnomon/gnomon.hpp>

#include "layouts.hpp"

namespace dataviz {

/// The chart, its controls and its tooltip.
class Explorer {
 public:
  explicit Explorer(Dataset data);
  Explorer(const Explorer&) = delete;  // Its buttons call back to it.
  Explorer& operator=(const Explorer&) = delete;

  void run_frame(gn::App& app, const gn::Frame& frame);

 private:
  void add_controls();
  void add_tooltip();

  void show_year(std::size_t index);
  void show_layout(std::size_t index);
  void toggle_group(std::size_t group);
  void toggle_playing();
  /// Brings the points and the controls in line with the choices.
  void refresh(const gn::Transition& transition);

  void read_keys(const gn::Input& input);
  void follow_pointer(gn::App& app);
  void describe(std::optional<std::size_t> index);

  Dataset data_;
  std::array<Layout, 3> layouts_;
  gn::ColorMap colors_ = gn::ColorMap::plasma();
  gn::DataScale color_scale_;

  std::vector<int> years_;
  std::size_t year_ = 0;
  std::size_t layout_ = 0;
  std::vector<bool> group_is_shown_;
  std::optional<gn::Seconds> until_next_year_;  // While playing.
  std::vector<Record> shown_;                   // In the order of the points.

  gn::Scene scene_;
  gn::Node camera_ = scene_.add("camera", gn::Camera{.field_of_view = gn::degrees(45)});
  gn::OrbitCamera orbit_{camera_, {.min_distance = 0.5, .max_distance = 60}};
  gn::Node cloud_ = scene_.add("records", gn::Points());
  gn::Overlay overlay_;
  std::vector<gn::Axes> axes_;

  gn::Item summary_;
  gn::Item year_label_;
  gn::Item play_button_;
  std::vector<gn::Item> year_marks_;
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
