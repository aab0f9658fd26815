// Waving flags, tiles and an ink effect. Edit the files in assets/shaders/ while it runs.

#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;

namespace {

/// 2.4 by 1.5 metres, with enough vertices to bend.
gn::Mesh cloth() {
  constexpr std::uint32_t columns = 48;
  constexpr std::uint32_t rows = 12;
  gn::MeshData data;
  for (std::uint32_t i = 0; i < columns * rows; ++i) {
    const gn::Vec2 uv = gn::Vec2(i % columns, i / columns) / gn::Vec2(columns - 1, rows - 1);
    data.positions.emplace_back(2.4F * uv.x, -1.5F * uv.y, 0);
    data.normals.emplace_back(0, 0, 1);
    data.uvs.push_back(uv);
    if (uv.x == 1 || uv.y == 1) continue;
    data.indices.insert(data.indices.end(),
                        {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1});
  }
  return gn::mesh(std::move(data));
}

gn::Shader load(const char* name) { return gn::load_shader(gn::asset_path("shaders") / name); }

}  // namespace

int main(int argc, char** argv) {
  const gn::Sky sky{.zenith = 0x4F82CC_rgb, .horizon = 0xE9E4DA_rgb};
  gn::App app({.title = "Custom shading",
               .args = {argc, argv},
               .settings = {.environment = {.intensity = 0.8F, .sky = sky, .visible = true},
                            .fog = {.density = 0.015F, .color = sky.horizon},
                            .effects = {{load("ink.glsl")}}}});
  gn::Scene scene;
  scene.add("ground", gn::Model{gn::plane(400), gn::material({.color = 0xE8CFA8_rgb,
                                                              .shading = {load("tiles.glsl")}})});

  gn::MaterialData fabric{.double_sided = true, .max_displacement = 0.4F};
  fabric.shading = {load("flag.glsl"), {{"emblem", 0xFFE9B0_rgb}, {"wind", 1.1F}}};
  gn::DVec3 place(-4, 2, 1);
  for (const gn::Color color : {0xE4572E_rgb, 0x29A19C_rgb, 0x5B5FC7_rgb}) {
    fabric.color = color;
    scene.add("pole", gn::Transform{place}, gn::Model{gn::cylinder(0.05F, 4)})
        .add("flag", gn::Transform{{0.05, 1.9, 0}}, gn::Model{cloth(), gn::material(fabric)});
    place += gn::DVec3(3, 0, -1.2);
  }

  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({0.5F, -0.8F, -0.8F})},
            gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Node camera = scene.add("camera", gn::Transform{{1.5, 4, 8}}, gn::Camera{});
  gn::OrbitCamera orbit(camera, {.target = {0.5, 1.7, -1}, .min_pitch = 0_deg});

  gn::HotReload reload;
  while (const auto frame = app.next_frame()) {
    reload.update(scene, {.renderer = &app.renderer()});
    orbit.update(app.input(), *frame);
    app.draw(scene, camera);
  }
}
