// Layout, focus and text fields, driven by scripted input.

#include "gnomon/app/app.hpp"
#include "gnomon/app/fixed_step.hpp"
#include "gnomon/app/overlay_input.hpp"
#include "gnomon/overlay/overlay.hpp"
#include "gnomon/platform/clipboard.hpp"
#include "gnomon/scene/camera.hpp"

#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

using Events = std::vector<InputEvent>;

Events operator+(Events a, const Events& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}
Events tap(Key key) { return {KeyEvent{key}, KeyEvent{key, false}}; }
Events tap(GamepadButton button) {
  return {GamepadButtonEvent{1, button}, GamepadButtonEvent{1, button, false}};
}
Events holding(Key key, const Events& inner) {
  return Events{KeyEvent{key}} + inner + Events{KeyEvent{key, false}};
}
Events typed(std::string text) { return {TextEvent{std::move(text)}}; }
Events click_on(Vec2 point) {
  return {PointerEvent{point}, MouseButtonEvent{}, MouseButtonEvent{MouseButton::left, false}};
}

TEST(Layouts, ABoxFitsItsTextAsThatChanges) {
  Overlay hud;
  hud.set_view({{400, 300}});
  const Item box =
      hud.add(Box{}, {.anchor = Anchor::center, .layout = ItemLayout{.padding = {10, 5}}});
  const Item label = box.add(Text{"Go"});
  for (const char* words : {"Go", "Two longer\nlines"}) {
    label.set_content(Text{words});
    EXPECT_EQ(box.logical_bounds().size(), label.logical_bounds().size() + Vec2(20, 10));
    EXPECT_LT(glm::distance(label.logical_bounds().center(), Vec2(200, 150)), 1e-3);
  }
  box.size().set({300, 0});
  EXPECT_EQ(box.logical_bounds().size(), Vec2(300, label.logical_bounds().height + 10));
  EXPECT_TRUE(
      test::throws_error([&] { hud.add(Box{}, {.layout = ItemLayout{.gap = -1}}); }, {"gap"}));
}

TEST(Layouts, RowsAndColumnsNestAlignStretchAndCloseUp) {
  Overlay hud;
  hud.set_view({{400, 300}});
  const Item column = hud.add(Group{}, {.layout = ItemLayout{Flow::column, {4, 2}, 10, true}});
  const Item back = column.add(Group{.fills_parent = true});
  const Item row = column.add(Group{}, {.layout = ItemLayout{.flow = Flow::row, .gap = 5}});
  const Item tall = row.add(Box{}, {.size = {30, 20}});
  const Item low = row.add(Box{}, {.anchor = Anchor::bottom, .size = {45, 8}});
  const Item rule = column.add(Box{}, {.size = {0, 2}});
  const Item dot = column.add(Shape{Path().add_rect({-3, -3, 6, 6})},
                              {.anchor = Anchor::right, .position = {1, 0}});
  EXPECT_EQ(column.logical_bounds(), (Rect{0, 0, 88, 52}));
  EXPECT_EQ(back.logical_bounds(), column.logical_bounds());
  EXPECT_EQ(tall.logical_bounds(), (Rect{4, 2, 30, 20}));
  EXPECT_EQ(low.logical_bounds(), (Rect{39, 14, 45, 8}));
  EXPECT_EQ(rule.logical_bounds(), (Rect{4, 32, 80, 2}));
  EXPECT_EQ(dot.logical_bounds(), (Rect{79, 44, 6, 6}));
  EXPECT_EQ(hud.hit_test({80, 33}), rule);

  rule.set_visible(false);
  tall.edit([](ItemOptions& options) { options.order = 1; });
  EXPECT_EQ(dot.logical_bounds().y, 32);
  EXPECT_EQ(tall.logical_bounds().x, 54);
  EXPECT_EQ(column.logical_bounds().height, 40);
}

/// A column of "play", a text field, and a row of "yes" and "no".
class Menu : public testing::Test {
 protected:
  Menu() {
    hud->set_view({{400, 300}});
    field.on_change([this](const std::string& text) { changes.push_back(text); });
    field.on_submit([this](const std::string& text) { clicks += "submit " + text; });
    step();
  }

  Item add_button(const Item& parent, const std::string& name) {
    Item button = parent.add(Box{}, {.name = name, .size = {60, 20}, .focusable = true});
    button.on_click([this, name] { clicks += name; });
    return button;
  }

