#include "gnomon/platform/headless_context.hpp"

#include <glad/gl.h>

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(HeadlessContext, IsCurrentAndOffersOpenGl45) {
  const HeadlessContext context;
  EXPECT_GE(gladLoadGL(context.loader()), GLAD_MAKE_VERSION(4, 5));
}

TEST(HeadlessContext, OutlivesAnotherOne) {
  const HeadlessContext context;
  gladLoadGL(context.loader());
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  {
    const HeadlessContext other;
    EXPECT_FALSE(glIsBuffer(buffer));
  }
  context.make_current();
  EXPECT_TRUE(glIsBuffer(buffer));
}

}  // namespace
}  // namespace gnomon
