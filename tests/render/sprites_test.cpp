// Billboards and sprite particles.

#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/particles.hpp"

#include "support/allocations.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class Sprites : public test::StageFixture {
 protected:
  Sprites() { aim({0, 0, 5}, {0, 0, 0}); }

  static Material unlit(const Image& image = Image({1, 1}, {255, 255, 255, 255}),
                        AlphaMode mode = AlphaMode::opaque) {
    return material({.color = {1, 1, 1},
                     .color_map = {.texture = texture(image), .filter = Filter::nearest},
                     .alpha_mode = mode,
                     .unlit = true});
  }
  /// Red and green above, blue and white below.
  static Image quarters() {
    Image image({2, 2});
    image.pixels = {red, {0, 255, 0, 255}, blue, {255, 255, 255, 255}};
    return image;
  }
  /// The width and the height of what is not black, in pixels.
  static glm::ivec2 extent_of(const Image& image) {
    glm::ivec2 least(1000);
    glm::ivec2 most(-1);
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
      if (image.pixels[i] == Rgba8{0, 0, 0, 255}) continue;
      least = glm::min(least, {i % image.size.width, i / image.size.width});
      most = glm::max(most, {i % image.size.width, i / image.size.width});
    }
    return most - least + 1;
  }

  static constexpr Rgba8 red{255, 0, 0, 255};
  static constexpr Rgba8 blue{0, 0, 255, 255};
};

TEST_F(Sprites, ABillboardLooksTheSameFromAnywhereAndRolls) {
  const Node board =
      scene.add("board", Transform{.rotation = rotation_x(70_deg), .scale = {-2, 2, 2}},
                Sprite{unlit(quarters())});
  const Image front = draw();
  EXPECT_EQ(pixel_at(front, {-0.9, 0.9, 0}), red);
  EXPECT_EQ(pixel_at(front, {-0.9, -0.9, 0}), blue);
  EXPECT_EQ(draw_forward(), front);
  aim({-3, 4, 0}, {0, 0, 0});
  EXPECT_EQ(test::count_different(draw(), front), 0);
  board.edit<Sprite>([](Sprite& sprite) { sprite.upright = true; });
  EXPECT_LT(extent_of(draw()).y, 0.7 * extent_of(front).y);

  aim({0, 0, 5}, {0, 0, 0});
  board.edit<Sprite>([](Sprite& sprite) { sprite.roll = 90_deg; });
  EXPECT_EQ(pixel_at(draw(), {-0.9, -0.9, 0}), red);
  const auto picked =
      renderer.pick(scene, camera, renderer.offscreen(size), project({0.5, 0.5, 0}));
  EXPECT_TRUE(picked && picked->node == board);
}

TEST_F(Sprites, AFlipbookPlaysByTimeOrOverALife) {
  const Sprite book{.material = unlit(quarters()), .columns = 2, .rows = 2};
  Sprite looping = book;
  looping.frame_rate = 2;
  scene.add("board", Transform{{-1, 0, 0}}, looping);
  scene.add(
      "particle", Transform{{1, 0, 0}},
      Particles(
          {.burst = 1, .lifetime = 10s, .speed = 0, .variation = 0, .sizes = {1}, .sprite = book}));
  scene.update(1.1s);
  EXPECT_EQ(pixel_at(draw(), {-1.3, -0.3, 0}), blue);
  EXPECT_EQ(pixel_at(draw(), {1.3, -0.3, 0}), red);
  scene.update(5s);
  EXPECT_EQ(pixel_at(draw(), {-1.3, -0.3, 0}), red);
  EXPECT_EQ(pixel_at(draw(), {1.3, -0.3, 0}), blue);
}

TEST_F(Sprites, AParticleIsStretchedAlongItsMotion) {
  scene.add("spark", Particles({.burst = 1,
                                .direction = {1, 0, 0},
                                .spread = 0_deg,
                                .speed = 4,
                                .variation = 0,
                                .sizes = {0.2F},
                                .sprite = Sprite{unlit()},
                                .stretch = 450ms}));
  scene.update(1ms);
  const glm::ivec2 extent = extent_of(draw());
  EXPECT_NEAR(extent.x, project({2, 0, 0}).x - project({0, 0, 0}).x, 1.5);
  EXPECT_NEAR(extent.y, extent.x / 10.0, 1.5);
}

