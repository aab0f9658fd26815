#include "gnomon/app/axes.hpp"

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

#include "gnomon/app/follow_node.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon {
namespace {

constexpr int axis_tick_count = 6;

// As shares of the longest axis.
constexpr float tick_reach = 0.012F;
constexpr float tick_label_reach = 0.035F;
constexpr float title_reach = 0.11F;

void add_segment(LineData& lines, Vec3 start, Vec3 end, Color color, float width = 1) {
  lines.starts.push_back(start);
  lines.ends.push_back(end);
  lines.widths.push_back(width);
  lines.colors.push_back(color);
}

float length_of(const std::optional<Axis>& axis) { return axis ? axis->length : 0; }

float along(const std::optional<Axis>& axis, double value) {
  return axis ? static_cast<float>(axis->scale.fraction(value) * axis->length) : 0;
}

/// The edge of the box that an axis is drawn on.
struct AxisEdge {
  std::optional<Axis>& axis;
  Vec3 start;
  Vec3 direction;
  Vec3 outwards;
  Anchor label_anchor;
  std::array<Vec3, 2> grid;  ///< A tick's line runs across one face of the box, then the next.
};

std::array<AxisEdge, 3> edges_of(AxesOptions& options) {
  const Vec3 x(length_of(options.x), 0, 0);
  const Vec3 y(0, length_of(options.y), 0);
  const Vec3 z(0, 0, -length_of(options.z));
  const Vec3 before_x = options.z ? Vec3(0, 0, 1) : Vec3(0, -1, 0);
  return {{{options.x, Vec3(0), {1, 0, 0}, before_x, Anchor::top, {z, y}},
           {options.y, Vec3(0), {0, 1, 0}, {-1, 0, 0}, Anchor::right, {z, x}},
           {options.z, x, {0, 0, -1}, {1, 0, 0}, Anchor::left, {-x, y}}}};
}

/// A grid line on the axis would z-fight with it.
bool lies_on_an_axis(Vec3 start, Vec3 end, std::span<const AxisEdge> edges) {
  return std::ranges::any_of(edges, [&](const AxisEdge& edge) {
    const auto offset = [&](Vec3 point) {
      return glm::length(glm::cross(point - edge.start, edge.direction));
    };
    return offset(start) + offset(end) < 1e-4F * edge.axis->length;
  });
}

void check_and_add_ticks(Axis& axis) {
  detail::require_positive("Axis::length", axis.length);
  axis.scale.validate();
  if (axis.ticks.empty()) axis.ticks = axis.scale.ticks(axis_tick_count, axis.formatter);
  for (const Tick& tick : axis.ticks) {
    detail::require_finite("a tick's place", axis.scale.fraction(tick.value));
  }
}

}  // namespace

LineData grid_lines(float side, int cells, Color color) {
  detail::require_positive("a grid's side", side);
  detail::require_between("a grid's cells", cells, 1, 1e6);
  const float half = side / 2;
  LineData lines;
  for (int i = 0; i <= cells; ++i) {
    const float offset = side * static_cast<float>(i) / static_cast<float>(cells) - half;
    add_segment(lines, {offset, 0, -half}, {offset, 0, half}, color);
    add_segment(lines, {-half, 0, offset}, {half, 0, offset}, color);
  }
  return lines;
}

Axes::Axes(Node parent, const Item& label_parent, AxesOptions options)
    : options_(std::move(options)) {
  std::vector<AxisEdge> edges;
  for (const AxisEdge& edge : edges_of(options_)) {
    if (!edge.axis) continue;
    check_and_add_ticks(*edge.axis);
    edges.push_back(edge);
  }
  for (const Color color : {options_.axis_color, options_.grid_color, options_.text_color}) {
    detail::require_color("a colour of AxesOptions", color);
  }
  const float size =
      std::max({length_of(options_.x), length_of(options_.y), length_of(options_.z)});
  Font title_font = options_.font;
  title_font.weight = 700;

  labels_ = label_parent.add(Group{.fills_parent = true}, {.name = "axes"});
  lines_ = parent.add("axes");
  LineData data;
  for (const AxisEdge& edge : edges) {
    const Vec3 span = edge.direction * edge.axis->length;
    add_segment(data, edge.start, edge.start + span, options_.axis_color, 2);
    add_label(
        labels_, lines_, {edge.axis->title, title_font, options_.text_color},
        {edge.start + span / 2.0F + edge.outwards * (size * title_reach), 2, edge.label_anchor});
    for (const Tick& tick : edge.axis->ticks) {
      Vec3 point = edge.start + edge.direction * along(edge.axis, tick.value);
      add_segment(data, point, point + edge.outwards * (size * tick_reach), options_.axis_color);
      add_label(labels_, lines_, {tick.label, options_.font, options_.text_color},
                {point + edge.outwards * (size * tick_label_reach), 1, edge.label_anchor});
      for (const Vec3 across : edge.grid) {
        if (!lies_on_an_axis(point, point + across, edges)) {
          add_segment(data, point, point + across, options_.grid_color);
        }
        point += across;
      }
    }
  }

  Lines lines(data);
  const auto clear = [](const Color& color, std::size_t /*index*/) { return color.with_alpha(0); };
  lines.colors.animate({.enter = clear, .exit = clear});
  lines_.set(std::move(lines));
}

Vec3 Axes::position_of(DVec3 values) const {
  return {along(options_.x, values.x), along(options_.y, values.y), -along(options_.z, values.z)};
}

void Axes::set_visible(bool visible, const Transition& transition) {
  lines_.edit<Lines>([&](Lines& lines) { lines.set_visible(visible, transition.silent()); });
  labels_.set_visible(visible, transition);
}

void Axes::remove() {
  labels_.remove();
  lines_.remove();
}

}  // namespace gnomon
