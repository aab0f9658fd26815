#include <thread>

#include "gnomon/core/internal/file.hpp"

#include "files.hpp"
#include "support/allocations.hpp"
#include "support/lottie_rig.hpp"

// In files/rig.json, the layer "probe" is a red square of 8 pixels. Its rotation ("number") has the
// keys 0, 90 and 45 at frames 10, 20 and 30, and it moves ("vector") to (40, 20) from 10 to 20.
namespace gnomon::test {
namespace {

std::string rig() { return detail::read_file(LOTTIE_FILES "/rig.json"); }
Lottie rig_with(std::string_view kind, std::string_view source) {
  return parse_lottie(with_expression(rig(), kind, source), "rig");
}

/// The text of what `source` gives, which comes out in the warning about what is thrown.
std::string result_of(std::string_view kind, double frame, const std::string& source) {
  const LogCapture log;
  frame_of(rig_with(kind, "time; throw '<' + " + source + " + '>'"), frame);
  const std::string message = log.messages().empty() ? "" : log.messages().front();
  const std::size_t start = message.find('<') + 1;
  return message.substr(start, message.rfind('>') - start);
}

/// Numbers are rounded to two places.
std::string rounded_result_of(std::string_view kind, double frame, const std::string& source) {
  return result_of(
      kind, frame,
      "String(" + source + ").split(',').map(n => isNaN(n) ? n : Math.round(n * 100) / 100)");
}

/// Function bodies, and what Chromium makes of them.
constexpr std::pair<const char*, const char*> language_cases[] = {
    {"return 1 + 2 * 3 - 4 / 8 + 7 % 4 + 2 ** 3", "17.5"},
    {"return [5 & 3, 5 | 3, 5 ^ 3, ~5, 1 << 4, -16 >> 2, -1 >>> 28]", "1,7,6,-6,16,-4,15"},
    {"return ['1' == 1, '1' === 1, null == undefined, null == 0, 'a' < 'b', NaN == NaN]",
     "true,false,true,false,true,false"},
    {"return [0 || 'a', 1 && 'b', null ?? 'c', 0 ?? 'd', !'']", "a,b,c,0,true"},
    {"return 1 + '2' + 3 + [4, 5] + true + null", "1234,5truenull"},
    {"return [typeof 1, typeof 'a', typeof nothing, typeof [], typeof Math.sin]",
     "number,string,undefined,object,function"},
    {"var i = 1, a = [i++, ++i, i--]; i += 5; i *= 2; return a.concat(i)", "1,3,3,14"},
    {"var s = 0; for (var i = 0; i < 9; i++) { if (i == 2) continue; if (i > 4) break; s "
     "+= i } return s",
     "8"},
    {"var n = 0; do n++; while (n < 0); while (n < 5) n += 3; return n", "7"},
    {"var s = ''; for (var k in {a: 1, b: 2}) s += k; for (const v of [7, 8]) s += v; for "
     "(var i in [0, 0]) s += i; return s",
     "ab7801"},
    {"var s = ''; switch (2) { case 1: s += 'a'; default: s += 'd'; case 3: s += 'c'; "
     "break; case 4: s += 'e' } return s",
     "dc"},
    {"var s = ''; try { try { null.x } finally { s += 'f' } } catch (e) { s += 'c' } try "
     "{ throw new Error('m') } catch (e) { s += e.message } return s",
     "fcm"},
    {"return fib(10); function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2) }", "55"},
    {"function counter() { var n = 0; return function () { return ++n } } var a = "
     "counter(), b = counter(); a(); return [a(), b()]",
     "2,1"},
    {"let x = 1; { let x = 2 } const [a, b] = [3, 4], f = (p, q = 10) => p + q; return "
     "`${x}:${f(a)}:${f(a, b)}:${Math.max(...[1, 9, 2])}`",
     "1:13:7:9"},
    {"function P(x) { this.x = x; this.twice = function () { return this.x * 2 } } return "
     "new P(4).twice()",
     "8"},
    {"var o = {a: {b: [1, 2]}, 'c d': 3}; o.a.b[3] = 5; o.e = 6; return [o.a.b.length, "
     "o['c d'], o.e, 'e' in o, Object.keys(o)]",
     "4,3,6,true,a,c d,e"},
    {"var a = [3, 1, 2]; a.push(10); a.unshift(a.pop()); return [a.slice(-2), "
     "a.indexOf(1), a.sort((p, q) => p - q).join('-'), a.splice(1, 2), a.reverse()]",
     "1,2,2,1-2-3-10,2,3,10,1"},
    {"return [1, 2, 3, 4].filter(n => n % 2 == 0).map((n, i) => n * 10 + i).reduce((p, q) "
     "=> p + q)",
     "61"},
    {"return [Math.round(-2.5), Math.floor(-0.5), Math.min(), Math.atan2(1, 0) / Math.PI, "
     "Math.hypot(3, 4), Math.max.apply(null, [4, 8])]",
     "-2,-1,Infinity,0.5,5,8"},
    {"return [(2.5).toFixed(0), (1.005).toFixed(2), (255).toString(16), parseInt('12px'), "
     "parseFloat('.5e1'), 0x1F, Number('a'), (1234567.5).toLocaleString()]",
     "3,1.00,ff,12,5,31,NaN,1,234,567.5"},
    {"var s = 'Größe 12'; return [s.length, s[2], s.substr(-2), s.substring(5, 1), "
     "s.toUpperCase().slice(0, 3), s.indexOf('e'), s.split(' '), '7'.padStart(3, '0')]",
     "8,ö,12,röße,GRÖ,4,Größe,12,007"},
    {"return '1234567'.replace(/\\B(?=(\\d{3})+(?!\\d))/g, ',')", "1,234,567"},
    {"return ['ab-cd'.replace(/(\\w+)-(\\w+)/, '$2+$1'), 'a1b22'.match(/[0-9]+/g), "
     "/^A|z$/i.test('ab'), 'a, b'.split(/,\\s*/), 'aXa'.replace('a', 'o')]",
     "cd+ab,1,22,true,a,b,oXa"},
    {"var a = 2, b; eval('var c = 3; b = a * c'); return [b, typeof c, eval('a + 1'), eval(4)]",
     "6,undefined,3,4"},
    {"var a = 1 // no semicolons\nvar b = a\n++b /* here */\nreturn [a, b]", "1,2"},
};

struct RigCase {
  const char* kind;
  double frame;
  const char* source;
  const char* result;
};

/// The results are lottie-web 5.13's, but for three that it gets wrong or lacks: `toWorldVec` under
/// a parent, `propertyGroup` of a path, and the box of a text.
constexpr RigCase rig_cases[] = {
    {"number", 15,
     "[time, value, numKeys, index, inPoint, outPoint, thisComp.width, "
     "thisComp.frameDuration, thisComp.numLayers]",
     "1.5,45,3,1,0,10,64,0.1,5"},
    {"number", 15,
     "[valueAtTime(2.5), velocity, velocityAtTime(2.5), key(2).time, key(2).value, "
     "nearestKey(2.6).index, nearestKey(0).time]",
     "67.5,90,-45,2,90,3,1"},
    {"vector", 15, "[value, key(2)[1], speed]", "20,10,0,20,44.72"},
    {"number", 42,
     "[loopOut(), loopOut('cycle', 1), loopOut('pingPong'), loopOut('offset'), "
     "loopOut('continue'), loopOutDuration('cycle', 2.5)]",
     "81,81,72,126,-9,58.5"},
    {"number", 57, "[loopOut('pingpong'), loopOut('offset', 1), thisProperty.loopOut('cycle', 0)]",
     "63,-76.5,63"},
    {"vector", 33, "[loopOut('cycle'), loopOut('offset'), loopOut('continue')]",
     "12,6,0,92,46,0,50.4,25.2,0"},
    {"number", 3,
     "[loopIn(), loopIn('pingpong'), loopIn('offset'), loopIn('continue'), "
     "loopInDuration('offset', 0.5), loopOut()]",
     "0,63,31.5,-63,-63,0"},
    {"number", 20, "[smooth(0.4, 5), timeToFrames(), framesToTime(5)]", "81.9,20,0.5"},
    {"number", 17, "(posterizeTime(2), [time, value])", "1.5,45"},
    {"number", 0,
     "[linear(5, 0, 10, 100, 200), linear(0.25, [0, 8], [4, 0]), linear(2, 10, 0, 0, "
     "100), ease(0.25, 0, 100), easeIn(3, 2, 4, 0, 100), easeOut(0.5, [0, 0], [10, 20])]",
     "150,1,6,20,15.78,36.31,6.37,12.74"},
    {"number", 0,
     "[$bm_sum([1, 2], [10, 20, 30]), $bm_sum([1, 2], 5), $bm_sub([5, 5], [1, 2]), "
     "$bm_mul(2, [1, 2]), $bm_div([4, 8], 4), $bm_neg([1, -2]), $bm_mod(7, 4), "
     "$bm_sum('a', 1)]",
     "11,22,30,6,2,4,3,2,4,1,2,-1,2,3,a1"},
    {"number", 0,
     "[length([3, 4]), length([1, 1], [4, 5, 9]), normalize([0, 2]), clamp(5, 3, 1), "
     "radiansToDegrees(Math.PI), lookAt([0, 0, 0], [1, 1, 1])]",
     "5,5,0,1,3,180,-45,35.26,0"},
    {"number", 0, "[rgbToHsl([1, 0.5, 0.25, 1]), hslToRgb([0.6, 0.5, 0.4, 1])]",
     "0.06,1,0.63,1,0.2,0.36,0.6,1"},
    {"number", 15,
     "(c => [c.effect('Size')('Slider'), c.effect(1)(1).value, c('Effects')('Tint')('ADBE "
     "Color Control-0001'), c.effect('Target')('Layer').index, c.effect('On')(1) == true, "
     "c.effect('Twice')(1)])(thisComp.layer('controls'))",
     "30,30,0,0,1,1,3,true,60"},
    {"number", 15,
     "(a => [a.transform.position, a.anchorPoint, a.parent.rotation, "
     "a.transform.xPosition.valueAtTime(5), a.transform.xPosition.numKeys, "
     "a.mask('cut').maskOpacity, a._name])(thisComp.layer(3))",
     "15,5,0,1,0,0,90,50,2,50,arm"},
    {"number", 15,
     "(b => [b.transform.position, b.content('joint').size, b.content('ink').strokeWidth, "
     "b(2)(1)('ADBE Vector Shape').points()])(thisComp.layer('arm').content('bone'))",
     "2,3,4,6,3,0,0,30,0,30,10"},
    {"number", 15,
     "(a => [a.toComp([3, 1]), a.fromComp([0, 0]), a.toWorldVec([1, 0]), a.toWorld([0, "
     "0], 5)])(thisComp.layer('arm'))",
     "-2,54,0,-24,0,0,0,2,0,0,118,0"},
    {"number", 15,
     "(p => [p.pointOnPath(0.5), p.tangentOnPath(0.9), p.normalOnPath(0.2), p.isClosed(), "
     "p.inTangents()[0]])(thisComp.layer('arm').content('bone').content('line').path)",
     "20,0,0,1,0,1,false,0,0"},
    {"number", 35,
     "[comp('main').layer('controls').scale, comp('inner').layer('clock').rotation, "
     "comp('inner').width]",
     "200,200,100,15,32"},
    {"path", 0,
     "[thisProperty.points()[2], thisProperty.propertyGroup(1)._name, "
     "thisProperty.propertyGroup(3)._name]",
     "8,8,outline,box"},
    {"number", 0,
     "[thisComp.layer('label').text.sourceText, "
     "thisComp.layer('label').sourceRectAtTime().width]",
     "I,8"},
};

TEST(Expressions, AreJavaScript) {
  for (const auto& [body, result] : language_cases) {
    EXPECT_EQ(result_of("number", 0, fmt::format("(function () {{ {}\n}})()", body)), result)
        << body;
  }
}

TEST(Expressions, HaveTheFunctionsAndLinksOfAfterEffects) {
  for (const RigCase& c : rig_cases) {
    EXPECT_EQ(rounded_result_of(c.kind, c.frame, c.source), c.result) << c.source;
  }
}

TEST(Expressions, DriveEveryKindOfProperty) {
  const LogCapture log;
  const auto expect = [](const char* kind, const char* source, const std::vector<Probe>& probes) {
    EXPECT_TRUE(shows(frame_of(rig_with(kind, source), 5), probes)) << source;
  };
  expect("vector", "value + [time * 60, 30]", {{4, 4, clear}, {34, 34, red}});
  expect("vector", "var $bm_rt = value; $bm_rt[0] = 20; 7", {{4, 4, clear}, {24, 4, red}});
  expect("color", "thisComp.layer('controls').effect('Tint')('Color')", {{4, 4, blue}});
  expect("count", "time * 6", {{24, 4, red}, {34, 4, clear}});
  expect("path", "createPath(points().map(p => p * (2 + time)), [], [], true)",
         {{19, 19, red}, {21, 21, clear}});
  expect("text", "value + 'I'.repeat(time * 4)", {{24, 56, green}, {34, 56, clear}});
  EXPECT_TRUE(log.messages().empty());
}

TEST(Expressions, SelectLetters) {
  std::string text = with_expression(rig(), "text", "'III'");
  text.replace(text.find(R"("a":[]}})"), 6,
               R"("a":[{"s":{"t":1,"b":1,"x":"textIndex == textTotal - 1 ? selectorValue : 0"},
                        "a":{"fc":{"k":[0,0,1]}}}])");
  EXPECT_TRUE(
      shows(frame_of(parse_lottie(text)), {{4, 56, green}, {14, 56, blue}, {24, 56, green}}));
}

