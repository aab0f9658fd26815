// What a description gives a component of the program's own.

#include "gnomon/core/fields.hpp"

#include "gnomon/scene/outline.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

struct Needle {
  Angle angle;
  std::array<float, 2> ends{0, 0};
};

void describe(Fields& field, Needle& needle) {
  field("angle", needle.angle);
  field("ends", needle.ends);
}

struct Gauge {
  double level = 0;
  float ceiling = INFINITY;
  Needle needle;
  int marks = 0;
  std::vector<float> history;
  float secret = 0;

  void validate() const {
    if (level > 3 && level < 4) throw Error("the gauge sticks there");
  }
};

void describe(Fields& field, Gauge& gauge) {
  field("level", gauge.level, {.min = 0, .max = 10});
  field("ceiling", gauge.ceiling);
  field("needle", gauge.needle);
  field("marks", gauge.marks);
  field("history", gauge.history);
}

TEST(DescribedComponent, ItsNumbersMoveAndTheRestChangesAtOnce) {
  Scene scene;
  const Node node = scene.add("gauge", Gauge{.history = {0}}, Outline{.width = 0});
  int ends = 0;
  node.set(Gauge{10, 5, {90_deg, {2, 4}}, 7, {8}, 9},
           Tween{.duration = 1s, .easing = ease::linear, .on_end = [&] { ++ends; }});
  node.set(Outline{.width = 8}, 1s);
  scene.update(500ms);
  const auto& half = node.get<Gauge>();
  EXPECT_EQ(std::tie(half.level, half.needle.ends[1]), std::tuple(5, 2));
  EXPECT_NEAR(half.needle.angle.degrees(), 45, 1e-3);
  EXPECT_EQ(std::tie(half.ceiling, half.marks, half.history[0], half.secret),
            std::tuple(5, 7, 8, 9));
  EXPECT_EQ(node.target<Gauge>().level, 10);
  EXPECT_EQ(node.get<Outline>().width, 4);

  node.edit<Gauge>([](Gauge& gauge) { gauge.needle.ends[0] = -1; });
  scene.update(500ms);
  EXPECT_EQ(node.get<Gauge>().needle.ends, (std::array{-1.0F, 4.0F}));
  EXPECT_EQ(ends, 1);
}

TEST(DescribedComponent, KeepsToItsRangesAndItsValidation) {
  Scene scene;
  const Node node = scene.add("gauge", Gauge());
  EXPECT_TRUE(
      test::throws_error([&] { node.set(Gauge{.level = 11}, 1s); }, {"level is 11", "0 to 10"}));
  node.set(Gauge{.level = 10}, Spring{.damping = 0.1F});
  for (int frame = 0; frame < 2000; ++frame) {
    scene.update(5ms);
    ASSERT_LE(node.get<Gauge>().level, 10);
  }
  EXPECT_EQ(node.get<Gauge>().level, 10);

  node.set(Gauge{.level = 5}, 1s);
  node.erase<Gauge>();
  scene.update(100ms);
  EXPECT_FALSE(node.has<Gauge>());
}

}  // namespace
}  // namespace gnomon
