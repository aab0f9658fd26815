#pragma once

#include <array>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gnomon/core/internal/file_stamp.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/internal/material_maps.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon::detail {

/// The name is unique among a file's resources of one kind. It is how a resource is recognised
/// after the file was exported again.
template <class Handle>
struct Named {
  std::string name;
  Handle handle;
};

/// All that a model file holds, ready to be copied into scenes.
struct Blueprint {
  /// A node. Its numbers index the arrays below, and nodes with the same light, skin or morph share
  /// that component.
  struct Part {
    std::string name;  ///< Unique among its siblings, not empty, and without a slash.
    std::uint32_t parent = no_index;
    Transform transform;
    std::uint32_t mesh = no_index;
    std::uint32_t material = no_index;
    std::uint32_t camera = no_index;
    std::uint32_t light = no_index;
    std::uint32_t skin = no_index;
    std::uint32_t morph = no_index;
    bool visible = true;
    bool hides_with_parent = true;
    bool casts_shadows = true;
    /// What a scene file of version 1 may call it: a Collada id, a numbered FBX name, or the first
    /// word of an OBJ name.
    std::string alias;
    std::uint32_t variants = no_index;
  };
  /// A part's mesh and material, by the number of each variant that changes them. The mesh differs
  /// where the material needs other UVs.
  using Variants = std::map<std::size_t, std::pair<std::uint32_t, std::uint32_t>>;
  struct Skeleton {
    std::vector<std::uint32_t> joints;  ///< Parts.
    std::vector<Mat4> joint_from_mesh;
  };

  std::vector<Part> parts;  ///< Parents before children.
  std::vector<Named<Mesh>> meshes;
  std::vector<Named<Material>> materials;
  std::vector<Named<Texture>> textures;
  std::vector<Named<Clip>> clips_by_name;
  std::vector<Clip> clips;  ///< The same handles.
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<Skeleton> skins;
  std::vector<Morph> morphs;
  std::vector<Variants> variants;
  std::vector<std::string> variant_names;

  /// The materials as the file has them, whatever the program has done to them since.
  std::vector<MaterialData> materials_as_loaded;
  /// A resource with a later revision was changed by the program.
  std::uint64_t revision = 0;

  std::vector<std::string> warnings;
  std::vector<std::string> texture_faults;  ///< Those warnings that cost a texture.
  std::vector<FileStamp> files;             ///< All that were read, or looked for in vain.
  bool names_far_files = false;  ///< Images or materials that only a scene file's model may read.
  bool has_far_buffers = false;  ///< It has read a buffer outside its own folder.

  /// The path from the top of a copy to a part.
  std::string path_of(std::uint32_t part) const;

  template <class Data>
  const std::vector<Named<Resource<Data>>>& named() const {
    return std::get<const std::vector<Named<Resource<Data>>>&>(
        std::tie(meshes, materials, textures, clips_by_name));
  }

  Model model_of(const Part& part) const {
    return {.mesh = meshes[part.mesh].handle,
            .material = part.material == no_index ? Material() : materials[part.material].handle,
            .visible = part.visible,
            .casts_shadows = part.casts_shadows};
  }
};

}  // namespace gnomon::detail
