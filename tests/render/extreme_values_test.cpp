// Zero, tiny, huge, infinite and undefined numbers, wherever a program can put one. Each is refused
// or drawn, and leaves no trace. The sanitizers and DrawAudit watch what happens in between.

#include <array>
#include <limits>
#include <random>

#include "busy_stage.hpp"
#include "draw_audit.hpp"

namespace gnomon {
namespace {

class ExtremeValues : public test::BusyStage {
 protected:
  using Change = std::function<void()>;

  /// For each seed, makes a few of the changes and draws. --gtest_random_seed=N moves the seeds.
  void survive(const std::vector<Change>& changes) {
    const test::DrawAudit audit;
    const RenderSettings settings = renderer.settings();
    const Transform pose = camera.get<Transform>();
    furnish(0);
    const Image expected = show();
    constexpr int seeds = 120;
    int drawn = 0;
    for (int seed = 0; seed < seeds; ++seed) {
      random_.seed(seed + seeds * GTEST_FLAG_GET(random_seed));
      for (int i = 0; i <= seed % 6; ++i) attempt(changes[random_() % changes.size()]);
      drawn += attempt([&] { look_around(); }) ? 1 : 0;

      camera.set_parent(scene.root());
      camera.set(pose);
      camera.set(Camera{});
      renderer.set_settings(settings);
      size = expected.size;
      furnish(0);
      if (seed % 10 != 9) continue;
      ASSERT_EQ(test::count_different(show(), expected), 0) << "seed " << seed;
    }
    EXPECT_GT(drawn, seeds * 3 / 4);
    EXPECT_GT(test::DrawAudit::calls, 10 * seeds);
  }

  /// Half are ordinary, since some faults need both kinds.
  float number() {
    using Float = std::numeric_limits<float>;
    constexpr std::array extremes{0.0F,  1e-45F, 1e-38F, 1e-30F,       1e-19F,
                                  1e-9F, 1e5F,   1e9F,   1e17F,        1e19F,
                                  1e30F, 3e38F,  0.0F,   Float::max(), Float::infinity(),
                                  NAN};
    return chance(2) ? 1 : extremes.at(random_() % extremes.size());
  }
  float signed_number() { return chance(4) ? -number() : number(); }
  Vec2 pair() { return chance(2) ? Vec2(signed_number()) : Vec2{signed_number(), number()}; }
  Vec3 triple() { return chance(2) ? Vec3(signed_number()) : Vec3{pair(), signed_number()}; }
  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  template <class Items>
  auto one_of(const Items& items) {
    return items[random_() % items.size()];
  }

  void move(Node node) {
    node.edit<Transform>([&](Transform& transform) {
      if (chance(2)) transform.scale = triple();
      if (chance(2)) transform.position = triple();
    });
  }
  Node any_prop() { return chance(4) ? props : one_of(props.children()); }
  template <class Component, class Edit>
  Change edit_of(Edit edit) {
    return [=, this] { one_of(scene.nodes_with<Component>()).template edit<Component>(edit); };
  }
  template <class Edit>
  Change item_edit(Edit edit) {
    return [=, this] {
      const Item item = one_of(overlay.root().children());
      (item.children().empty() || chance(2) ? item : one_of(item.children())).edit(edit);
    };
  }

