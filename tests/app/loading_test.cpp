#include <thread>

#include "gnomon/app/hot_reload.hpp"
#include "gnomon/app/model_load.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/overlay/overlay.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"

#include "background.hpp"
#include "support/artwork_samples.hpp"
#include "support/gltf_builder.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon::test {
namespace {

class Loading : public testing::Test {
 protected:
  /// Each version has a later time, however coarse the file system's clock is.
  void rewrite(const std::filesystem::path& path, std::string_view bytes) {
    const auto before = std::filesystem::last_write_time(path);
    folder.write(path, bytes);
    std::filesystem::last_write_time(path, before + 2s);
  }

  /// Rewrites a watched file, and returns the error of the attempt that follows.
  std::string reload(const std::filesystem::path& path, std::string_view bytes) {
    EXPECT_TRUE(watcher.update(scene, {&overlay}).empty());
    rewrite(path, bytes);
    std::vector<Reload> ended;
    step_until([&] { ended = watcher.update(scene, {&overlay}); }, [&] { return !ended.empty(); });
    scene.update(0s);
    return ended.at(0).error;
  }

  static std::string png(std::uint8_t red) {
    return detail::encode_png(Image({2, 2}, {red, 0, 0, 255}));
  }

  TempFolder folder;
  LogCapture log;
  std::filesystem::path leg = folder.write("leg.glb", leg_model().glb());
  Scene scene;
  Overlay overlay;
  HotReload watcher{0s};
};

TEST_F(Loading, ProgressRisesToOneAndTheFileIsLoadedOnce) {
  const ModelLoad first(leg);
  const ModelLoad second(leg);
  for (float before = 0; !first.ready(); std::this_thread::yield()) {
    const float now = first.progress();
    EXPECT_GE(now, std::exchange(before, now));
  }
  EXPECT_EQ(first.progress(), 1);
  EXPECT_EQ(first.get(), second.get());
  EXPECT_EQ(first.get(), load_model(leg));
  EXPECT_TRUE(throws_error([&] { ModelLoad(folder / "gone.glb").get(); }, {"gone.glb"}));
}

TEST_F(Loading, ALoadCanBeCancelledOrDroppedWithoutHarmToOthers) {
  std::promise<void> go;
  const std::shared_future<void> gate = go.get_future();
  for (int worker = 0; worker < 2; ++worker) app::run_in_background([gate] { gate.wait(); });
  ModelLoad cancelled(leg);
  { const ModelLoad dropped(leg); }
  const ModelLoad wanted(leg);
  cancelled.cancel();
  EXPECT_FALSE(wanted.ready());
  go.set_value();
  EXPECT_TRUE(throws_error([&] { cancelled.get(); }, {"leg.glb", "cancelled"}));
  EXPECT_EQ(wanted.get().clips().size(), 2);
}

TEST_F(Loading, AChangedModelUpdatesInPlace) {
  Node copy = load_model(leg).instantiate(scene.root(), "dancer");
  const Mesh mesh = copy.at("skin").get<Model>().mesh;
  const Node bell = copy.at("hip/knee").add("bell");
  copy.edit<Animator>([](Animator& animator) { animator.play("slide", {.time = 0.5s}); });
  scene.update(0s);

  GltfBuilder changed = leg_model();
  changed.add("nodes", fmt::format("{{'name': 'hat', 'mesh': {}}}", changed.triangle_mesh()));
  EXPECT_EQ(reload(leg, changed.glb()), "");
  EXPECT_TRUE(copy.at("hat").has<Model>());
  EXPECT_EQ(copy.at("skin").get<Model>().mesh, mesh);
  EXPECT_NEAR(bell.world().position.x, 5, 1e-5);

  EXPECT_EQ(reload(leg, leg_model().glb()), "");
  EXPECT_FALSE(copy.find("hat"));
}

TEST_F(Loading, AHalfWrittenModelKeepsTheOldOneAndSaysWhy) {
  const Node copy = load_model(leg).instantiate(scene.root(), "dancer");
  EXPECT_NE(reload(leg, leg_model().glb().substr(0, 500)).find("cut short"), std::string::npos);
  EXPECT_EQ(log.count_containing("keeping what was loaded before"), 1);
  EXPECT_NEAR(bounds(copy).max.y, 2, 1e-5);
  EXPECT_EQ(reload(leg, leg_model().glb()), "");
}

TEST_F(Loading, AModelFollowsTheFilesThatItRefersTo) {
  const auto image = folder.write("paint.png", png(10));
  GltfBuilder file;
  file.add("images", "{'uri': 'paint.png'}");
  file.add("textures", "{'source': 0}");
  file.add("materials", "{'emissiveTexture': {'index': 0}}");
  file.triangle_mesh(", 'material': 0");
  load_model(folder.write("sign.glb", file.glb())).instantiate(scene.root(), "sign");
  const Texture paint = scene.nodes_with<Model>()[0].get<Model>().material->emissive_map.texture;
  EXPECT_NE(reload(image, png(20).substr(0, 40)).find("paint.png"), std::string::npos);
  EXPECT_EQ(paint->image.at(0, 0).r, 10);
  EXPECT_EQ(reload(image, png(30)), "");
  EXPECT_EQ(paint->image.at(0, 0).r, 30);
}

TEST_F(Loading, ATextureUpdatesInPlace) {
  const auto image = folder.write("paint.png", png(10));
  const Texture paint = load_texture(image);
  EXPECT_EQ(load_texture(image), paint);
  scene.add("wall", Model{plane(), material({.color_map = {paint}})});
  EXPECT_NE(reload(image, "no image"), "");
  EXPECT_EQ(paint->image.at(0, 0).r, 10);
  EXPECT_EQ(reload(image, png(30)), "");
  EXPECT_EQ(paint->image.at(0, 0).r, 30);
}

TEST_F(Loading, ShadersOfMaterialsAndEffectsUpdateInPlace) {
  const auto image = folder.write("foam.png", png(10));
  const Shading waves{load_shader(folder.write("waves.glsl", "// 1")),
                      {{"foam", load_texture(image)}}};
  scene.add("sea", Model{plane(), material({.shading = waves})});
  EXPECT_EQ(reload(waves.shader->path, "// 2"), "");
  EXPECT_EQ(waves.shader->source, "// 2");
  EXPECT_EQ(reload(image, png(30)), "");
  EXPECT_EQ(std::get<Texture>(waves.parameters[0].value)->image.at(0, 0).r, 30);

  const Shader grain = load_shader(folder.write("grain.glsl", "// 3"));
  const HeadlessContext context;
  const Renderer renderer(context.loader(), {.effects = {{grain}}});
  watcher.update(scene, {.renderer = &renderer});
  rewrite(grain->path, "// 4");
  EXPECT_TRUE(step_until([&] { watcher.update(scene, {.renderer = &renderer}); },
                         [&] { return grain->source == "// 4"; }));
}

TEST_F(Loading, ArtworkKeepsItsPlaybackAndOverrides) {
  const auto animation = folder.write("square.json", lottie_square());
  const Player player = overlay.add(load_lottie(animation));
  player.play("late", {.loop = true});
  player.seek(2);
  player.set_color("square.paint", {1, 0, 0});
  const double frame = player.frame();
  EXPECT_NE(reload(animation, lottie_square().substr(0, 90)), "");
  EXPECT_EQ(reload(animation, lottie_square(16)), "");
  EXPECT_EQ(std::get<Lottie>(player.content()).size(), Vec2(16));
  EXPECT_TRUE(player.playing());
  EXPECT_EQ(player.frame(), frame);
  EXPECT_EQ(player.overrides().size(), 1);

  const auto drawing = folder.write("square.svg", svg_square("#f00"));
  const SvgItem badge = overlay.add(load_svg(drawing));
  badge.set_stroke("#square", {0, 0, 1});
  EXPECT_EQ(reload(drawing, svg_square("#0f0")), "");
  EXPECT_EQ(badge.overrides().size(), 1);
}

TEST_F(Loading, KeepsTheLimitsThatAFileWasLoadedWith) {
  const std::string padding(9000, ' ');
  const auto animation = folder.write("square.json", lottie_square());
  const auto drawing = folder.write("square.svg", svg_square("#f00"));
  const auto photo = folder.write("photo.png", png(1));
  const auto skin = folder.write("skin.png", png(1));
  const ImageOptions small{{.file_bytes = 5000}};
  overlay.add(load_lottie(animation, {.limits = {.file_bytes = 5000}}));
  overlay.add(load_svg(drawing, {.limits = {.file_bytes = 5000}}));
  overlay.add(load_picture(photo, small));
  scene.add("box", Model{cube(), material({.color_map = {load_texture(skin, small)}})});
  for (const auto& file : {animation, drawing, photo, skin}) {
    EXPECT_NE(reload(file, detail::read_file(file) + padding).find("file_bytes"), std::string::npos)
        << file;
  }
}

}  // namespace
}  // namespace gnomon::test
