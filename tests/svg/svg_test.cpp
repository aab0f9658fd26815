#include "gnomon/svg/svg.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include <fmt/format.h>
#include <zlib.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/file.hpp"

#include "svg_support.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

std::string gzipped(std::string_view bytes) {
  const TempFolder folder;
  gzFile file = gzopen((folder / "a").string().c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  gzclose(file);
  return detail::read_file(folder / "a");
}

TEST(Sizes, ComeFromUnitsTheViewBoxOrWhatIsDrawn) {
  const auto size_of = [](std::string_view root) {
    return parse_svg(markup(R"(<rect x="10" y="20" width="30" height="15"/>)", root)).size();
  };
  EXPECT_EQ(size_of(R"(width="1in" height="2rem")"), Vec2(96, 32));
  EXPECT_EQ(size_of(R"(width="100%" viewBox="-1.5 2 12.5 5")"), Vec2(12.5, 5));
  EXPECT_EQ(size_of(R"(height="10" viewBox="0 0 4 2")"), Vec2(20, 10));
  EXPECT_NEAR(size_of("").x, 30, 0.05);
  EXPECT_NEAR(size_of("").y, 15, 0.05);
}

TEST(Placement, FitsCentresAndClipsAFractionalOffsetViewBox) {
  const Svg svg = parse_svg(markup(R"(<rect x="-99" y="-99" width="200" height="200" fill="red"/>
      <rect x="-1.25" y="3.5" width="1.25" height="1.25" fill="blue"/>)",
                                   R"(viewBox="-1.25 3.5 2.5 1.25")"));
  EXPECT_TRUE(
      shows(picture_of(svg),
            {{0, 15, clear}, {0, 16, blue}, {31, 47, blue}, {32, 47, red}, {63, 48, clear}}));
}

TEST(Placement, KeepsACircleRoundInAnyTarget) {
  const Svg svg = parse_svg(markup(R"(<circle cx="32" cy="32" r="16" fill="red"/>)"));
  EXPECT_TRUE(shows(picture_of(svg, {64, 128}), {{17, 64, red}, {32, 49, red}, {32, 46, clear}}));
}

TEST(Placement, MovesByFractionsOfAPixelAndKeepsTheInk) {
  const Svg svg = parse_svg(markup(R"(<g opacity=".999"><rect width="9.5" height="8"/></g>)",
                                   R"svg(viewBox="-2 -2 16 16" style="transform:scale(1)")svg"));
  SvgRasterizer rasterizer(svg);
  Image image({64, 64});
  for (int tenths = 0; tenths < 10; ++tenths) {
    const float left = 5 + static_cast<float>(tenths) / 10;
    rasterizer.draw(view_of(image), Affine::translation({left, 4}));
    double ink = 0;
    double moment = 0;
    for (int x = 0; x < 64; ++x) {
      ink += image.at(x, 8).a / 255.0;
      moment += image.at(x, 8).a / 255.0 * (x + 0.5);
    }
    EXPECT_NEAR(ink, 9.5, 0.05);
    EXPECT_NEAR(moment / ink, left + 4.75, 0.05);
  }
}

TEST(Placement, DoesNotThinOutAShapeThatEndsWithTheViewBox) {
  const Svg svg =
      parse_svg(markup(R"(<rect width="99" height="9" fill="red"/>)", R"(viewBox="0 0 9 9")"));
  EXPECT_TRUE(shows(placed(svg, Affine::translation({0.5F, 0})),
                    {{0, 4, half_red}, {9, 4, half_red}, {10, 4, clear}}));
}

TEST(Placement, StaysSharpWhenEnlargedAThousandTimes) {
  const Svg svg =
      parse_svg(markup(R"(<g opacity=".5"><rect width="8" height="64" fill="red"/></g>)"));
  EXPECT_TRUE(
      shows(placed(svg, {1000, 0, 0, 1000, -7968, -500}), {{31, 9, half_red}, {32, 9, clear}}));
}

