// FBX, OBJ, Collada, STL and PLY: from Assimp's scene to a blueprint.

#include <algorithm>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/require.hpp"

#include "assimp/animations.hpp"
#include "assimp/materials.hpp"
#include "assimp/meshes.hpp"

namespace gnomon::io {
namespace assimp {
namespace {

Format format_of(const std::filesystem::path& path) {
  const std::string extension = detail::lower_case_extension(path);
  return extension == ".fbx"   ? Format::fbx
         : extension == ".obj" ? Format::obj
         : extension == ".dae" ? Format::collada
         : extension == ".stl" ? Format::stl
                               : Format::ply;
}

template <class Value>
Value metadata(const aiScene& scene, const std::string& key, Value value) {
  if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, value);
  return value;
}

/// FBX names the file's axes that point right, up and to the front, and its unit in centimetres.
glm::dmat4 metres_from_fbx(const aiScene& scene) {
  const double unit =
      metadata(scene, "UnitScaleFactor", metadata(scene, "UnitScaleFactor", 1.0F) * 1.0) / 100;
  glm::dmat3 axes(0);
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    axes[std::clamp(metadata(scene, name, row), 0, 2)][row] =
        metadata(scene, name + "Sign", 1) < 0 ? -1 : 1;
    ++row;
  }
  detail::require_positive("its UnitScaleFactor", unit);
  return {(glm::determinant(axes) == 0 ? glm::dmat3(1) : axes) * unit};
}

/// What takes the file's space to metres with +Y up.
glm::dmat4 metres_from_file(const aiScene& scene, Format format, const ModelOptions& options) {
  if (format == Format::fbx) return metres_from_fbx(scene);
  if (format == Format::collada) return matrix_of(scene.mRootNode->mTransformation);  // By Assimp.
  const UpAxis up = options.up_axis.value_or(format == Format::stl ? UpAxis::z : UpAxis::y);
  return {(up == UpAxis::z ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1)) *
          options.unit};
}

/// The Transform that points +Z along `direction`.
Transform aimed(const aiVector3D& direction, const aiVector3D& up) {
  const auto usable = [](Vec3 vector, Vec3 otherwise) {
    return glm::length(vector) > 0 && std::isfinite(glm::length(vector)) ? vector : otherwise;
  };
  return {.rotation = rotation_towards(usable(vector_of(direction), {0, 0, 1}),
                                       usable(vector_of(up), {0, 1, 0}))};
}

class SceneImporter {
 public:
  SceneImporter(const aiScene& scene, Format format, Import& import)
      : scene_(scene), format_(format), import_(import), materials_(scene, format, import) {}

  void run() {
    place_nodes();
    for (const auto& [node, part] : placed_) attach_meshes(*node, part);
    for (const aiCamera* camera : items_of(scene_.mCameras, scene_.mNumCameras))
      add_camera(*camera);
    for (const aiLight* light : items_of(scene_.mLights, scene_.mNumLights)) add_light(*light);
    for (const aiAnimation* animation : items_of(scene_.mAnimations, scene_.mNumAnimations)) {
      import_animation(*animation, parts_, import_);
    }
  }

 private:
  void place_nodes();
  void attach_meshes(const aiNode& node, std::uint32_t part);
  const std::vector<Surface>& surfaces_of(unsigned index);
  std::uint32_t add_skin(const aiMesh& mesh, std::uint32_t part);
  void add_camera(const aiCamera& from);
  void add_light(const aiLight& from);

  const aiScene& scene_;
  Format format_;
  Import& import_;
  Materials materials_;
  float unit_ = 1;
  std::vector<std::pair<const aiNode*, std::uint32_t>> placed_;
  PartsByName parts_;
  std::map<unsigned, std::vector<Surface>> surfaces_;  // By Assimp's mesh.
};

void SceneImporter::place_nodes() {
  const aiNode& root = *scene_.mRootNode;
  const Transform correction =
      decompose(metres_from_file(scene_, format_, import_.options()), import_);
  unit_ = correction.scale.y;
  // Assimp names the root after the file, or after nothing in it. It is there in every case, so
  // that paths do not depend on the units of an export.
  placed_.emplace_back(&root, import_.add_part(no_index, "root", correction));
  for (std::size_t i = 0; i < placed_.size(); ++i) {
    const auto [parent, parent_part] = placed_[i];
    parts_.try_emplace(text_of(parent->mName), parent_part);
    for (const aiNode* node : items_of(parent->mChildren, parent->mNumChildren)) {
      const Transform transform = decompose(matrix_of(node->mTransformation), import_);
      placed_.emplace_back(node, import_.add_part(parent_part, text_of(node->mName), transform));
    }
  }
}

const std::vector<Surface>& SceneImporter::surfaces_of(unsigned index) {
  const auto [entry, is_new] = surfaces_.try_emplace(index);
  if (is_new) {
    const aiMesh& mesh = *scene_.mMeshes[index];
    const std::uint32_t material = materials_.get(mesh);
    // Beside a texture, vertex colours are masks for some game's shader, or a copy of the texture.
    const bool with_colors = !import_.blueprint().materials[material].handle->color_map.texture;
    for (const std::uint32_t piece : import_mesh(mesh, format_, with_colors, import_)) {
      entry->second.push_back({piece, material});
    }
  }
  return entry->second;
}

