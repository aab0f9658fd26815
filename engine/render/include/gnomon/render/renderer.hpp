#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "gnomon/core/detail/change.hpp"
#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/gl_loader.hpp"
#include "gnomon/core/image.hpp"
#include "gnomon/render/pick.hpp"
#include "gnomon/render/render_texture.hpp"
#include "gnomon/render/settings.hpp"
#include "gnomon/render/stats.hpp"
#include "gnomon/render/target.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

struct DrawList;

namespace detail {
class RendererState;
}

/// Draws scenes with the OpenGL 4.5 context that is current when it is made. That context must be
/// current for every call, the destructor's too, so one thread at a time uses a renderer.
///
/// It may share the context with other code. It sets all the state that it relies on, and returns
/// with the target's framebuffer and viewport bound, no program or vertex array, and OpenGL's
/// defaults for blending, depth, culling, scissor and clip control. Texture, sampler and buffer
/// bindings are not restored.
class Renderer {
 public:
  /// Throws if the context is older than OpenGL 4.5.
  explicit Renderer(GlLoader loader, RenderSettings settings = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  const RenderSettings& settings() const;
  /// Takes effect at the next draw. Settings out of range throw, and change nothing.
  void set_settings(RenderSettings settings);
  /// Calls `change(RenderSettings&)` on a copy, then sets that.
  template <class Change>
  void edit(Change&& change) {
    RenderSettings changed = settings();
    detail::apply_change(std::forward<Change>(change), changed);
    set_settings(std::move(changed));
  }

  /// Fills the camera's viewport of the target with what it sees. `camera` is a node with a Camera
  /// in any scene. The picture does not depend on earlier ones. It is fastest to keep one renderer
  /// to one scene.
  void draw(const Scene& scene, Node camera, Target target);
  /// Draws an overlay's list over what the target holds. Its colours arrive exactly.
  void draw(const DrawList& list, Target target);

  /// What `draw` would show at a point, such as Input::pointer, or else at the nearest one within
  /// `radius`, at most 64. Both are logical pixels, from the target's top left. It draws nothing
  /// into the target, and waits for the GPU.
  std::optional<Pick> pick(const Scene& scene, Node camera, Target target, Vec2 pixel,
                           float radius = 0);

  /// Where to draw to change a texture. It lasts as long as the texture.
  Target target(const RenderTexture& texture);
  /// A target that the renderer owns. A call with another size frees it: do not use it after that.
  Target offscreen(Size size);
  /// Waits for the target's picture and returns it, with straight alpha.
  Image read(Target target);
  /// Waits until all that was drawn is done.
  void finish();

  /// Spreads the upload of new meshes and textures over frames: once a draw has uploaded this much,
  /// the remaining new models wait for the next. Without a limit, the default, none waits.
  void set_upload_limit(std::optional<std::size_t> bytes);

  /// Each `draw` changes them.
  const RenderStats& stats() const;
  const DeviceInfo& device() const;
  /// Waits after each pass, so that `stats().passes` holds true times. It slows drawing.
  void set_pass_timing(bool on);

 private:
  friend class detail::RendererState;

  detail::Owned<detail::RendererState> state_;
};

}  // namespace gnomon
