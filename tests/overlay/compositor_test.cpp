// Overlays as they reach the screen.

#include <array>

#include <fmt/format.h>

#include "gnomon/vector/internal/canvas.hpp"

#include "artwork.hpp"
#include "overlay_fixture.hpp"
#include "support/resources.hpp"

namespace gnomon {
namespace {

using test::black;
using test::count_different;
using test::Ink;
using test::white;

class Composited : public test::OverlayFixture {
 protected:
  void set_background(Color color) {
    renderer.edit([&](RenderSettings& settings) { settings.background = color; });
  }

  /// Eight colour bars over eight steps of grey, filling the picture. Returns what it should show.
  Image add_test_card() {
    constexpr std::array<std::uint32_t, 16> colors{
        0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF, 0x00FFFF, 0xFF00FF, 0xFFFF00, 0x000000,
        0x010101, 0x242424, 0x494949, 0x6D6D6D, 0x808080, 0xB6B6B6, 0xDBDBDB, 0xFEFEFE};
    std::string body;
    for (int i = 0; i < 16; ++i) {
      body += fmt::format(R"(<path d="M{} {}h20v60h-20z" fill="#{:06x}"/>)", i % 8 * 20, i / 8 * 60,
                          colors.at(i));
    }
    overlay.add(test::svg_of("0 0 160 120", body));
    Image card(size);
    for (int y = 0; y < 120; ++y) {
      for (int x = 0; x < 160; ++x) card.at(x, y) = to_rgba8(rgb(colors.at(y / 60 * 8 + x / 20)));
    }
    return card;
  }
};

/// Stands in for an OpenGL function while it lives.
template <class Function>
class Replaced {
 public:
  Replaced(Function& function, std::type_identity_t<Function> stand_in)
      : function_(function), real_(std::exchange(function, stand_in)) {}
  Replaced(const Replaced&) = delete;
  Replaced& operator=(const Replaced&) = delete;
  ~Replaced() { function_ = real_; }

