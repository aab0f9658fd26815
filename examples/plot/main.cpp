// A surface plot: axes, a colour map with its legend, a mesh that changes in every frame, a dashed
// curve, labels, debug lines, and a camera that flies to where you click.

#include <cmath>

#include <gnomon/gnomon.hpp>
namespace gn = gnomon;
using namespace gn::literals;

namespace {

constexpr int samples = 64;

gn::DVec3 wave_at(double x, double z, gn::Seconds time) {
  const double radius = std::hypot(x, z);
  return {x, std::cos(1.6 * radius - 2 * time.count()) * std::exp(-0.06 * radius * radius), z};
}

/// Refills the mesh's arrays in the memory that they have.
void sample_wave(gn::MeshData& surface, const gn::Axes& axes, const gn::ColorMap& colors,
                 gn::Seconds time) {
  surface.positions.clear();
  surface.colors.clear();
  surface.indices.clear();
  for (std::uint32_t row = 0; row <= samples; ++row) {
    for (std::uint32_t column = 0; column <= samples; ++column) {
      const gn::DVec3 datum = wave_at(12.0 * column / samples - 6, 12.0 * row / samples - 6, time);
      surface.positions.push_back(axes.position_of(datum));
      surface.colors.push_back(colors((datum.y + 1) / 2));
      if (row == samples || column == samples) continue;
      const std::uint32_t i = row * (samples + 1) + column;
      const std::uint32_t behind = i + samples + 1;
      surface.indices.insert(surface.indices.end(), {i, i + 1, behind, behind, i + 1, behind + 1});
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) {
  gn::App app({.title = "Plot",
               .args = {argc, argv},
               .settings = {.ambient_occlusion = false, .tone_mapper = gn::ToneMapper::none},
               .help = "Click to fly closer. Space flies back."});
  gn::Scene scene;
  gn::Overlay overlay;
  const gn::Node camera = scene.add("camera", gn::Camera{});
  const gn::Orbit overview{{5, 0.8, -5}, 15.5, 28_deg, 28_deg};
  gn::fly_to(camera, overview, {});

  const gn::DataScale heights{-1, 1};
  const gn::Axes axes(scene.root(), overlay.root(),
                      {.x = gn::Axis{"x (m)", {-6, 6}},
                       .y = gn::Axis{"Height (m)", heights, 4},
                       .z = gn::Axis{"z (m)", {-6, 6}}});
  const gn::ColorMap colors = gn::ColorMap::viridis();
  gn::add_legend(overlay.root(), colors, {"Height (m)", heights},
                 {.anchor = gn::Anchor::top_right, .position = {-32, 24}});

  gn::Mesh surface = gn::mesh({});
  gn::MeshData spare;
  scene.add("surface",
            gn::Model{surface, gn::material({.color = {1, 1, 1}, .double_sided = true})});

  std::vector<gn::Vec3> envelope;
  for (int i = -30; i <= 30; ++i) {
    envelope.push_back(axes.position_of({i / 5.0, std::exp(-0.06 * i * i / 25), 0}));
  }
  gn::Lines curve;
  curve.set_path(envelope);
  curve.widths.fill(3);
  curve.set_style({.cap = gn::LineCap::butt, .dash = 0.25F, .gap = 0.15F});
  const gn::Node curve_node = scene.add("envelope", std::move(curve));
  gn::add_label(overlay.root(), curve_node, {"Envelope"},
                {.point = envelope[42], .offset = {36, -8}});

  gn::DebugDraw debug(scene);
  while (auto frame = app.next_frame()) {
    sample_wave(spare, axes, colors, frame->time);
    surface.exchange(spare);

    const gn::Vec3 buoy = axes.position_of(wave_at(3, -4, frame->time));
    debug.sphere(buoy, 0.2, {.color = 0xFF8A3D_rgb});
    debug.arrow(buoy + gn::Vec3(0, 1.3F, 0), buoy + gn::Vec3(0, 0.3F, 0), {.color = 0xFF8A3D_rgb});

    const gn::Vec2 screen = frame->logical_size();
    const auto middle = gn::to_screen(camera, axes.position_of({0, 0, 0}), screen);
    if (middle && app.input().pressed(gn::MouseButton::left)) {
      gn::fly_to(camera, gn::to_world(camera, {app.input().pointer(), middle->depth}, screen), 6);
    }
    if (app.input().pressed(gn::Key::space)) gn::fly_to(camera, overview);
    app.draw(scene, camera, overlay);
  }
}
