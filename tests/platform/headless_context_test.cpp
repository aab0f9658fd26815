#include "gnomon/platform/headless_context.hpp"

#include <glad/gl.h>

#include "gnomon/gpu/context.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(HeadlessContext, IsCurrentAndOffersOpenGl45) {
  const HeadlessContext context;
  EXPECT_NO_THROW(gpu::load_gl(context.loader()));
}

TEST(HeadlessContext, OutlivesAnotherOne) {
  const HeadlessContext context;
  gpu::load_gl(context.loader());
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  {
    const HeadlessContext other;
    gpu::load_gl(other.loader());
    EXPECT_FALSE(glIsBuffer(buffer));
  }
  context.make_current();
  EXPECT_TRUE(glIsBuffer(buffer));
}

TEST(HeadlessContext, AnOpenGlErrorEndsTheTest) {
  const auto misuse = [] {
    const HeadlessContext context;
    gpu::load_gl(context.loader());
    glBindTextureUnit(0, 12345);
  };
  EXPECT_DEATH(misuse(), "OpenGL error: .*glBindTextureUnit");
}

}  // namespace
}  // namespace gnomon
