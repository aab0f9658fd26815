#include <algorithm>
#include <sstream>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/primitives.hpp"

#include "files.hpp"
#include "samples.hpp"
#include "staging.hpp"
#include "support/process.hpp"

namespace gnomon {
namespace {

class Program : public testing::Test {
 protected:
  void SetUp() override {
    test::write_model(folder);
    test::write_svg(folder);
    test::write_lottie(folder);
  }

  /// `arguments` is split at spaces. There is no display.
  test::Outcome gnomon(const std::string& arguments) const {
    std::vector<std::string> command{"-u", "DISPLAY", GNOMON_PROGRAM};
    std::istringstream words(arguments);
    for (std::string word; words >> word;) command.push_back(word);
    return test::run(command, folder.path());
  }

  Image picture(const std::string& arguments) const {
    const test::Outcome outcome = gnomon(arguments + " --out out.png");
    EXPECT_EQ(outcome.status, 0) << arguments << ": " << outcome.err;
    return load_image(folder / "out.png");
  }
  Image render(const std::string& options = "") const {
    return picture("render model.gltf --size 96x64 --shadow-res 128 --ssao off " + options);
  }

  void expect_refusal(const std::string& arguments, int status, std::string_view part) const {
    const test::Outcome outcome = gnomon(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.error_lines(), 1) << outcome.err;
    EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
    EXPECT_EQ(outcome.out, "") << arguments;
  }

