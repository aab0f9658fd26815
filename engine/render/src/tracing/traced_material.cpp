#include "tracing/traced_material.hpp"

#include <algorithm>
#include <cmath>

namespace gnomon::detail {
namespace {

int texel_at(float coordinate, Wrap wrap, int size) {
  if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
  if (wrap == Wrap::mirror) coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
  return coordinate > 0 ? std::min(static_cast<int>(std::min(coordinate, 1.0F) * size), size - 1)
                        : 0;
}

}  // namespace

std::shared_ptr<const Image> thumbnail_of(const TextureData& texture) {
  constexpr int longest_side = 128;
  const auto [width, height] = texture.size();
  // A live texture's pixels are on the GPU, or with another thread.
  if (texture.source || texture.size().empty())
    return std::make_shared<Image>(Size{1, 1}, Rgba8{160, 160, 160, 255});
  Image small({std::min(width, longest_side), std::min(height, longest_side)});
  // The place within each block varies, so that no fine pattern keeps in step with the samples.
  const auto source = [](int at, int across, int from, int to) {
    return std::min(static_cast<int>((at + glm::fract(0.618F * across)) * from / to), from - 1);
  };
  for (int y = 0; y < small.size.height; ++y) {
    for (int x = 0; x < small.size.width; ++x) {
      small.at(x, y) = texture.at(source(x, y, width, small.size.width),
                                  source(y, x + y, height, small.size.height));
    }
  }
  return std::make_shared<Image>(std::move(small));
}

TracedMaterial::Map::Map(const TextureMap& map, const Thumbnails& thumbnails)
    : image(map.texture ? thumbnails(map.texture) : nullptr),
      from_u(Vec2(std::cos(map.rotation.radians()), -std::sin(map.rotation.radians())) *
             map.scale.x),
      from_v(Vec2(std::sin(map.rotation.radians()), std::cos(map.rotation.radians())) *
             map.scale.y),
      offset(map.offset),
      uv_set(map.uv_set),
      wraps{map.wrap_u, map.wrap_v} {}

Vec4 TracedMaterial::Map::at(const TracedMesh& mesh, const TriangleHit& hit) const {
  if (!image) return Vec4(1);
  const Vec2 uv = mesh.uv(hit, uv_set);
  const Vec2 place = from_u * uv.x + from_v * uv.y + offset;
  const Color color = to_color(image->at(texel_at(place.x, wraps[0], image->size.width),
                                         texel_at(place.y, wraps[1], image->size.height)));
  return {channels_of(color), color.a};
}

TracedMaterial::TracedMaterial(const MaterialData& material, const Thumbnails& thumbnails)
    : color_(channels_of(material.color), material.color.a),
      emission_(material.unlit
                    ? Vec3(0)
                    : glm::min(channels_of(material.emissive) * material.emissive_strength, 1e20F)),
      color_map_(material.color_map, thumbnails),
      emissive_map_(material.emissive_map, thumbnails),
      alpha_mode_(material.alpha_mode),
      alpha_cutoff_(material.alpha_cutoff),
      transmission_(material.unlit ? 0 : material.transmission * (1 - material.metallic)),
      unlit_(material.unlit),
      double_sided_(material.double_sided) {}

Vec4 TracedMaterial::color_at(const TracedMesh& mesh, const TriangleHit& hit) const {
  return color_ * mesh.color(hit) * color_map_.at(mesh, hit);
}

Vec3 TracedMaterial::emission_at(const TracedMesh& mesh, const TriangleHit& hit) const {
  return emits() ? emission_ * Vec3(emissive_map_.at(mesh, hit)) : Vec3(0);
}

float TracedMaterial::opacity_of(Vec4 color) const {
  float coverage = alpha_mode_ == AlphaMode::opaque ? 1 : color.a;
  if (alpha_mode_ == AlphaMode::cut_out) coverage = color.a >= alpha_cutoff_ ? 1 : 0;
  return coverage * (1 - transmission_ * std::min(luminance_of(color), 1.0F));
}

}  // namespace gnomon::detail