  /// Returns the name of the item that then has the focus.
  std::string step(const Events& events = {}) {
    input.start_frame();
    for (const InputEvent& event : events) input.apply(event);
    feeder.begin_frame(input);
    if (program) std::exchange(program, {})();
    feeder.feed(input, {.real_delta = 100ms}, *hud);
    if (!hud) return "";
    hud->update(100ms);
    return hud->focus() ? hud->focus().options().name : "";
  }

  std::string edit(const Events& events) {
    hud->set_focus(field);
    step(events);
    return field.text();
  }

  std::string clicks;
  std::vector<std::string> changes;
  std::function<void()> program;
  Input input;
  OverlayInput feeder;
  std::optional<Overlay> hud{std::in_place};
  Item menu = hud->add(Group{}, {.layout = ItemLayout{.flow = Flow::column, .gap = 10}});
  Item play = add_button(menu, "play");
  TextFieldItem field = menu.add(TextField{.max_length = 12}, {.name = "field", .size = {130, 30}});
  Item answers = menu.add(Group{}, {.layout = ItemLayout{.flow = Flow::row, .gap = 10}});
  Item yes = add_button(answers, "yes");
  Item no = add_button(answers, "no");
};

TEST_F(Menu, ArrowsGoByPlaceAndTabByOrderAndBothWrap) {
  EXPECT_EQ(step(), "play");
  EXPECT_EQ(step(tap(Key::up)), "yes");
  EXPECT_EQ(step(tap(Key::right)), "no");
  EXPECT_EQ(step(tap(Key::right)), "yes");
  EXPECT_EQ(step(tap(Key::up)), "field");
  EXPECT_EQ(step(tap(Key::left)), "field");
  EXPECT_EQ(step(tap(Key::tab) + tap(Key::tab)), "no");
  EXPECT_EQ(step(tap(Key::tab)), "play");
  step({KeyEvent{Key::left_shift}});
  EXPECT_EQ(step(tap(Key::tab)), "no");
}

TEST_F(Menu, EnterAndSpaceClickOnceHoweverLongTheyAreHeld) {
  step({KeyEvent{Key::enter}});
  step({KeyEvent{Key::enter}, KeyEvent{Key::enter, false}});
  step(tap(Key::up) + tap(Key::space));
  EXPECT_EQ(clicks, "playyes");
}

TEST_F(Menu, SkipsWhatIsHiddenOrRemoved) {
  std::vector<bool> focused;
  yes.on_focus([&](bool has) { focused.push_back(has); });
  field.set_visible(false, 1s);
  EXPECT_EQ(step(tap(Key::down)), "yes");
  answers.set_visible(false);
  EXPECT_EQ(step(tap(Key::enter)), "play");
  EXPECT_EQ(focused, (std::vector{true, false}));
  play.remove();
  EXPECT_EQ(step(tap(Key::tab)), "");
  EXPECT_EQ(clicks, "");
}

TEST_F(Menu, AGamepadMovesRepeatsAndConfirms) {
  EXPECT_EQ(step(tap(GamepadButton::down) + tap(GamepadButton::south)), "field");
  EXPECT_EQ(step({GamepadEvent{.left_stick = {0.2F, -0.9F}}}), "yes");
  EXPECT_EQ(input.gamepad().left_stick(), Vec2(0));
  EXPECT_EQ(step({GamepadEvent{.left_stick = {0, -0.5F}}}), "yes");
  int frames = 0;
  while (step({GamepadEvent{.left_stick = {0, -1}}}) == "yes" && frames < 9) ++frames;
  EXPECT_TRUE(frames == 1 || frames == 2) << frames;
  EXPECT_EQ(step(Events{GamepadEvent{}} + tap(GamepadButton::south) + tap(GamepadButton::start)),
            "play");
  EXPECT_FALSE(input.gamepad(1).pressed(GamepadButton::south));
  EXPECT_TRUE(input.gamepad(1).pressed(GamepadButton::start));
  EXPECT_EQ(clicks, "submit play");
}

TEST_F(Menu, FollowsAPointerThatMovesButNotOutOfAField) {
  EXPECT_EQ(step({PointerEvent{no.logical_bounds().center()}}), "no");
  step(tap(Key::left));
  EXPECT_EQ(step(), "yes");
  EXPECT_EQ(step({PointerEvent{field.logical_bounds().center()}}), "yes");
  EXPECT_EQ(step(click_on(field.logical_bounds().center())), "field");
  EXPECT_EQ(step({PointerEvent{no.logical_bounds().center()}}), "field");
  EXPECT_EQ(step(typed("ab") + click_on(no.logical_bounds().center())), "no");
  EXPECT_EQ(field.text(), "ab");
}

