#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <thread>

#include "../bench/nested_precomps.hpp"
#include "pictures.hpp"
#include "support/allocations.hpp"

namespace gnomon::test {
namespace {

std::vector<Lottie> all_files() {
  std::vector<Lottie> files;
  for (const auto& entry : std::filesystem::directory_iterator(LOTTIE_FILES)) {
    files.push_back(load_lottie(entry.path()));
  }
  EXPECT_GT(files.size(), 30);
  return files;
}

TEST(Playback, ShuffledFramesEqualFramesInSequenceAndFreshOnes) {
  std::mt19937 random(1);
  for (const Lottie& lottie : all_files()) {
    LottieRasterizer rasterizer(lottie);
    Image kept({64, 64});
    std::vector<Image> in_sequence;
    for (int frame = 0; frame < 12; ++frame) {
      rasterizer.draw(view_of(kept), frame, {.target_is_unchanged = true});
      in_sequence.push_back(kept);
    }
    std::vector<int> order(in_sequence.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    for (const int frame : order) {
      rasterizer.draw(view_of(kept), frame, {.target_is_unchanged = true});
      EXPECT_TRUE(kept == in_sequence[frame]) << lottie.name() << ", frame " << frame;
      EXPECT_TRUE(kept == frame_of(lottie, frame)) << lottie.name() << ", frame " << frame;
    }
  }
}

TEST(Playback, WhatStandsStillIsNotRecordedAgain) {
  // The precomp plays backwards. Its square moves until frame 4 and jumps at 8, and its dot ends
  // at 12.
  const Lottie lottie = parse_lottie(R"({"fr":10,"op":20,"w":64,"h":64,
      "layers":[{"ty":0,"refId":"outer"}],
      "assets":[{"id":"outer","layers":[{"ty":0,"refId":"inner","st":19,"sr":-1}]},
                {"id":"inner","layers":[{"ty":1,"op":12,"sw":4,"sh":4,"sc":"#00f"},
                  {"ty":4,"nm":"square","shapes":[{"ty":"rc","s":{"k":[9,9]},"p":{"k":[
                    {"t":0,"s":[9,9]},{"t":4,"s":[30,9],"h":1},{"t":8,"s":[30,30]}]}},{"ty":"fl"}]}]}]})");
  LottieRasterizer rasterizer(lottie);
  std::vector<int> recorded;
  for (int frame = 0; frame < 20; ++frame) {
    EXPECT_EQ(frame_of(rasterizer, frame), frame_of(lottie, frame)) << frame;
    recorded.push_back(rasterizer.stats().layers_recorded);
  }
  EXPECT_EQ(recorded[0], 3);
  EXPECT_EQ(recorded[5], 0);
  EXPECT_EQ(recorded[17], 3);

  for (int i = 0; i < 3; ++i) frame_of(rasterizer, 0);
  LottieOverrides overrides(lottie);
  overrides.set_color("**.square", 0xFF0000_rgb);
  rasterizer.set_overrides(overrides);
  EXPECT_EQ(frame_of(rasterizer, 0).at(30, 30), red);
}

TEST(Playback, ASecondLoopAllocatesNothing) {
  for (const Lottie& lottie : all_files()) {
    LottieRasterizer rasterizer(lottie);
    Image image({96, 96});
    const auto loop = [&] {
      for (int frame = 0; frame < 20; ++frame) rasterizer.draw(view_of(image), frame);
    };
    loop();

    const std::size_t memory = rasterizer.stats().memory_bytes;
    EXPECT_EQ(allocations_in(loop), 0) << lottie.name();
    EXPECT_EQ(rasterizer.stats().memory_bytes, memory) << lottie.name();
  }
}

TEST(Playback, ChangingAnOverrideAllocatesNothing) {
  const Lottie lottie = lottie_file("named");
  LottieRasterizer rasterizer(lottie);
  LottieOverrides overrides(lottie);
  Image image({64, 64});
  const auto play = [&](int first, int last) {
    for (int step = first; step <= last; ++step) {
      overrides.set_color("**.palette.base", 0x00FF00_rgb, static_cast<float>(step) / 5);
      rasterizer.set_overrides(overrides);
      rasterizer.draw(view_of(image), 0);
    }
  };
  play(1, 2);
  EXPECT_EQ(allocations_in([&] { play(3, 5); }), 0);
  EXPECT_EQ(image.at(8, 8), green);
}

TEST(Playback, NestedShadowedPrecompsTakeOneSurfaceEachAndKeepIt) {
  const auto stats_for = [](int depth) {
    const Lottie lottie = parse_lottie(bench::nested_precomps(depth));
    LottieRasterizer rasterizer(lottie);
    for (int frame = 0; frame < lottie.frame_count(); ++frame) frame_of(rasterizer, frame);
    for (int frame = 0; frame < lottie.frame_count(); ++frame) {
      frame_of(rasterizer, frame);
      EXPECT_EQ(rasterizer.stats().surfaces_drawn, depth);
      EXPECT_EQ(rasterizer.stats().surfaces_allocated, 0);
    }
    return rasterizer.stats();
  };
  const experimental::RasterStats ten = stats_for(10);
  const experimental::RasterStats hundred = stats_for(100);
  EXPECT_LE(hundred.memory_bytes, ten.memory_bytes * 11);
  EXPECT_LE(hundred.tiles_painted, ten.tiles_painted * 11);
}

TEST(Playback, OnlyBlursAndShadowsTakeSurfaces) {
  for (const char* name : {"group_opacity", "mattes", "mask_modes", "blend_modes"}) {
    LottieRasterizer rasterizer(lottie_file(name));
    frame_of(rasterizer);
    EXPECT_EQ(rasterizer.stats().surfaces_drawn, 0) << name;
  }
}

TEST(Playback, FramesAreClampedSoThatTheEndIsNotBlank) {
  const Lottie lottie = lottie_file("easing");
  EXPECT_TRUE(frame_of(lottie, 1e9) == frame_of(lottie, 19));
  EXPECT_TRUE(shows(frame_of(lottie, 20), {{50, 8, red}}));
  EXPECT_TRUE(frame_of(lottie, -5) == frame_of(lottie, 0));
  EXPECT_TRUE(frame_of(lottie, NAN) == frame_of(lottie, 0));
}

TEST(Playback, ThePictureIsFittedCentredAndClipped) {
  LottieRasterizer rasterizer(lottie_file("effects"));  // Its blurred bar runs off the right side.
  EXPECT_TRUE(shows(frame_of(rasterizer, 0, {256, 128}), {{191, 64, red}, {192, 64, clear}}));
  Image image({64, 64});
  rasterizer.draw(view_of(image), 0, Affine::translation({-8.5F, 0}));
  EXPECT_TRUE(shows(image, {{54, 32, red}, {55, 32, half_red}, {56, 32, clear}}));
  rasterizer.draw(PixelView{}, 0);
}

TEST(Playback, ManyThreadsShareOneFile) {
  const Lottie lottie = lottie_file("shadow_layers");
  const Image expected = frame_of(lottie);
  std::vector<Image> pictures(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(pictures.size());
    for (Image& picture : pictures) threads.emplace_back([&] { picture = frame_of(lottie); });
  }
  for (const Image& picture : pictures) EXPECT_TRUE(picture == expected);
}

}  // namespace
}  // namespace gnomon::test
