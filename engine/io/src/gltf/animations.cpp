#include "gltf/animations.hpp"

#include <algorithm>

#include "gltf/accessor.hpp"

namespace gnomon::io::gltf {
namespace {

std::optional<Track::Property> property_of(std::string_view path) {
  if (path == "translation") return Track::Property::position;
  if (path == "rotation") return Track::Property::rotation;
  if (path == "scale") return Track::Property::scale;
  if (path == "weights") return Track::Property::morph_weights;
  return {};
}

Track::Interpolation interpolation_of(Json json) {
  const std::string_view name = json.text("LINEAR");
  if (name == "STEP") return Track::Interpolation::step;
  if (name == "CUBICSPLINE") return Track::Interpolation::cubic;
  if (name != "LINEAR") json.fail("must be LINEAR, STEP or CUBICSPLINE");
  return Track::Interpolation::linear;
}

void import_animation(Json animation, Buffers& buffers, std::span<const std::uint32_t> part_of_node,
                      Import& import) {
  std::vector<Track> tracks;
  std::vector<std::pair<Accessor, Accessor>> keys;  // Times and values.
  for (const Json channel : animation["channels"].items()) {
    const Json target = channel["target"];
    const auto property = property_of(target["path"].text());
    if (!property || !target["node"]) continue;  // An extension's, which has its own warning.
    const std::uint32_t part = part_of_node[target["node"].index_into(buffers.root()["nodes"])];
    if (part == no_index) continue;
    const bool weights = property == Track::Property::morph_weights;
    if (weights && import.part(part).morph == no_index) continue;

    const Json sampler =
        animation["samplers"].item(channel["sampler"].index_into(animation["samplers"]));
    const int width = weights ? 1 : property == Track::Property::rotation ? 4 : 3;
    const Accessor times(sampler["input"], buffers, 1, 1);
    const Accessor values(sampler["output"], buffers, width, width);
    if (times.count() == 0) continue;
    import.charge((times.count() + values.count() * width) * sizeof(float));
    tracks.push_back({import.path_of(part), *property, interpolation_of(sampler["interpolation"])});
    keys.emplace_back(times, values);
  }
  const auto decode = [keys](std::size_t index, Track& track) {
    track.times = keys[index].first.read_numbers();
    track.values = keys[index].second.read_numbers();
    // Some exporters keep the frames before a timeline's start.
    for (float& time : track.times) time = std::max(time, 0.0F);
  };
  import.add_clip(animation["name"].text(""), std::move(tracks), decode);
}

}  // namespace

void import_animations(Buffers& buffers, std::span<const std::uint32_t> part_of_node,
                       Import& import) {
  for (const Json animation : buffers.root()["animations"].items()) {
    import_animation(animation, buffers, part_of_node, import);
  }
}

}  // namespace gnomon::io::gltf
