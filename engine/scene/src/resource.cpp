#include "gnomon/scene/resource.hpp"

#include <atomic>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/material.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {
namespace {

std::atomic<std::uint64_t> revision_counter{0};

}  // namespace

std::uint64_t next_revision() { return ++revision_counter; }
std::uint64_t latest_revision() { return revision_counter; }

}  // namespace gnomon::detail

namespace gnomon {

Clip clip(ClipData data) { return Clip(std::move(data)); }
Material material(MaterialData data) { return Material(std::move(data)); }
Mesh mesh(MeshData data) { return Mesh(std::move(data)); }
Shader shader(std::string source) { return Shader({.source = std::move(source)}); }
Texture texture(Image image) { return Texture({.image = std::move(image)}); }
Texture texture(std::shared_ptr<PixelSource> source) {
  return Texture({.source = std::move(source)});
}

}  // namespace gnomon
