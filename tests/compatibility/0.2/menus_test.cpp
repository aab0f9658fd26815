// Pausing, menus, the asset root, and a window's icon and cursor.

#include "../0.1/release.hpp"
#include "support/process.hpp"

namespace menus02 {

namespace gn = gnomon;

TEST(Menus02, AnAppPausesAndDrawsAnOverlayAlone) {
  gn::App app({.size = {4, 4}, .frames = 2});
  gn::Overlay title;
  title.add(gn::Box{release_0_1::red}, {.size = {4, 4}});
  app.set_time_scale(2);
  app.set_paused(true);
  while (const auto frame = app.next_frame()) {
    EXPECT_EQ(frame->delta.count(), 0);
    app.draw(title);
  }
  EXPECT_TRUE(app.paused());
  EXPECT_EQ(app.time_scale(), 2);
  EXPECT_EQ(app.screenshot().at(1, 1), release_0_1::red_pixel);
}

TEST(Menus02, AMenuIsLaidOutAndTypedInto) {
  static_assert(release_0_1::numbered({gn::Flow::stack, gn::Flow::row, gn::Flow::column}));
  gn::Overlay hud;
  const gn::ItemLayout column{
      .flow = gn::Flow::column, .padding = {2, 2}, .gap = 3, .stretches = true};
  const gn::Item menu = hud.add(gn::Box{}, {.layout = column});
  const gn::Item button =
      menu.add(gn::Box{}, {.size = {0, 10}, .focusable = true, .focus_ring = release_0_1::red});
  const gn::TextField content{.text = "a",
                              .placeholder = "Name",
                              .font = {},
                              .color = release_0_1::red,
                              .max_length = 3,
                              .box = {},
                              .padding = {1, 1}};
  gn::TextFieldItem field;
  field = gn::TextFieldItem(gn::Item(menu.add(content, {.size = {50, 20}})));
  EXPECT_TRUE(*menu.options().layout == column);
  EXPECT_TRUE(std::get<gn::TextField>(field.content()) == content);
  EXPECT_EQ(button.logical_bounds(), (gn::Rect{2, 2, 50, 10}));

  std::string heard;
  field.on_focus([&](bool focused) { heard += focused ? "in " : "out "; });
  field.on_change([&](const std::string& text) { heard += text; });
  field.on_submit([&](const std::string& text) { heard += " " + text; });
  field.set_text("b");
  hud.set_focus(field);
  gn::Input input;
  gn::OverlayInput feeder;
  for (int frame = 0; frame < 2; ++frame) {
    input.start_frame();
    feeder.begin_frame(input);
    if (frame == 1) input.apply(gn::TextEvent{"cde"});
    if (frame == 1) input.apply(gn::KeyEvent{gn::Key::enter});
    feeder.feed(input, {}, hud);
  }
  EXPECT_EQ(heard, "in bcd bcd");
  EXPECT_EQ(field.text(), "bcd");
  EXPECT_TRUE(hud.focus() == field);
}

TEST(Menus02, ASaveFindsItsAssetsUnderARoot) {
  const gn::test::TempFolder folder;
  gn::Scene scene;
  gn::load_model(folder.write("old/sail.gltf", release_0_1::triangle_gltf))
      .instantiate(scene.root(), "sail");
  gn::save_scene(scene, folder / "save.gnomon", {.asset_root = folder / "old"});
  std::filesystem::rename(folder / "old", folder / "new");
  const gn::Document save = gn::load_scene(folder / "save.gnomon", {.asset_root = folder / "new"});
  EXPECT_EQ(save.scene.nodes_with<gn::Model>().size(), 1);
}

TEST(Menus02, AWindowTakesAnIconAndCursors) {
  using gn::StandardCursor;
  static_assert(
      release_0_1::numbered({StandardCursor::arrow, StandardCursor::text, StandardCursor::crosshair,
                             StandardCursor::hand, StandardCursor::resize_horizontal,
                             StandardCursor::resize_vertical, StandardCursor::hidden}));
  const gn::test::VirtualDisplay display;
  gn::Window window({.size = {8, 8}});
  const gn::Image image({4, 4}, release_0_1::red_pixel);
  window.set_icon(image);
  window.set_cursor(image, {1, 2});
  window.set_pointer_captured(true);
  window.set_cursor(StandardCursor::hidden);
  EXPECT_TRUE(window.pointer_captured());
}

}  // namespace menus02