 private:
  Function& function_;
  Function real_;
};

void* refuse_mapping(GLuint /*buffer*/, GLintptr /*offset*/, GLsizeiptr /*size*/,
                     GLbitfield /*access*/) {
  return nullptr;
}
GLenum never_signal(GLsync /*fence*/, GLbitfield /*flags*/, GLuint64 /*timeout*/) {
  return GL_TIMEOUT_EXPIRED;
}

TEST_F(Composited, ColorBarsAndGreyStepsAreExactThroughBothPipelinesAndEveryUploadPath) {
  size = {160, 120};
  add_box({0, 0, 0});
  const test::LogCapture log;
  for (const bool ring : {true, false}) {
    std::optional<Replaced<PFNGLMAPNAMEDBUFFERRANGEPROC>> no_mapping;
    renderer = Renderer(context.loader(), {.shadows = {.enabled = false}});  // With tone mapping.
    if (!ring) no_mapping.emplace(glad_glMapNamedBufferRange, refuse_mapping);
    for (const Pipeline pipeline : {Pipeline::deferred, Pipeline::forward}) {
      renderer.edit([&](RenderSettings& settings) { settings.pipeline = pipeline; });
      overlay = {};
      const Image card = add_test_card();
      ASSERT_TRUE(settles_on(card));
      EXPECT_EQ(count_different(show(), card), 0);
    }
    EXPECT_EQ(log.count_containing("cannot be mapped"), ring ? 0 : 1);
  }
}

TEST_F(Composited, APictureWaitsInItsSlotWhileTheRingIsBusy) {
  const Player player = overlay.add(test::walking_square());
  std::vector<Image> frames;
  for (int frame = 0; frame < 4; ++frame) {
    player.seek(frame * 5);
    frames.push_back(show());
  }
  {
    const Replaced busy(glad_glClientWaitSync, never_signal);
    for (int frame = 0; frame < 3; ++frame) {
      player.seek(frame * 5);
      ASSERT_TRUE(settles_on(frames[frame]));
    }
    player.seek(15);
    while (overlay.stats()[0].drawn_frames < 8) show(RasterMode::live);
    EXPECT_EQ(show(RasterMode::live), frames[2]);
  }
  EXPECT_EQ(show(RasterMode::live), frames[3]);
  EXPECT_EQ(overlay.stats()[0].drawn_frames, 8);
}

TEST_F(Composited, HalfWhiteOnBlackIs128) {
  const ItemOptions half{.size = {20, 20}, .opacity = 0.5F};
  overlay.add(Box{}, half);
  overlay.add(Picture(Image({4, 4}, white)), half).position().set({20, 0});
  overlay.add(Shape{Path().add_rect({40, 0, 20, 20}), Color{1, 1, 1, 0.5F}});
  const Image image = show();
  for (const int x : {10, 30, 50}) EXPECT_EQ(image.at(x, 10), (Rgba8{128, 128, 128, 255})) << x;
}

TEST_F(Composited, AnSvgMovedInTenthsOfAPixelKeepsItsInkAndItsCentre) {
  const Item art = overlay.add(
      test::svg_of("-1.6 -0.1 17.35 12.2", R"(<path d="M-0.35 0.6h12.7v9.3h-12.7z" fill="#fff"/>)"),
      {.pivot = Vec2(6, 5.25F)});
  for (const float scale : {0.4F, 1.0F, 2.7F}) {
    art.scale().set(scale);
    for (int tenths = 0; tenths <= 10; ++tenths) {
      const Vec2 position = Vec2(40, 50) + Vec2(0.1F, -0.1F) * static_cast<float>(tenths);
      art.position().set(position);
      const Image exact = show();
      // The first live frame after a move places the picture that is there.
      art.position().set(position + Vec2(0.3F, 0.6F));
      const Ink moved(show(RasterMode::live));
      for (const auto& [ink, centre] :
           {std::pair(Ink(exact), position), std::pair(moved, art.position().value())}) {
        EXPECT_NEAR(ink.amount / (12.7 * 9.3 * scale * scale), 1, 0.01);
        EXPECT_NEAR(ink.centre.x, centre.x, 0.05);
        EXPECT_NEAR(ink.centre.y, centre.y, 0.05);
      }
    }
  }
}

TEST_F(Composited, ALiveItemAtRestIsAsSharpAsASynchronousOne) {
  const Item text = overlay.add(Text{"Sharp"}, {.position = {10.4F, 20.7F}, .rotation = 10_deg});
  const Image exact = show();
  text.position().set({3, 3});
  show();
  text.position().set({10.4F, 20.7F});
  EXPECT_TRUE(settles_on(exact));
}

TEST_F(Composited, SwappingFramesLeavesWhatTheyShareInPlace) {
  const auto frame = [](const std::string& view_box, Vec2 pivot) {
    return test::svg_of(view_box, fmt::format(R"(<circle cx="{}" cy="{}" r="4" fill="#fff"/>)",
                                              pivot.x + 2, pivot.y - 1));
  };
  const Vec2 first(10, 10);
  const Vec2 second(-3.3F, 40.45F);
  const Item art = overlay.add(frame("0 0 20 20", first),
                               {.position = {50.3F, 60.6F}, .pivot = first, .size = {50, 50}});
  const Image before = show();
  art.swap_content(frame("-12.7 30.2 31.5 17.9", second), second);
  EXPECT_EQ(count_different(show(RasterMode::live), before, 12), 0);
  EXPECT_EQ(count_different(show(), before, 12), 0);
  EXPECT_NEAR(Ink(show()).centre.x, Ink(before).centre.x, 0.01);
  EXPECT_NEAR(Ink(show()).centre.y, Ink(before).centre.y, 0.01);
}

TEST_F(Composited, EdgesHaveNoFringeAndNoDriftAtAnyMipmapLevel) {
  Image spot({61, 61}, {0, 255, 0, 0});
  for (int y = 11; y < 50; ++y) std::fill_n(&spot.at(11, y), 39, white);
  const Item picture = overlay.add(Picture(spot), {.pivot = Vec2(30.5F)});
  const Item baked = overlay.add(BakedLottie(test::walking_square(), {.scale = 4}),
                                 {.pivot = Vec2(5, 5), .tint = {1, 0, 0}, .visible = false});
  for (const auto& [item, side] : {std::pair(picture, 39.0), std::pair(baked, 10.0)}) {
    item.set_visible(true);
    item.position().set({70.3F, 50.8F});
    for (const float scale : {0.3F, 0.5F, 0.8F, 1.7F}) {
      item.scale().set(item == baked ? scale * 4 : scale);
      const double wanted = std::pow(side * item.scale().value(), 2);
      const Ink ink(show());
      EXPECT_NEAR(ink.amount / wanted, 1, 0.02) << scale;
      // These are resampled. A level that is off by one of its texels would show as half a pixel.
      EXPECT_NEAR(ink.centre.x, 70.3, 0.1) << scale;
      EXPECT_NEAR(ink.centre.y, 50.8, 0.1) << scale;
    }
    item.set_visible(false);
  }

  set_background({1, 1, 1});
  picture.set_visible(true);
  for (const float scale : {0.1F, 0.3F, 1.7F}) {
    picture.scale().set(scale);
    EXPECT_EQ(count_different(show(), Image(size, white), 1), 0);
  }
}

TEST_F(Composited, EnlargedArtworkIsRedrawnAsIsThatOnADenseDisplay) {
  const Player player = overlay.add(test::walking_square(), {.pivot = Vec2(0)});
  show();
  const Image dense = show(RasterMode::synchronous, 4);
  EXPECT_EQ(dense.at(39, 20), test::red);
  EXPECT_EQ(dense.at(40, 20), black);
  show();
  player.scale().set(4);
  EXPECT_TRUE(settles_on(dense));
}

TEST_F(Composited, AGroupFadesAsAWholeAndClipsToItsCorners) {
  const Item group = overlay.add(Group{}, {.opacity = 0.5F});
  group.add(Box{{1, 0, 0}}, {.size = {30, 30}});
  group.add(Box{{0, 1, 0}}, {.position = {10, 10}, .size = {30, 30}});
  const Item window = overlay.add(Box{.fill = {0, 0, 0}, .corner_radius = 10},
                                  {.position = {60, 0}, .size = {40, 40}, .clips_children = true});
  window.add(Box{}, {.position = {-10, -10}, .size = {100, 100}});
  const Image image = show();
  EXPECT_LE(test::difference(image.at(20, 20), {0, 128, 0, 255}), 1);
  EXPECT_EQ(image.at(60, 20), white);
  for (const Rgba8 outside : {image.at(59, 20), image.at(100, 20), image.at(61, 1)}) {
    EXPECT_EQ(outside, black);
  }
}

TEST_F(Composited, EveryBlendModeAgreesWithTheRasterizer) {
  const Color below = 0x3C8CC8_rgb;
  const Color above = 0xE65A28_rgb;
  set_background(below);
  const Item box = overlay.add(Box{above}, {.size = {8, 8}, .opacity = 0.8F});
  for (int number = 0; number <= static_cast<int>(BlendMode::hard_mix); ++number) {
    const auto mode = static_cast<BlendMode>(number);
    box.edit([&](ItemOptions& options) { options.blend = mode; });
    Image expected({8, 8});
    detail::Canvas canvas;
    canvas.begin(expected.size);
    canvas.fill(Path().add_rect({0, 0, 8, 8}), {to_rgba8(below)});
    canvas.push_layer({.opacity = 0.8F, .blend = mode});
    canvas.fill(Path().add_rect({0, 0, 8, 8}), {to_rgba8(above)});
    canvas.pop_layer();
    canvas.finish(view_of(expected));
    EXPECT_LE(test::difference(show().at(4, 4), expected.at(4, 4)), 2) << number;
  }
}

TEST_F(Composited, TheShadowAgreesWithTheRasterizersAndIsNotCut) {
  set_background({1, 1, 1});
  const Shape shape{.path = Path().add_rect({-20, -12, 40, 24}, 5),
                    .fill = {1, 0, 0, 0.6F},
                    .stroke_color = {0, 0, 1},
                    .stroke = {.width = 4}};
  const Item item = overlay.add(shape, {.scale = 1.3F, .rotation = 25_deg, .opacity = 0.9F});
  // The last caster is outside the picture.
  for (const auto& [x, softness] :
       {std::pair(70.0F, 0.0F), std::pair(70.0F, 6.0F), std::pair(70.0F, 16.0F),
        std::pair(70.0F, 50.0F), std::pair(-36.0F, 20.0F)}) {
    const DropShadow shadow{0x204060_rgb, 0.8F, 110_deg, 17.5F, softness};
    item.position().set({x, 55});
    item.shadow().set(shadow);

    const Affine placement =
        Affine::translation({x, 55}) * Affine::rotation(25_deg) * Affine::scaling(Vec2(1.3F));
    Image expected(size);
    detail::Canvas canvas;
    canvas.begin(size);
    canvas.fill(Path().add_rect({0, 0, 160, 120}), {white});
    canvas.push_layer({.opacity = 0.9F, .shadow = shadow});
    canvas.fill(shape.path, {to_rgba8(shape.fill)}, placement);
    canvas.stroke(shape.path, shape.stroke, {to_rgba8(shape.stroke_color)}, placement);
    canvas.pop_layer();
    canvas.finish(view_of(expected));

    EXPECT_GT(count_different(expected, Image(size, white), 10), 100);
    EXPECT_EQ(count_different(show(), expected, 4), 0) << x << " " << softness;
  }
}

TEST_F(Composited, AStillOverlayUploadsNothingAndKeepsItsShadows) {
  const Item group = overlay.add(Group{}, {.shadow = DropShadow{}});
  group.add(Text{"still"});
  group.add(test::walking_square());
  const Image first = show();
  const int scene_calls = (draw(), renderer.stats().draw_calls);
  EXPECT_EQ(show(), first);
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  EXPECT_EQ(renderer.stats().draw_calls, scene_calls + 1);
}

TEST_F(Composited, TwoHundredBakedInstancesAreOneDrawCallWithTheirOwnTimeAndTint) {
  const BakedLottie clips(test::walking_square());
  std::vector<Player> players;
  for (int i = 0; i < 200; ++i) {
    players.push_back(overlay.add(clips, {.position = {i % 4 * 40, i % 5 * 20 + 20}}));
    players.back().play("walk", {.loop = true});
  }
  players[0].position().set({0, 0});
  players[1].position().set({40, 0});
  players[1].seek(20);
  players[1].tint().set(0x80FFFF_rgb);
  const int scene_calls = (draw(), renderer.stats().draw_calls);
  overlay.update(200ms);
  const Image image = show();
  EXPECT_EQ(renderer.stats().draw_calls, scene_calls + 1);
  EXPECT_TRUE(overlay.stats().empty());
  EXPECT_EQ(image.at(11, 5), black);
  EXPECT_EQ(image.at(12, 5), test::red);
  EXPECT_EQ(image.at(40 + 21, 5), black);
  EXPECT_EQ(image.at(40 + 22, 5), (Rgba8{128, 0, 0, 255}));
}

TEST_F(Composited, ManyLivePlayersShareOneFile) {
  const Lottie lottie = test::walking_square();
  std::vector<Player> players;
  for (int i = 0; i < 24; ++i) {
    const int row = i / 4;
    players.push_back(overlay.add(lottie, {.position = {i % 4 * 40, row * 20}}));
    players.back().seek(i);
  }
  const Image expected = show();
  for (const Player& player : players) player.play({.loop = true});
  for (int frame = 0; frame < 10; ++frame) {
    overlay.update(130ms);
    show(RasterMode::live);
  }
  for (int i = 0; i < 24; ++i) players[i].seek(i);
  EXPECT_TRUE(settles_on(expected));
  EXPECT_EQ(show(), expected) << "a synchronous frame does not depend on earlier ones";
}

TEST_F(Composited, AnEmptyWindowIsSurvived) {
  overlay.add(test::walking_square(), {.shadow = DropShadow{}, .keep_on_screen = true});
  const Image before = show();
  for (const Size empty : {Size{0, 0}, Size{160, 0}}) {
    const Size real = std::exchange(size, empty);
    EXPECT_TRUE(show(RasterMode::live).pixels.empty());
    overlay.set_pointer(Vec2(0), false);
    size = real;
  }
  EXPECT_EQ(show(), before);
}

TEST_F(Composited, TwelveCyclesLeakNoMemoryAndNoGlObject) {
  const auto twelve_cycles = [&] {
    for (int cycle = 0; cycle < 12; ++cycle) {
      size = std::array<Size, 4>{{{64, 48}, {301, 157}, {128, 128}, {400, 300}}}.at(cycle / 2 % 4);
      overlay = {};
      const Player player =
          overlay.add(test::walking_square(), {.size = {size.width, 0}, .shadow = DropShadow{}});
      const std::weak_ptr<PixelSource> pixels = [&] {
        const Image expected = show();
        EXPECT_EQ(expected.at(2, 2), test::red);
        if (cycle % 2 == 1) {
          player.seek(5);
          show(RasterMode::live);
          player.seek(0);
          EXPECT_TRUE(settles_on(expected));
          player.seek(9);
          show(RasterMode::live);  // A worker has it when it is destroyed.
        }
        return std::get<detail::DrawPicture>(overlay.draw_list().commands.at(1)).source;
      }();
      overlay = {};
      while (!pixels.expired()) std::this_thread::yield();
    }
    show();
    return std::tuple(test::objects_known_to_gl(), renderer.stats().gpu_bytes, test::heap_bytes());
  };
  twelve_cycles();  // Compiles the shaders, and grows the ring and the driver's own pools.
  twelve_cycles();
  const auto [objects, gpu_bytes, heap_bytes] = twelve_cycles();
  const auto [objects_after, gpu_bytes_after, heap_bytes_after] = twelve_cycles();
  EXPECT_EQ(objects_after, objects);
  EXPECT_EQ(gpu_bytes_after, gpu_bytes);
  EXPECT_LT(heap_bytes_after, heap_bytes + 100'000) << "the cycles' pictures take over 1 MB";
}

}  // namespace
}  // namespace gnomon
