#include "gltf/animations.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "gltf/accessor.hpp"

namespace gnomon::io::gltf {
namespace {

using Property = Track::Property;

/// What follows the index in a pointer of KHR_animation_pointer.
struct Animatable {
  std::string_view array;
  std::string_view ending;
  Property property;
  int width;
};

constexpr Animatable animatables[] = {
    {"/nodes/", "/translation", Property::position, 3},
    {"/nodes/", "/rotation", Property::rotation, 4},
    {"/nodes/", "/scale", Property::scale, 3},
    {"/nodes/", "/weights", Property::morph_weights, 1},
    {"/nodes/", "/KHR_node_visibility/visible", Property::visible, 1},
    {"/materials/", "/baseColorFactor", Property::color, 4},
    {"/materials/", "/metallicFactor", Property::metallic, 1},
    {"/materials/", "/roughnessFactor", Property::roughness, 1},
    {"/materials/", "/emissiveFactor", Property::emissive, 3},
    {"/materials/", "/emissiveStrength", Property::emissive_strength, 1},
    {"/materials/", "/alphaCutoff", Property::alpha_cutoff, 1},
    {"/materials/", "/KHR_texture_transform/offset", Property::uv_offset, 2},
    {"/materials/", "/KHR_texture_transform/scale", Property::uv_scale, 2},
    {"/materials/", "/KHR_texture_transform/rotation", Property::uv_rotation, 1},
    {"/cameras/", "/perspective/yfov", Property::field_of_view, 1},
    {"/extensions/KHR_lights_punctual/lights/", "/color", Property::light_color, 3},
    {"/extensions/KHR_lights_punctual/lights/", "/intensity", Property::light_intensity, 1},
};

Track::Interpolation interpolation_of(Json json) {
  const std::string_view name = json.text("LINEAR");
  if (name == "STEP") return Track::Interpolation::step;
  if (name == "CUBICSPLINE") return Track::Interpolation::cubic;
  if (name != "LINEAR") json.fail("must be LINEAR, STEP or CUBICSPLINE");
  return Track::Interpolation::linear;
}

void read_keys(const Accessor& times, const Accessor& values, Track& track) {
  track.times = times.read_numbers();
  track.values = values.read_numbers();
  // Some exporters keep the frames before a timeline's start.
  for (float& time : track.times) time = std::max(time, 0.0F);
}

class ClipImporter {
 public:
  ClipImporter(Buffers& buffers, const Placement& placement, Import& import)
      : buffers_(buffers), placement_(placement), import_(import) {}

  void run(Json animation) {
    for (const Json channel : animation["channels"].items()) add_channel(animation, channel);
    for (const auto& [target, count] : moved_maps_) warn_of_still_maps(target.first, count);
    import_.add_visibility_tracks(visibility_, tracks_);
    import_.add_clip(animation["name"].text(""), std::move(tracks_),
                     [keys = std::move(keys_)](std::size_t i, Track& track) {
                       if (i < keys.size()) read_keys(keys[i].first, keys[i].second, track);
                     });
  }

 private:
  std::string pointer_of(Json target) const {
    const std::string_view path = target["path"].text();
    if (path == "pointer") {
      return std::string(target["extensions"]["KHR_animation_pointer"]["pointer"].text());
    }
    if (!target["node"]) return "";
    return fmt::format("/nodes/{}/{}", target["node"].index_into(buffers_.root()["nodes"]), path);
  }

  std::vector<std::uint32_t> parts_of(const Animatable& kind, std::size_t index) const {
    if (kind.array != "/nodes/") {
      const auto& users = kind.array == "/materials/" ? placement_.material_users
                          : kind.array == "/cameras/" ? placement_.camera_users
                                                      : placement_.light_users;
      return users.contains(index) ? users.at(index) : std::vector<std::uint32_t>();
    }
    const std::uint32_t part = index < placement_.nodes.size() ? placement_.nodes[index] : no_index;
    if (part == no_index) return {};
    if (kind.property == Property::morph_weights && import_.part(part).morph == no_index) return {};
    return {part};
  }

  void add_channel(Json animation, Json channel) {
    const std::string pointer = pointer_of(channel["target"]);
    if (pointer.empty()) return;  // An extension's, which has its own warning.
    const Animatable* kind = std::ranges::find_if(animatables, [&](const Animatable& known) {
      return pointer.starts_with(known.array) && pointer.ends_with(known.ending);
    });
    if (kind == std::end(animatables)) {
      return import_.warn(fmt::format("animating {} is not supported", pointer));
    }
    std::size_t index = SIZE_MAX;
    std::from_chars(pointer.data() + kind->array.size(), pointer.data() + pointer.size(), index);
    const std::vector<std::uint32_t> parts = parts_of(*kind, index);
    if (parts.empty()) return;
    const bool moves_map = kind->ending.starts_with("/KHR_texture_transform");
    if (moves_map && moved_maps_[{parts[0], kind->property}]++ > 0) return;

    const Json sampler =
        animation["samplers"].item(channel["sampler"].index_into(animation["samplers"]));
    const Accessor times(sampler["input"], buffers_, 1, 1);
    const Accessor values(sampler["output"], buffers_, kind->width, kind->width);
    if (times.count() == 0) return;
    for (const std::uint32_t part : parts) {
      import_.charge((times.count() + values.count() * kind->width) * sizeof(float));
      Track track{import_.path_of(part), kind->property,
                  interpolation_of(sampler["interpolation"])};
      if (kind->property == Property::visible) {
        read_keys(times, values, track);
        visibility_[part] = std::move(track);
      } else {
        tracks_.push_back(std::move(track));
        keys_.emplace_back(times, values);
      }
    }
  }

  void warn_of_still_maps(std::uint32_t part, int moved) {
    const auto& [name, material] = import_.blueprint().materials[import_.part(part).material];
    for (const auto map : detail::material_maps) moved -= (*material.*map).texture ? 1 : 0;
    if (moved >= 0) return;
    import_.warn(fmt::format("material \"{}\": one map's animation moves all of its maps", name));
  }

  Buffers& buffers_;
  const Placement& placement_;
  Import& import_;
  std::vector<Track> tracks_;
  std::vector<std::pair<Accessor, Accessor>> keys_;  // Times and values.
  std::map<std::uint32_t, Track> visibility_;
  std::map<std::pair<std::uint32_t, Property>, int> moved_maps_;
};

}  // namespace

void import_animations(Buffers& buffers, const Placement& placement, Import& import) {
  for (const Json animation : buffers.root()["animations"].items()) {
    ClipImporter(buffers, placement, import).run(animation);
  }
}

}  // namespace gnomon::io::gltf
