// What loaded models and scene files look like.

#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "support/artwork_samples.hpp"
#include "support/gltf_builder.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon::test {
namespace {

class LoadedPictures : public StageFixture {
 protected:
  Node add(const GltfBuilder& file, const Transform& transform = {}) {
    const auto path = folder.write(fmt::format("{}.glb", scene.size()), file.glb());
    return load_model(path).instantiate(scene.root(), "copy", transform);
  }
  void pose(Node copy, std::string_view clip, Seconds time) {
    copy.edit<Animator>([&](Animator& animator) { animator.play(clip, {.time = time}); });
    scene.update(0s);
  }

  /// A triangle whose top corner the morph target moves from (0, 1, 0) to (2, 1, 0).
  static GltfBuilder morphing_triangle(bool quantized) {
    GltfBuilder file;
    if (quantized) {
      file.require("KHR_mesh_quantization");
      file.accessor<std::int16_t>({0, 0, 0, 64, 0, 0, 0, 64, 0}, "VEC3");
      file.accessor<std::int16_t>({0, 0, 0, 0, 0, 0, 128, 0, 0}, "VEC3");
    } else {
      file.triangle();
      file.floats({0, 0, 0, 0, 0, 0, 2, 0, 0}, "VEC3");
    }
    file.add("meshes",
             "{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}]}]}");
    file.add("nodes",
             fmt::format("{{'mesh': 0, 'scale': [{0}, {0}, {0}]}}", quantized ? 1.0 / 64 : 1));
    const int times = file.floats({0, 1}, "SCALAR");
    file.animation("lean", 0, "weights", times, times);
    return file;
  }

  /// A sun that lays the point (x, y, 0) on the ground at (x, 0, −y), seen from above.
  void stage_shadows() {
    add_ground();
    add_sun({0, -1, -1});
    aim({0.5, 4, 0.5}, {0.5, 0, -1});
  }
  bool is_shaded(DVec3 point) {
    return radiance_at(draw(), point) < radiance_at(draw_unshadowed(), point) / 2;
  }

  TempFolder folder;
};

TEST_F(LoadedPictures, AShadowFollowsTheJoints) {
  stage_shadows();
  const Node leg = add(leg_model());
  EXPECT_TRUE(is_shaded({0, 0, -1.7}));
  EXPECT_FALSE(is_shaded({0.7, 0, -1}));
  pose(leg, "kick", 1s);
  EXPECT_FALSE(is_shaded({0, 0, -1.7}));
  EXPECT_TRUE(is_shaded({0.7, 0, -1}));
}

TEST_F(LoadedPictures, AShadowFollowsTheMorphTargets) {
  stage_shadows();
  const Node triangle = add(morphing_triangle(false));
  EXPECT_FALSE(is_shaded({1.25, 0, -0.5}));
  pose(triangle, "lean", 1s);
  EXPECT_TRUE(is_shaded({1.25, 0, -0.5}));
}

TEST_F(LoadedPictures, ASkinIsCulledByItsPose) {
  const Node leg = add(leg_model());
  aim({10, 1, 3}, {10, 1, 0});
  draw();
  EXPECT_EQ(renderer.stats().models, 0);
  pose(leg, "slide", 1s);
  EXPECT_GT(radiance_at(draw(), {10, 1, 0}), 0.1);
  EXPECT_GT(radiance_at(draw_forward(), {10, 1, 0}), 0.1);

  pose(leg, "kick", 1s);  // Only the tip of the foot is in view.
  aim({1, 1, 0.2}, {1, 1, 0});
  EXPECT_GT(radiance_at(draw(), {0.95, 1, 0}), 0.1);
}

TEST_F(LoadedPictures, CopiesInDifferentPosesAreOneDrawCall) {
  const ModelFile file = load_model(folder.write("leg.glb", leg_model().glb()));
  aim({1, 1, 5}, {1, 1, 0});
  file.instantiate(scene.root(), "still");
  draw();
  const int calls = renderer.stats().draw_calls;
  pose(file.instantiate(scene.root(), "kicking", {.position = {2, 0, 0}}), "kick", 1s);
  const Image image = draw();
  EXPECT_EQ(renderer.stats().draw_calls, calls);
  EXPECT_GT(radiance_at(image, {0, 1.7, 0}), 0.1);
  EXPECT_EQ(radiance_at(image, {2, 1.7, 0}), 0);
  EXPECT_GT(radiance_at(image, {2.7, 1, 0}), 0.1);
}

TEST_F(LoadedPictures, AQuantizedMorphLooksLikeAPlainOne) {
  aim({1, 0.5, 3}, {1, 0.5, 0});
  const auto picture = [&](bool quantized) {
    Node copy = add(morphing_triangle(quantized));
    pose(copy, "lean", 0.5s);
    Image image = draw();
    copy.remove();
    return image;
  };
  const Image plain = picture(false);
  EXPECT_GT(radiance_at(plain, {0.9, 0.7, 0}), 0.01);
  EXPECT_EQ(count_different(plain, picture(true), 1), 0);
}

TEST_F(LoadedPictures, ASavedSceneGivesTheSameBytesAndTheSamePicture) {
  stage_shadows();
  add_box({1.5, 0.5, -1}, {1, 1, 1}, material({.color = 0xE4572E_rgb, .metallic = 0.3F}));
  pose(add(leg_model()), "kick", 0.4s);
  scene.add("dots", Points({.positions = {{-1, 1, 0}}, .colors = {{0.1F, 0.9F, 0.3F, 0.7F}}}));
  Overlay overlay;
  overlay.add(load_lottie(folder.write("square.json", lottie_square())), {.rotation = 20_deg});
  overlay.add(Text{.text = "Saved"}, {.anchor = Anchor::bottom, .shadow = DropShadow()});
  renderer.edit([](RenderSettings& settings) {
    settings.environment = {.panorama = std::make_shared<HdrImage>(Size{8, 4}, Color{0.1F, 0, 0})};
  });
  const auto picture = [&](Renderer& with, const Scene& shown, Node eye, Overlay& items) {
    const Target target = with.offscreen(size);
    items.set_view({size});
    with.draw(shown, eye, target);
    with.draw(items.draw_list(), target);
    return with.read(target);
  };

  save_scene(scene, folder / "first.gnomon", {camera, &overlay, renderer.settings()});
  Document loaded = load_scene(folder / "first.gnomon");
  save_scene(loaded.scene, folder / "second.gnomon",
             {loaded.camera, &loaded.overlay, loaded.settings});
  EXPECT_EQ(detail::read_file(folder / "first.gnomon"),
            detail::read_file(folder / "second.gnomon"));
  Renderer fresh(context.loader(), loaded.settings);
  EXPECT_EQ(count_different(picture(renderer, scene, camera, overlay),
                            picture(fresh, loaded.scene, loaded.camera, loaded.overlay)),
            0);
}

}  // namespace
}  // namespace gnomon::test
