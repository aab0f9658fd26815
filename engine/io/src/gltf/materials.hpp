#pragma once

#include <array>
#include <map>

#include "gltf/buffers.hpp"

namespace gnomon::io::gltf {

/// Which TEXCOORD_n become a mesh's `uvs` and `second_uvs`.
using UvSets = std::array<std::uint64_t, 2>;

/// Imports materials and their images, each when it is first used.
class Materials {
 public:
  struct Imported {
    std::uint32_t index = no_index;
    UvSets uv_sets{0, 1};
  };

  Materials(Buffers& buffers, Import& import) : buffers_(buffers), import_(import) {}

  /// `index` may be missing.
  Imported get(Json index);
  /// By their numbers in the file.
  const std::map<std::size_t, Imported>& all() const { return materials_; }

 private:
  MaterialData read(Json material, UvSets& uv_sets);
  void read_specular_glossiness(Json extension, MaterialData& data);
  void read_layers(Json extensions, MaterialData& data);
  /// Its `uv_set` is still the file's number. With a `glossiness`, alpha times that is turned into
  /// roughness.
  TextureMap read_map(Json reference, std::optional<float> glossiness = {});
  /// An image that was found, and not yet decoded. Its size is empty if it cannot be read.
  struct Source {
    std::string name;
    LazyBytes bytes;
    Size size;
  };
  const Source& source(std::size_t number);
  Texture image(Json index, std::optional<float> glossiness);

  Buffers& buffers_;
  Import& import_;
  std::map<std::size_t, Imported> materials_;
  std::map<std::size_t, Source> sources_;
  std::map<std::pair<std::size_t, std::optional<float>>, Texture> images_;
};

}  // namespace gnomon::io::gltf