TEST(Expressions, WiggleStaysWithinItsAmplitudeAndIsSmooth) {
  EXPECT_EQ(result_of("number", 0, R"((function () {
    var most = 0, step = 0, at = t => wiggle(2, 10, 1, 0.5, t) - valueAtTime(t);
    for (var t = 0; t < 10; t += 0.02) {
      most = Math.max(most, Math.abs(at(t)));
      step = Math.max(step, Math.abs(at(t + 0.001) - at(t)));
    }
    return [most > 5, most <= 10, step < 0.1] })())"),
            "true,true,true");
}

TEST(Expressions, RandomNumbersDependOnTheFrameUnlessSeeded) {
  const auto at = [](double frame, const char* source) {
    return result_of("number", frame, source);
  };
  EXPECT_EQ(at(3, "random()"), at(3, "random()"));
  EXPECT_NE(at(3, "random()"), at(4, "random()"));
  EXPECT_EQ(at(3, "[seedRandom(5, true), random(9)]"), at(4, "[seedRandom(5, true), random(9)]"));
  EXPECT_NE(at(3, "[seedRandom(5, true), random(9)]"), at(3, "[seedRandom(6, true), random(9)]"));
  EXPECT_EQ(at(3, "Array(99).fill(0).map(n => random(2, 3)).every(n => n >= 2 && n < 3)"), "true");
}

