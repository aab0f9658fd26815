#pragma once

#include <array>
#include <span>
#include <vector>

#include "gnomon/core/draw_list.hpp"

#include "resources/source_textures.hpp"

namespace gnomon::detail {

/// The instanced vertex attributes of overlay/quad.vert.glsl.
struct Quad {
  Affine target_from_local;
  float radius = 0;
  float border_width = 0;
  std::array<Vec2, 2> corners{};
  Vec4 color{1};
  Vec4 border_color{0};
};

/// One thing to draw. A layer's step is followed by those of its contents.
struct CompositeStep {
  enum class Kind : std::uint8_t { box, picture, aligned_picture, marks, layer };

  Kind kind = Kind::box;
  std::size_t quad = 0;  ///< A layer's clip is the quad after its own.
  const gpu::Texture* texture = nullptr;
  const DrawMarks* marks = nullptr;

  const BeginLayer* layer = nullptr;
  std::size_t inner_steps = 0;
  Rect content;                 ///< Whole pixels of the target, as is `surface`.
  Rect surface;                 ///< The content and its shadow.
  std::uint64_t signature = 0;  ///< Changes when the surface's pixels would.
};

/// A draw list with the newest pictures in place, without what is out of view, and with the
/// bounds of each layer.
class CompositePlan {
 public:
  void build(const DrawList& list, Size target, SourceTextures& textures);

  std::span<const CompositeStep> steps() const { return steps_; }
  std::span<const Quad> quads() const { return quads_; }

 private:
  /// What has been added to a layer so far.
  struct Scope {
    Rect visible;
    Rect bounds;
    std::uint64_t signature = 0;
  };

  void add_commands(Scope& scope);
  void add(const DrawPicture& picture, Scope& scope);
  void add(const DrawBox& box, Scope& scope);
  void add(const DrawMarks& marks, Scope& scope);
  void add(const BeginLayer& layer, Scope& scope);
  void add(const EndLayer& /*end*/, Scope& /*scope*/) {}
  void add_quad(CompositeStep step, const Quad& quad, Scope& scope);

  std::vector<CompositeStep> steps_;
  std::vector<Quad> quads_;
  std::span<const DrawCommand> pending_;
  SourceTextures* textures_ = nullptr;
};

}  // namespace gnomon::detail