TEST(Placement, TurnsGradientsWithThePicture) {
  const Svg svg = parse_svg(markup(R"svg(<linearGradient id="g"><stop offset=".2" stop-color="red"/>
      <stop offset=".2" stop-color="blue"/></linearGradient>
      <rect width="40" height="40" fill="url(#g)"/>)svg"));
  const Affine turn = Affine::translation({32, 0}) * Affine::rotation(45_deg);
  EXPECT_TRUE(shows(placed(svg, turn), {{21, 17, red}, {26, 22, blue}}));
}

TEST(Text, IsDrawnWithTheSystemsFonts) {
  EXPECT_TRUE(draws(R"(<text y="48" font-family="DejaVu Sans" font-size="48" fill="red">H</text>)",
                    {{6, 20, red}, {18, 29, red}, {18, 42, clear}}));
}

TEST(Elements, OneIsDrawnAloneAtItsOwnBoundsEvenFromASpriteSheet) {
  const std::string sheet = markup(
      R"svg(<symbol id="icon" viewBox="0 0 4 2"><rect width="2" height="2" fill="blue"/></symbol>
      <g transform="scale(2)"><rect id="bar" x="4" y="6" width="8" height="4" fill="lime"/></g>)svg" +
      red_square);
  const Svg bar = parse_svg(sheet, "sheet", {.element = "bar"});
  EXPECT_EQ(bar.view_box(), (Rect{8, 12, 16, 8}));
  EXPECT_TRUE(shows(picture_of(bar), {{1, 17, green}, {62, 46, green}, {32, 8, clear}}));
  EXPECT_TRUE(shows(picture_of(parse_svg(sheet, "sheet", {.element = "icon"})),
                    {{1, 17, blue}, {30, 46, blue}, {34, 32, clear}}));
  EXPECT_TRUE(
      throws_error([&] { parse_svg(sheet, "sheet", {.element = "x"}); }, {"sheet", "\"x\""}));
}

TEST(Overrides, BeatAttributesAndStylesAndCanBeTakenBack) {
  SvgRasterizer rasterizer(parse_svg(markup(R"(<style>.a { fill: black }</style>
      <rect id="1{a}" width="16" height="16" style="fill:red"/>
      <g class="a big"><rect x="24" y="4" width="16" height="16" stroke-width="4"/></g>)")));
  const std::array overrides{SvgOverride{"#1{a}", 0x00FF00_rgb},
                             SvgOverride{".big", 0x0000FF_rgb, 0xFFFFFF_rgb}};
  rasterizer.set_overrides(overrides);
  EXPECT_TRUE(shows(picture_of(rasterizer), {{8, 8, green}, {32, 12, blue}, {23, 12, white}}));
  EXPECT_TRUE(throws_error([&] { rasterizer.set_overrides(std::array{SvgOverride{"rect"}}); },
                           {"no element matches \"rect\"", ".big"}));
  EXPECT_TRUE(shows(picture_of(rasterizer), {{8, 8, green}}));
  rasterizer.set_overrides({});
  EXPECT_TRUE(shows(picture_of(rasterizer), {{8, 8, red}, {32, 12, black}, {23, 12, clear}}));
}

TEST(Filters, DropShadowsAloneAndInAChain) {
  EXPECT_TRUE(draws(R"svg(<filter id="f" x="0" y="0" width="8" height="8">
      <feDropShadow dx="20" dy="0" stdDeviation="0" flood-color="blue"/>
      <feDropShadow dx="0" dy="20" stdDeviation="0" style="flood-opacity:.5"/></filter>
      <rect width="10" height="10" fill="red" filter="url(#f)"/>)svg",
                    {{5, 5, red},
                     {25, 5, blue},
                     {5, 25, {0, 0, 0, 128}},
                     {25, 25, {0, 0, 0, 128}},
                     {15, 5, clear}}));
}

TEST(Css, VariablesAndTransformOrigins) {
  EXPECT_TRUE(
      draws(R"svg(<style>:root { --ink: var(--base); --base: blue } .a { fill: var(--ink) }</style>
      <rect class="a" width="8" height="8"/>
      <rect width="8" height="8" fill="var(--none, lime)" transform="rotate(180)" transform-origin="center"/>)svg",
            {{4, 4, blue}, {60, 60, green}}));
}