TEST_F(Menu, TakesOnlyItsOwnKeysAndAFieldTakesAll) {
  step(tap(Key::down) + tap(Key::w));
  EXPECT_FALSE(input.pressed(Key::down));
  EXPECT_TRUE(input.pressed(Key::w));
  EXPECT_EQ(step(tap(Key::w) + typed("w") + tap(Key::escape)), "play");
  EXPECT_FALSE(input.pressed(Key::w) || input.pressed(Key::escape));
  EXPECT_EQ(input.text(), "");
  step(tap(Key::escape));
  EXPECT_TRUE(input.pressed(Key::escape));
}

TEST_F(Menu, ItemsThatAreOnlyClickableTakeNoKey) {
  for (const Item& button : {play, yes, no}) {
    button.edit([](ItemOptions& options) { options.focusable = false; });
  }
  step(click_on(play.logical_bounds().center()));
  EXPECT_EQ(step(tap(Key::tab) + tap(Key::space) + tap(GamepadButton::south)), "");
  EXPECT_TRUE(input.pressed(Key::tab) && input.pressed(Key::space));
  EXPECT_TRUE(input.gamepad(1).pressed(GamepadButton::south));
  EXPECT_EQ(clicks, "play");
}

TEST_F(Menu, WhatOpensItDoesNotActInIt) {
  menu.set_visible(false);
  step({GamepadEvent{.left_stick = {0, -1}}});
  program = [&] { menu.set_visible(true); };
  step({KeyEvent{Key::enter}});
  step({KeyEvent{Key::enter}, GamepadEvent{.left_stick = {0, -0.9F}}});
  for (int i = 0; i < 9; ++i) EXPECT_EQ(step(), "play");
  EXPECT_EQ(clicks, "");

  play.on_click([&] { hud->set_focus(field); });
  EXPECT_EQ(step(holding(Key::space, typed(" ")) + holding(Key::space, typed(" "))), "field");
  EXPECT_EQ(field.text(), " ");
}

TEST_F(Menu, AFieldEditsWholeCharactersAndWords) {
  EXPECT_EQ(edit(typed("fiñe\u0301 日本")), "fiñe\u0301 日本");
  EXPECT_EQ(edit(tap(Key::backspace) + tap(Key::left) + tap(Key::left) + tap(Key::backspace)),
            "fiñ 日");
  EXPECT_EQ(edit(tap(Key::home) + tap(Key::right) + tap(Key::del) + typed("u")), "fuñ 日");
  EXPECT_EQ(edit(holding(Key::left_control, tap(Key::right) + tap(Key::backspace))), "日");
  changes.clear();
  EXPECT_EQ(edit(tap(Key::backspace) + tap(Key::end) + tap(Key::del) + tap(Key::enter)), "日");
  EXPECT_TRUE(changes.empty());
  EXPECT_EQ(clicks, "submit 日");
  field.set_text("שלום");
  EXPECT_EQ(edit(tap(Key::backspace)), "שלו");
  EXPECT_EQ(changes, std::vector<std::string>{"שלו"});
}

TEST_F(Menu, AFieldCutsCopiesAndPastesWhatFits) {
  field.set_text("keep");
  EXPECT_EQ(edit(holding(Key::left_shift, tap(Key::left) + tap(Key::left)) +
                 holding(Key::left_control, tap(Key::x))),
            "ke");
  EXPECT_EQ(clipboard_text(), "ep");
  edit(holding(Key::right_control, tap(Key::a) + tap(Key::c)));
  EXPECT_EQ(clipboard_text(), "ke");
  set_clipboard_text("a\n\xFF\xC0\x80\xED\xA0\x80ééééééééééééééé");
  EXPECT_EQ(edit(holding(Key::left_control, tap(Key::v)) + typed("x")), "aééééééééééé");
}

TEST_F(Menu, ThePointerPlacesTheCaretAndSelects) {
  field.set_text("abc");
  const Rect box = field.logical_bounds();
  const Vec2 start(box.x + 2, box.center().y);
  step(click_on(start) + typed("x"));
  EXPECT_EQ(field.text(), "xabc");
  step({MouseButtonEvent{}});
  step({PointerEvent{start + Vec2(200, 0)}});
  step(Events{MouseButtonEvent{MouseButton::left, false}} + typed("y"));
  EXPECT_EQ(field.text(), "y");
  EXPECT_EQ(step(click_on({390, 290})), "play");
}

