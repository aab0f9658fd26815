#include "hud.hpp"

namespace dungeon {
namespace {

gn::Box parchment() {
  return {gn::rgb(0x1E1611).with_alpha(0.88F), 10, gn::rgb(0xC9A45C).with_alpha(0.7F), 1.5F};
}

}  // namespace

Hud::Hud(const Actions& actions) : font_(gn::load_font(gn::asset_path("dungeon.ttf"))) {
  line_ = overlay_
              .add(parchment(), {.anchor = gn::Anchor::top,
                                 .position = {0, 16},
                                 .order = 1,
                                 .layout = gn::ItemLayout{.padding = {18, 9}}})
              .add(text("", 17));
  menu_ = overlay_.add(
      parchment(),
      {.anchor = gn::Anchor::center,
       .visible = false,
       .layout = gn::ItemLayout{
           .flow = gn::Flow::column, .padding = {32, 24}, .gap = 10, .stretches = true}});
  menu_.add(text("Ember Keep", 30), {.anchor = gn::Anchor::center});
  add_button("Resume", actions.resume);
  const gn::TextFieldItem name = menu_.add(gn::TextField{
      .placeholder = "Name of the save", .font = text("", 15).font, .max_length = 24});
  name.on_submit(actions.save);
  add_button("Save", [name, save = actions.save] { save(name.text()); });
  add_button("Load", [name, load = actions.load] { load(name.text()); });
  add_button("Quit", actions.quit);
}

gn::Text Hud::text(std::string words, float size) const {
  gn::Text made{std::move(words), font_, 0xF3E3C2_rgb};
  made.font.size = size;
  return made;
}

void Hud::add_button(std::string label, gn::Callback action) {
  const gn::Item button =
      menu_.add(gn::Box{0x5A2A1C_rgb, 6}, {.layout = gn::ItemLayout{.padding = {16, 8}},
                                           .focusable = true,
                                           .focus_ring = 0xFFC866_rgb});
  button.add(text(std::move(label), 17), {.anchor = gn::Anchor::center});
  button.on_click(std::move(action));
}

void Hud::say(const std::string& words) { line_.set_content(text(words, 17)); }

}  // namespace dungeon