TEST(Structure, InvalidAttributesAreIgnoredAndTheElementIsDrawn) {
  for (const char* step :
       {R"(<feColorMatrix values="1 2 3"/>)", R"(<feGaussianBlur stdDeviation="-1"/>)",
        R"(<feOffset in="typo" dx="9%"/>)", R"(<feMorphology operator="grow"/>)"}) {
    EXPECT_TRUE(draws(fmt::format(R"svg(<filter id="f">{}</filter><g filter="url(#f)">{}</g>)svg",
                                  step, red_square),
                      {{1, 32, red}}))
        << step;
  }
  EXPECT_TRUE(draws(
      R"svg(<linearGradient id="g" href="#gone" spreadMethod="x"><stop offset="1mm" stop-color="blue"/></linearGradient>
      <polygon points="0,0 64,0 0,64 9 oops" fill="url(#g)"/>)svg",
      {{8, 8, blue}, {50, 50, clear}}));
}

TEST(Structure, TheLanguageIsEnglishInEveryLocale) {
  EXPECT_TRUE(draws(R"(<switch><rect systemLanguage="de" width="9" height="9"/>
      <rect systemLanguage="fr, en-GB" width="9" height="9" fill="blue"/><rect width="9" height="9"/></switch>)",
                    {{4, 4, blue}}));
}

TEST(Structure, AUseSizesAndClipsItsSymbolOrSvg) {
  EXPECT_TRUE(draws(R"(<symbol id="s"><rect x="-9" width="99" height="99" fill="red"/></symbol>
      <svg id="v" y="40" width="4" height="4" viewBox="0 0 1 1"><rect width="9" height="9" fill="blue"/></svg>
      <use href="#s" x="8" width="16" height="16"/><use href="#v" x="32" width="16" height="16"/>)",
                    {{7, 4, clear},
                     {8, 4, red},
                     {23, 15, red},
                     {24, 4, clear},
                     {3, 43, blue},
                     {5, 43, clear},
                     {47, 55, blue},
                     {48, 55, clear}}));
}

TEST(Structure, AClipPathIsTheUnionOfItsShapesEachClippedInTurn) {
  EXPECT_TRUE(draws(R"svg(<clipPath id="top"><rect width="64" height="8"/>
      <rect y="8" width="64" height="8"/></clipPath>
      <clipPath id="c"><path d="M0 0h24v32H0z" fill="none"/><path d="M16 0v64h32V0z" clip-path="url(#top)"/></clipPath>
      <rect width="64" height="64" fill="red" clip-path="url(#c)"/>)svg",
                    {{8, 24, red}, {20, 8, red}, {40, 8, red}, {40, 24, clear}, {56, 8, clear}}));
}

TEST(Structure, APatternsViewBoxIsCentredInItsTile) {
  EXPECT_TRUE(draws(
      R"svg(<pattern id="p" patternUnits="userSpaceOnUse" width="16" height="32" viewBox="0 0 4 4"><rect width="4" height="4" fill="red"/></pattern>
      <rect width="64" height="64" fill="url(#p)"/>)svg",
      {{8, 7, clear}, {8, 8, red}, {8, 23, red}, {8, 24, clear}}));
}

TEST(Files, LoadHoweverTheyWereSaved) {
  const TempFolder folder;
  const std::string plain = markup(red_square);
  std::string utf16 = "\xFF\xFE";
  for (const char c : plain) utf16 += {c, '\0'};
  for (const std::string& bytes : {gzipped(plain), "\xEF\xBB\xBF" + plain + "\r\n", utf16,
                                   "\r\n<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>" +
                                       markup("<desc>\xE9</desc>" + red_square),
                                   R"(<!DOCTYPE svg [<!ENTITY ink "red">]>)" +
                                       markup(R"(<rect width="64" height="64" fill="&ink;"/>)")}) {
    EXPECT_EQ(picture_of(load_svg(folder.write("Café menu.SVG", bytes))).at(32, 32), red);
  }
}

TEST(Files, BlankLinesMayComeBeforeTheDeclarationWithAnyMark) {
  const std::string start = "\r\n\n<?xml version=\"1.0\"?>\n";
  std::string little_endian = "\xFF\xFE";
  std::string big_endian = "\xFE\xFF";
  for (const char c : start + markup(red_square)) {
    little_endian += {c, '\0'};
    big_endian += {'\0', c};
  }
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + start + markup(red_square), little_endian, big_endian}) {
    EXPECT_EQ(picture_of(parse_svg(bytes)).at(32, 32), red);
  }
  EXPECT_TRUE(refused(start + markup("<g>"), {"line 4"}));
}

