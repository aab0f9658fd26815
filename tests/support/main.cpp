#include <cstdlib>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
  setenv("GNOMON_GL_DEBUG", "1", 1);  // For this program, and for all that its tests start.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
