#include "game.hpp"

#include "support/support.hpp"

namespace umbra {
namespace {

/// Plays with the keyboard, thirty frames a second.
class GameTest : public testing::Test {
 protected:
  void frame(gn::Vec2 keys = {0, 0}, bool space = false) {
    input.start_frame();
    for (const auto& [key, down] : {std::pair{gn::Key::d, keys.x > 0},
                                    {gn::Key::a, keys.x < 0},
                                    {gn::Key::up, keys.y > 0},
                                    {gn::Key::down, keys.y < 0},
                                    {gn::Key::space, space}}) {
      if (input.held(key) != down) input.apply(gn::KeyEvent{key, down});
    }
    game.update(input, {.delta = frame_time, .size = {1280, 720}});
    game.scene().update(frame_time);
    game.overlay().update(frame_time);
  }
  void press_space() {
    frame({0, 0}, true);
    frame();
  }
  void wait(gn::Seconds time) {
    for (; time > 0s && game.phase() != Phase::won; time -= frame_time) frame();
  }

  /// Through these squares, by column and row. It gives up on one after ten seconds.
  void walk(std::initializer_list<std::pair<int, int>> squares) {
    for (const auto& [column, row] : squares) {
      for (int i = 0; i < 300 && game.phase() == Phase::playing; ++i) {
        const gn::DVec3 way = square(column, row) - game.shade().position();
        const auto key = [](double metres) { return std::abs(metres) > 0.3 ? metres : 0; };
        if (key(way.x) == 0 && key(way.z) == 0) break;
        frame({key(way.x), key(-way.z)});
      }
    }
  }
  void rest() {
    while (game.shade().strength() < 1 && game.phase() == Phase::playing && ++rested < 9000)
      frame();
  }

  static constexpr gn::Seconds frame_time{1.0 / 30};
  Game game;
  gn::Input input;
  int rested = 0;
};

TEST_F(GameTest, IsWonWithAllStarsAndThroughTheGate) {
  wait(1s);
  EXPECT_EQ(game.phase(), Phase::title);
  press_space();
  walk({{9, 15}, {2, 15}, {2, 14}});
  EXPECT_EQ(game.score(), 100);
  rest();
  walk({{1, 14}, {1, 8}});
  rest();
  walk({{1, 2}, {2, 2}});
  rest();
  walk({{2, 1}, {9, 1}, {10, 4}, {11, 1}, {18, 1}, {18, 2}});
  rest();
  walk({{19, 2}, {19, 8}});
  rest();
  walk({{19, 14}, {18, 14}});
  EXPECT_EQ(game.score(), 700);
  rest();
  walk({{19, 14}, {19, 8}});
  rest();
  walk({{19, 2}, {18, 2}});
  rest();
  EXPECT_EQ(game.phase(), Phase::playing);
  walk({{18, 1}, {10, 1}, {10, -1}});
  EXPECT_EQ(game.phase(), Phase::won);
  EXPECT_GT(game.score(), 700);
}

TEST_F(GameTest, IsLostInTheOpenAndCanBeTriedAgain) {
  press_space();
  wait(15s);
  EXPECT_EQ(game.shade().strength(), 1) << "the beams pass over the hedge";
  walk({{12, 14}, {12, 12}, {10, 12}});
  wait(40s);
  EXPECT_EQ(game.phase(), Phase::lost);
  EXPECT_EQ(game.score(), 0);

  press_space();
  EXPECT_EQ(game.phase(), Phase::playing);
  EXPECT_EQ(game.shade().strength(), 1);
}

TEST_F(GameTest, WallsStopEvenADash) {
  press_space();
  for (int i = 0; i < 90; ++i) frame({0, -1}, i % 2 == 0);
  EXPECT_NEAR(game.shade().position().z, square(10, 16).z - 1.2, 0.01);
}

}  // namespace
}  // namespace umbra
