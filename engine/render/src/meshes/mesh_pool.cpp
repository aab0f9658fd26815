#include "meshes/mesh_pool.hpp"

#include <algorithm>

#include "meshes/range_allocator.hpp"

namespace gnomon::detail {
namespace {

// A larger mesh keeps the GPU busy for longer than its own draw call takes the CPU.
constexpr std::size_t most_pooled_vertices = 1 << 14;
constexpr std::size_t most_pooled_indices = 1 << 17;
// A page's buffers double until they hold so many of the largest.
constexpr std::size_t meshes_in_a_page = 32;

}  // namespace

struct MeshPool::Page {
  MeshBuffers buffers;
  RangeAllocator vertices{meshes_in_a_page * most_pooled_vertices};
  RangeAllocator indices{meshes_in_a_page * most_pooled_indices};
};

// Morph targets and scalars are tables of their own, which count vertices from the mesh's first.
bool MeshPool::suits(const MeshData& mesh) {
  std::size_t indices = mesh.indices.size();
  for (const DetailLevel& level : mesh.levels) indices += level.indices.size();
  return mesh.topology == Topology::triangles && mesh.morph_targets.empty() &&
         mesh.scalars.empty() && !mesh.positions.empty() &&
         mesh.positions.size() <= most_pooled_vertices && indices <= most_pooled_indices;
}

std::shared_ptr<MeshPool::Page> MeshPool::page_for(VertexLayout layout, std::size_t vertices,
                                                   std::size_t indices) {
  std::erase_if(pages_, [](const std::weak_ptr<Page>& page) { return page.expired(); });
  for (const std::weak_ptr<Page>& known : pages_) {
    std::shared_ptr<Page> page = known.lock();
    if (page->buffers.layout() == layout && page->vertices.has_room(vertices) &&
        page->indices.has_room(indices))
      return page;
  }
  auto page = std::make_shared<Page>();
  page->buffers.reset(layout, 0, 0);
  pages_.push_back(page);
  return page;
}

MeshPool::Part::Part(MeshPool& pool, const MeshData& mesh, std::span<const std::uint16_t> indices)
    : vertex_count_(mesh.positions.size()),
      index_count_(indices.size()),
      page_(pool.page_for(layout_of(mesh), vertex_count_, index_count_)),
      first_vertex_(page_->vertices.allocate(vertex_count_)),
      first_index_(page_->indices.allocate(index_count_)) {
  try {
    page_->buffers.grow(first_vertex_ + vertex_count_,
                        (first_index_ + index_count_) * sizeof(std::uint16_t));
  } catch (...) {
    release();
    throw;
  }
  page_->buffers.write(mesh, first_vertex_, std::as_bytes(indices),
                       first_index_ * sizeof(std::uint16_t));
}

void MeshPool::Part::release() {
  page_->vertices.release(first_vertex_, vertex_count_);
  page_->indices.release(first_index_, index_count_);
}

const MeshBuffers& MeshPool::Part::buffers() const { return page_->buffers; }

std::size_t MeshPool::Part::bytes() const {
  return vertex_count_ * vertex_bytes(buffers().layout()) + index_count_ * sizeof(std::uint16_t);
}

}  // namespace gnomon::detail
