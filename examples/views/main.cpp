// One scene through three cameras: the main view, a map in a corner, and a screen in the scene.
// What the pointer is over gets an outline.

#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;

namespace {

constexpr std::uint32_t world_layer = 1;
constexpr std::uint32_t map_layer = 2;

/// Returns the first of them.
gn::Node add_rings(gn::Scene& scene) {
  gn::Mesh ring = gn::torus(0.5F, 0.2F, 96);
  ring.edit(gn::add_levels_of_detail);  // Far and on the map, it takes a fraction of its triangles.
  const gn::Material brass =
      gn::material({.color = 0xE0A84C_rgb, .metallic = 0.6F, .roughness = 0.35F});
  const gn::Material enamel = gn::material({.color = 0x2A9D8F_rgb, .roughness = 0.3F});
  for (int i = 0; i < 12; ++i) {
    const gn::Quat turn = gn::rotation_y(30_deg * i);
    scene.add("ring", gn::Transform{turn * gn::Vec3(0, 0.7F, 3.2F), turn * gn::rotation_x(90_deg)},
              gn::Model{ring, i % 2 == 0 ? brass : enamel});
  }
  return scene.at("ring");
}

/// A ball that rolls round outside the rings, with a camera and a marker that only the map shows.
gn::Node add_scout(gn::Node pivot) {
  gn::Node scout = pivot.add("scout", gn::Transform{.position = {3, 0.4, 2.7}},
                             gn::Model{gn::sphere(0.4F), gn::material({.color = 0xE4572E_rgb})});
  scout.add("marker", gn::Transform{.position = {0, 3, 0}}, gn::Layers{map_layer},
            gn::Model{.mesh = gn::sphere(0.8F),
                      .material = gn::material({.color = 0xE4572E_rgb, .unlit = true}),
                      .casts_shadows = false});
  gn::Node eye = scout.add("eye", gn::Transform{.position = {0, 2, 0}},
                           gn::Camera{.field_of_view = 45_deg, .layers = world_layer});
  eye.look_at({0, 0.2, 0});
  return eye;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) {
  gn::App app({.title = "Views",
               .args = {argc, argv},
               .settings = {.shadows = {.resolution = 1024, .cascades = 1}}});
  gn::Renderer& renderer = app.renderer();
  gn::Scene scene;
  scene.add("floor", gn::Transform{.position = {0, -0.1, 0}},
            gn::Model{gn::cylinder(6, 0.2F, 96), gn::material({.color = 0xB9BEC7_rgb})});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({1, -1.4F, -0.8F})},
            gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Outline highlight{.color = 0xFF3B6B_rgb, .width = 4};
  gn::Node selected = add_rings(scene);
  selected.set(highlight);
  gn::Node pivot = scene.add("pivot");
  const gn::Node eye = add_scout(pivot);

  const gn::RenderTexture feed({400, 225});
  scene.add("frame", gn::Transform{.position = {0, 1.9, -4.7}, .scale = {5.9F, 3.8F, 0.16F}},
            gn::Model{gn::cube()});
  scene.add("screen", gn::Transform{{0, 2.08, -4.6}, gn::rotation_x(90_deg), {5.6F, 1, 3.15F}},
            gn::Model{gn::plane(), gn::material({.color = {1, 1, 1},
                                                 .color_map = {gn::texture(feed.pixel_source())},
                                                 .unlit = true})});

  const gn::Node camera = scene.add("camera", gn::Transform{.position = {-2, 4.6, 10}},
                                    gn::Camera{.field_of_view = 42_deg, .layers = world_layer});
  const gn::Node map = scene.add("map", gn::Transform{{0, 20, 0}, gn::rotation_x(-90_deg)},
                                 gn::Camera{.projection = gn::Projection::orthographic,
                                            .height = 13,
                                            .viewport = {0.8F, 0.02F, 0.19F, 0.33F}});
  gn::OrbitCamera orbit(camera, {.target = {0, 0.7, 0}});

  while (auto frame = app.next_frame()) {
    orbit.update(app.input(), *frame);
    pivot.rotate(gn::rotation_y(15_deg * frame->delta.count()));
    const auto hit = renderer.pick(scene, camera, app.target(), app.input().pointer(), 4);
    if (hit && hit->node.name() == "ring") {
      selected.erase<gn::Outline>();
      selected = hit->node;
      selected.set(highlight);
    }
    renderer.draw(scene, eye, renderer.target(feed));
    app.draw(scene, camera);
    app.draw(scene, map);
  }
}
