#include "files.hpp"

namespace gnomon::test {
namespace {

/// A dotLottie file whose themes "a" and "b" have these rules. It starts without a theme.
Lottie themed(const std::string& json, std::string_view a, std::string_view b = "",
              std::string_view entry = R"({"id":"main"})") {
  const TempFolder folder;
  write_zip(folder / "a.lottie",
            {{"manifest.json",
              fmt::format(R"({{"animations":[{}],"themes":[{{"id":"a"}},{{"id":"b"}}]}})", entry)},
             {"a/main.json", json},
             {"t/a.json", fmt::format(R"({{"rules":[{}]}})", a)},
             {"t/b.json", fmt::format(R"({{"rules":[{}]}})", b)},
             {"i/leaf.png", green_png()}});
  return load_lottie(folder / "a.lottie");
}

Image in_themes(const Lottie& lottie, std::initializer_list<std::pair<const char*, float>> steps,
                double frame = 0) {
  LottieOverrides overrides(lottie);
  for (const auto& [theme, weight] : steps) overrides.set_theme(theme, weight);
  LottieRasterizer rasterizer(lottie);
  rasterizer.set_overrides(overrides);
  return frame_of(rasterizer, frame);
}

std::string square_with_slots() {
  return shapes(R"({"ty":"rc","p":{"sid":"at","k":[32,32]},"s":{"k":[8,8]}},
                   {"ty":"fl","c":{"sid":"ink","k":[0,0,1]},"o":{"sid":"cover","k":100}})");
}
constexpr std::string_view red_ink = R"({"id":"ink","type":"Color","value":[1,0,0]})";

TEST(Themes, TheManifestChoosesTheFirstAndWhichBelongToAnAnimation) {
  const Lottie lottie = themed(square_with_slots(), red_ink, "",
                               R"({"id":"main","initialTheme":"a","themes":["a"]})");
  EXPECT_EQ(lottie.themes(), std::vector<std::string>{"a"});
  EXPECT_EQ(lottie.initial_theme(), "a");
  EXPECT_EQ(middle_of(lottie), red);
  EXPECT_EQ(in_themes(lottie, {{"", 1}}).at(32, 32), blue);
  EXPECT_TRUE(throws_error(
      [&] {
        in_themes(lottie, {{"b", 1}});
      },
      {"no theme \"b\"", "it has \"a\""}));
}

TEST(Themes, BlendByWeight) {
  const Lottie lottie =
      themed(square_with_slots(), red_ink, R"({"id":"at","type":"Position","value":[52,32]})");
  EXPECT_TRUE(shows(in_themes(lottie, {{"a", 0.5F}}), {{32, 32, {128, 0, 128, 255}}}));
  EXPECT_TRUE(shows(in_themes(lottie, {{"a", 1}, {"b", 0.5F}}),
                    {{32, 32, clear}, {42, 32, {128, 0, 128, 255}}}));
}

TEST(Themes, RulesHaveKeyframesExpressionsAndAnimations) {
  const Lottie lottie = themed(
      square_with_slots(),
      R"({"id":"cover","type":"Scalar","keyframes":[{"frame":0,"value":0},{"frame":10,"value":100}]},
         {"id":"ink","type":"Color","value":[1,0,0],"animations":["main"]},
         {"id":"at","type":"Vector","value":[0,0],"animations":["another"]})",
      R"({"id":"ink","type":"Color","value":[0,1,0],"expression":"value * 2 * time"})");
  EXPECT_TRUE(shows(in_themes(lottie, {{"a", 1}}, 5), {{32, 32, half_red}}));
  EXPECT_TRUE(shows(in_themes(lottie, {{"b", 1}}, 2.5), {{32, 32, {0, 128, 0, 255}}}));
  EXPECT_EQ(middle_of(lottie), blue);
}

TEST(Themes, ReachWhatIsLinkedToAControl) {
  const Lottie lottie = themed(animation(R"json({"ty":4,
      "ef":[{"ty":5,"nm":"Ink","ef":[{"ty":2,"v":{"sid":"ink","k":[0,0,1,1]}}]}],
      "shapes":[{"ty":"rc","s":{"k":[99,99]}},{"ty":"fl","c":{"k":[0,0,0,1],"x":"effect('Ink')(1)"}}]})json"),
                               red_ink);
  EXPECT_EQ(middle_of(lottie), blue);
  EXPECT_EQ(in_themes(lottie, {{"a", 1}}).at(32, 32), red);
}

TEST(Themes, GradientsBlendThoughTheirStopsDiffer) {
  const Lottie lottie = themed(
      shapes(R"({"ty":"rc","s":{"k":[128,128]}},{"ty":"gf","s":{"k":[0.5,0]},"e":{"k":[64.5,0]},
                 "g":{"sid":"ramp","p":2,"k":{"k":[0,0,0,1,1,0,0,1]}}})"),
      R"({"id":"ramp","type":"Gradient","value":[{"offset":0,"color":[0,0,0]},
          {"offset":0.5,"color":[1,0,0,1]},{"offset":1,"color":[0,0,0,0]}]})");
  EXPECT_TRUE(shows(in_themes(lottie, {{"a", 1}}),
                    {{0, 9, black}, {32, 9, red}, {48, 9, {64, 0, 0, 128}}}));
  EXPECT_TRUE(shows(in_themes(lottie, {{"a", 0.5F}}),
                    {{0, 9, {0, 0, 128, 255}}, {32, 9, {128, 0, 128, 255}}}));
}

TEST(Themes, ReplaceImagesAndTheFieldsOfATextThatTheyName) {
  const std::string text = animation(R"({"ty":5,"ks":{"p":{"k":[0,50]}},
      "t":{"d":{"sid":"title","k":[{"s":{"t":"A","s":50,"fc":[0,0,1]}}]}}})");
  std::string expected = text;
  expected.replace(expected.find("\"A\""), 3, "\"B\"");
  EXPECT_EQ(in_themes(themed(text, R"({"id":"title","type":"Text","value":{"text":"B"}})"),
                      {{"a", 0.6F}}),
            frame_of(parse_lottie(expected)));

  const LogCapture log;
  const Lottie image =
      themed(animation(R"({"ty":2,"refId":"i"})", R"({"id":"i","sid":"photo","w":64,"h":64})"),
             R"({"id":"photo","type":"Image","value":{"src":"leaf.png"}})");
  EXPECT_EQ(in_themes(image, {{"a", 0.4F}}).at(32, 32), clear);
  EXPECT_EQ(in_themes(image, {{"a", 0.6F}}).at(32, 32), green);
}

TEST(Themes, WhatCannotBeUsedIsNamed) {
  const LogCapture log;
  themed(square_with_slots(), R"({"id":"ink","type":"Pattern"})", "",
         R"({"id":"main","initialTheme":"gone"})");
  EXPECT_EQ(log.count_containing("theme rules of type \"Pattern\""), 1);
  EXPECT_EQ(log.count_containing("theme \"gone\""), 1);
}

}  // namespace
}  // namespace gnomon::test
