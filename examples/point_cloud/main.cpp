// An airborne scan of a wooded valley: scalars through a colour map, a filter, a clipping plane
// that shows a profile, and eye-dome lighting.

#include <algorithm>
#include <cmath>

#include <gnomon/gnomon.hpp>
namespace gn = gnomon;
using namespace gn::literals;

namespace {

constexpr float half_side = 100;

float river_x(float z) { return 22 * std::sin(z / 38) - 8; }

float ground_at(float x, float z) {
  const float bank = std::abs(x - river_x(z));
  const float hills = 5 * std::sin(x / 17 + 1) * std::cos(z / 23) + 1.2F * std::sin(x / 6 + z / 9);
  return (20 + hills - z / 12) * (1 - std::exp(-bank * bank / 2600)) +
         std::clamp(bank - 5, 0.0F, 1.5F);
}

class Scan {
 public:
  Scan() {
    add_ground();
    for (int i = 0; i < 1300; ++i) {
      const float x = 95 * random();
      const float z = 95 * random();
      const bool wooded = std::sin(x / 21) + std::cos(z / 17 + x / 40) > 0.25F;
      if (wooded && std::abs(x - river_x(z)) > 36 && i % 5 != 0) add_tree(x, z);
    }
    for (int i = 0; i < 14; ++i) {
      const float z = 12.5F * static_cast<float>(i) - 80;
      add_house(river_x(z) + (i % 2 == 0 ? 19.0F : -19.0F), z);
    }
  }

  gn::Mesh mesh() {
    return gn::mesh({.positions = std::move(positions_),
                     .topology = gn::Topology::points,
                     .scalars = {{"elevation", elevations_}, {"height", heights_}}});
  }

 private:
  /// From −1 to 1, and the same with any standard library.
  float random() {
    state_ = state_ * 1664525 + 1013904223;
    return static_cast<float>(state_ >> 8) / (1 << 23) - 1;
  }

  void add(gn::Vec3 point) {
    positions_.push_back(point);
    elevations_.push_back(point.y);
    heights_.push_back(point.y - ground_at(point.x, point.z));
  }

  void add_ground() {
    constexpr int lines = 1100;
    for (int row = 0; row < lines; ++row) {
      for (int column = 0; column < lines; ++column) {
        const gn::Vec2 at = gn::Vec2(column, row) * (2 * half_side / lines) - half_side;
        add({at.x, ground_at(at.x, at.y), at.y});
      }
    }
  }

  void add_tree(float x, float z) {
    const float height = 10 + 3.5F * random();
    const gn::Vec3 top(x, ground_at(x, z) + height, z);
    for (int i = 0; i < 3000; ++i) {
      const float down = std::sqrt(0.5F + 0.5F * random());
      const float turn = 3.1416F * random();
      const float radius = down * (0.27F + 0.03F * random());
      add(top + height * gn::Vec3(radius * std::cos(turn), -0.85F * down, radius * std::sin(turn)));
    }
  }

  void add_house(float x, float z) {
    const gn::Vec3 foot(x, ground_at(x, z), z);
    for (int i = 0; i < 16000; ++i) {
      gn::Vec3 at{random(), random(), random()};
      if (i % 2 == 0) at.y = 1;
      if (i % 4 == 1) at.x = std::copysign(1.0F, at.x);
      if (i % 4 == 3) at.z = std::copysign(1.0F, at.z);
      const float roof = 7 - 3 * std::abs(at.x);
      add(foot + gn::Vec3(3.5F * at.x, (at.y + 1) / 2 * (roof + 1) - 1, 5.5F * at.z));
    }
  }

  std::uint32_t state_ = 7;
  std::vector<gn::Vec3> positions_;
  std::vector<float> elevations_;
  std::vector<float> heights_;  // Above the ground.
};

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) {
  gn::App app({.title = "Point cloud",
               .args = {argc, argv},
               .settings = {.ambient_occlusion = false,
                            .tone_mapper = gn::ToneMapper::none,
                            .eye_dome_lighting = 1},
               .help = "Drag to turn. Space changes the scalars, F hides the ground, E switches "
                       "eye-dome lighting. Up and down move the clipping plane."});
  gn::Scene scene;
  gn::Overlay overlay;
  const gn::Node camera = scene.add("camera", gn::Camera{.field_of_view = 35_deg});
  gn::OrbitCamera orbit(camera);
  orbit.set({{4, -2, -2}, 270, 24_deg, 30_deg});
  const gn::Node scan = scene.add("scan", gn::Model{Scan().mesh()});

  gn::Item legend;
  bool above_ground = false;
  bool hides_ground = false;
  const auto color_scan = [&] {
    gn::ScalarColors colors{"elevation", gn::ColorMap::viridis(), gn::ScalarRange{-5, 40}};
    if (above_ground) colors = {"height", gn::ColorMap::plasma(), gn::ScalarRange{0, 14}};
    if (hides_ground) colors.filter = gn::ScalarRange{0.5, 100};
    scan.set(colors);
    if (legend) legend.remove();
    legend = gn::add_legend(overlay.root(), colors.map,
                            {above_ground ? "Height above ground (m)" : "Elevation (m)",
                             {colors.range->min, colors.range->max}},
                            {.anchor = gn::Anchor::top_right, .position = {-32, 24}});
  };
  color_scan();

  double cut = 62;
  while (auto frame = app.next_frame()) {
    const gn::Input& input = app.input();
    if (input.pressed(gn::Key::space)) {
      above_ground = !above_ground;
      hides_ground = false;
      color_scan();
    }
    if (input.pressed(gn::Key::f)) {
      above_ground = true;
      hides_ground = !hides_ground;
      color_scan();
    }
    if (input.pressed(gn::Key::e)) {
      app.renderer().edit(
          [](gn::RenderSettings& s) { s.eye_dome_lighting = 1 - s.eye_dome_lighting; });
    }
    const int way = (input.held(gn::Key::down) ? 1 : 0) - (input.held(gn::Key::up) ? 1 : 0);
    cut = std::clamp<double>(cut + 50 * way * frame->delta.count(), -half_side, half_side);
    scan.set(gn::Clipping{{{.point = {0, 0, cut}, .normal = {0, 0, -1}}}});
    orbit.update(input, *frame);
    app.draw(scene, camera, overlay);
  }
}
