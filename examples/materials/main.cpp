// Glass, water, velvet, car paint, brushed metal and soap bubbles, on stones in a pool.

#include <cmath>
#include <numbers>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

#include "shapes.hpp"

namespace gn = gnomon;
using namespace gn::literals;

namespace {

/// An evening sky with bands of cloud. Glossy things need something to reflect.
std::shared_ptr<gn::HdrImage> evening_sky() {
  constexpr float pi = std::numbers::pi_v<float>;
  auto sky = std::make_shared<gn::HdrImage>(gn::Size{1024, 512});
  for (int y = 0; y < 512; ++y) {
    for (int x = 0; x < 1024; ++x) {
      const float azimuth = static_cast<float>(x) * pi / 512;
      const float up = std::cos((static_cast<float>(y) + 0.5F) * pi / 512);
      const gn::Vec2 overhead = gn::Vec2(std::sin(azimuth), std::cos(azimuth)) *
                                std::sqrt(1 - up * up) / (std::abs(up) + 0.1F);
      float billows = 0;
      for (int i = 1; i < 12; ++i) {
        const auto n = static_cast<float>(i);
        billows +=
            std::sin(n * 0.7F *
                         (overhead.x * std::cos(2.4F * n) + overhead.y * std::sin(2.4F * n)) +
                     5 * n * n + billows) /
            (n + 1);
      }
      const float haze = std::pow(1 - std::abs(up), 7.0F);
      const gn::Vec3 clear =
          glm::mix(gn::Vec3(0.13F, 0.27F, 0.56F), gn::Vec3(0.95F, 0.72F, 0.58F), haze);
      const gn::Vec3 light = up > 0
                                 ? glm::mix(clear, gn::Vec3(2.1F, 1.7F, 1.4F),
                                            glm::smoothstep(0.2F, 0.7F, billows) * (1 - haze))
                                 : glm::mix(gn::Vec3(0.3F, 0.33F, 0.3F), clear, haze * haze * haze);
      sky->at(x, y) = {light.r, light.g, light.b};
    }
  }
  return sky;
}

/// Returns the node at the middle of its top.
gn::Node add_stone(gn::Scene& scene, gn::DVec3 top, float radius) {
  gn::Node node = scene.add("stone", gn::Transform{top});
  node.add("column", gn::Transform{{0, -0.75, 0}},
           gn::Model{gn::cylinder(radius, 1.5F, 64),
                     gn::material({.color = 0xEBDFCB_rgb, .roughness = 0.8F})});
  return node;
}

void add_pool(gn::Scene& scene) {
  const auto shader = [](const char* name) {
    return gn::load_shader(gn::asset_path("shaders") / name);
  };
  scene.add("floor", gn::Transform{{0, -0.45, 0}},
            gn::Model{gn::plane(600),
                      gn::material({.color = 0xE8E4D0_rgb,
                                    .shading = {shader("tiles.glsl"), {{"tile_size", 0.4F}}}})});
  scene.add("water", gn::Model{.mesh = gn::plane(600),
                               .material = gn::material({.color = {1, 1, 1},
                                                         .roughness = 0.04F,
                                                         .shading = {shader("water.glsl")},
                                                         .ior = 1.33F,
                                                         .transmission = 1,
                                                         .thickness = 0.08F,
                                                         .attenuation_color = 0x6CCFD2_rgb,
                                                         .attenuation_distance = 1.5F}),
                               .casts_shadows = false});
}

void add_exhibits(gn::Scene& scene) {
  const auto show = [&](const char* name, gn::DVec3 top, float radius, double height,
                        const gn::Mesh& mesh, const gn::MaterialData& look) {
    add_stone(scene, top, radius)
        .add(name, gn::Transform{{0, height, 0}}, gn::Model{mesh, gn::material(look)});
  };
  show("car paint", {0.1, 0.3, 0.1}, 0.7F, 0.46, examples::knot(),
       {.color = 0xB80E1C_rgb, .metallic = 0.7F, .roughness = 0.38F, .clearcoat = 1});
  show("amber glass", {-1.55, 0.2, 0.5}, 0.72F, 0.002, examples::vase(),
       {.color = {1, 1, 1},
        .roughness = 0.03F,
        .transmission = 1,
        .thickness = 0.2F,
        .attenuation_color = 0xFFB85C_rgb,
        .attenuation_distance = 0.3F});
  show("velvet", {1.65, 0.15, -0.4}, 0.8F, 0.9, examples::drape(),
       {.color = 0x3A1250_rgb,
        .roughness = 1,
        .double_sided = true,
        .specular = 0,
        .sheen = 0xF0A8FF_rgb,
        .sheen_roughness = 0.6F});
  show("crystal", {-0.85, 0.25, -1.3}, 0.5F, 0.42, gn::sphere(0.42F, 64),
       {.color = {1, 1, 1},
        .roughness = 0,
        .ior = 1.7F,
        .transmission = 1,
        .thickness = 0.84F,
        .dispersion = 1});
  show("frosted glass", {-0.45, 0.08, 1.7}, 0.46F, 0.26, gn::sphere(0.26F, 64),
       {.color = 0xDCFFF0_rgb, .roughness = 0.12F, .transmission = 1, .thickness = 0.52F});
  show("brushed copper", {1.1, 0.1, 1.45}, 0.5F, 0.36, examples::spinning_top(),
       {.color = 0xFAB896_rgb, .metallic = 1, .roughness = 0.22F, .anisotropy = 0.6F});
}

std::vector<gn::Node> add_bubbles(gn::Scene& scene) {
  std::vector<gn::Node> bubbles;
  for (const float film : {330.0F, 420.0F, 510.0F, 380.0F}) {
    const gn::MaterialData soap{.color = {1, 1, 1},
                                .roughness = 0,
                                .double_sided = true,
                                .ior = 1,
                                .iridescence = 1,
                                .iridescence_ior = 1.5F,
                                .iridescence_thickness = film,
                                .transmission = 1};
    bubbles.push_back(
        scene.add("bubble", gn::Model{gn::sphere(film / 2600, 48), gn::material(soap)}));
  }
  return bubbles;
}

}  // namespace

