// Artwork, models and scene files.
#include "release.hpp"
#include "support/process.hpp"

namespace release_0_1 {

struct Door {
  enum class Kind { sliding, hinged };
  Kind kind = Kind::sliding;
  gn::Node key;
  std::vector<gn::Vec3> route;
  bool was_loaded = false;
};

inline void describe(gn::Fields& field, Door& door) {
  field("kind", door.kind, {"sliding", "hinged"});
  field("key", door.key);
  field("route", door.route);
  if (field.loading()) door.was_loaded = true;
}

namespace {

static_assert(copyable<gn::Lottie, gn::LottieOverrides, gn::Svg, gn::ModelFile>);
static_assert(
    movable<gn::LottieRasterizer, gn::SvgRasterizer, gn::ModelLoad, gn::HotReload, gn::Document>);
static_assert(numbered({gn::UpAxis::y, gn::UpAxis::z}));
static_assert(numbered({gn::ShadowSpace::composition, gn::ShadowSpace::layer}));
static_assert([] {
  using enum gn::LottieProperty;
  return numbered({color, opacity, stroke_width, anchor, position, scale, rotation, shadow_color,
                   shadow_opacity, shadow_angle, shadow_distance, shadow_softness});
}());

class Files01 : public testing::Test {
 protected:
  TempFolder folder;
  std::filesystem::path lottie_file = folder.write("square.json", square_lottie);
  std::filesystem::path svg_file = folder.write("square.svg", square_svg);
  std::filesystem::path model_file = folder.write("sail.gltf", triangle_gltf);
  gn::Image image{{8, 8}};
};

TEST_F(Files01, Lottie) {
  const gn::Lottie lottie =
      gn::load_lottie(lottie_file, gn::LottieOptions{.animation = "", .limits = {}});
  EXPECT_EQ(lottie.name(), lottie.path());
  EXPECT_EQ(lottie.size(), gn::Vec2(8, 8));
  EXPECT_EQ(lottie.frame_count() / lottie.frame_rate(), lottie.duration().count());
  const gn::LottieMarker late = lottie.marker(lottie.markers().at(0).name);
  EXPECT_EQ(late.end - late.start, 5);
  EXPECT_EQ(late.frame_at(99), lottie.last_frame());
  EXPECT_EQ(std::ranges::count(lottie.keypaths(), "square.paint"), 1);
  EXPECT_TRUE(lottie.animation().empty() && lottie.animations().empty());
  EXPECT_TRUE(lottie.unsupported_features().empty());
  EXPECT_FALSE(lottie == gn::parse_lottie(square_lottie, "again", {}));

  gn::LottieOverrides overrides(lottie);
  overrides.set_color("**.paint", red, 1);
  overrides.set_value("square", gn::LottieProperty::opacity, gn::KeypathValue(0.0F), 1);
  overrides.reset("square", gn::LottieProperty::opacity);
  overrides.set_text("title", "Hi");
  overrides.reset_text("title");
  const gn::LottieSettings settings{.softness_scale = 1,
                                    .shadow_space = gn::ShadowSpace::layer,
                                    .apply_shadows_to_layers = false,
                                    .apply_opacity_to_layers = false};
  EXPECT_FALSE(settings == gn::LottieSettings{});
  gn::LottieRasterizer rasterizer(lottie, {});
  rasterizer.set_settings(settings);
  rasterizer.set_overrides(overrides);
  rasterizer.draw(view_of(image), 0, gn::RasterOptions{.threads = 2, .target_is_unchanged = false});
  EXPECT_EQ(image.at(1, 1), red_pixel);
  rasterizer.draw(view_of(image), 0, gn::Affine::translation({4, 0}), {});
  EXPECT_EQ(image.at(1, 1).a, 0);
  overrides.clear();
  EXPECT_TRUE(overrides.empty() && overrides == gn::LottieOverrides(rasterizer.lottie()));
}

TEST_F(Files01, Svg) {
  const gn::Svg svg = gn::load_svg(svg_file, gn::SvgOptions{.element = "square", .limits = {}});
  EXPECT_EQ(svg.name(), svg.path());
  EXPECT_EQ(svg.size(), svg.view_box().size());
  EXPECT_EQ(svg.selectors().at(0), '#' + svg.element());
  EXPECT_TRUE(svg.unsupported_features().empty());
  EXPECT_FALSE(svg == gn::parse_svg(square_svg, "again", {}));

  const gn::SvgOverride white{.selector = "#square", .fill = gn::Color{1, 1, 1}, .stroke = {}};
  EXPECT_FALSE(white == gn::SvgOverride{});
  gn::SvgRasterizer rasterizer(svg);
  rasterizer.set_overrides(std::array{white});
  rasterizer.draw(view_of(image));
  EXPECT_EQ(image.at(1, 1).g, 255);
  rasterizer.draw(view_of(image), gn::Affine::translation({4, 0}));
  EXPECT_EQ(image.at(1, 1).a, 0);
}

TEST_F(Files01, Models) {
  const gn::ModelOptions options{.scene = 0,
                                 .unit = 1,
                                 .up_axis = gn::UpAxis::y,
                                 .levels_of_detail = true,
                                 .confine_to = folder.path(),
                                 .limits = {}};
  EXPECT_FALSE(options == gn::ModelOptions{});
  EXPECT_TRUE(gn::is_model_file(model_file));
  const gn::ModelFile model = gn::load_model(model_file, options);
  EXPECT_EQ(model.path().filename(), "sail.gltf");
  EXPECT_EQ(model.clips().at(0)->name, "slide");
  EXPECT_TRUE(model.warnings().empty());
  EXPECT_FALSE(static_cast<bool>(gn::ModelFile()));
  gn::Scene scene;
  const gn::Node boat = model.instantiate(scene.root(), "boat", {.position = {2, 0, 0}});
  EXPECT_TRUE(boat.get<gn::ModelInstance>().file() == model);
  EXPECT_EQ(gn::bounds(boat.at("sail")).max.x, 3);

  gn::ModelLoad load(model_file, options);
  EXPECT_EQ(load.get(), model);
  load.cancel();
  EXPECT_TRUE(load.ready());
  EXPECT_EQ(load.progress(), 1);
}

TEST_F(Files01, ImagesShadersAndReloading) {
  gn::save_png(image, folder / "a.png");
  EXPECT_EQ(gn::load_texture(folder / "a.png")->image, image);
  EXPECT_EQ(gn::load_picture(folder / "a.png").path(), folder / "a.png");
  EXPECT_EQ(gn::load_panorama(folder.write("sky.hdr", grey_hdr))->at(1, 0).g, 1);
  EXPECT_EQ(gn::load_shader(folder.write("a.glsl", "void surface(inout Surface s) {}"))->path,
            folder / "a.glsl");

  gn::Scene scene;
  gn::Overlay hud;
  hud.add(gn::load_svg(svg_file));
  gn::HotReload watcher(0s);
  const gn::ReloadTargets also{.overlay = &hud, .renderer = nullptr};
  std::vector<gn::Reload> ended = watcher.update(scene, also);
  folder.write("square.svg", std::string(square_svg) + "\n");
  ASSERT_TRUE(gn::test::step_until([&] { ended = watcher.update(scene, also); },
                                   [&] { return !ended.empty(); }));
  EXPECT_EQ(ended[0].path, svg_file);
  EXPECT_EQ(ended[0].error, "");
}

TEST_F(Files01, Limits) {
  constexpr std::uint64_t ample = 1 << 20;
  const gn::RasterLimits raster{
      .outline_pixels = ample, .painted_pixels = ample, .surface_pixels = ample, .dashes = ample};
  gn::LottieLimits lottie{.file_bytes = ample,
                          .unpacked_bytes = ample,
                          .json_values = ample,
                          .nesting = 9,
                          .nodes = ample,
                          .vertices = ample,
                          .image_pixels = ample,
                          .raster = raster};
  gn::SvgLimits svg{.file_bytes = ample,
                    .unpacked_bytes = ample,
                    .nesting = 9,
                    .nodes = ample,
                    .vertices = ample,
                    .dashes = ample,
                    .surfaces = 9,
                    .image_pixels = ample};
  gn::ModelLimits model{.file_bytes = ample,
                        .unpacked_bytes = ample,
                        .json_values = ample,
                        .nesting = 9,
                        .nodes = ample,
                        .image_pixels = ample};
  EXPECT_FALSE(model == gn::ModelLimits{});
  EXPECT_NO_THROW(gn::load_lottie(lottie_file, {.limits = lottie}));
  EXPECT_NO_THROW(gn::load_svg(svg_file, {.limits = svg}));
  EXPECT_NO_THROW(gn::load_model(model_file, {.limits = model}));
  lottie.nodes = svg.nodes = model.nodes = 1;
  EXPECT_THROW(gn::load_lottie(lottie_file, {.limits = lottie}), gn::Error);
  EXPECT_THROW(gn::load_svg(svg_file, {.limits = svg}), gn::Error);
  EXPECT_THROW(gn::load_model(model_file, {.limits = model}), gn::Error);

  const gn::ImageOptions tiny{.limits = gn::ImageLimits{.file_bytes = ample, .image_pixels = 1}};
  gn::save_png(image, folder / "a.png");
  EXPECT_THROW(gn::load_image(folder / "a.png", tiny), gn::Error);
  EXPECT_THROW(gn::load_texture(folder / "a.png", tiny), gn::Error);
  EXPECT_THROW(gn::load_picture(folder / "a.png", tiny), gn::Error);
  EXPECT_THROW(gn::load_panorama(folder.write("sky.hdr", grey_hdr), tiny), gn::Error);
}

TEST_F(Files01, Scenes) {
  struct Scratch {};
  gn::register_component<Door>("release.door");
  gn::ignore_component<Scratch>();
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Camera{}, Scratch{});
  scene.add("gate", Door{Door::Kind::hinged, camera, {{1, 2, 3}}});
  gn::Overlay hud;
  hud.add(gn::load_lottie(lottie_file), {.name = "hero"});
  gn::save_scene(scene, folder / "a.gnomon",
                 gn::SaveSceneOptions{.camera = camera, .overlay = &hud, .settings = {.bloom = 1}});

  const gn::Document level = gn::load_scene(
      folder / "a.gnomon",
      gn::SceneFileOptions{
          .confine_to = folder.path(), .model_limits = {}, .lottie_limits = {}, .svg_limits = {}});
  const Door& door = level.scene.at("gate").get<Door>();
  EXPECT_TRUE(door.was_loaded && door.kind == Door::Kind::hinged);
  EXPECT_EQ(door.key, level.camera);
  EXPECT_EQ(door.route.at(0).z, 3);
  EXPECT_TRUE(level.overlay.find("hero"));
  EXPECT_EQ(level.settings.bloom, 1);
}

}  // namespace
}  // namespace release_0_1
