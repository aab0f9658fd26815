#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/gl_loader.hpp"

namespace gnomon {

/// An OpenGL 4.5 core context that needs no display: on a GPU where EGL offers one, else on Mesa's
/// software renderer. It has no framebuffer of its own, so draw to `Renderer::offscreen`.
class HeadlessContext {
 public:
  /// Makes the context current on this thread. Throws if the machine has no OpenGL 4.5.
  HeadlessContext();
  /// On one of `devices()`, given by its index or by a part of its name in any case. An empty one
  /// means the environment variable GNOMON_DEVICE, or else the first. Throws if none matches.
  explicit HeadlessContext(std::string_view device);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// For programs that have other contexts too.
  void make_current() const;
  GlLoader loader() const;

  /// The names of the devices that offer OpenGL 4.5, GPUs first.
  static std::vector<std::string> devices();

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace gnomon
