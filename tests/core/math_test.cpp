#include "gnomon/core/math.hpp"

#include "support/support.hpp"

namespace gnomon {

TEST(Math, AnglesConvert) {
  EXPECT_NEAR((180_deg).radians(), 3.1415927, 1e-6);
  EXPECT_NEAR((45_deg * 2 - 30_deg).degrees(), 60, 1e-4);
}

TEST(Math, RotationTowardsAimsZEvenAlongUp) {
  for (const Vec3 direction : {Vec3(1, 2, -3), Vec3(0, 1, 0), Vec3(0, -5, 0)}) {
    const Vec3 z = rotation_towards(direction) * Vec3(0, 0, 1);
    EXPECT_LT(glm::distance(z, glm::normalize(direction)), 1e-6);
  }
  EXPECT_TRUE(test::throws_error([] { rotation_towards({0, 0, 0}); }, {"direction"}));
}

}  // namespace gnomon