  test::TempFolder folder;
};

TEST_F(Program, AWrongCallIsOneLineAndStatusTwo) {
  expect_refusal("", 2, "command");
  expect_refusal("draw model.gltf", 2, "draw");
  expect_refusal("render model.gltf", 2, "--out");
  for (const std::string option :
       {"--size 0x9", "--size 9", "--cascades 9", "--bias nan", "--bias -1", "--aa msaa",
        "--background 12345", "--frames 3:3", "--frames 0:2", "--overlay-at 1,2", "--time 1,5",
        "--overlay-shadow 1,2", "--fps 0", "--fps 30", "--out a.JPG", "--out model.gltf",
        "--out a%04d.png", "--shiny"}) {
    expect_refusal("render model.gltf --out a.png " + option, 2,
                   option.substr(0, option.find(' ')));
  }
  expect_refusal("raster green.json --out a.png --set paint", 2, "KEYPATH");
  expect_refusal("raster green.json --out a%d.png --frame 1 --frames 0:2", 2, "not both");
  EXPECT_EQ(gnomon("render --help").status, 0);
}

TEST_F(Program, ABadFileIsOneLineAndStatusOne) {
  folder.write("cut.glb", "glTF");
  folder.write("cut.json", "{\"w\": 8,");
  folder.write("cut.gnomon", "{");
  for (const std::string file : {"gone.glb", "cut.glb", "cut.json", "cut.gnomon"}) {
    expect_refusal("render --out a.png " + file, 1, file);
    expect_refusal("view --frames 1 " + file, 1, file);
    expect_refusal("bench " + file, 1, file);
    expect_refusal("info " + file, 1, file);
  }
  expect_refusal("raster cut.json --out a.png", 1, "cut.json");
  expect_refusal("raster model.gltf --out a.png", 1, "gnomon render");
  expect_refusal("render model.gltf --out a.png --clip run", 1, "'slide', 'rise'");
  expect_refusal("render model.gltf --out a.png --camera top", 1, "no camera 'top'");
  expect_refusal("render model.gltf --out a.png --environment gone.hdr", 1, "gone.hdr");
  expect_refusal("render model.gltf --size 8x8 --out no/a.png", 1, "no/a.png");
  folder.write("fx.gnomon", R"({"format": "gnomon scene", "version": 1,
    "settings": {"effects": [{"shader": "@s"}]}, "shaders": {"s": {"source": "nonsense"}}})");
  expect_refusal("render fx.gnomon --size 8x8 --out a.png", 1, "fx.gnomon: shader");
#ifndef _WIN32  // Which always has a desktop.
  expect_refusal("view model.gltf", 1, "cannot open a window");
#endif
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
}

TEST_F(Program, EachPictureOptionHasItsEffect) {
  const Image plain = render();
  EXPECT_EQ(plain.size, (Size{96, 64}));
  for (const char* option :
       {"--pipeline forward", "--shadows off", "--shadow-res 16", "--bias 100",
        "--shadow-fit tight", "--shadow-filter hard", "--ambient 0", "--tonemap none", "--aa none",
        "--view normal", "--exposure -1", "--time 0.5", "--background environment"}) {
    EXPECT_GT(test::count_different(plain, render(option)), 0) << option;
  }
  EXPECT_NE(render("--view cascades"), render("--view cascades --cascades 1"));
  EXPECT_NE(render("--time 0.5"), render("--time 0.5 --clip rise"));
  EXPECT_EQ(render("--background 336699").at(0, 0), (Rgba8{0x33, 0x66, 0x99, 255}));
  EXPECT_EQ(render("--background transparent").at(0, 0).a, 0);
}

TEST_F(Program, AModelInAPanoramaGetsNoSun) {
  folder.write("night.hdr",
               "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x10\x80\x80\x80\x10");
  EXPECT_EQ(test::count_different(render("--environment night.hdr --background 000000"),
                                  Image({96, 64}, {0, 0, 0, 255}), 1),
            0);
}

TEST_F(Program, FramesAModelAlikeFromMillimetresToKilometres) {
  const Image metres = render();
  for (const double scale : {1e-3, 1e4}) {
    test::write_model(folder, scale);
    EXPECT_LT(test::count_different(metres, render(), 40), 30) << scale;
  }
}

TEST_F(Program, OverlayOptionsBelongToTheOverlayBeforeThem) {
  const Image shot = render(
      "--background FFFFFF --time 0.5 --overlay red.SVG --overlay-at 2,2,4,4 "
      "--overlay-shadow 90,6,0 --overlay green.json --overlay-at 88,0");
  EXPECT_EQ(shot.at(3, 3), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(shot.at(7, 3), (Rgba8{255, 255, 255, 255}));
  EXPECT_EQ(shot.at(9, 3), (Rgba8{0, 0, 0, 255}));
  EXPECT_LE(test::difference(shot.at(90, 3), {128, 255, 128, 255}), 1);
}

TEST_F(Program, TwoHalvesOfASequenceEqualTheWhole) {
  const std::string film = "render model.gltf --size 96x64 --overlay green.json --fps 4 --frames ";
  const test::Outcome whole = gnomon(film + "0:6 --out whole%04d.png");
  EXPECT_NE(whole.err.find("6 of 6 frames"), std::string::npos);
  gnomon(film + "3:6 --out half%04d.png");
  gnomon(film + "0:3 --out half%04d.png");
  const auto bytes = [&](const char* name, int frame) {
    return detail::read_file(folder / fmt::format("{}{:04}.png", name, frame));
  };
  for (int frame = 0; frame < 6; ++frame) {
    EXPECT_TRUE(bytes("whole", frame) == bytes("half", frame)) << frame;
  }
  EXPECT_TRUE(bytes("whole", 1) != bytes("whole", 2));
  EXPECT_FALSE(std::filesystem::exists(folder / "whole0006.png"));
}

TEST(FramePath, FillsInOnlyTheNumber) {
  EXPECT_EQ(cli::frame_path("100%s {}/%d/f%03d.png", 7), "100%s {}/%d/f007.png");
  EXPECT_EQ(cli::frame_path("f%02d", 123), "f123");
  EXPECT_FALSE(cli::is_frame_pattern("50%n.png"));
}

TEST_F(Program, RasterFitsArtworkAndCountsFramesInAMarker) {
  const Image svg = picture("raster red.SVG --size 32x16");
  EXPECT_EQ(svg.at(16, 8), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(svg.at(4, 8).a, 0);
  const Image late = picture("raster green.json --marker late --frame 1 --set **.paint=0000FF");
  EXPECT_LE(test::difference(late.at(4, 4), {0, 0, 255, 153}), 1);
}

TEST_F(Program, BenchPrintsOneLineOfJson) {
  const std::string scene = gnomon("bench model.gltf --size 32x32 --frames 2 --out last.png").out;
  for (const char* key : {"\"median_ms\": ", "\"p99_ms\": ", "\"cpu_ms\": ", "\"draw_calls\": "}) {
    EXPECT_NE(scene.find(key), std::string::npos) << scene;
  }
  EXPECT_EQ(std::ranges::count(scene, '\n'), 1);
  EXPECT_EQ(load_image(folder / "last.png").size, (Size{32, 32}));
  EXPECT_NE(gnomon("bench green.json --threads 1").out.find("\"mean_ms\""), std::string::npos);
}

TEST_F(Program, BenchWarnsOfOptionsThatDoNotApply) {
  EXPECT_EQ(gnomon("bench green.json --size 8x8 --threads 1").err, "");
  const test::Outcome outcome = gnomon("bench green.json --frames 2");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_NE(outcome.err.find("--frames has no effect on artwork"), std::string::npos);
}

TEST_F(Program, BenchTimesThePassesThatRun) {
  const std::string bench = "bench model.gltf --size 32x32 --frames 1 --passes --ssao ";
  EXPECT_NE(gnomon(bench + "on").out.find("\"ambient_occlusion\": "), std::string::npos);
  EXPECT_EQ(gnomon(bench + "off").out.find("occlusion"), std::string::npos);
}

TEST_F(Program, InfoListsWhatAFileHoldsAsTextOrJson) {
  EXPECT_NE(gnomon("info model.gltf").out.find("name: rise"), std::string::npos);
  folder.write("dots.gnomon", R"({"format": "gnomon scene", "version": 1,
    "nodes": [{"components": {"points": {"positions": [[0, 0, 0], [0, 1, 0]]}}}]})");
  EXPECT_NE(gnomon("info dots.gnomon").out.find("points: 2"), std::string::npos);
  EXPECT_NE(gnomon("info green.json --json").out.find("\"late\""), std::string::npos);
}

TEST_F(Program, ParticlesMoveInAFilmWhoseRangesJoin) {
  Scene scene;
  scene.add("camera", Transform{.position = {0, 0, 4}}, Camera{});
  scene.add("sparks", Particles({.rate = 200, .limit = 70}));
  save_scene(scene, folder / "fire.gnomon");
  const std::string render = "render fire.gnomon --size 48x32 --ssao off ";
  EXPECT_GT(test::count_different(picture(render), picture(render + "--time 0.5")), 10);

  EXPECT_EQ(gnomon(render + "--fps 4 --frames 0:7 --out a%d.png").status, 0);
  EXPECT_EQ(gnomon(render + "--fps 4 --frames 6:7 --out b%d.png").status, 0);
  EXPECT_NE(load_image(folder / "a5.png"), load_image(folder / "a6.png"));
  EXPECT_EQ(load_image(folder / "a6.png"), load_image(folder / "b6.png"));
}

TEST_F(Program, TimeMovesASavedScenesLayersAndRootMotionOn) {
  const auto slide = [](const char* name, const char* node, float seconds, Vec3 to) {
    return clip(
        {name, {{.node = node, .times = {0, seconds}, .values = {0, 0, 0, to.x, to.y, to.z}}}});
  };
  Scene scene;
  scene.add("camera", Transform{.position = {0, 0, 6}}, Camera{});
  const Animator animator(
      {slide("walk", "hips", 2, {1, 0, 0}), slide("run", "hips", 1, {2, 0, 0})});
  for (const bool travels : {false, true}) {
    const Node hero = scene.add("hero", Transform{{-2, travels ? 1 : -1, 0}}, animator);
    const Node hips = hero.add("hips", Model{cube(), material({.unlit = true})});
    hero.edit<Animator>([&](Animator& a) {
      a.set_root_motion({travels ? hips : Node()});
      a.blend("walk", 1, {.loop = true, .sync = travels});
      a.blend("run", 0.75F, {.loop = true, .layer = travels ? 0 : 1, .sync = travels});
    });
  }
  scene.update(700ms);
  save_scene(scene, folder / "early.gnomon");
  scene.update(1500ms);
  save_scene(scene, folder / "late.gnomon");
  const Image late = picture("render late.gnomon --size 48x32");
  EXPECT_GT(test::count_different(picture("render early.gnomon --size 48x32"), late), 10);
  EXPECT_EQ(picture("render early.gnomon --size 48x32 --time 1.5"), late);
}

TEST(ShadowOptions, OverruleSingleLightsAndTheBudget) {
  const cli::PictureOptions options{.shadow_resolution = 8192, .cascades = 8};
  EXPECT_EQ(cli::with_options({}, options).shadows.budget_mib, 1024);
  EXPECT_EQ(cli::with_options({}, {.shadow_resolution = 16}).shadows,
            ShadowSettings{.resolution = 16});

  Scene scene;
  const Node sun = scene.add("sun", Light{.shadow_resolution = 64, .cascades = 1});
  cli::apply_to_lights(scene, {});
  EXPECT_EQ(sun.get<Light>().cascades, 1);
  cli::apply_to_lights(scene, options);
  EXPECT_EQ(sun.get<Light>(), Light());
}

TEST(Staging, ReachesATimeInStepsThatLeaveATrail) {
  Scene scene;
  const Node rocket = scene.add("rocket", Particles({.rate = 50, .lifetime = 5s, .speed = 0}));
  rocket.set(Transform{.position = {10, 0, 0}}, Tween{1s, ease::linear});
  cli::advance_to(scene, 1s);
  EXPECT_NEAR(scene.time().count(), 1, 1e-9);
  EXPECT_GT(bounds(rocket).size().x, 9);
}

}  // namespace
}  // namespace gnomon