TEST(Files, ImagesLoadFromTheFolderAndBelowAndFromNowhereElse) {
  const TempFolder folder;
  const std::string png = detail::encode_png(Image({4, 2}, green));
  const fs::path outside = folder.write("outside.png", png);
  folder.write("art/in/leaf 1.png", png);
  folder.write(
      "art/in/half.svg",
      markup(
          R"svg(<style>rect { fill: var(--a, lime) }</style><rect width="64" height="32"/>)svg"));
  fs::create_symlink(outside, folder / "art/link.png");
  const auto showing = [&](const std::string& href) {
    return picture_of(load_svg(
        folder.write("art/a.svg", markup(fmt::format(R"(<image href="{}" width="64"/>)", href)))));
  };
  for (const char* href : {"in/leaf%201.png", "in/half.svg"}) {
    EXPECT_TRUE(shows(showing(href), {{32, 28, green}, {32, 36, clear}})) << href;
  }
  for (const std::string& href : {std::string("../outside.png"), std::string("link.png"),
                                  outside.string(), "file://" + outside.string()}) {
    const LogCapture log;
    EXPECT_EQ(showing(href).at(32, 16), clear);
    EXPECT_EQ(log.count_containing("not a file in or below its folder"), 1) << href;
  }
}

TEST(Files, StyleSheetsAndUsedFilesComeFromTheFolderAlone) {
  const TempFolder folder;
  const LogCapture log;
  const std::string part = markup(R"(<rect id="a" width="64" height="64" fill="lime"/>)");
  for (const std::string place : {"", "art/"}) {
    folder.write(place + "a.css", "\xEF\xBB\xBFrect { fill: lime }");
    folder.write(place + "part.svg", part);
  }
  const auto middle = [&](const std::string& text) {
    return picture_of(load_svg(folder.write("art/a.svg", text))).at(32, 32);
  };
  for (const std::string& way :
       {std::string(), std::string("../"), "file://" + (folder / "").string()}) {
    const Rgba8 expected = way.empty() ? green : red;
    EXPECT_EQ(
        middle(markup(fmt::format("<style>@import url({}a.css);</style>{}", way, red_square))),
        expected);
    EXPECT_EQ(middle("<?xml-stylesheet href='" + way + "a.css'?>" + markup(red_square)), expected);
    EXPECT_EQ(middle(markup(fmt::format("{}<use href='{}part.svg#a'/>", red_square, way))),
              expected);
  }

  folder.write("art/self.css", "@\\69mport 'self.css';");
  const std::string looping = markup("<style>@import 'self.css';</style>");
  EXPECT_TRUE(throws_error([&] { middle(looping); }, {"a.svg", "cycle"}));
  EXPECT_EQ(log.count_containing("not a file in or below its folder"), 6);
  folder.write("art/inks.svg",
               markup("<linearGradient id='a'><stop stop-color='blue'/></linearGradient>"));
  EXPECT_EQ(middle(markup("<rect width='64' height='64' fill='url(inks.svg#a)'/>")), blue);
}

TEST(Files, AnEmbeddedImageMayBeLarge) {
  const std::string png = detail::encode_png(Image({1, 1}, green)) + std::string(8'000'000, 'a');
  EXPECT_TRUE(
      draws("<image width='64' href='data:image/png;base64," + detail::encode_base64(png) + "'/>",
            {{32, 32, green}}));
}

TEST(Files, ExternalEntitiesAreNotRead) {
  const TempFolder folder;
  const fs::path secret = folder.write("secret.txt", red_square);
  EXPECT_TRUE(refused(
      fmt::format(R"(<!DOCTYPE svg [<!ENTITY s SYSTEM "{}">]>{})", secret.string(), markup("&s;")),
      {"bad.svg", "line 1"}));
}

TEST(Unsupported, EachFeatureIsListedAndWarnedOfOnce) {
  const LogCapture log;
  const Svg svg = parse_svg(markup("<script/><foreignObject/><foreignObject/>" + red_square));
  EXPECT_EQ(svg.unsupported_features().size(), 2);
  EXPECT_EQ(log.count_containing("<foreignObject>"), 1);
  EXPECT_EQ(picture_of(svg).at(9, 9), red);
}

