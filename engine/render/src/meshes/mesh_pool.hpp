#pragma once

#include <memory>
#include <vector>

#include "meshes/mesh_buffers.hpp"

namespace gnomon::detail {

/// Packs small meshes into shared buffers, so that one call can draw many different ones.
class MeshPool {
  struct Page;

 public:
  /// A mesh's part of a page. The page goes with its last part.
  class Part {
   public:
    Part(MeshPool& pool, const MeshData& mesh, std::span<const std::uint16_t> indices);
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part() { release(); }

    const MeshBuffers& buffers() const;
    std::size_t first_vertex() const { return first_vertex_; }
    std::size_t first_index() const { return first_index_; }
    std::size_t bytes() const;

   private:
    void release();

    std::size_t vertex_count_;
    std::size_t index_count_;
    std::shared_ptr<Page> page_;
    std::size_t first_vertex_;
    std::size_t first_index_;
  };

  static bool suits(const MeshData& mesh);

 private:
  std::shared_ptr<Page> page_for(VertexLayout layout, std::size_t vertices, std::size_t indices);

  std::vector<std::weak_ptr<Page>> pages_;
};

}  // namespace gnomon::detail
