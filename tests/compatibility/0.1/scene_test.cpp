// Nodes, components, resources, clips and queries.
#include "release.hpp"

namespace release_0_1 {
namespace {

static_assert(copyable<gn::Node, gn::Mesh, gn::Material, gn::Texture, gn::Shader, gn::Clip,
                       gn::Animator, gn::Particles, gn::DebugDraw>);
static_assert(movable<gn::Scene, gn::Points, gn::Lines, gn::Instances>);
static_assert(numbered({gn::Keep::local_transform, gn::Keep::world_transform}));
static_assert(numbered({gn::Projection::perspective, gn::Projection::orthographic}));
static_assert(numbered({gn::LightType::point, gn::LightType::spot, gn::LightType::directional,
                        gn::LightType::headlight}));
static_assert(numbered({gn::AlphaMode::opaque, gn::AlphaMode::cut_out, gn::AlphaMode::blend}));
static_assert(numbered({gn::Topology::triangles, gn::Topology::lines, gn::Topology::points}));
static_assert(numbered({gn::Wrap::repeat, gn::Wrap::mirror, gn::Wrap::clamp}));
static_assert(numbered({gn::Filter::linear, gn::Filter::nearest}));
static_assert(numbered({gn::SizeUnit::pixels, gn::SizeUnit::metres}));
static_assert(gn::max_cascades >= 8 && gn::max_detail_levels >= 7);
static_assert(gn::min_shadow_resolution <= 16 && gn::max_shadow_resolution >= 16384);

struct Fuel {
  double litres = 0;
  void validate() const {
    if (litres < 0) throw gn::Error("no fuel");
  }
  void advance(gn::Node /*node*/, gn::Seconds delta) { litres -= delta.count(); }
};

TEST(Scene01, Tree) {
  gn::Scene scene;
  const gn::Transform place{.position = {1, 0, 0}, .rotation = {1, 0, 0, 0}, .scale = {2, 2, 2}};
  place.validate();
  const gn::Node car = scene.add("car", place);
  const gn::Node wheel = car.add("tyre");
  wheel.set_name("wheel");
  wheel.translate({1, 0, 0});
  EXPECT_EQ(wheel.name(), "wheel");
  EXPECT_TRUE(scene.at(wheel.path()) == scene.find("car/wheel"));
  EXPECT_EQ(car.at("wheel").parent().children().size(), 1);
  EXPECT_TRUE(car.get<gn::Transform>() == place);

  wheel.set_parent(scene.root(), gn::Keep::world_transform);
  const gn::WorldTransform world = wheel.world();
  EXPECT_EQ(world.position, gn::DVec3(3, 0, 0));
  const gn::Mat3 axes = world.axes;
  EXPECT_EQ(world.to_world({1, 0, 0}).x, 3 + axes[0].x);
  wheel.rotate(gn::rotation_x(10_deg));
  wheel.look_at({9, 0, 0}, {0, 1, 0});
  EXPECT_NEAR((wheel.world().rotation() * gn::Vec3(0, 0, 1)).x, 1, 1e-6);

  EXPECT_EQ(car.find("wheel"), gn::Node());
  wheel.remove();
  EXPECT_FALSE(static_cast<bool>(wheel));
  EXPECT_EQ(scene.size(), 1);
  EXPECT_THROW(wheel.name(), gn::Error);
}

TEST(Scene01, Components) {
  gn::Scene scene;
  const gn::Node a = scene.add("a", Fuel{5});
  const gn::Node b = scene.add("b");
  b.share<Fuel>(a);
  EXPECT_TRUE(b.shares<Fuel>(a));
  a.edit<Fuel>([](Fuel& fuel) { fuel.litres += 1; });
  scene.update(2s);
  EXPECT_EQ(scene.time(), 2s);
  EXPECT_EQ(b.try_get<Fuel>()->litres, 4);
  EXPECT_THROW(b.set(Fuel{-1}), gn::Error);
  b.erase<Fuel>();
  EXPECT_FALSE(b.has<Fuel>());
  EXPECT_EQ(scene.nodes_with<Fuel>().size(), 1);

  const gn::Outline outline{.color = red, .width = 2};
  outline.validate();
  a.set(gn::Layers{.mask = 4});
  EXPECT_EQ(gn::layers_of(a.add("child", outline)), 4);
  EXPECT_FALSE(a.get<gn::Layers>() == gn::Layers{});
  EXPECT_FALSE(outline == gn::Outline{});
}

TEST(Scene01, LightsAndCameras) {
  const gn::Light spot{.type = gn::LightType::spot,
                       .active = true,
                       .color = {1, 1, 1},
                       .intensity = 8,
                       .range = 1000,
                       .inner_cone = 20_deg,
                       .outer_cone = 30_deg,
                       .casts_shadows = true,
                       .bias = 1,
                       .normal_bias = 1,
                       .shadow_resolution = 256,
                       .cascades = 2,
                       .radius = 0.1F,
                       .angular_radius = 1_deg};
  const gn::Camera lens{.projection = gn::Projection::orthographic,
                        .field_of_view = 40_deg,
                        .height = 10,
                        .near_plane = 1,
                        .far_plane = 50,
                        .layers = 1,
                        .viewport = {0, 0, 1, 1}};
  spot.validate();
  lens.validate();
  EXPECT_FALSE(lens == gn::Camera{});
  EXPECT_EQ(lens.viewport_in({4, 2}), (gn::Rect{0, 0, 4, 2}));

  gn::Scene scene;
  const gn::Node node = scene.add("both", spot, lens);
  EXPECT_NEAR(gn::illuminance(scene, node, {0, 0, 2}, gn::NodeFilter()), 2, 1e-3);
  const gn::ScreenPoint point{.pixel = {60, 50}, .depth = 5};
  EXPECT_NEAR(gn::to_world(node, point, {100, 100}).x, 1, 1e-5);
  EXPECT_NEAR(gn::to_screen(node, {1, 0, -5}, {100, 100})->pixel.x, 60, 1e-3);
  EXPECT_NEAR(gn::ray_through(node, {60, 50}, {100, 100}).at(4).z, -5, 1e-5);

  node.edit<gn::Light>([](gn::Light& light) { light.intensity = 0; }, 2s);
  node.set(gn::Transform{.position = {4, 0, 0}}, 2s);
  scene.update(1s);
  EXPECT_FALSE(node.get<gn::Light>() == spot);
  EXPECT_EQ(node.target<gn::Light>().intensity, 0);
  EXPECT_NEAR(node.world().position.x, 2, 1e-5);
}

TEST(Scene01, Meshes) {
  const std::vector<gn::Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  gn::MeshData data{.positions = corners,
                    .indices = {0, 1, 2},
                    .normals = {},
                    .uvs = {},
                    .second_uvs = {},
                    .tangents = {},
                    .colors = {},
                    .joints = {{}, {}, {}},
                    .joint_weights = std::vector(3, gn::Vec4(1, 0, 0, 0)),
                    .morph_targets = {gn::MorphTarget{.positions = corners, .normals = {}}},
                    .topology = gn::Topology::triangles,
                    .levels = {gn::DetailLevel{.indices = {0, 1, 2}, .error = 1}}};
  data.validate();
  const gn::Resource<gn::MeshData> mesh = gn::mesh(data);
  const std::uint64_t first_revision = mesh.revision();
  mesh.set(data);
  mesh.exchange(data);
  EXPECT_GT(mesh.revision(), first_revision);
  EXPECT_EQ((*mesh).positions, corners);
  EXPECT_FALSE(mesh == gn::Mesh(data));
  EXPECT_EQ(gn::Mesh().id(), 0);
  EXPECT_TRUE(static_cast<bool>(mesh));

  gn::Scene scene;
  const gn::Skin skin{.joints = {scene.add("joint")}, .joint_from_mesh = {gn::Mat4(1)}};
  const gn::Morph morph{.weights = {1}};
  skin.validate();
  morph.validate();
  const gn::Model model{.mesh = mesh,
                        .material = {},
                        .visible = true,
                        .casts_shadows = true,
                        .receives_shadows = true};
  const gn::Bounds box = gn::bounds(scene.add("sail", model, skin, morph));
  EXPECT_FALSE(box.empty());
  EXPECT_NEAR(box.max.x, 2, 1e-5);
  EXPECT_EQ(box.center(), box.min + box.size() / 2.0);

  for (const gn::Mesh& shape : {gn::cube(2), gn::plane(2), gn::sphere(1, 8), gn::cylinder(1, 1, 8),
                                gn::cone(1, 1, 8), gn::torus(0.75F, 0.25F, 8)}) {
    EXPECT_NEAR(gn::bounds(scene.add("shape", gn::Model{shape})).size().x, 2, 1e-5);
  }
  const gn::Mesh ball = gn::sphere();
  ball.edit(gn::add_levels_of_detail);
  EXPECT_FALSE(ball->levels.empty());
}

TEST(Scene01, Materials) {
  const gn::TextureData pixels{.image = gn::Image({1, 1}), .source = {}};
  pixels.validate();
  const gn::TextureMap map{.texture = gn::texture(pixels.image),
                           .scale = {2, 2},
                           .rotation = 5_deg,
                           .offset = {0, 0},
                           .uv_set = 1,
                           .wrap_u = gn::Wrap::clamp,
                           .wrap_v = gn::Wrap::mirror,
                           .filter = gn::Filter::nearest};
  const gn::ShaderData code{.source = "void surface(inout Surface s) {}", .path = {}};
  code.validate();
  const gn::ShaderParameter height{.name = "height", .value = gn::ShaderValue(1.0F)};
  gn::Shading shading{.shader = gn::shader(code.source), .parameters = {height}};
  shading.set("height", 2.0F);
  shading.validate();
  EXPECT_FALSE(shading.parameters.at(0) == height);

  const gn::MaterialData data{.color = red,
                              .metallic = 1,
                              .roughness = 1,
                              .emissive = red,
                              .emissive_strength = 2,
                              .color_map = map,
                              .metallic_roughness_map = map,
                              .normal_map = map,
                              .occlusion_map = map,
                              .emissive_map = map,
                              .normal_scale = 1,
                              .occlusion_strength = 1,
                              .alpha_mode = gn::AlphaMode::cut_out,
                              .alpha_cutoff = 0.2F,
                              .double_sided = true,
                              .unlit = true,
                              .shading = shading,
                              .max_displacement = 1};
  data.validate();
  const gn::Material paint = gn::material();
  gn::Scene scene;
  scene.set(paint, data, 1s);
  EXPECT_TRUE(scene.target(paint) == data);
  scene.edit(
      paint, [](gn::MaterialData& later) { later.roughness = 0; }, 1s);
  scene.update(1s);
  EXPECT_EQ(paint->roughness, 0);
  EXPECT_TRUE(paint->color_map == map);
  EXPECT_TRUE(paint->shading == shading);
}

TEST(Scene01, Clips) {
  using Property = gn::Track::Property;
  using Interpolation = gn::Track::Interpolation;
  static_assert(
      numbered({Property::position, Property::rotation, Property::scale, Property::morph_weights}));
  static_assert(numbered({Interpolation::linear, Interpolation::step, Interpolation::cubic}));
  const gn::ClipData data{.name = "rise",
                          .tracks = {gn::Track{.node = "",
                                               .property = Property::position,
                                               .interpolation = Interpolation::linear,
                                               .times = {0, 4},
                                               .values = {0, 0, 0, 0, 4, 0}}}};
  data.validate();
  EXPECT_EQ(data.duration(), 4s);
  const gn::Clip rise = gn::clip(data);
  gn::Animator animator;
  animator.add(rise);
  EXPECT_EQ(animator.clips(), gn::Animator({rise}).clips());

  int cues = 0;
  animator.add_cue("rise", 2s, [&](gn::Node) { cues += 1; });
  animator.remove_cue(animator.add_cue("rise", 2s, [&](gn::Node) { cues += 10; }));
  animator.play("rise", gn::ClipOptions{.loop = true, .speed = 2, .time = 1s, .fade = 0s});
  gn::Scene scene;
  const gn::Node lift = scene.add("lift", animator);
  scene.update(1s);
  EXPECT_EQ(cues, 1);
  EXPECT_NEAR(lift.world().position.y, 3, 1e-5);

  lift.edit<gn::Animator>(
      [](gn::Animator& a) { a.blend("rise", 0.5F, {.loop = true, .fade = 1s}); });
  const gn::ClipState state = lift.get<gn::Animator>().states().at(0);
  EXPECT_EQ(std::tie(state.clip, state.time, state.speed, state.loop),
            std::tuple(rise, 3s, 1, true));
  EXPECT_EQ(std::tie(state.weight, state.final_weight, state.fade_left), std::tuple(1, 0.5, 1s));
  lift.edit<gn::Animator>([](gn::Animator& a) { a.stop(0s); });
  scene.update(0s);
  EXPECT_EQ(lift.world().position.y, 0);
}

TEST(Scene01, Arrays) {
  const std::vector<gn::DataKey> keys{7, 8};
  gn::Points points(
      gn::PointData{
          .keys = keys, .positions = {{0, 0, 0}, {1, 0, 0}}, .sizes = {1, 2}, .colors = {red, red}},
      gn::SizeUnit::metres);
  const gn::Stagger evenly = 1s;
  const gn::Stagger by_index = [](std::size_t index) { return index * 1s; };
  EXPECT_EQ(by_index.delay_of(1), evenly.spread + gn::Stagger().spread);
  const gn::Offstage<float> twice = [](const float& size, std::size_t /*index*/) {
    return 2 * size;
  };
  EXPECT_FALSE(gn::Offstage<float>().value_of);
  gn::AnimatedArray<float>& sizes = points.sizes;
  sizes.animate(gn::ArrayMotion<float>{
      .transition = 2s, .stagger = evenly, .enter = gn::Offstage<float>(0.0F), .exit = twice});
  points.sizes.set({3, 4});
  points.colors.fill({0, 0, 1}, 1s);
  points.positions.set(std::vector<gn::Vec3>{{5, 0, 0}, {6, 0, 0}});
  EXPECT_EQ(points.sizes.value(1), 2);
  EXPECT_EQ(points.sizes.target(1), 4);
  points.set({.keys = {8}}, 1s);
  const gn::AnimatedSet& set = points;
  EXPECT_EQ(set.keys().front(), 8);
  EXPECT_TRUE(set.moving());
  points.set_visible(false, 1s);
  EXPECT_FALSE(set.visible());
  points.clear(1s);
  EXPECT_EQ(set.size(), 0);

  const std::vector<gn::Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  gn::Lines lines(gn::grid_lines(2, 2, red), points.unit);
  lines.set(
      gn::LineData{
          .keys = {}, .starts = {{0, 0, 0}}, .ends = {{1, 0, 0}}, .widths = {2}, .colors = {red}},
      {});
  EXPECT_EQ(lines.ends.target(0) - lines.starts.target(0), gn::Vec3(1, 0, 0));
  EXPECT_EQ(lines.widths.target(0) * lines.colors.target(0).r, 2);
  lines.set_path(corners, {});
  EXPECT_EQ(lines.size(), 2);
  lines.set_polygon(corners, {});
  EXPECT_EQ(lines.size(), 3);
  const gn::LineStyle style{
      .join = gn::LineJoin::bevel, .cap = gn::LineCap::butt, .dash = 1, .gap = 1, .dash_offset = 1};
  lines.set_style(style);
  EXPECT_TRUE(lines.style() == style);
  EXPECT_EQ(lines.unit, gn::SizeUnit::metres);

  gn::Instances crates({gn::cube()}, {});
  crates.set(gn::InstanceData{.keys = {1},
                              .positions = {{1, 0, 0}},
                              .rotations = {{1, 0, 0, 0}},
                              .scales = {{2, 2, 2}},
                              .colors = {red}},
             {});
  EXPECT_EQ(crates.positions.value(0).x * crates.scales.value(0).x, 2);
  EXPECT_EQ(crates.rotations.value(0).w * crates.colors.value(0).r, 1);
  EXPECT_TRUE(crates.model.visible);
}

TEST(Scene01, Queries) {
  gn::Scene scene;
  const gn::Node crate = scene.add("crate", gn::Model{.mesh = gn::cube(2), .visible = false});
  const gn::Ray ray{.origin = {0.2, 0.1, 5}, .direction = {0, 0, -1}};
  const gn::RayOptions any{
      .accept = {}, .max_distance = 9, .back_faces = false, .include_invisible = true};
  const gn::RayHit hit = gn::ray_cast(scene, ray, any).value();
  EXPECT_EQ(hit.node, crate);
  EXPECT_FALSE(hit.index);
  EXPECT_LT(hit.triangle, 12);
  EXPECT_NEAR(hit.distance + hit.position.z + hit.normal.z, 6, 1e-5);
  EXPECT_TRUE(gn::ray_cast_all(scene, ray).empty());

  const gn::Sphere ball{.center = {0, 0, 1.5}, .radius = 1};
  const gn::OverlapOptions all{.accept = [](gn::Node) { return true; }, .include_invisible = true};
  const gn::Overlap touched = gn::overlaps(scene, ball, all).at(0);
  EXPECT_EQ(touched.node, crate);
  EXPECT_FALSE(touched.index);
  EXPECT_EQ(gn::overlaps(scene, gn::Bounds{{0, 0, 0}, {2, 2, 2}}, all).size(), 1);
  EXPECT_NEAR(gn::nearest_surface(scene, ball, all)->distance, 0.5, 1e-5);
}

TEST(Scene01, ParticlesAndDebugLines) {
  const gn::ParticleOptions options{.rate = 0,
                                    .burst = 3,
                                    .lifetime = 9s,
                                    .radius = 1,
                                    .direction = {0, 1, 0},
                                    .spread = 10_deg,
                                    .speed = 1,
                                    .acceleration = {0, -1, 0},
                                    .drag = 1,
                                    .variation = 0,
                                    .sizes = {1},
                                    .colors = {red},
                                    .model = gn::Model{gn::cube()},
                                    .spin = 90_deg,
                                    .limit = 50,
                                    .seed = 1,
                                    .removes_node = true};
  options.validate();
  gn::Particles sparks(options);
  sparks.set_rate(100);
  sparks.set_options(options);
  sparks.burst(2);
  EXPECT_EQ(sparks.options().rate, 0);
  gn::Scene scene;
  const gn::Node emitter = scene.add("sparks", sparks);

  gn::DebugDraw debug(scene);
  const gn::DebugStyle style{.color = red, .width = 1, .duration = 1s};
  debug.line({0, 0, 0}, {1, 0, 0}, style);
  debug.arrow({0, 0, 0}, {1, 0, 0}, style);
  debug.box({{0, 0, 0}, {1, 1, 1}}, style);
  debug.circle({0, 0, 0}, {0, 1, 0}, 1, style);
  debug.sphere({0, 0, 0}, 1, style);
  debug.axes(emitter.world(), 1, style);
  scene.update(10ms);
  EXPECT_EQ(emitter.get<gn::Particles>().alive(), 5);
  EXPECT_GT(scene.nodes_with<gn::Lines>().at(0).get<gn::Lines>().size(), 13);
}

}  // namespace
}  // namespace release_0_1
