#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "meshes/gpu_mesh.hpp"
#include "resources/copy_cache.hpp"
#include "resources/custom_shader.hpp"
#include "resources/gpu_arrays.hpp"
#include "resources/shared_by_key.hpp"
#include "resources/texture_cache.hpp"

namespace gnomon::detail {

/// One Mesh's place on the GPU. Equal meshes share a GpuMesh until one is changed. From then on
/// that one has its own, which is refilled in place.
struct MeshCopy final : GpuCopy {
  std::size_t bytes() const override { return mesh ? mesh->bytes() : 0; }

  std::shared_ptr<GpuMesh> mesh;
  std::uint64_t revision = 0;
  bool is_own = false;
};

/// The GPU's copies of meshes, textures, shaders and arrays, for all scenes. Each getter first
/// brings its copy up to date, and may throw.
class ResourceCache {
 public:
  explicit ResourceCache(Programs& programs) : programs_(programs) {}

  std::shared_ptr<MeshCopy> mesh(const Mesh& source);
  std::shared_ptr<CustomShader> shader(const Shader& source, ShaderRole role);
  TextureCache& textures() { return textures_; }
  GpuArrays& arrays() { return arrays_; }

  void set_budget(std::size_t bytes) { copies_.set_budget(bytes); }
  void retire() { copies_.retire(); }
  std::size_t copy_count() const { return copies_.size(); }

 private:
  std::shared_ptr<CompiledShader> compile(const std::string& name, const std::string& text,
                                          ShaderRole role);

  Programs& programs_;
  MeshPool mesh_pool_;
  SharedByKey<std::uint64_t, GpuMesh> meshes_by_content_;
  SharedByKey<std::string, CompiledShader> shaders_by_content_;
  // A file that is loaded, dropped and loaded again finds its programs here.
  std::deque<std::shared_ptr<CompiledShader>> recent_shaders_;
  // By file, so that a typing error is survived also while nothing draws with the shader.
  std::map<std::pair<std::filesystem::path, ShaderRole>, std::string> last_good_texts_;
  CopyCache copies_;
  TextureCache textures_{copies_};
  GpuArrays arrays_;
};

}  // namespace gnomon::detail
