#pragma once

#include <functional>
#include <memory>

#include "gnomon/core/internal/channels.hpp"
#include "gnomon/scene/material.hpp"

#include "tracing/traced_mesh.hpp"

namespace gnomon::detail {

/// Some evenly spread texels of a texture. Rays take their mean, so they need no filter.
std::shared_ptr<const Image> thumbnail_of(const TextureData& texture);

/// What rays need of a material. To them every surface is matte, and has no shader.
class TracedMaterial {
 public:
  using Thumbnails = std::function<std::shared_ptr<const Image>(const Texture&)>;

  TracedMaterial(const MaterialData& material, const Thumbnails& thumbnails);

  /// With the vertices' colour, and alpha.
  Vec4 color_at(const TracedMesh& mesh, const TriangleHit& hit) const;
  Vec3 emission_at(const TracedMesh& mesh, const TriangleHit& hit) const;
  /// The share of rays that a point of this colour stops.
  float opacity_of(Vec4 color) const;

  bool opaque() const { return alpha_mode_ == AlphaMode::opaque && transmission_ == 0; }
  bool emits() const { return emission_ != Vec3(0); }
  bool unlit() const { return unlit_; }
  bool double_sided() const { return double_sided_; }
  /// The share of what it stops that it may scatter.
  float scattering() const { return 1 - transmission_; }

  friend bool operator==(const TracedMaterial&, const TracedMaterial&) = default;

 private:
  struct Map {
    Map(const TextureMap& map, const Thumbnails& thumbnails);
    Vec4 at(const TracedMesh& mesh, const TriangleHit& hit) const;
    friend bool operator==(const Map&, const Map&) = default;

    std::shared_ptr<const Image> image;
    Vec2 from_u;
    Vec2 from_v;
    Vec2 offset;
    int uv_set;
    std::array<Wrap, 2> wraps;
  };

  Vec4 color_;
  Vec3 emission_;
  Map color_map_;
  Map emissive_map_;
  AlphaMode alpha_mode_;
  float alpha_cutoff_;
  float transmission_;
  bool unlit_;
  bool double_sided_;
};

}  // namespace gnomon::detail
