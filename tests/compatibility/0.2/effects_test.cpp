// Sprites, emitter shapes and decals.

#include <gnomon/gnomon.hpp>

#include "support/support.hpp"

namespace effects02 {

namespace gn = gnomon;
using namespace gn::literals;

TEST(Effects02, SpritesAndDecalsAreSavedAndLookTheSameAfterwards) {
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Transform{{0, 0, 4}}, gn::Camera{});
  scene.add("wall", gn::Transform{{0, 0, -3}}, gn::Model{gn::cube(6)});
  const gn::Texture grey = gn::texture(gn::Image({4, 4}, {128, 128, 255, 255}));
  const gn::Sprite sprite{.material = gn::material({.color_map = {grey}, .unlit = true}),
                          .size = {0.5F, 1},
                          .color = {1, 0, 0},
                          .roll = 20_deg,
                          .upright = true,
                          .columns = 2,
                          .rows = 2,
                          .frame = 1,
                          .frame_rate = 5,
                          .softness = 0,
                          .casts_shadows = true};
  sprite.validate();
  scene.add("board", gn::Transform{{-1, 0, 1}}, sprite);
  const gn::Decal decal{.size = {1, 1, 1},
                        .color = {0, 1, 0},
                        .color_map = grey,
                        .normal_map = grey,
                        .roughness = 0.8F,
                        .roughness_map = grey,
                        .opacity = 0.9F,
                        .layers = 1,
                        .priority = 2,
                        .lifetime = 9s,
                        .fade_out = 2s};
  decal.validate();
  scene.add("mark", gn::Transform{{1, 0, 0}, gn::rotation_y(180_deg)}, decal);
  for (const gn::EmitterShape shape : {gn::EmitterShape::sphere, gn::EmitterShape::box,
                                       gn::EmitterShape::cone, gn::EmitterShape::mesh}) {
    scene.add("emitter", gn::Transform{{0, 0, 1}},
              gn::Particles({.burst = 9,
                             .sprite = sprite,
                             .stretch = 100ms,
                             .shape = shape,
                             .box_size = {1, 2, 0},
                             .mesh = gn::cube()}));
  }
  scene.update(0s);

  const gn::test::TempFolder folder;
  const gn::test::LogCapture log;
  gn::save_scene(scene, folder / "effects.gnomon", {.camera = camera});
  gn::Document loaded = gn::load_scene(folder / "effects.gnomon");
  loaded.scene.update(0s);
  EXPECT_TRUE(log.messages().empty());
  EXPECT_EQ(loaded.scene.at("mark").get<gn::Decal>().lifetime, decal.lifetime);
  EXPECT_TRUE(scene.at("mark").get<gn::Decal>() == decal &&
              scene.at("board").get<gn::Sprite>() == sprite);

  const gn::HeadlessContext context;
  gn::Renderer renderer(context.loader());
  const auto picture = [&](const gn::Scene& shown, gn::Node eye) {
    const gn::Target target = renderer.offscreen({64, 48});
    renderer.draw(shown, eye, target);
    return renderer.read(target);
  };
  renderer.warm_up(scene, {.decals = true});
  const gn::Image before = picture(scene, camera);
  EXPECT_EQ(renderer.stats().programs_linked, 0);
  EXPECT_GT(before.at(45, 24).g, before.at(45, 24).r + 20);
  EXPECT_EQ(picture(loaded.scene, loaded.camera), before);
}

}  // namespace effects02
