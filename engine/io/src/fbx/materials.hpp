#pragma once

#include "fbx/objects.hpp"
#include "formats/classic_materials.hpp"

namespace gnomon::io::fbx {

/// Reads Lambert and Phong materials, and the PBR ones of Maya, 3ds Max and Blender.
class Materials {
 public:
  Materials(const Objects& objects, Import& import);

  /// `material` may be null. Textures whose UV set is named `second_uvs` take the second.
  ClassicMaterials::Imported get(const Object* material, std::string_view second_uvs,
                                 bool has_vertex_colors);

 private:
  void read_factors(const Object& from, ClassicMaterial& material) const;
  void read_maps(const Object& from, std::string_view second_uvs, ClassicMaterial& material);
  ImageReference image_of(const Object& texture, std::string_view second_uvs);
  LazyBytes content_of(const Object& video);

  bool by_blender_;
  Import& import_;
  ClassicMaterials materials_;
  std::map<std::pair<const Object*, std::string_view>, ClassicMaterial> read_;
  /// By file name, since only the first of several uses of an image holds it.
  std::map<std::string_view, const Object*> videos_;
  std::map<const Object*, LazyBytes> contents_;
};

}  // namespace gnomon::io::fbx
