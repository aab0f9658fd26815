// Options in a description, and transitions of a program's own components.

#include "../0.1/release.hpp"

namespace fields02 {

namespace gn = gnomon;

struct Tank {
  float level = 0;
  gn::Rect window;
};

inline void describe(gn::Fields& field, Tank& tank) {
  field("level", tank.level,
        gn::FieldOptions{.min = 0, .max = 10, .unit = "l", .help = "How full it is."});
  field("window", tank.window);
}

TEST(Fields02, ADescribedComponentTakesTransitionsWithinItsRanges) {
  gn::Scene scene;
  const gn::Node node = scene.add("tank", Tank());
  node.set(Tank{.level = 8}, gn::Seconds(2));
  scene.update(gn::Seconds(1));
  EXPECT_EQ(node.get<Tank>().level, 4);
  EXPECT_EQ(node.target<Tank>().level, 8);
  EXPECT_THROW(node.set(Tank{.level = 11}, gn::Seconds(2)), gn::Error);
}

}  // namespace fields02
