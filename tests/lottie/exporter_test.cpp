// Files as exporters, minifiers and web sites write them, drawn as a browser draws them.
#include "gnomon/core/internal/file.hpp"

#include "files.hpp"
#include "support/block_font.hpp"

namespace gnomon::test {
namespace {

Image drawn(const std::string& json) {
  const LogCapture log;
  Image image = frame_of(parse_lottie(json));
  EXPECT_EQ(log.messages(), std::vector<std::string>());
  return image;
}

std::string filled(std::string_view color) {
  return shapes(
      fmt::format(R"({{"ty":"rc","s":{{"k":[99,99]}}}},{{"ty":"fl","c":{{"k":{}}}}})", color));
}

/// A red square of 32 pixels in the top left corner, with more fields.
std::string red_layer(std::string_view fields) {
  return fmt::format(R"({{"ty":1,"sw":32,"sh":32,"sc":"#f00",{}}})", fields);
}

std::string effect(int type, std::initializer_list<std::string_view> values) {
  std::string list;
  for (const std::string_view value : values) {
    list += fmt::format(R"({}{{"v":{{"k":{}}}}})", list.empty() ? "" : ",", value);
  }
  return fmt::format(R"("ef":[{{"ty":{},"ef":[{}]}}])", type, list);
}

/// An SVG image of 2 by 1, red on the left and blue on the right.
std::string two_colors(std::string_view fit) {
  return animation(
      R"({"ty":2,"refId":"i"})",
      fmt::format(R"({{"id":"i","w":64,"h":64,"pr":"{}","p":"data:image/svg+xml,{}"}})", fit,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='1'>"
                  "<path d='M0 0h1v1h-1' fill='red'/><path d='M1 0h1v1h-1' fill='blue'/></svg>"));
}

TEST(Exporters, AFileSavedFromLottieWebHasAbsoluteHandles) {
  const std::string square = R"([[8,8],[56,8],[56,56],[8,56]])";
  const std::string layer = fmt::format(
      R"("ty":4,"shapes":[{{"ty":"sh","ks":{{"k":{{"v":{0},"i":{0},"o":{0},"c":true}}}}}},{{"ty":"fl"}}])",
      square);
  for (const std::string& json : {animation("{" + layer + "}").insert(1, R"("__complete":true,)"),
                                  animation(R"({"completed":true,)" + layer + "}")}) {
    EXPECT_TRUE(
        shows(drawn(json), {{9, 9, black}, {54, 54, black}, {60, 30, clear}, {30, 60, clear}}));
  }
}

TEST(Exporters, AColourALittleOverOneIsClampedAndBytesAreScaled) {
  EXPECT_TRUE(shows(drawn(filled("[2.5,0.5,0.2,1]")), {{9, 9, {255, 128, 51, 255}}}));
  EXPECT_TRUE(shows(drawn(filled("[10,0,5]")), {{9, 9, {10, 0, 5, 255}}}));
  EXPECT_TRUE(shows(drawn(filled("[254.5,127.5,0]")), {{9, 9, {255, 128, 0, 255}}}));
}

TEST(Exporters, ASolidsColourIsCss) {
  EXPECT_TRUE(shows(drawn(solid("#0000ff40")), {{9, 9, {0, 0, 64, 64}}}));
  EXPECT_TRUE(shows(drawn(solid("red")), {{9, 9, red}}));
  EXPECT_TRUE(shows(drawn(solid("rgb(0,0,255)")), {{9, 9, blue}}));
  EXPECT_TRUE(shows(drawn(solid("00ff00")), {{9, 9, green}}));
  const LogCapture log;
  parse_lottie(solid("blurple"));
  EXPECT_EQ(log.count_containing("\"blurple\""), 1);
}

TEST(Exporters, AMarkersNameMayBeALineOfItsComment) {
  const Lottie lottie = parse_lottie(solid("#000").insert(
      1, R"("markers":[{"cm":"loop: true\r\nname: intro\r\nx"},{"cm":"scene: 2"}],)"));
  EXPECT_EQ(lottie.markers().at(0).name, "intro");
  EXPECT_EQ(lottie.markers().at(1).name, "scene: 2");
}

TEST(Exporters, AnImagesNameMayBeEscaped) {
  const TempFolder folder;
  folder.write("my pic.png", green_png());
  EXPECT_EQ(middle_of(load_lottie(folder.write("a.json", showing_image("", "my%20pic.png")))),
            green);
}

TEST(Exporters, AnEffectWithoutAMatchNameIsNamedUnlessItIsAControl) {
  const LogCapture log;
  const Lottie lottie = parse_lottie(animation(
      R"({"ef":[{"ty":5,"nm":"Gradient Ramp","ef":[{},{}]},{"ty":5,"nm":"Size","ef":[{}]}]})"));
  EXPECT_EQ(lottie.unsupported_features(), std::vector<std::string>{"effect \"Gradient Ramp\""});
}

TEST(Images, SvgIsSharpAtAnySizeAndFitsAsTheAssetSays) {
  EXPECT_TRUE(shows(drawn(two_colors("")), {{30, 1, red}, {33, 62, blue}}));
  EXPECT_TRUE(shows(drawn(two_colors("xMaxYMid slice")), {{4, 1, blue}}));
  EXPECT_TRUE(
      shows(drawn(two_colors("xMidYMid meet")), {{9, 14, clear}, {9, 17, red}, {60, 46, blue}}));
  EXPECT_TRUE(shows(drawn(two_colors("xMinYMin")), {{9, 1, red}, {9, 34, clear}}));
  EXPECT_TRUE(shows(drawn(two_colors("none")), {{1, 1, red}, {62, 62, blue}}));
}

TEST(Effects, Transform) {
  const std::string moved = effect(35, {"[0,0]", "[60,8]", "0", "100", "50", "0", "0", "90", "50"});
  EXPECT_TRUE(shows(drawn(animation(red_layer(moved))),
                    {{9, 9, clear}, {30, 22, half_red}, {30, 26, clear}}));
}

TEST(Effects, SetMatte) {
  const auto with = [](const char* inverted) {
    return drawn(animation(red_layer(effect(28, {"7", "4", inverted})) +
                           R"(,{"ty":1,"ind":7,"hd":true,"sw":16,"sh":64,"sc":"#fff"})"));
  };
  EXPECT_TRUE(shows(with("0"), {{9, 9, red}, {20, 9, clear}}));
  EXPECT_TRUE(shows(with("1"), {{9, 9, clear}, {20, 9, red}}));
}

TEST(Effects, StrokeFollowsAMask) {
  const auto with = [](const char* mode) {
    return drawn(animation(
        red_layer(R"("masksProperties":[{"mode":"n","pt":{"k":{"v":[[0,8],[64,8]]}}}],)" +
                  effect(22, {"1", "0", "0", "[0,0,1]", "2", "1", "1", "0", "75", "15", mode}))));
  };
  EXPECT_TRUE(shows(with("1"), {{9, 7, blue}, {9, 12, red}, {44, 8, blue}, {54, 8, clear}}));
  EXPECT_TRUE(shows(with("2"), {{9, 7, blue}, {9, 12, clear}}));
  EXPECT_TRUE(shows(with("3"), {{9, 7, red}, {9, 12, clear}, {44, 8, clear}}));
}

TEST(Text, AFontInTheArchiveServesThatAnimationAlone) {
  const std::string json = R"({"fr":1,"w":64,"h":64,
      "fonts":{"list":[{"fName":"F","fFamily":"Own Blocks","origin":3,"fPath":"/f/blocks.woff"}]},
      "layers":[{"ty":5,"ks":{"p":{"k":[0,40]}},
                 "t":{"d":{"k":[{"s":{"f":"F","t":"A","s":40,"fc":[1,0,0]}}]}}}]})";
  const auto with_font = [&](const std::string& bytes) {
    const TempFolder folder;
    write_zip(folder / "a.lottie", {{"manifest.json", R"({"animations":[{"id":"a"}]})"},
                                    {"a/a.json", json},
                                    {"f/blocks.woff", bytes}});
    return detail::read_file(folder / "a.lottie");
  };
  EXPECT_TRUE(shows(drawn(with_font(as_woff(block_font("Own Blocks")))),
                    {{1, 1, red}, {38, 38, red}, {42, 20, clear}}));
  const LogCapture log;
  EXPECT_EQ(frame_of(parse_lottie(json)).at(1, 1), clear);
  EXPECT_EQ(log.count_containing("font \"F\", which is not in"), 1);
  parse_lottie(with_font("no font"));
  EXPECT_EQ(log.count_containing("font \"F\": not a TTF"), 1);
}

TEST(Text, AnimatorsChangeHueSaturationBrightnessAndOpacity) {
  const auto with = [](std::string_view style) {
    return drawn(fmt::format(R"({{"fr":1,"w":64,"h":64,"fonts":{{"list":[{{"fName":"F"}}]}},
        "chars":[{{"ch":"a","w":64,"data":{{"shapes":[{{"ty":"sh","ks":{{"k":{{"v":[[0,0],[99,0],[0,99]]}}}}}}]}}}}],
        "layers":[{{"ty":5,"t":{{"d":{{"k":[{{"s":{{"f":"F","t":"a","s":100,"fc":[1,0,0]}}}}]}},
                               "a":[{{"a":{{{}}}}}]}}}}]}})",
                             style));
  };
  EXPECT_TRUE(shows(with(R"("fo":{"k":50})"), {{9, 9, half_red}}));
  EXPECT_TRUE(shows(with(R"("fh":{"k":120})"), {{9, 9, green}}));
  EXPECT_TRUE(shows(with(R"("fs":{"k":-100},"fb":{"k":-50})"), {{9, 9, {128, 128, 128, 255}}}));
}

}  // namespace
}  // namespace gnomon::test
