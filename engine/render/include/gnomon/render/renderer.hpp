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
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

struct DrawList;

namespace detail {
class RendererState;
}

/// What Renderer::warm_up prepares besides the scene, and how long a call may take.
struct WarmUpOptions {
  std::vector<Model> models;          ///< That are to be added in play.
  std::vector<Light> lights;          ///< Likewise: point and spot lights.
  std::optional<Seconds> time_limit;  ///< Unset: the call returns when all is ready.
  bool decals = false;                ///< Whether any are to be added.
};

/// Draws scenes with the OpenGL 4.5 context that is current when it is made. That context must be
/// current for every call, the destructor's too, so one thread at a time uses a renderer. A call
/// without it throws, as does any after a reset of the GPU.
///
/// It may share the context with other code. It sets all the state that it relies on, and returns
/// with the target's framebuffer and viewport bound, no program or vertex array, and OpenGL's
/// defaults for blending, depth, culling, scissor and clip control. Texture, image, sampler and
/// buffer bindings are not restored.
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
  /// in any scene. The picture does not depend on earlier ones, but see `set_live`.
  void draw(const Scene& scene, Node camera, Target target);
  /// Draws an overlay's list over what the target holds. Its colours arrive exactly.
  void draw(const DrawList& list, Target target);

  /// Fills all of the target with the settings' background.
  void clear(Target target);

  /// Uploads a scene's meshes and textures, hidden ones too, and compiles the programs that draw it
  /// with the present settings, so that none of that happens in play. Returns the share that is
  /// done, from 0 to 1: with a time limit, call it in each frame of a loading screen until it is 1.
  float warm_up(const Scene& scene, const WarmUpOptions& options = {});

  /// What `draw` would show at a point, such as Input::pointer, or else at the nearest one within
  /// `radius`, at most 64. Both are logical pixels, from the target's top left. It draws nothing
  /// into the target, and waits for the GPU.
  std::optional<Pick> pick(const Scene& scene, Node camera, Target target, Vec2 pixel,
                           float radius = 0);

  /// Where to draw to change a texture. It lasts as long as the texture.
  Target target(const RenderTexture& texture);
  /// The name of its OpenGL texture: premultiplied sRGB in GL_RGBA8, with the bottom row first.
  std::uint32_t gl_texture(const RenderTexture& texture);
  /// Lets materials and overlays show a GL_TEXTURE_2D of yours, as it is at each draw. It has the
  /// form above, or any other that OpenGL can draw into. It stays yours, and must outlive the
  /// result.
  RenderTexture wrap_gl_texture(std::uint32_t name);
  /// A target that the renderer owns, transparent at first. A call with another size frees it: do
  /// not use it after that.
  Target offscreen(Size size);
  /// Waits for the target's picture and returns it, with straight alpha.
  Image read(Target target);
  /// Waits until all that was drawn is done.
  void finish();

  /// Spreads the upload of new meshes and textures over frames: once a draw has uploaded this much,
  /// the remaining new models wait for the next. Without a limit, the default, none waits.
  void set_upload_limit(std::optional<std::size_t> bytes);
  /// How much the GPU keeps of meshes and textures that no scene draws, but whose handles live on.
  /// Beyond it the longest unused go. 256 MiB by default.
  void set_cache_budget(std::size_t bytes);
  /// On, a draw avoids waiting, and may build on those that a camera drew into the same target
  /// before. Indirect light follows a change over some frames, exposure can adapt, and
  /// AntiAliasing::taa costs one picture a frame. A model or a lamp that needs a new program stays
  /// away until that is ready, where the driver compiles in the background. App turns it on in a
  /// window.
  void set_live(bool on);

  /// Each `draw` changes them.
  const RenderStats& stats() const;
  const DeviceInfo& device() const;
  /// Makes `stats().passes` hold the times on the GPU. Each draw then waits for it.
  void set_pass_timing(bool on);

  /// @private How often the window has been drawn into.
  std::uint64_t window_draws() const;

 private:
  friend class detail::RendererState;

  detail::Owned<detail::RendererState> state_;
};

}  // namespace gnomon