TEST(Expressions, APictureDependsOnTheFrameAloneOnAnyThread) {
  const Lottie lottie = rig_with("vector", R"(
      seen = typeof seen == 'undefined' ? 0 : seen + 9; wiggle(3, 9) + [20 + seen, random(20)])");
  LottieRasterizer rasterizer(lottie);
  for (const double frame : {9, 2, 30}) frame_of(rasterizer, frame);
  Image elsewhere;
  std::thread thread([&] { elsewhere = frame_of(lottie, 7); });
  const Image here = frame_of(rasterizer, 7);
  thread.join();
  EXPECT_EQ(here, elsewhere);
  EXPECT_NE(here, frame_of(rasterizer, 8));
}

TEST(Expressions, OneThatFailsOrRunsOutGivesItsKeyframesAndOneWarning) {
  const Image keyframed = frame_of(parse_lottie(rig()), 15);
  const std::pair<std::string, const char*> cases[] = {
      {"while (true);", "too many steps"},
      {"for (time; ; ) try { for (;;); } catch (e) {}", "too many steps"},
      {"for (time; ; ) try { null.x } catch (e) {}", "too many steps"},
      {"function f() { return f() } f(time)", "recurses too deeply"},
      {"var a = [time]; a[0] = a; a + ''", "recurses too deeply"},
      {"var s = 'eval(s)'; time; eval(s)", "too many steps"},
      {"Array(2e9 + time)", "too much memory"},
      {"var a = []; a[4e9] = time", "too much memory"},
      {"var s = 'x' + time; for (;;) s += s", "too much memory"},
      {"/(a+)+b/.test('a'.repeat(40 + time))", "too many steps"},
      {repeat("(", 5000), "nested too deeply"},
      {"1" + repeat("+1", 5000), "nested too deeply"},
      {"\nvalue +* 2", "line 2: unexpected \"*\""},
      {"thisComp.layer('gone').position", "cannot read position of null"},
      {"require('fs')", "require is not defined"},
      {"[0 / 0, time]", "no finite number"},
      {"time", "no array"}};
  for (const auto& [source, cause] : cases) {
    const LogCapture log;
    const Lottie lottie = rig_with("vector", source);
    for (int player = 0; player < 2; ++player) EXPECT_EQ(frame_of(lottie, 15), keyframed) << cause;
    EXPECT_EQ(log.messages().size(), 1) << cause;
    EXPECT_EQ(log.count_containing(cause), 1) << cause;
    EXPECT_EQ(log.count_containing("\"Position\" in layer \"probe\""), 1) << cause;
  }
}

