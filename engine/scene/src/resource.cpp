#include "gnomon/scene/resource.hpp"

#include <array>
#include <atomic>
#include <mutex>

#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/internal/resource_log.hpp"
#include "gnomon/scene/material.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {
namespace {

std::atomic<std::uint64_t> revision_counter{0};

struct ResourceLog {
  std::mutex mutex;
  std::array<std::uint64_t, 16384> ring{};
  std::uint64_t end = 0;
};

ResourceLog& resource_log() {
  static auto& log = *new ResourceLog;  // Never destroyed, since a resource may be a static too.
  return log;
}

void log_resource(std::uint64_t id) {
  ResourceLog& log = resource_log();
  const std::scoped_lock lock(log.mutex);
  log.ring[log.end++ % log.ring.size()] = id;
}

}  // namespace

std::uint64_t next_revision() { return ++revision_counter; }
std::uint64_t latest_revision() { return revision_counter; }

ResourceCell::~ResourceCell() {
  if (watched.load(std::memory_order_relaxed)) log_resource(id);
}

void ResourceCell::note_change() {
  revision = next_revision();
  if (watched.load(std::memory_order_relaxed)) log_resource(id);
}

ResourceLogReader::ResourceLogReader() {
  ResourceLog& log = resource_log();
  const std::scoped_lock lock(log.mutex);
  cursor_ = log.end;
}

const std::vector<std::uint64_t>* ResourceLogReader::read() {
  ResourceLog& log = resource_log();
  const std::scoped_lock lock(log.mutex);
  const std::uint64_t from = std::exchange(cursor_, log.end);
  if (log.end - from > log.ring.size()) return nullptr;
  ids_.clear();
  for (std::uint64_t i = from; i < log.end; ++i) ids_.push_back(log.ring[i % log.ring.size()]);
  return &ids_;
}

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

Size TextureData::size() const { return blocks ? blocks->size : image.size; }

Rgba8 TextureData::at(int x, int y) const {
  return blocks ? detail::BlockReader(*blocks).at(x, y) : image.at(x, y);
}

}  // namespace gnomon
