#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

class Overlay;
class Renderer;

/// One attempt to reload a file.
struct Reload {
  std::filesystem::path path;
  std::string error;  ///< Empty if it worked. Otherwise the old content stays.
};

/// What HotReload watches besides a scene.
struct ReloadTargets {
  Overlay* overlay = nullptr;          ///< Its artwork and pictures.
  const Renderer* renderer = nullptr;  ///< The shaders of its effects.
};

/// Updates models, textures from load_texture, shaders from load_shader, and an overlay's artwork
/// and pictures, in place, when their files change. A file is read in the background, once it has
/// stopped changing. Use it on the thread that has the scene.
class HotReload {
 public:
  /// It looks at the disk at most once in `interval`, of real time.
  explicit HotReload(Seconds interval = 250ms);
  HotReload(HotReload&&) noexcept;
  HotReload& operator=(HotReload&&) noexcept;
  ~HotReload();

  /// Call this once a frame, before the scene's update. It returns the attempts that ended since
  /// the last call, and logs the errors as warnings.
  std::vector<Reload> update(Scene& scene, const ReloadTargets& also = {});

 private:
  struct State;
  detail::Owned<State> state_;
};

}  // namespace gnomon
