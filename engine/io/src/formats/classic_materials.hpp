#pragma once

#include <map>

#include "import.hpp"

namespace gnomon::io {

/// An image as a material names it.
struct ImageReference {
  std::string name;  ///< Empty: there is none.
  LazyBytes embedded;
  bool is_uri = false;
  TextureMap layout;
  std::optional<int> channel;  ///< For a map of single numbers: 0 to 3 for red to alpha.
  bool inverted = false;       ///< For such a map, as gloss is to roughness.

  /// From how the file scales, then turns, then moves UVs whose V points up.
  void place(Vec2 scale, Angle rotation, Vec2 offset);
};

/// A material of the older formats, in which each quantity has a map of its own that replaces its
/// factor.
struct ClassicMaterial {
  std::string name = "DefaultMaterial";
  MaterialData data;
  ImageReference color;
  ImageReference opacity;
  ImageReference metallic;
  ImageReference roughness;
  ImageReference bump;  ///< Normals or heights.
  ImageReference occlusion;
  ImageReference emissive;

  void set_opacity(double value);
};

/// By Walter et al., "Microfacet Models for Refraction through Rough Surfaces", 2007, section 5.2.
float roughness_of_phong(double exponent);
/// These two bring any number into range.
float within_unit(double value);
Color color_from_linear(DVec3 channels);

/// Imports such materials, each when it is first used.
class ClassicMaterials {
 public:
  struct Imported {
    std::uint32_t index = no_index;
    /// Beside a texture, vertex colours are masks for some game's shader, or a copy of the texture.
    bool takes_colors = false;
  };

  explicit ClassicMaterials(Import& import) : import_(import) {}

  /// `material` is known by its address. Vertex colours replace its colour.
  Imported get(const ClassicMaterial& material, bool has_vertex_colors);
  Imported plain(bool has_vertex_colors) { return get(plain_, has_vertex_colors); }

 private:
  /// An image that was found, and not yet decoded.
  struct Source {
    std::string name;
    Size size;
    std::function<Image()> decode;
    std::function<StoredTexels()> read;  ///< If set, the same with a file's blocks kept.

    explicit operator bool() const { return decode || read; }
    StoredTexels texels() const { return read ? read() : decode(); }
  };

  void add_color_map(const ClassicMaterial& material, MaterialData& data);
  void add_other_maps(const ClassicMaterial& material, MaterialData& data);
  /// If the image can be read, it also sets how `map` lays it on.
  Source open(const ImageReference& image, TextureMap& map);
  Texture texture(const Source& source);

  Import& import_;
  ClassicMaterial plain_;
  std::map<std::pair<const ClassicMaterial*, bool>, Imported> materials_;
  std::map<std::string, Texture> textures_;
  std::map<std::uint64_t, std::shared_ptr<std::optional<bool>>> is_translucent_;  // By texture.
};

}  // namespace gnomon::io
