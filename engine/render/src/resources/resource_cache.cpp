#include "resources/resource_cache.hpp"

#include <fmt/format.h>

#include "gnomon/core/log.hpp"

namespace gnomon::detail {

std::shared_ptr<MeshCopy> ResourceCache::mesh(const Mesh& source) {
  std::shared_ptr<MeshCopy> copy = copies_.use<MeshCopy>(source);
  const std::uint64_t revision = source.revision();
  if (copy->revision == revision) return copy;
  if (copy->is_own) {
    copy->mesh->assign(*source, revision);
  } else if (copy->mesh) {
    copy->mesh = std::make_shared<GpuMesh>(*source, revision, nullptr);
    copy->is_own = true;
  } else {
    const std::uint64_t hash = content_hash(*source);
    copy->mesh = meshes_by_content_.get(
        hash, [&] { return std::make_unique<GpuMesh>(*source, hash, &mesh_pool_); });
  }
  copy->revision = revision;
  return copy;
}

std::shared_ptr<CompiledShader> ResourceCache::compile(const std::string& name,
                                                       const std::string& text, ShaderRole role) {
  bool is_new = false;
  auto compiled =
      shaders_by_content_.get(fmt::format("{}\n{}\n{}", static_cast<int>(role), name, text), [&] {
        is_new = true;
        return std::make_unique<CompiledShader>(name, text, role, programs_);
      });
  constexpr std::size_t recent_count = 8;
  if (is_new) recent_shaders_.push_back(compiled);
  if (recent_shaders_.size() > recent_count) recent_shaders_.pop_front();
  return compiled;
}

std::shared_ptr<CustomShader> ResourceCache::shader(const Shader& source, ShaderRole role) {
  std::shared_ptr<CustomShader> copy =
      copies_.use<CustomShader>(source, static_cast<std::uint64_t>(role));
  if (copy->revision == source.revision()) return copy;
  const std::filesystem::path& path = source->path;
  const std::string name = path.empty() ? "shader" : path.string();
  try {
    copy->compiled = compile(name, source->source, role);
    if (!path.empty()) last_good_texts_[{path, role}] = source->source;
  } catch (const Error& error) {
    if (!copy->compiled) {
      const auto last_good = last_good_texts_.find({path, role});
      if (last_good == last_good_texts_.end()) throw;
      copy->compiled = compile(name, last_good->second, role);
    }
    warn(fmt::format("{}; keeping the last shader that compiled", error.what()));
  }
  copy->revision = source.revision();
  return copy;
}

}  // namespace gnomon::detail
