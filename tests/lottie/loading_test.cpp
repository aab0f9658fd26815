#include <algorithm>
#include <array>
#include <random>

#include <fmt/format.h>
#include <lcms2.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"

#include "files.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

void write_gzip(const fs::path& path, std::string_view bytes) {
  gzFile file = gzopen(path.string().c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  ASSERT_EQ(gzclose(file), Z_OK);
}

testing::AssertionResult refused(const std::string& text,
                                 std::initializer_list<std::string_view> parts,
                                 const LottieLimits& limits = {}) {
  return throws_error([&] { frame_of(parse_lottie(text, "bad.json", {.limits = limits})); }, parts);
}

TEST(Containers, JsonLoadsHoweverItWasSaved) {
  const TempFolder folder;
  const fs::path path = folder.write("Café menu.JSON", "\xEF\xBB\xBF\r\n" + solid("#00F") + "\r\n");
  EXPECT_EQ(middle_of(load_lottie(path)), blue);
}

TEST(Containers, TelegramSticker) {
  const TempFolder folder;
  write_gzip(folder / "a.tgs", solid("#00ff00"));
  EXPECT_EQ(middle_of(load_lottie(folder / "a.tgs")), green);
  EXPECT_TRUE(
      refused(detail::read_file(folder / "a.tgs").substr(0, 30), {"bad.json", "cut short"}));
}

TEST(Containers, DotLottieVersion1WithImagesAndSeveralAnimations) {
  const TempFolder folder;
  write_zip(folder / "a.lottie",
            {{"manifest.json", R"({"activeAnimationId":"b","animations":[{"id":"a"},{"id":"b"}]})"},
             {"animations/a.json", solid("#ff0000")},
             {"animations/b.json", showing_image("/images/", "leaf.png")},
             {"images/leaf.png", green_png()}});
  const Lottie initial = load_lottie(folder / "a.lottie");
  EXPECT_EQ(middle_of(initial), green);
  EXPECT_EQ(initial.animation(), "b");
  EXPECT_EQ(initial.animations().size(), 2);
  EXPECT_EQ(middle_of(load_lottie(folder / "a.lottie", {.animation = "a"})), red);
  EXPECT_TRUE(throws_error([&] { load_lottie(folder / "a.lottie", {.animation = "c"}); },
                           {"a.lottie", "no animation \"c\"", "\"a\", \"b\""}));
  EXPECT_TRUE(refused(detail::read_file(folder / "a.lottie").substr(0, 200), {"cut short"}));
}

TEST(Containers, DotLottieVersion2) {
  const TempFolder folder;
  write_zip(
      folder / "a.lottie",
      {{"manifest.json", R"({"initial":{"animation":"b"},"animations":[{"id":"a"},{"id":"b"}]})"},
       {"a/b.json", showing_image("/i/", "leaf.png")},
       {"i/leaf.png", green_png()}});
  EXPECT_EQ(middle_of(parse_lottie(detail::read_file(folder / "a.lottie"))), green);
  EXPECT_TRUE(throws_error([&] { load_lottie(folder / "a.lottie", {.animation = "a"}); },
                           {"lacks the animation \"a\""}));
  write_zip(folder / "other.zip", {{"notes.txt", "hello"}});
  EXPECT_TRUE(throws_error([&] { load_lottie(folder / "other.zip"); }, {"no manifest.json"}));
}

TEST(Assets, ImagesLoadFromTheFilesFolderAndBelow) {
  const TempFolder folder;
  folder.write("images/été 1.png", green_png());
  for (const char* directory : {"images/", "/images/", "images", "images\\\\"}) {
    EXPECT_EQ(middle_of(load_lottie(folder.write("a.json", showing_image(directory, "été 1.png")))),
              green)
        << directory;
  }
}

TEST(Assets, NothingOutsideTheFolderOrArchiveIsRead) {
  const TempFolder folder;
  const fs::path outside = folder.write("outside.png", green_png());
  fs::create_directory(folder / "art");
  fs::create_symlink(outside, folder / "art/link.png");
  for (const std::string& file : {std::string("../outside.png"), outside.string(),
                                  std::string("link.png"), std::string("missing.png")}) {
    const LogCapture log;
    EXPECT_EQ(middle_of(load_lottie(folder.write("art/a.json", showing_image("", file)))), clear);
    EXPECT_EQ(log.count_containing("not in the animation's folder"), 1) << file;
  }
  const LogCapture log;
  write_zip(folder / "a.lottie", {{"manifest.json", R"({"animations":[{"id":"a"}]})"},
                                  {"a/a.json", showing_image("", "outside.png")}});
  EXPECT_EQ(middle_of(load_lottie(folder / "a.lottie")), clear);
  EXPECT_EQ(middle_of(parse_lottie(showing_image("", outside.string()))), clear);
}

/// sRGB's primaries without its curve, so that a stored 128 means half the light.
std::string linear_profile() {
  const cmsCIExyY d65{0.3127, 0.329, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* const line = cmsBuildGamma(nullptr, 1);
  cmsHPROFILE profile = cmsCreateRGBProfile(&d65, &primaries, std::array{line, line, line}.data());
  std::string bytes(4096, '\0');
  cmsUInt32Number size = bytes.size();
  cmsSaveProfileToMem(profile, bytes.data(), &size);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(line);
  return bytes.substr(0, size);
}

TEST(Assets, AnImagesColourProfileIsAppliedUnlessItIsDamaged) {
  const auto with_profile = [](const std::string& profile) {
    std::string packed(4096, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(profile.data()), profile.size());
    const std::string data = std::string("p\0\0", 3) + packed.substr(0, size);
    const std::string length{0, 0, static_cast<char>(data.size() >> 8U),
                             static_cast<char>(data.size())};
    constexpr std::size_t header_bytes = 33;
    const TempFolder folder;
    folder.write("a.png", detail::encode_png(Image({4, 4}, {128, 0, 255, 255}))
                              .insert(header_bytes, length + "iCCP" + data + "sum."));
    return frame_of(load_lottie(folder.write("a.json", showing_image("", "a.png"))));
  };
  EXPECT_TRUE(shows(with_profile(linear_profile()), {{32, 32, {188, 0, 255, 255}}}));
  EXPECT_TRUE(shows(with_profile(linear_profile().substr(0, 200)), {{32, 32, {128, 0, 255, 255}}}));
}

TEST(Unsupported, EachFeatureIsListedAndWarnedOfOnceAndTheRestIsDrawn) {
  const LogCapture log;
  const Lottie lottie = parse_lottie(animation(R"(
      {"ty":13}, {"ty":13},
      {"ty":1,"sw":64,"sh":64,"sc":"#f00","ks":{"o":{"k":50,"x":"marker"},"r":{"k":0,"x":"marker"}},
       "ef":[{"ty":5,"mn":"ADBE Slider Control"},{"ty":5,"mn":"ADBE Bulge"}],"sy":[{"ty":2}]})"));
  EXPECT_EQ(lottie.unsupported_features().size(), 4);
  for (const char* feature : {"camera", "marker is not defined", "ADBE Bulge", "inner shadow"}) {
    EXPECT_EQ(log.count_containing(feature), 1) << feature;
  }
  EXPECT_EQ(middle_of(lottie), half_red);
}

TEST(Unsupported, ALetterWithoutAGlyphIsNamedByItsFont) {
  const LogCapture log;
  parse_lottie(R"({"fr":1,"w":9,"h":9,"chars":[{"ch":"a"}],
                   "layers":[{"ty":5,"t":{"d":{"k":[{"s":{"f":"Serif","t":"b","s":9}}]}}}]})");
  EXPECT_EQ(log.count_containing("the font \"Serif\" has no glyph"), 1);
}

TEST(BadFiles, GetTheFileThePlaceAndTheCause) {
  EXPECT_TRUE(refused("", {"bad.json", "empty"}));
  EXPECT_TRUE(refused(solid("#f00").substr(0, 40), {"bad.json", "not valid JSON", "line 1"}));
  EXPECT_TRUE(refused("{\"nm\": \"1e999\",\n\"w\": 1e999\n}", {"bad.json", "line 2: ", "1e999"}));
  EXPECT_TRUE(refused("\xFF\xFE{", {"UTF-16"}));
  EXPECT_TRUE(refused("[1]", {"not a Lottie animation"}));
  EXPECT_TRUE(refused(R"({"layers":[],"w":0,"h":1,"fr":1})", {"w: the width must be above 0"}));
  EXPECT_TRUE(refused(R"({"layers":[],"w":1,"h":1,"fr":0})", {"frame rate"}));
  EXPECT_TRUE(refused(R"({"layers":[],"w":1,"h":1,"fr":1,"ip":5,"op":1})", {"op: the out-point"}));
  EXPECT_TRUE(refused(animation("7"), {"layers[0]: a layer must be an object"}));
  EXPECT_TRUE(refused(animation(R"({"ks":{"o":{"k":1e99}}})"), {"layers[0].ks.o.k", "number"}));
  EXPECT_TRUE(refused(animation(R"({"ks":{"o":{"k":"NaN"}}})"), {"layers[0].ks.o.k", "number"}));
  EXPECT_TRUE(throws_error([] { load_lottie("no such.json"); }, {"no such.json", "cannot read"}));
}

TEST(BadFiles, CyclesAreRefused) {
  EXPECT_TRUE(refused(animation(R"({"ind":1,"parent":2},{"ind":2,"parent":1})"),
                      {"layers[0]", "parents form a cycle"}));
  EXPECT_TRUE(refused(animation(R"({"ind":1,"tt":1,"tp":1})"), {"mattes form a cycle"}));
  EXPECT_TRUE(refused(animation(R"({"ty":0,"refId":"a"})",
                                R"({"id":"a","layers":[{"ty":0,"refId":"b"}]},
                                   {"id":"b","layers":[{"ty":0,"refId":"a"}]})"),
                      {"assets[1].layers[0]", "\"a\" contains itself"}));
}

TEST(Limits, SmallFilesThatExpandWithoutEndAreRefused) {
  std::string doubling = R"({"id":"40","layers":[]})";
  for (int i = 0; i < 40; ++i) {
    doubling += fmt::format(
        R"(,{{"id":"{0}","layers":[{{"ty":0,"refId":"{1}"}},{{"ty":0,"refId":"{1}"}}]}})", i,
        i + 1);
  }
  EXPECT_TRUE(
      refused(animation(R"({"ty":0,"refId":"0"})", doubling), {"layers, shapes and letters"}));
  EXPECT_TRUE(refused(shapes(R"({"ty":"el"})" + repeat(R"(,{"ty":"rp","c":{"k":1000}})", 3)),
                      {"layer \"art\"", "over the limit"}));
  EXPECT_TRUE(refused(shapes(R"({"ty":"sr","pt":{"k":1e9}})"), {"vertices"}));
  EXPECT_TRUE(refused(shapes(R"({"ty":"el"},{"ty":"zz","r":{"k":1e9}})"), {"vertices"}));
  EXPECT_TRUE(refused(shapes(R"({"ty":"el"})" + repeat(R"(,{"ty":"rd"})", 40)), {"vertices"}));
  EXPECT_TRUE(
      refused(shapes(repeat(R"({"ty":"gr","it":[)", 5000) + repeat("]}", 5000)), {"nesting"}));
}

TEST(Limits, FramesThatAskForEndlessWorkAreRefused) {
  const std::string copies = R"(,{"ty":"rp","c":{"k":20000},"tr":{"p":{"k":[1e-4,0]}}})";
  EXPECT_TRUE(refused(shapes(R"({"ty":"rc","s":{"k":[60,60]}},
      {"ty":"st","lc":1,"d":[{"v":{"k":0}},{"v":{"k":0.01}}]})" +
                             copies),
                      {"frame 0", "dashes"}));
  const auto star = [](int points) {
    return fmt::format(R"({{"ty":"sr","pt":{{"k":{}}},"or":{{"k":900}},"ir":{{"k":-900}}}},)",
                       points);
  };
  EXPECT_TRUE(refused(shapes(star(100'000) + R"({"ty":"fl"})"), {"pixels of outlines"}));
  EXPECT_TRUE(refused(shapes(star(3001) + star(5) + R"({"ty":"mm","mm":2},{"ty":"fl"})"),
                      {"merged paths"}));
}

TEST(Limits, AreAdjustable) {
  const TempFolder folder;
  write_gzip(folder / "a.tgs", solid("#f00") + std::string(100'000, ' '));
  EXPECT_TRUE(refused(detail::read_file(folder / "a.tgs"), {"9000 unpacked bytes"},
                      {.unpacked_bytes = 9000}));
  EXPECT_TRUE(refused(solid("#f00"), {"limits.file_bytes"}, {.file_bytes = 9}));
  EXPECT_TRUE(refused(solid("#f00"), {"5 JSON values"}, {.json_values = 5}));
  EXPECT_TRUE(refused(animation("{},{},{}"), {"limit of 2 layers"}, {.nodes = 2}));
  // These are refused while they are read, at their place, and not once all is in memory.
  EXPECT_TRUE(
      refused(animation(R"({},{"masksProperties":[{},{}]})"), {"layers[1]: "}, {.nodes = 3}));
  EXPECT_TRUE(refused(shapes("{},{},{}"), {"layers[0].shapes: "}, {.nodes = 3}));
  folder.write("leaf.png", green_png());
  const fs::path path = folder.write("a.json", showing_image("", "leaf.png"));
  EXPECT_TRUE(throws_error([&] { load_lottie(path, {.limits = {.image_pixels = 15}}); },
                           {"assets[0]", "15 pixels"}));
  const std::string haze =
      animation(R"({"ty":1,"sw":1e5,"sh":1e5,"ef":[{"ty":29,"ef":[{"v":{"k":1000}}]}]})");
  EXPECT_TRUE(
      refused(haze, {"bad.json: frame 0", "surfaces"}, {.raster = {.surface_pixels = 1000}}));
}

TEST(BadFiles, OddNumbersAnywhereGiveAPictureOrAnError) {
  const LogCapture quiet;
  std::mt19937 random(7);
  constexpr const char* odd[] = {"0", "-1", "1e-30", "3e38", "-3e38", "1e6", "0.5", "null", "[]"};
  int drawn = 0;
  for (const auto& entry : fs::directory_iterator(LOTTIE_FILES)) {
    const std::string original = detail::read_file(entry.path());
    for (int round = 0; round < 25; ++round) {
      std::string text = original;
      for (int change = 0; change < 3; ++change) {
        const std::size_t start = text.find_first_of("-0123456789", random() % text.size());
        if (start == std::string::npos) continue;
        text.replace(start, text.find_first_not_of("-.e0123456789", start) - start,
                     odd[random() % std::size(odd)]);
      }
      try {
        const Image image = frame_of(parse_lottie(text, "odd.json"), round % 12);
        EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Rgba8 p) {
          return std::max({p.r, p.g, p.b}) <= p.a;
        })) << text;
        ++drawn;
      } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("odd.json: ")) << error.what();
      }
    }
  }
  EXPECT_GT(drawn, 300);
}

TEST(Unsupported, WhatIsNoNumberAndAMissingMatteAreWarnedOf) {
  const LogCapture log;
  for (const char* value : {"null", R"("abc")", R"("0,9")"}) {
    parse_lottie(animation(std::string(R"({"ty":3,"ks":{"p":{"k":["1.5",)") + value + "]}}}"));
  }
  EXPECT_EQ(log.count_containing("no numbers, as at layers[0].ks.p.k[1]"), 3);
  parse_lottie(animation(R"({"ty":1,"sw":64,"sh":64,"sc":"#f00","tt":1,"tp":7})"));
  EXPECT_EQ(log.count_containing("mattes whose layer is missing"), 1);
}

}  // namespace
}  // namespace gnomon::test
