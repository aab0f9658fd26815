#include <gtest/gtest.h>

#include "support/process.hpp"

int main(int argc, char** argv) {
  gnomon::test::set_variable("GNOMON_GL_DEBUG", "1");
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
