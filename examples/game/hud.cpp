#include "hud.hpp"

#include <algorithm>

namespace umbra {
namespace {

using enum gn::Anchor;

const gn::Vec2 page_size{1280, 720};  // What the layout is made for.
const gn::Vec2 bar_size{220, 14};
const gn::Color paper = 0xF2EEFF_rgb;
const gn::Color mist = 0xC3C0E8_rgb;
const gn::Color ember = 0xFF8A3D_rgb;
const gn::Color night = 0x0B1026_rgb;
const gn::DropShadow lift{.opacity = 0.6F, .angle = 180_deg, .distance = 3, .softness = 16};

gn::Svg svg(const std::string& name) { return gn::load_svg(gn::asset_path("game/" + name)); }
gn::Lottie lottie(const std::string& name) {
  return gn::load_lottie(gn::asset_path("game/" + name));
}

gn::Text label(std::string text, float size, gn::Color color = paper, int weight = 400) {
  return {std::move(text),
          {.size = size, .weight = weight},
          color,
          {.align = gn::TextAlign::center, .line_spacing = 1.25F, .letter_spacing = size / 24}};
}

gn::Box plate(float corner_radius) {
  return {night.with_alpha(0.72F), corner_radius, mist.with_alpha(0.25F), 1};
}

}  // namespace

Hud::Hud(int star_count) : page_(overlay_.add(gn::Group{}, {.anchor = center, .size = page_size})) {
  glare_ = page_.add(gn::Box{.fill = ember.with_alpha(0.05F),
                             .border_color = ember.with_alpha(0.8F),
                             .border_width = 8},
                     {.size = page_size, .opacity = 0});
  add_meters(star_count);
  add_title();
}

void Hud::add_prompt(const gn::Item& parent, const std::string& text, float y) {
  const gn::Item button =
      parent.add(gn::Box{0x7C4DEB_rgb, 24},
                 {.anchor = center, .position = {0, y}, .size = {300, 48}, .shadow = lift});
  button.add(label(text, 18, paper, 700), {.anchor = center});
  button.on_hover([button](bool inside) { button.scale().set(inside ? 1.06F : 1, gn::Spring{}); });
  button.on_click([this] { clicked_ = true; });
}

void Hud::add_title() {
  title_ = page_.add(gn::Box{night.with_alpha(0.3F)}, {.size = page_size});
  title_.add(svg("title.svg"),
             {.anchor = center, .position = {0, -220}, .size = {600, 0}, .shadow = lift});
  title_.add(plate(16), {.anchor = center, .position = {0, 100}, .size = {720, 84}})
      .add(label("You are a shadow, and light burns you.\nGather the seven fallen stars, then "
                 "slip out through the gate.",
                 20),
           {.anchor = center});
  add_prompt(title_, "Space to begin", 190);
  const gn::Item help =
      title_.add(plate(16), {.anchor = bottom, .position = {0, -28}, .size = {440, 84}});
  help.add(svg("arrows.svg"), {.anchor = left, .position = {28, 0}, .size = {86, 0}});
  help.add(label("move", 16, mist), {.anchor = left, .position = {128, 0}});
  help.add(svg("space.svg"), {.anchor = left, .position = {236, 0}, .size = {112, 0}});
  help.add(label("dash", 16, mist), {.anchor = left, .position = {362, 0}});
}

void Hud::add_meters(int star_count) {
  meters_ = page_.add(gn::Group{.fills_parent = true}, {.visible = false});
  const gn::Item health = meters_.add(plate(30), {.position = {24, 24}, .size = {328, 60}});
  eye_ = health.add(lottie("eye.json"), {.anchor = left, .position = {14, 0}, .size = {60, 60}});
  bar_ = health
             .add(gn::Box{mist.with_alpha(0.18F), 7},
                  {.anchor = left, .position = {84, 0}, .size = bar_size})
             .add(gn::Box{.corner_radius = 7}, {.size = bar_size});

  const gn::Item sky = meters_.add(
      plate(30), {.anchor = top_right, .position = {-24, 24}, .size = {40 * star_count + 36, 60}});
  const gn::Lottie star = lottie("star.json");
  for (int i = 0; i < star_count; ++i) {
    stars_.push_back(
        sky.add(star, {.anchor = left, .position = {40 * i - 2, 0}, .size = {80, 80}}));
  }
  score_ = meters_.add(plate(30), {.anchor = top, .position = {0, 24}, .size = {150, 60}})
               .add(label("0", 26, paper, 700), {.anchor = center});
  message_ = meters_.add(gn::Text{},
                         {.anchor = bottom, .position = {0, -48}, .opacity = 0, .shadow = lift});
}

void Hud::fit(gn::Vec2 window) {
  const float scale = std::min(window.x / page_size.x, window.y / page_size.y);
  if (scale <= 0) return;
  page_.scale().set(scale);
  for (const gn::Item& sheet : {page_, glare_, title_}) sheet.size().set(window / scale);
}

void Hud::show_play() {
  title_.set_visible(false, 400ms);
  if (end_) end_.remove(200ms);
  meters_.set_visible(true, 400ms);
  for (const gn::Player& star : stars_) star.play("missing");
  show_score(0);
  say("Keep to the shadows");
}

void Hud::say(const std::string& message) {
  message_.set_content(label(message, 26, paper, 700));
  message_.opacity().set(1);
  message_.opacity().set(0, gn::Tween{.duration = 600ms, .delay = 3s});
}

void Hud::show_strength(float strength, bool burning) {
  bar_.size().set({std::max(strength * bar_size.x, 0.01F), bar_size.y});
  bar_.tint().set(burning ? ember : 0xA684FF_rgb, 150ms);
  glare_.opacity().set(burning ? 1 : 0, 200ms);
  const std::string look = burning ? "seen" : "hidden";
  if (eye_.marker() != look) eye_.play(look);
}

void Hud::show_star(int index) {
  const gn::Player star = stars_.at(index);
  star.play("found", {.on_end = [star] { star.play("shining", {.loop = true}); }});
  if (index + 1 == std::ssize(stars_)) say("The north gate is open");
}

void Hud::show_score(int score) {
  score_.set_content(label(std::to_string(score), 26, paper, 700));
  score_.scale().set(1.5F);
  score_.scale().set(1, gn::Spring{});
}

void Hud::show_end(bool won, int score) {
  show_score(score);
  message_.opacity().set(0);
  end_ = page_.add(
      gn::Box{night.with_alpha(0.9F), 28, mist.with_alpha(0.3F), 1},
      {.anchor = center, .size = {480, 380}, .scale = 0.8F, .opacity = 0, .shadow = lift});
  end_.add(svg(won ? "moon.svg" : "sun.svg"),
           {.anchor = top, .position = {0, 28}, .size = {130, 130}});
  end_.add(label(won ? "Free in the night" : "Burnt away", 34, paper, 700),
           {.anchor = center, .position = {0, 8}});
  end_.add(label(std::to_string(score) + " points", 20, mist),
           {.anchor = center, .position = {0, 56}});
  add_prompt(end_, "Space to play again", 130);
  end_.opacity().set(1, gn::Tween{.delay = 800ms});
  end_.scale().set(1, gn::Spring{.delay = 800ms});
}

}  // namespace umbra
