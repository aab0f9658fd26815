#pragma once

#include <map>

#include "assimp/reader.hpp"

namespace gnomon::io::assimp {

/// Turns the Phong materials of the older formats into metallic-roughness ones.
class Materials {
 public:
  Materials(const aiScene& scene, Format format, Import& import)
      : scene_(scene), format_(format), import_(import) {}

  /// The material for `mesh`, imported when it is first used.
  std::uint32_t get(const aiMesh& mesh);

 private:
  /// An image that was found, and not yet decoded.
  struct Source {
    std::string name;
    Size size;
    std::function<Image()> decode;

    explicit operator bool() const { return static_cast<bool>(decode); }
  };

  MaterialData read(const aiMaterial& material);
  void read_maps(const aiMaterial& material, MaterialData& data);
  Source find(const aiMaterial& material, std::initializer_list<aiTextureType> types,
              TextureMap& map);
  Source open(const aiString& written);
  Texture texture(const Source& source);

  const aiScene& scene_;
  Format format_;
  Import& import_;
  std::map<std::pair<unsigned, bool>, std::uint32_t> materials_;
  std::map<std::string, Texture> textures_;
};

}  // namespace gnomon::io::assimp
