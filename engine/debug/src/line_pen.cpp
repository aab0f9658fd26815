#include "line_pen.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/gtc/quaternion.hpp>

namespace gnomon::debug {
namespace {

/// Positive on the inner side of each of the view's four side planes.
std::array<double, 4> side_distances(DVec3 clip) {
  return {clip.z - clip.x, clip.z + clip.x, clip.z - clip.y, clip.z + clip.y};
}

}  // namespace

LinePen::LinePen(Node camera)
    : lens_(camera.get<Camera>()),
      eye_(camera.world().position),
      view_from_world_(glm::mat3_cast(glm::conjugate(camera.world().rotation()))),
      viewport_(lens_.viewport_in({ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y})),
      half_height_(lens_.projection == Projection::perspective
                       ? std::tan(lens_.field_of_view.radians() / 2)
                       : lens_.height / 2) {}

DVec3 LinePen::to_clip(DVec3 point) const {
  const DVec3 view = view_from_world_ * (point - eye_);
  return {view.x / half_height_ * viewport_.height / viewport_.width, view.y / half_height_,
          lens_.projection == Projection::perspective ? -view.z : 1};
}

ImVec2 LinePen::to_screen(DVec3 clip) const {
  return {static_cast<float>(viewport_.x + (1 + clip.x / clip.z) / 2 * viewport_.width),
          static_cast<float>(viewport_.y + (1 - clip.y / clip.z) / 2 * viewport_.height)};
}

std::optional<ImVec2> LinePen::project(DVec3 point) const {
  const DVec3 clip = to_clip(point);
  if (!(std::ranges::min(side_distances(clip)) > 0)) return std::nullopt;
  return to_screen(clip);
}

double LinePen::pixel_length(DVec3 point) const {
  return std::abs(to_clip(point).z) * 2 * half_height_ / viewport_.height;
}

// Liang and Barsky's clipping, before the division, so a line may pass behind the camera.
void LinePen::line(DVec3 from, DVec3 to, ImU32 color) const {
  const DVec3 a = to_clip(from);
  const DVec3 b = to_clip(to);
  const std::array<double, 4> a_sides = side_distances(a);
  const std::array<double, 4> b_sides = side_distances(b);
  double enter = 0;
  double leave = 1;
  for (std::size_t side = 0; side < 4; ++side) {
    if (a_sides[side] < 0 && b_sides[side] < 0) return;
    const double crossing = a_sides[side] / (a_sides[side] - b_sides[side]);
    if (a_sides[side] < 0) enter = std::max(enter, crossing);
    if (b_sides[side] < 0) leave = std::min(leave, crossing);
  }
  const DVec3 first = glm::mix(a, b, enter);
  const DVec3 last = glm::mix(a, b, leave);
  if (!(enter < leave && first.z > 0 && last.z > 0)) return;
  ImGui::GetBackgroundDrawList()->AddLine(to_screen(first), to_screen(last), color, 1.5F);
}

void LinePen::circle(DVec3 center, DVec3 u, DVec3 v, ImU32 color) const {
  constexpr int steps = 40;
  DVec3 last = center + u;
  for (int step = 1; step <= steps; ++step) {
    const double angle = 2 * std::numbers::pi * step / steps;
    const DVec3 next = center + u * std::cos(angle) + v * std::sin(angle);
    line(last, next, color);
    last = next;
  }
}

void LinePen::box(const std::array<DVec3, 8>& corners, ImU32 color) const {
  for (std::size_t corner = 0; corner < 8; ++corner) {
    for (const std::size_t axis : {1U, 2U, 4U}) {
      if ((corner & axis) == 0) line(corners[corner], corners[corner | axis], color);
    }
  }
}

}  // namespace gnomon::debug