TEST_F(Sprites, TheyFadeIntoSurfacesAndAddUp) {
  add_box({0, -2, 0}, {9, 2, 9}, material({.color = {0, 0, 0}, .unlit = true}));
  const Sprite glow{.material = unlit(Image({1, 1}, {255, 255, 255, 255}), AlphaMode::additive),
                    .size = {2, 2},
                    .color = {0.2F, 0.2F, 0.2F}};
  const Node board = scene.add("board", glow);
  EXPECT_NEAR(radiance_at(draw(), {0, 0.5, 0}), 0.2, 0.01);
  EXPECT_LT(radiance_at(draw(), {0, -0.97, 0}), 0.08);
  board.edit<Sprite>([](Sprite& sprite) { sprite.softness = 0; });
  EXPECT_NEAR(radiance_at(draw(), {0, -0.97, 0}), 0.2, 0.01);
  scene.add("another", glow);
  EXPECT_NEAR(radiance_at(draw(), {0, 0.5, 0}), 0.4, 0.01);
}

TEST_F(Sprites, TheyAreLitAndCastAShadowOnlyIfAsked) {
  aim({0, 6, 6}, {0, 0, 0});
  add_ground();
  add_sun({1, -1, 0});
  const Node board = scene.add("board", Transform{{0, 2, 0}}, Sprite{test::matte()});
  const Image lit = draw();
  EXPECT_GT(radiance_at(lit, {2, 0, 0}), 0.3);
  EXPECT_GT(radiance_at(lit, {-0.4, 2, 0}), 1.5 * radiance_at(lit, {0.4, 2, 0}));
  board.edit<Sprite>([](Sprite& sprite) { sprite.casts_shadows = true; });
  EXPECT_LT(radiance_at(draw(), {2, 0, 0}), 0.02);
  EXPECT_LT(radiance_at(draw(), {2.4, 0, 0.3}), 0.02) << "it is not edge-on to the sun";
}

TEST_F(Sprites, ASteadyFrameWithParticlesOfAnyKindAllocatesNothing) {
  const ParticleOptions dots{.rate = 600, .lifetime = 300ms};
  ParticleOptions models = dots;
  models.model = Model{cube()};
  ParticleOptions sprites = dots;
  sprites.sprite = Sprite{};
  for (const ParticleOptions& options : {dots, models, sprites})
    scene.add("emitter", Particles(options));
  scene.add("board", Sprite{});
  const auto frames = [&] {
    for (int i = 0; i < 30; ++i) {
      scene.update(Seconds(1.0 / 60));
      renderer.draw(scene, camera, renderer.offscreen(size));
    }
  };
  frames();
  frames();
  EXPECT_EQ(test::allocations_in(frames), 0);
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(draw(), draw_with(fresh));
}

TEST_F(Sprites, EmittersHaveTheirShapes) {
  const auto for_each_birth = [&](ParticleOptions options, const auto& check) {
    options.burst = 300;
    options.variation = 0;
    options.lifetime = 9s;
    const Node node = scene.add("emitter", Particles(options));
    scene.update(0s);
    std::vector<Vec3> births(300);
    for (std::size_t i = 0; i < births.size(); ++i)
      births[i] = node.get<Points>().positions.value(i);
    scene.update(1s);
    Vec3 reach(0);
    for (std::size_t i = 0; i < births.size(); ++i) {
      check(births[i], node.get<Points>().positions.value(i) - births[i]);
      reach = glm::max(reach, glm::abs(births[i]));
    }
    return reach;
  };
  const Vec3 box =
      for_each_birth({.shape = EmitterShape::box, .box_size = {4, 2, 0}}, [](Vec3, Vec3) {});
  EXPECT_LT(glm::distance(box, Vec3(2, 1, 0)), 0.05);
  for_each_birth({.radius = 2, .spread = 30_deg, .shape = EmitterShape::cone},
                 [](Vec3 birth, Vec3 way) {
                   EXPECT_NEAR(birth.y, 0, 1e-5);
                   EXPECT_NEAR(glm::dot(way, glm::normalize(birth)),
                               std::sin((15_deg * glm::length(birth)).radians()), 1e-3);
                 });
  for_each_birth({.spread = 0_deg, .shape = EmitterShape::mesh, .mesh = cube(2)},
                 [](Vec3 birth, Vec3 way) { EXPECT_NEAR(glm::dot(birth, way), 1, 1e-3); });
}

TEST_F(Sprites, MisuseIsRefusedByName) {
  EXPECT_TRUE(
      test::throws_error([] { Particles({.shape = EmitterShape::mesh}).alive(); }, {"mesh"}));
  EXPECT_TRUE(test::throws_error([] { Particles({.model = Model{}, .sprite = Sprite{}}).alive(); },
                                 {"not both"}));
  EXPECT_TRUE(
      test::throws_error([] { Particles({.sprite = Sprite{.rows = 0}}).alive(); }, {"rows"}));
  EXPECT_TRUE(
      test::throws_error([&] { scene.add("board", Sprite{.frame = 1}); }, {"Sprite.frame"}));
}

}  // namespace
}  // namespace gnomon
