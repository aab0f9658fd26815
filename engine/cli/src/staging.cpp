#include "staging.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "gnomon/app/orbit_camera.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/choices.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/particles.hpp"

#include "files.hpp"
#include "scalars.hpp"

namespace gnomon::cli {
namespace {

void play_clip(const Scene& scene, const std::string& name) {
  std::vector<std::string> others;
  bool found = false;
  for (Node node : scene.nodes_with<Animator>()) {
    for (const Clip& clip : std::vector(node.get<Animator>().clips())) {
      others.push_back(clip->name);
      if (clip->name != name) continue;
      node.edit<Animator>([&](Animator& animator) { animator.play(name, {.loop = true}); });
      found = true;
    }
  }
  if (!found) throw Error(fmt::format("there is no clip '{}'{}", name, detail::choices(others)));
}

/// For each model that has it.
void choose_variant(const Scene& scene, const std::string& name) {
  Node with_others;
  bool found = false;
  for (const Node copy : scene.nodes_with<ModelInstance>()) {
    const std::vector<std::string> names = copy.get<ModelInstance>().file().variants();
    if (!names.empty()) with_others = copy;
    if (std::ranges::find(names, name) == names.end()) continue;
    set_variant(copy, name);
    found = true;
  }
  if (found) return;
  if (with_others) set_variant(with_others, name);  // It throws, and lists them.
  throw Error(fmt::format("there is no variant '{}'; it has none", name));
}

/// By name or path; or the first, if there is one.
Node find_camera(const Scene& scene, std::string_view name) {
  std::vector<std::string> paths;
  for (const Node camera : scene.nodes_with<Camera>()) {
    const std::string path = camera.path();
    // In FBX and Collada, the lens is a child of the node that has the name.
    for (const char* child : {"", "/camera"}) {
      if (name.empty() || ("/" + path).ends_with(fmt::format("/{}{}", name, child))) return camera;
    }
    paths.push_back(path);
  }
  if (name.empty()) return {};
  throw Error(fmt::format("there is no camera '{}'{}", name, detail::choices(paths)));
}

/// Raises the budget until a sun's cascades, or a point light's faces, fit at full size.
void make_room_for_one_light(ShadowSettings& shadows) {
  const double map_mib = 2.0 * shadows.resolution * shadows.resolution / (1 << 20);
  const double needed = std::ceil(map_mib * std::max(shadows.cascades, 6));
  shadows.budget_mib = std::max(shadows.budget_mib, static_cast<int>(needed));
}

}  // namespace

Document document_of(const std::vector<ModelFile>& models) {
  Document document;
  for (const ModelFile& model : models) {
    Node top = model.instantiate(document.scene.root(), model.path().stem().string());
    if (model.clips().empty()) continue;
    top.edit<Animator>([&](Animator& a) { a.play(model.clips().front()->name, {.loop = true}); });
  }

  const std::vector<Node> lights = document.scene.nodes_with<Light>();
  bool sunlit = lights.empty();
  for (Node node : lights) {
    node.edit<Light>([](Light& light) { light.casts_shadows = true; });
    sunlit |= node.get<Light>().type == LightType::directional;
  }
  if (!sunlit) document.settings.environment.intensity = 0.25F;  // A full sky washes lamps out.
  document.settings.indirect_light = true;
  return document;
}

RenderSettings with_options(RenderSettings settings, const PictureOptions& options) {
  const auto apply = [](auto& setting, const auto& option) { setting = option.value_or(setting); };
  apply(settings.pipeline, options.pipeline);
  apply(settings.shadows.enabled, options.shadows);
  apply(settings.shadows.resolution, options.shadow_resolution);
  apply(settings.shadows.cascades, options.cascades);
  apply(settings.shadows.fit, options.shadow_fit);
  apply(settings.shadows.filter, options.shadow_filter);
  apply(settings.environment.intensity, options.ambient);
  apply(settings.background, options.background);
  apply(settings.exposure.stops, options.exposure);
  apply(settings.tone_mapper, options.tone_mapper);
  apply(settings.anti_aliasing, options.anti_aliasing);
  apply(settings.render_scale, options.render_scale);
  apply(settings.ambient_occlusion, options.ambient_occlusion);
  apply(settings.indirect_light, options.indirect_light);
  apply(settings.view, options.view);
  apply(settings.eye_dome_lighting, options.eye_dome);
  if (options.cascades) settings.shadows.splits.clear();
  if (options.shadow_resolution || options.cascades) make_room_for_one_light(settings.shadows);
  if (options.background || options.environment_as_background) {
    settings.environment.visible = options.environment_as_background;
  }
  if (!options.environment.empty()) {
    settings.environment.panorama = load_panorama(options.environment);
  }
  return settings;
}

void choose_clip_and_camera(Document& document, const PictureOptions& options,
                            const std::filesystem::path& file) {
  try {
    if (!options.clip.empty()) play_clip(document.scene, options.clip);
    if (!options.variant.empty()) choose_variant(document.scene, options.variant);
    if (!options.scalars.empty()) show_scalars(document.scene, options.scalars);
    if (!document.camera || !options.camera.empty()) {
      document.camera = find_camera(document.scene, options.camera);
    }
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
}

void advance_to(Scene& scene, Seconds time) {
  const Seconds whole = std::max(time - scene.time(), Seconds(0));
  if (scene.nodes_with<Particles>().empty()) return scene.update(whole);
  const Seconds stepped = std::min(whole, Seconds(10));  // Few particles live longer.
  scene.update(whole - stepped);
  const int steps = static_cast<int>(std::ceil(stepped.count() * 60));
  for (int i = 0; i < steps; ++i) scene.update(stepped / steps);
}

Node add_framing_camera(Scene& scene, Size picture) {
  const Node camera = scene.add("camera", Camera{.field_of_view = 40_deg});
  OrbitCamera orbit(camera);
  orbit.set({.yaw = 25_deg, .pitch = 20_deg});
  orbit.fit(bounds(scene.root()), picture);
  fit_near_plane(camera, orbit.orbit().distance);
  return camera;
}

void fit_near_plane(Node camera, double distance) {
  Camera lens = camera.get<Camera>();
  lens.near_plane = std::min<float>(distance / 100, lens.far_plane / 2);
  if (lens != camera.get<Camera>()) camera.set(lens);
}

Item add_artwork(Overlay& overlay, const std::filesystem::path& file, const ItemOptions& options) {
  if (kind_of(file) == FileKind::svg) return overlay.add(load_svg(file), options);
  Player player = overlay.add(load_lottie(file), options);
  player.play({.loop = true});
  return player;
}

void add_overlays(Overlay& overlay, const PictureOptions& options) {
  for (const OverlayOptions& item : options.overlays) {
    add_artwork(
        overlay, item.file,
        {.position = item.position, .size = item.size.value_or(Vec2(0)), .shadow = item.shadow});
  }
}

std::vector<Player> players_in(const Overlay& overlay) {
  std::vector<Item> items{overlay.root()};
  std::vector<Player> players;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (detail::is_animated(items[i].content())) players.emplace_back(items[i]);
    for (const Item& child : items[i].children()) items.push_back(child);
  }
  return players;
}

void add_sun_if_dark(Scene& scene, Node camera, const PictureOptions& options) {
  const bool has_panorama = !options.environment.empty() && options.ambient != 0.0F;
  if (has_panorama || !scene.nodes_with<Light>().empty()) return;
  const Vec3 behind = camera.world().axes[2];
  const Angle yaw = radians(std::atan2(behind.x, behind.z));
  scene.add("sun", Transform{.rotation = rotation_y(yaw + 130_deg) * rotation_x(48_deg)},
            Light{.type = LightType::directional, .color = 0xFFF6E8_rgb, .casts_shadows = true});
}

void apply_to_lights(const Scene& scene, const PictureOptions& options) {
  for (Node node : scene.nodes_with<Light>()) {
    node.edit<Light>([&](Light& light) {
      if (options.bias) light.bias = light.normal_bias = *options.bias;
      if (options.shadow_resolution) light.shadow_resolution.reset();
      if (options.cascades) light.cascades.reset();
    });
  }
}

}  // namespace gnomon::cli