TEST(BadFiles, GetTheFileThePlaceAndTheCause) {
  EXPECT_TRUE(refused("", {"bad.svg", "empty"}));
  EXPECT_TRUE(refused("<svg>\n<g>", {"bad.svg", "line 2", "not well-formed"}));
  EXPECT_TRUE(refused("<html/>", {"not an SVG file", "<html>"}));
  EXPECT_TRUE(refused(gzipped(markup("")).substr(0, 20), {"cut short"}));
  EXPECT_TRUE(refused(markup("", R"(viewBox="0 0 0 5")"), {"not above zero"}));
  EXPECT_TRUE(throws_error([] { load_svg("no such.svg"); }, {"no such.svg", "cannot read"}));
}

TEST(BadFiles, CyclesAndFlatTransformsDrawTheRest) {
  EXPECT_TRUE(draws(
      R"svg(<g id="a"><use href="#a"/></g><symbol id="s"><use href="#s"/></symbol><use href="#s"/>
      <clipPath id="c"><rect clip-path="url(#c)" width="1" height="1"/></clipPath><rect width="1" height="1" clip-path="url(#c)"/>
      <clipPath id="flat" transform="scale(0)"><rect width="1" height="1"/></clipPath><rect width="1" height="1" clip-path="url(#flat)"/>
      <rect width="9" height="9" transform="scale(0)"/><rect width="NaN" height="1e99"/>)svg" +
          red_square,
      {{4, 4, red}}));
}

TEST(Limits, SmallFilesThatExpandWithoutEndAreRefused) {
  std::string uses = R"(<g id="0"/>)";
  std::string entities = R"(<!ENTITY e0 "laugh">)";
  std::string variables = "fill:var(--7);--0:" + std::string(999, 'a') + ';';
  for (int i = 1; i < 40; ++i) {
    uses += fmt::format(R"(<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>)", i, i - 1);
    entities += fmt::format(R"(<!ENTITY e{0} "&e{1};&e{1};">)", i, i - 1);
    if (i < 8)
      variables += fmt::format("--{}:{};", i, repeated(fmt::format("var(--{})", i - 1), 30));
  }
  EXPECT_TRUE(refused(markup(uses), {"line 1", "references"}));
  EXPECT_TRUE(
      refused(fmt::format("<!DOCTYPE svg [{}]>{}", entities, markup("&e39;")), {"bad.svg"}));
  EXPECT_TRUE(refused(markup(fmt::format(R"(<g style="{}"/>)", variables)), {"CSS variables"}));
}

