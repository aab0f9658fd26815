#include <algorithm>

#include "game.hpp"
#include "level.hpp"
#include "support/support.hpp"

namespace dungeon {
namespace {

/// Plays with the keyboard. Only the overlay is drawn.
class Dungeon : public testing::Test {
 protected:
  void frame(std::initializer_list<gn::InputEvent> events = {}) {
    const gn::Frame now = app.next_frame().value();
    for (const gn::InputEvent& event : events) app.input().apply(event);
    game.update(now);
    game.scene().update(now.delta);
    app.draw(game.overlay());
  }
  void tap(gn::Key key) {
    frame({gn::KeyEvent{key}});
    frame({gn::KeyEvent{key, false}});
  }
  void wait(int frames) {
    for (int i = 0; i < frames; ++i) frame();
  }
  template <class Done>
  void hold(gn::Key key, const Done& done) {
    frame({gn::KeyEvent{key}});
    for (int i = 0; i < 600 && !done(); ++i) frame();
    frame({gn::KeyEvent{key, false}});
  }
  void face(gn::DVec3 target) {
    const auto to_the_left = [&] {
      return glm::dot(gn::DVec3(game.hero().world().axes[0]), target - feet()) > 0;
    };
    const bool left = to_the_left();
    hold(left ? gn::Key::a : gn::Key::d, [&] { return to_the_left() != left; });
  }
  gn::DVec3 feet() const { return game.hero().world().position; }

  gn::test::LogCapture log;
  gn::test::TempFolder home;
  gn::App app{{.size = {400, 360}, .frames = 100'000, .quit_key = std::nullopt}};
  Game game{app, home / "saves"};
};

TEST_F(Dungeon, IsPlayedToTheEndWithASaveOnTheWay) {
  const gn::Node top_crate = game.scene().nodes_with<Crate>().back();
  const double piled = top_crate.world().position.y;
  frame({gn::KeyEvent{gn::Key::w}});
  while (feet().z > -4 && game.scene().time() < 10s) frame();
  EXPECT_NEAR(feet().y, 1.22, 0.02) << "up the stairs";

  tap(gn::Key::space);
  wait(8);
  std::vector<std::string> clips;
  for (const gn::ClipState& state : game.hero().get<gn::Animator>().states())
    clips.push_back(state.clip->name);
  EXPECT_EQ(std::ranges::count(clips, "run") + std::ranges::count(clips, "cast"), 2)
      << "attacks while running";
  frame({gn::KeyEvent{gn::Key::w, false}});
  wait(180);
  EXPECT_LT(top_crate.world().position.y, piled - 0.7);
  EXPECT_EQ(game.scene().nodes_with<gn::Decal>().size(), 1);
  EXPECT_GT(game.sound().loudness().x, 0.01);

  tap(gn::Key::escape);
  const gn::Seconds paused_at = game.scene().time();
  const gn::DVec3 saved = feet();
  tap(gn::Key::down);
  frame({gn::TextEvent{"première"}});
  tap(gn::Key::enter);
  EXPECT_EQ(game.scene().time(), paused_at);
  ASSERT_TRUE(std::filesystem::exists(home / "saves/première.gnomon"));
  tap(gn::Key::up);
  tap(gn::Key::enter);
  ASSERT_FALSE(app.paused());

  hold(gn::Key::w, [&] { return feet().z < -10.5; });
  for (const gn::Node brazier : game.scene().nodes_with<Brazier>()) {
    for (int tries = 0; tries < 4 && !brazier.get<Brazier>().lit; ++tries) {
      face(brazier.world().position);
      tap(gn::Key::space);
      wait(60);
    }
  }
  EXPECT_EQ(game.braziers_left(), 0);

  tap(gn::Key::escape);
  for (int i = 0; i < 3; ++i) tap(gn::Key::down);
  tap(gn::Key::enter);
  EXPECT_EQ(game.braziers_left(), 3);
  EXPECT_LT(glm::distance(feet(), saved), 0.01);
  EXPECT_EQ(game.scene().nodes_with<gn::Decal>().size(), 1);

  // A wall stops the hero, and the camera stays inside.
  face(feet() + gn::DVec3(-9, 0, 0.5));
  hold(gn::Key::s, [] { return false; });
  EXPECT_LT(feet().x, 6.2);
  EXPECT_GT(feet().x, 5);
  EXPECT_LT(game.camera().world().position.x, 6.2);
  EXPECT_EQ(log.messages(), std::vector<std::string>());
}

}  // namespace
}  // namespace dungeon