TEST_F(Menu, MisuseNamesItsCause) {
  EXPECT_TRUE(test::throws_error([&] { hud->set_focus(menu); }, {"focusable"}));
  EXPECT_TRUE(test::throws_error([&] { Overlay().set_focus(play); }, {"play", "another overlay"}));
  EXPECT_TRUE(test::throws_error([&] { TextFieldItem(play).text(); }, {"text field"}));
  for (const char* text : {"two\nlines", "\xFF", "more than twelve"}) {
    EXPECT_TRUE(test::throws_error([&] { field.set_text(text); }, {"TextField::text"})) << text;
  }
  EXPECT_TRUE(test::throws_error([&] { hud->add(TextField{.max_length = 0}); }, {"max_length"}));
}

TEST_F(Menu, ACallbackMayEndTheOverlay) {
  field.on_focus([&](bool) { hud.reset(); });
  step(tap(Key::down) + typed("a") + tap(Key::enter) + tap(GamepadButton::down) + click_on({5, 5}));
  EXPECT_FALSE(hud);
  EXPECT_EQ(clicks, "");
}

TEST(TitleScreen, ShowsTheFocusAndKeepsALongTextInItsField) {
  constexpr Rgba8 background{0, 0, 255, 255};
  App app({.size = {100, 70}, .settings = {.background = 0x0000FF_rgb}, .frames = 3});
  Overlay title;
  title.add(Box{},
            {.position = {10, 5}, .size = {40, 10}, .focusable = true, .focus_ring = {1, 0, 0}});
  const TextFieldItem field =
      title.add(TextField{.box = {{0, 0, 0}}},
                {.position = {10, 30}, .size = {60, 30}, .focus_ring = {0, 0, 0, 0}});
  EXPECT_TRUE(test::throws_error([&] { app.draw(title); }, {"next_frame"}));
  app.next_frame();
  app.draw(title);
  EXPECT_EQ(app.screenshot().at(30, 2), (Rgba8{255, 0, 0, 255}));

  app.next_frame();
  for (const InputEvent& event : tap(Key::down) + typed("MMMMMMMMMMMM")) app.input().apply(event);
  app.draw(title);
  const Image picture = app.screenshot();
  EXPECT_EQ(picture.at(30, 2), background);
  EXPECT_EQ(picture.at(61, 45), (Rgba8{255, 255, 255, 255})) << "the caret";
  int ink = 0;
  for (int x = 0; x < 100; ++x) {
    if (picture.at(x, 45).r == 0) continue;
    EXPECT_TRUE(x >= 18 && x < 62) << x;
    ++ink;
  }
  EXPECT_GT(ink, 10);
}

TEST(TitleScreen, IsTypedIntoInAWindow) {
  const test::VirtualDisplay display;
  App app({.size = {240, 80}});
  Overlay title;
  std::string submitted;
  const TextFieldItem field = title.add(TextField{});
  field.on_submit([&](const std::string& text) { submitted = text; });
  bool running = true;
  const auto step = [&] {
    running = app.next_frame().has_value();
    if (running) app.draw(title);
  };
  step();
  display.xdotool({"mousemove", "20", "10", "click", "1"});
  ASSERT_TRUE(test::step_until(step, [&] { return title.focus() == field; }));
  display.xdotool({"key", "shift+h", "i", "x", "BackSpace", "ctrl+a", "ctrl+c", "End", "space",
                   "ctrl+v", "Return", "Escape"});
  ASSERT_TRUE(test::step_until(step, [&] { return !title.focus(); }));
  EXPECT_EQ(submitted, "Hi Hi");
  step();
  EXPECT_TRUE(running) << "Escape only left the field";
}

TEST(AppTime, APauseAndAScaleLeaveOverlaysAlone) {
  App app({.size = {8, 8}, .frames = 13});
  Scene scene;
  const Node camera = scene.add("camera", Camera{});
  Overlay hud;
  const Item box = hud.add(Box{});
  box.position().set({60, 0}, Tween{.duration = 1s, .easing = ease::linear});
  FixedStep physics;
  int steps = 0;
  app.set_time_scale(0.5);
  while (const auto frame = app.next_frame()) {
    steps += physics.run(frame->delta, [](Seconds) {});
    app.draw(scene, camera, hud);
    app.set_paused(frame->index >= 4 && frame->index < 8);
  }
  EXPECT_EQ(steps, 4);
  EXPECT_DOUBLE_EQ(scene.time().count(), 4 / 60.0);
  EXPECT_NEAR(box.position().value().x, 12, 1e-3);
  EXPECT_TRUE(test::throws_error([&] { app.set_time_scale(-1); }, {"time scale"}));
}

}  // namespace
}  // namespace gnomon