TEST(Expressions, OneThatRunsOutLeavesStepsForTheOthers) {
  const LogCapture log;
  const Lottie lottie = parse_lottie(with_expression(
      with_expression(rig(), "number", "while (time < 99);"), "color", "[0, 0, 1 + time, 1]"));
  EXPECT_EQ(frame_of(lottie).at(4, 4), blue);
}

TEST(Expressions, ManyThatRunOutShareTheFramesBudget) {
  std::string layers = R"({"ty":3})";
  for (int i = 0; i < 200; ++i) {
    layers += fmt::format(
        R"(,{{"ty":1,"sw":64,"sh":64,"sc":"#f00","ks":{{"o":{{"k":100,"x":"for ({}+time;;);"}}}}}})",
        i);
  }
  const LogCapture log;
  EXPECT_EQ(middle_of(parse_lottie(animation(layers))), red);
  EXPECT_LE(log.messages().size(), 9);
  EXPECT_EQ(log.count_containing("expression_steps"), 1);
}

TEST(Expressions, ACircleOfLinksEndsAtTheKeyframedValue) {
  const LogCapture log;
  const Lottie lottie = parse_lottie(
      with_expression(with_expression(rig(), "vector", "[thisComp.layer(2).effect('Echo')(1), 0]"),
                      "link", "thisComp.layer('probe').position[0] + 20"));
  EXPECT_EQ(frame_of(lottie).at(24, 4), red);
  EXPECT_EQ(log.count_containing("circle"), 1);
}