 private:
  static bool attempt(const Change& change) {
    try {
      change();
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  void look_around() {
    scene.update(10ms);
    overlay.update(10ms);
    show();
    renderer.pick(scene, camera, renderer.offscreen(size), {20, 18}, 1);
    overlay.hit_test({5, 5});
  }

  std::mt19937 random_;
};

TEST_F(ExtremeValues, InTransformsAndShapes) {
  survive({[&] { move(any_prop()); }, [&] { move(props), move(any_prop()); },
           [&] { move(props.at("ground")), move(props.at("ground/box")); },
           [&] { props.at("sail").set(Morph{{signed_number()}}); },
           [&] {
             props.add("speck", Model{mesh({.positions = {triple(), triple(), triple()}})});
           },
           [&] { props.add("nothing", Model{mesh({})}); },
           edit_of<Points>([&](Points& dots) { dots.sizes.fill(signed_number()); }),
           edit_of<Points>([&](Points& dots) { dots.set({.positions = {triple()}}, Spring{}); }),
           edit_of<Lines>([&](Lines& lines) {
             lines.set_path(std::array{triple(), triple()}, 1s);
           }),
           edit_of<Lines>([&](Lines& lines) { lines.widths.fill(signed_number()); }),
           edit_of<Instances>([&](Instances& copies) { copies.scales.fill(triple(), 1s); }),
           edit_of<Instances>([&](Instances& copies) { copies.clear(); })});
}

TEST_F(ExtremeValues, InCamerasAndLights) {
  const auto edit_settings = [&](auto edit) { return [=, this] { renderer.edit(edit); }; };
  survive({[&] { move(camera); }, [&] { move(any_prop()); },
           [&] { camera.set_parent(props.at("lamp")), move(props), move(props.at("lamp")); },
           [&] {
             size = {one_of(std::array{0, 1, 2, 33}), one_of(std::array{0, 1, 3})};
           },
           edit_of<Camera>([&](Camera& lens) { lens.near_plane = number(); }),
           edit_of<Camera>([&](Camera& lens) { lens.far_plane = number(); }),
           edit_of<Camera>([&](Camera& lens) { lens.viewport.width = number(); }),
           edit_of<Camera>(
               [&](Camera& lens) { lens.field_of_view = degrees(chance(2) ? 0.0011F : 178.9F); }),
           edit_of<Camera>([&](Camera& lens) {
             lens = {Projection::orthographic, 50_deg, number(), signed_number()};
           }),
           edit_of<Light>([&](Light& light) { light.intensity = number(); }),
           edit_of<Light>([&](Light& light) { light.color.g = number(); }),
           edit_of<Light>([&](Light& light) { light.range = number(); }),
           edit_of<Light>([&](Light& light) { light.bias = light.normal_bias = number(); }),
           edit_of<Light>([&](Light& light) {
             light.inner_cone = light.outer_cone = degrees(chance(2) ? 0 : 90);
           }),
           edit_settings([&](RenderSettings& s) { s.shadows.distance = number(); }),
           edit_settings([&](RenderSettings& s) { s.shadows.fit = ShadowFit::tight; }),
           edit_settings([&](RenderSettings& s) { s.exposure.stops = chance(2) ? -40 : 40; })});
}

TEST_F(ExtremeValues, InOverlays) {
  survive({item_edit([&](ItemOptions& item) { item.position = pair(); }),
           item_edit([&](ItemOptions& item) { item.pivot = pair(); }),
           item_edit([&](ItemOptions& item) { item.size = pair(); }),
           item_edit([&](ItemOptions& item) { item.scale = signed_number(); }),
           item_edit([&](ItemOptions& item) { item.stretch = pair(); }),
           item_edit([&](ItemOptions& item) { item.rotation = radians(signed_number()); }),
           item_edit([&](ItemOptions& item) { item.keep_on_screen = true; }),
           item_edit([&](ItemOptions& item) {
             item.shadow = {.distance = signed_number(), .softness = number()};
           }),
           [&] {
             overlay.add(Shape{.path = Path().add_polygon(std::array{pair(), pair(), pair()})});
           },
           [&] { overlay.add(Marks{})->set({.positions = {pair()}, .sizes = {pair()}}, 1s); },
           [&] {
             size = {one_of(std::array{0, 1}), 1};
           }});
}

TEST_F(ExtremeValues, ACameraWhosePlaceOverflowsIsNamed) {
  const Transform vast{.scale = Vec3(1e30F)};
  camera.set_parent(scene.add("world", vast).add("rig", vast));
  EXPECT_TRUE(test::throws_error([&] { draw(); }, {"rig/camera", "finite"}));
}

}  // namespace
}  // namespace gnomon
