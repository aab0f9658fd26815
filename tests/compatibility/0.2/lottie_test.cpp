#include <gnomon/gnomon.hpp>

#include "support/process.hpp"
#include "support/support.hpp"

namespace release_0_2 {
namespace {

namespace gn = gnomon;
using namespace std::literals;

/// A dotLottie file with a square that is red in the initial theme, "day", and blue in "night".
constexpr std::string_view themed_square =
    "PK\003\004\024\000\000\000\000\000\000\000!\000\262\203\334=I\000\000\000I\000"
    "\000\000\015\000\000\000manifest.json{\"ani"
    "mations\":[{\"id\":\"a\",\"ini"
    "tialTheme\":\"day\"}],\"them"
    "es\":[\"day\",\"night\"]}PK\003\004"
    "\024\000\000\000\000\000\000\000!\000\213#<!m\000\000\000m\000\000\000\010\000"
    "\000\000a/a.json{\"w\":8,\"h\":8,\""
    "fr\":1,\"layers\":[{\"ty\":4,"
    "\"shapes\":[{\"ty\":\"rc\",\"s\""
    ":{\"k\":[16,16]}},{\"ty\":\"f"
    "l\",\"c\":{\"sid\":\"c\"}}]}]}P"
    "K\003\004\024\000\000\000\000\000\000\000!\000r\250J45\000\000\0005\000\000"
    "\000\012\000\000\000t/day.json{\"rules\":"
    "[{\"id\":\"c\",\"type\":\"Color"
    "\",\"value\":[1,0,0]}]}PK\003\004"
    "\024\000\000\000\000\000\000\000!\000\201\225Q\0365\000\000\0005\000\000\000\014\000"
    "\000\000t/night.json{\"rules\":["
    "{\"id\":\"c\",\"type\":\"Color\""
    ",\"value\":[0,0,1]}]}PK\001\002\024"
    "\003\024\000\000\000\000\000\000\000!\000\262\203\334=I\000\000\000I\000\000\000\015"
    "\000\000\000\000\000\000\000\000\000\000\000\200\001\000\000\000\000manifes"
    "t.jsonPK\001\002\024\003\024\000\000\000\000\000\000\000!\000\213#"
    "<!m\000\000\000m\000\000\000\010\000\000\000\000\000\000\000\000\000\000\000\200\001"
    "t\000\000\000a/a.jsonPK\001\002\024\003\024\000\000\000\000\000"
    "\000\000!\000r\250J45\000\000\0005\000\000\000\012\000\000\000\000\000\000\000"
    "\000\000\000\000\200\001\007\001\000\000t/day.jsonPK\001\002"
    "\024\003\024\000\000\000\000\000\000\000!\000\201\225Q\0365\000\000\0005\000\000\000"
    "\014\000\000\000\000\000\000\000\000\000\000\000\200\001d\001\000\000t/nigh"
    "t.jsonPK\005\006\000\000\000\000\004\000\004\000\343\000\000\000\303\001"
    "\000\000\000\000"sv;

gn::Rgba8 themed_color(const gn::Lottie& lottie, const gn::LottieOverrides& overrides) {
  gn::LottieRasterizer rasterizer(lottie);
  rasterizer.set_overrides(overrides);
  gn::Image image({1, 1});
  rasterizer.draw(view_of(image), 0);
  return image.at(0, 0);
}

TEST(Lottie02, Themes) {
  const gn::Lottie lottie =
      gn::parse_lottie(themed_square, "square", {.limits = {.expression_steps = 1000}});
  EXPECT_EQ(lottie.themes(), (std::vector<std::string>{"day", "night"}));
  EXPECT_EQ(lottie.initial_theme(), "day");
  gn::LottieOverrides overrides(lottie);
  overrides.set_theme("night", 0.2F);
  EXPECT_EQ(themed_color(lottie, overrides), (gn::Rgba8{204, 0, 51, 255}));
}

TEST(Lottie02, APlayerChangesItsThemeWithATransition) {
  gn::Overlay hud;
  const gn::Player player = hud.add(gn::parse_lottie(themed_square));
  EXPECT_EQ(player.theme(), "day");
  int ends = 0;
  for (int frame = 0; frame < 12; ++frame) {  // Asking again does not start it anew.
    player.set_theme("night", gn::Tween{.duration = 1s, .on_end = [&] { ++ends; }});
    hud.update(100ms);
    EXPECT_EQ(ends, frame < 9 ? 0 : frame > 9 ? 1 : ends);
  }
  EXPECT_EQ(player.theme(), "night");
  EXPECT_THROW(player.set_theme("noon"), gn::Error);
  EXPECT_EQ(player.theme(), "night");
}

TEST(Lottie02, ASceneFileKeepsAPlayersTheme) {
  const gn::test::TempFolder folder;
  const gn::Scene scene;
  gn::Overlay hud;
  hud.add(gn::load_lottie(folder.write("a.lot", themed_square)), {.name = "a"}).set_theme("night");
  gn::save_scene(scene, folder / "a.gnomon", {.overlay = &hud});
  const gn::Document loaded = gn::load_scene(folder / "a.gnomon");
  EXPECT_EQ(gn::Player(loaded.overlay.find("a")).theme(), "night");
}

TEST(Lottie02, TheProgramTakesATheme) {
  const gn::test::TempFolder folder;
  folder.write("a.lot", themed_square);
  EXPECT_EQ(gn::test::run({GNOMON_PROGRAM, "raster", "a.lot", "--out", "a.png", "--theme", "night"},
                          folder.path())
                .status,
            0);
  EXPECT_EQ(gn::load_image(folder / "a.png").at(4, 4), (gn::Rgba8{0, 0, 255, 255}));
  EXPECT_NE(gn::test::run({GNOMON_PROGRAM, "info", "a.lot", "--json"}, folder.path())
                .out.find("\"themes\""),
            std::string::npos);
}

}  // namespace
}  // namespace release_0_2
