#pragma once

#include <map>

#include "culling/layer_filter.hpp"
#include "tracing/traced_instance.hpp"

namespace gnomon::detail {

/// Copies a scene's solid models for other threads. Skinned and morphed ones, additive ones,
/// sprites and particles are left out: they would change the light in every frame, and add little
/// to it.
class SceneCapture {
 public:
  /// Follows a sync. The result is a new one only if something that rays meet has changed.
  const std::shared_ptr<const TracedGeometry>& update(const Drawables& drawables,
                                                      const LayerFilter& layers);

 private:
  /// The copies of resources, which last while some instance has them.
  template <class Copy>
  class Copies {
   public:
    template <class Data, class Make>
    std::shared_ptr<Copy> of(const Resource<Data>& resource, const Make& make);
    void sweep();

   private:
    std::map<std::uint64_t, std::weak_ptr<Copy>> by_revision_;
  };

  bool may_have_changed(const Drawables& drawables);
  std::shared_ptr<const TracedMaterial> copy_of(const Material& material);
  void add(const Drawables& drawables, std::uint32_t index, std::uint32_t layers,
           std::vector<TracedInstance>& instances);

  std::shared_ptr<const TracedGeometry> geometry_;
  std::uint64_t log_cursor_ = 0;
  std::uint64_t signature_ = 0;  // Of what changes without an entry in the scene's log.
  std::vector<bool> has_node_;

  Copies<TracedMesh> meshes_;
  Copies<const Image> thumbnails_;
  struct MaterialCopy {
    std::weak_ptr<const TracedMaterial> copy;
    std::uint64_t checked = 0;  // By `captures_`.
  };
  std::map<std::uint64_t, MaterialCopy> materials_;  // By id.
  std::uint64_t captures_ = 0;
};

}  // namespace gnomon::detail