TEST(Limits, EntitiesAndAttributesCannotMultiply) {
  const auto with_entity = [](const std::string& value, const std::string& use) {
    return fmt::format(R"(<!DOCTYPE svg [<!ENTITY e "{}">]>{})", value, markup(repeated(use, 999)));
  };
  EXPECT_TRUE(refused(with_entity(repeated("<g/>", 999), "&e;"), {"line 1", "limits.nodes"}));
  EXPECT_TRUE(refused(with_entity(std::string(99'999, 'a'), R"(<g a="&e;"/>)"), {"entities"}));
  std::string attributes;
  for (int i = 0; i < 300; ++i) attributes += fmt::format(" a{}=''", i);
  EXPECT_TRUE(refused(markup("<g" + attributes + "/>"), {"over 256 attributes"}));
}

TEST(Limits, DrawingThatWouldTakeTooLongIsRefusedOnLoading) {
  const std::string filter = "<filter id='f'>" + repeated("<feGaussianBlur/>", 250) + "</filter>";
  const std::string zigzag = "d='M0 0" + repeated("h60v1h-60v-1", 1000) + "'";
  for (const auto& [content, field] : std::vector<std::pair<std::string, std::string_view>>{
           {filter + repeated("<g filter='url(#f)'/>", 50), "surfaces"},
           {"<style>svg .a{filter:URL(#f)}</style>" + filter + repeated("<g class='a'/>", 50),
            "surfaces"},
           {"<g style='filter:" + repeated("blur(1px) ", 11000) + "'/>", "surfaces"},

           {"<g stroke='red' stroke-dasharray='0.01'><path " + zigzag + "/></g>", "dashes"},
           {"<path id='p' " + zigzag + "/>" + repeated("<use href='#p'/>", 2000), "vertices"},
           {"<marker id='m'>" + repeated(red_square, 999) + "</marker><path marker-mid='url(#m)' " +
                zigzag + "/>",
            "nodes"}}) {
    EXPECT_TRUE(refused(markup(content), {"bad.svg: line 1", field})) << content.substr(0, 60);
  }
  EXPECT_NO_THROW(
      parse_svg(markup(filter + "<path filter='url(#f)' stroke-dasharray='1' " + zigzag + "/>")));
}

TEST(Limits, DrawingIsStoppedWhenItsWorkIsSpent) {
  const Svg svg = parse_svg(
      markup("<filter id='f'><feConvolveMatrix order='40' kernelMatrix='" + repeated("1 ", 1600) +
             "'/></filter>" + "<g filter='url(#f)'>" + red_square + "</g>"),
      "slow.svg");
  EXPECT_EQ(picture_of(svg).at(32, 32), red);
  EXPECT_TRUE(throws_error(
      [&] {
        picture_of(svg, {1024, 1024});
      },
      {"slow.svg", "raster.surface_pixels"}));
}

TEST(Limits, TheCanvasesOfFiltersShareOneBudget) {
  std::string content;
  for (int i = 0; i < 20; ++i) {
    content += fmt::format(
        "<path d='M0 {}h64' stroke='red' stroke-dasharray='.5' filter='blur(1px)'/>", i);
  }
  const Svg svg = parse_svg(markup(content), "dashed.svg", {.limits = {.raster = {.dashes = 200}}});
  EXPECT_TRUE(throws_error([&] { picture_of(svg); }, {"dashed.svg", "raster.dashes"}));
}

TEST(Limits, SelectorsThatTakeTooLongToMatchAreRefused) {
  const std::string rule = "<style>a " + repeated("g ", 20) + "{fill:red}</style>";
  EXPECT_TRUE(refused(markup(rule + repeated("<g>", 60) + repeated("</g>", 60)), {"selectors"},
                      {.nodes = 1000}));
}

TEST(Limits, APatternsTileCountsAsLargeAsItIsDrawn) {
  const std::string tile =
      "<pattern id='p' patternUnits='userSpaceOnUse' width='4000' height='4000'>"
      "<rect width='4000' height='4000' fill='red'/></pattern>";
  EXPECT_TRUE(draws(tile + "<pattern id='q' href='#p' patternTransform='scale(0.01)'/>"
                           "<rect width='64' height='64' fill='url(#q)'/>",
                    {{9, 9, red}}));
  EXPECT_TRUE(draws(tile + "<g transform='matrix(.01 0 0 .01 0 0)'>"
                           "<rect width='6400' height='6400' fill='url(#p)'/></g>",
                    {{9, 9, red}}));
}

TEST(Limits, AreAdjustable) {
  EXPECT_TRUE(refused(gzipped(markup(std::string(99'999, ' '))), {"9000 unpacked bytes"},
                      {.unpacked_bytes = 9000}));
  EXPECT_TRUE(refused(markup("<g/><g/><g/>"), {"3 elements"}, {.nodes = 3}));
  EXPECT_TRUE(refused(markup("<g><g><g/></g></g>"), {"3 nested"}, {.nesting = 3}));
  const TempFolder folder;
  folder.write("a.png", detail::encode_png(Image({4, 4})));
  const fs::path path = folder.write("a.svg", markup(R"(<image href="a.png"/>)"));
  EXPECT_TRUE(throws_error([&] { load_svg(path, {.limits = {.image_pixels = 15}}); },
                           {"15 pixels in images"}));
}

TEST(Threads, ManyShareOneFile) {
  const Svg svg = parse_svg(markup(R"(<circle cx="30" cy="30" r="20"/>)"));
  std::vector<Image> pictures(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(pictures.size());
    for (Image& picture : pictures) threads.emplace_back([&] { picture = picture_of(svg); });
  }
  for (const Image& picture : pictures) EXPECT_TRUE(picture == picture_of(svg));
}

TEST(SvgTarget, WithoutMemoryIsRefused) {
  SvgRasterizer rasterizer(parse_svg(markup(red_square)));
  EXPECT_TRUE(throws_error([&] { rasterizer.draw({nullptr, {64, 64}, 64}); }, {"no data"}));
}

}  // namespace
}  // namespace gnomon::test
