#pragma once

#include "gnomon/core/gl_loader.hpp"

namespace gnomon {

/// An OpenGL 4.5 core context that needs no display: on a GPU where EGL offers one, else on Mesa's
/// software renderer. It has no framebuffer of its own, so draw to `Renderer::offscreen`.
class HeadlessContext {
 public:
  /// Makes the context current on this thread. Throws if the machine has no OpenGL 4.5.
  HeadlessContext();
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  ~HeadlessContext();

  /// For programs that have other contexts too.
  void make_current() const;
  GlLoader loader() const;

 private:
  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace gnomon