void SceneImporter::attach_meshes(const aiNode& node, std::uint32_t part) {
  std::vector<Surface> surfaces;
  Morph morph;
  for (const unsigned index : items_of(node.mMeshes, node.mNumMeshes)) {
    if (index >= scene_.mNumMeshes)
      throw Error(fmt::format("node \"{}\": it has no mesh {}", text_of(node.mName), index));
    const aiMesh& mesh = *scene_.mMeshes[index];
    const std::uint32_t skin = mesh.HasBones() ? add_skin(mesh, part) : no_index;
    for (const Surface& surface : surfaces_of(index))
      surfaces.push_back({surface.mesh, surface.material, skin});
    morph.weights.resize(std::max<std::size_t>(morph.weights.size(), mesh.mNumAnimMeshes));
  }
  if (!morph.weights.empty()) {
    import_.part(part).morph = import_.blueprint().morphs.size();
    import_.blueprint().morphs.push_back(std::move(morph));
  }
  import_.add_surfaces(part, surfaces);
}

std::uint32_t SceneImporter::add_skin(const aiMesh& mesh, std::uint32_t part) {
  import_.charge(mesh.mNumBones * sizeof(Mat4));
  Blueprint::Skeleton skeleton;
  for (const aiBone* bone : items_of(mesh.mBones, mesh.mNumBones)) {
    const auto joint = parts_.find(text_of(bone->mName));
    if (joint == parts_.end())
      import_.warn(fmt::format("the bone \"{}\" has no node", text_of(bone->mName)));
    skeleton.joints.push_back(joint == parts_.end() ? part : joint->second);
    skeleton.joint_from_mesh.push_back(joint == parts_.end() ? Mat4(1)
                                                             : matrix_of(bone->mOffsetMatrix));
  }
  skeleton.joints.push_back(part);
  skeleton.joint_from_mesh.emplace_back(1);
  Skin{std::vector<Node>(skeleton.joints.size()), skeleton.joint_from_mesh}.validate();
  import_.blueprint().skins.push_back(std::move(skeleton));
  return import_.blueprint().skins.size() - 1;
}

void SceneImporter::add_camera(const aiCamera& from) {
  const auto parent = parts_.find(text_of(from.mName));
  const float aspect = from.mAspect > 0 ? from.mAspect : 16.0F / 9;
  const Angle field_of_view = radians(2 * std::atan(std::tan(from.mHorizontalFOV / 2) / aspect));
  if (parent == parts_.end() || !(field_of_view > 1_deg && field_of_view < 179_deg)) {
    import_.warn(fmt::format("the camera \"{}\" has no usable lens", text_of(from.mName)));
    return;
  }
  Camera camera{.field_of_view = field_of_view};
  if (const float near = from.mClipPlaneNear * unit_; near > 0 && std::isfinite(near))
    camera.near_plane = near;
  const std::uint32_t part =
      import_.add_part(parent->second, "camera", aimed(-from.mLookAt, from.mUp));
  import_.part(part).camera = import_.blueprint().cameras.size();
  import_.blueprint().cameras.push_back(camera);
}

void SceneImporter::add_light(const aiLight& from) {
  const auto parent = parts_.find(text_of(from.mName));
  const aiColor3D color = from.mColorDiffuse;
  const float strength = std::max({color.r, color.g, color.b});
  if (from.mType != aiLightSource_DIRECTIONAL && from.mType != aiLightSource_POINT &&
      from.mType != aiLightSource_SPOT) {
    import_.warn("ambient and area lights are not supported");
    return;
  }
  if (parent == parts_.end() || !(strength > 0) || std::min({color.r, color.g, color.b}) < 0)
    return;
  Light light{.type = from.mType == aiLightSource_DIRECTIONAL ? LightType::directional
                      : from.mType == aiLightSource_SPOT      ? LightType::spot
                                                              : LightType::point,
              .color = {color.r / strength, color.g / strength, color.b / strength},
              .intensity = strength};
  if (light.type == LightType::spot) {  // Assimp's cones are measured from side to side.
    light.outer_cone = std::clamp(radians(from.mAngleOuterCone / 2), 0_deg, 90_deg);
    light.inner_cone = std::clamp(radians(from.mAngleInnerCone / 2), 0_deg, light.outer_cone);
  }
  light.validate();
  const std::uint32_t part =
      import_.add_part(parent->second, "light", aimed(from.mDirection, from.mUp));
  import_.part(part).light = import_.blueprint().lights.size();
  import_.blueprint().lights.push_back(light);
}

}  // namespace
}  // namespace assimp

Blueprint import_with_assimp(Import& import) {
  const assimp::Format format = assimp::format_of(import.sources().model());
  Assimp::Importer importer;
  const aiScene& scene = assimp::read_scene(importer, format, import);
  assimp::SceneImporter(scene, format, import).run();
  if (import.blueprint().parts.size() == 1 && import.blueprint().meshes.empty()) {
    throw Error("there is nothing in it");
  }
  return import.finish();
}

}  // namespace gnomon::io