int main(int argc, char** argv) {
  gn::App app({.title = "Materials",
               .args = {argc, argv},
               .settings = {.environment = {.panorama = evening_sky(), .visible = true},
                            .shadows = {.distance = 16},
                            .exposure = {.metering = gn::Metering::manual},
                            .anti_aliasing = gn::AntiAliasing::taa},
               .help = "Drag to look around. F1: panel."});
  gn::Scene scene;
  add_pool(scene);
  add_exhibits(scene);
  std::vector<gn::Node> bubbles = add_bubbles(scene);
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({0.8F, -0.62F, -0.3F})},
            gn::Light{.type = gn::LightType::directional,
                      .color = 0xFFEBD0_rgb,
                      .intensity = 2.8F,
                      .casts_shadows = true});
  const gn::Node camera =
      scene.add("camera", gn::Transform{{0.2, 1.85, 5.7}}, gn::Camera{.field_of_view = 36_deg});
  gn::OrbitCamera orbit(camera, {.target = {0.05, 0.5, 0}, .min_pitch = 2_deg});

  app.attach<gn::DebugPanel>({.visible = false});
  while (const auto frame = app.next_frame()) {
    double phase = 0.15 * scene.time().count();
    for (gn::Node& bubble : bubbles) {
      phase += 1.7;
      bubble.set(gn::Transform{
          {2.1 * std::sin(phase), 1.55 + 0.2 * std::sin(2.3 * phase), 0.9 * std::cos(phase)}});
    }
    orbit.update(app.input(), *frame);
    app.draw(scene, camera);
  }
}