TEST(Expressions, CannotAskForMoreThanTheFilesLimits) {
  for (const char* source : {"1e9", "1e9 + time"}) {
    const LogCapture log;
    EXPECT_TRUE(shows(frame_of(rig_with("count", source)), {{4, 4, red}, {14, 4, clear}}));
    EXPECT_EQ(log.count_containing("asks for over"), 1);
  }
}

TEST(Expressions, ConstantOnesRunOnlyWhenLoaded) {
  // All twenty fit in what loading allows, but not in one frame's steps.
  std::string layers = R"({"ty":3})";
  for (int i = 0; i < 20; ++i) {
    layers += R"(,{"ty":1,"sw":64,"sh":64,"sc":"#f00",
                   "ks":{"o":{"k":100,"x":"for (var i = 0; i < 12000; i++); 0"}}})";
  }
  const LogCapture log;
  EXPECT_EQ(middle_of(parse_lottie(animation(layers))), clear);
  EXPECT_TRUE(log.messages().empty());
}

TEST(Expressions, AllocateNothingAfterTheFirstLoop) {
  LottieRasterizer rasterizer(
      rig_with("vector", "loopOut() + thisComp.layer('arm').toComp([0, 0]) / 9"));
  Image image({64, 64});
  const auto play = [&] {
    for (int frame = 0; frame < 40; ++frame) rasterizer.draw(view_of(image), frame);
  };
  play();
  play();
  EXPECT_EQ(allocations_in(play), 0);
}

}  // namespace
}  // namespace gnomon::test
