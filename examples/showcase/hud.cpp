#include "hud.hpp"

#include <string>

#include "daylight.hpp"

namespace showcase {
namespace {

constexpr gn::DropShadow resting{.opacity = 0.4F, .angle = 180_deg, .distance = 4, .softness = 24};
constexpr gn::DropShadow lifted{.opacity = 0.55F, .angle = 180_deg, .distance = 9, .softness = 36};

gn::Box card(bool night) {
  return {.fill = (night ? 0x151B38_rgb : 0x33263A_rgb).with_alpha(0.86F), .corner_radius = 18};
}

gn::Text label(std::string text, float size, gn::Color color = 0xFFF4E2_rgb) {
  return {.text = std::move(text), .font = {.family = "DejaVu Sans", .size = size}, .color = color};
}

gn::Svg icon(const std::string& name) {
  return gn::load_svg(gn::asset_path("showcase") / (name + ".svg"));
}

std::string time_of_day(float hour) {
  const int minutes = static_cast<int>(hour * 60);
  return std::to_string(minutes / 60) + (minutes % 60 < 10 ? ":0" : ":") +
         std::to_string(minutes % 60);
}

void add_button(gn::Overlay& overlay, const std::string& name, float x, gn::Callback on_click) {
  const gn::Item button = overlay.add(card(false), {.name = name,
                                                    .anchor = gn::Anchor::bottom,
                                                    .position = {x, -24},
                                                    .size = {56, 56},
                                                    .shadow = resting});
  button.add(icon(name), {.anchor = gn::Anchor::center, .size = {36, 36}});
  button.on_hover([button](bool inside) {
    button.scale().set(inside ? 1.18F : 1, gn::Spring{});
    button.shadow().set(inside ? lifted : resting, gn::Tween{});
  });
  button.on_click(std::move(on_click));
}

}  // namespace

Hud::Hud(gn::Overlay& overlay, const std::function<void(float hour)>& skip_to)
    : card_(overlay.add(card(false), {.name = "clock",
                                      .anchor = gn::Anchor::bottom_left,
                                      .position = {24, -24},
                                      .size = {236, 88},
                                      .shadow = resting})),
      sky_(card_.add(gn::load_lottie(gn::asset_path("showcase/sky.json")),
                     {.name = "sky", .position = {10, 10}, .size = {68, 68}})),
      clock_(card_.add(label("", 32), {.position = {90, 14}})) {
  card_.add(label("The sundial garden", 13, 0xE3BE8A_rgb), {.position = {92, 54}});
  sky_.play("day", {.loop = true});

  add_button(overlay, "afternoon", -70, [skip_to] { skip_to(first_hour); });
  add_button(overlay, "dusk", 0, [skip_to] { skip_to(sunset_hour - 1); });
  add_button(overlay, "night", 70, [skip_to] { skip_to(sunset_hour + 1); });

  const gn::Item compass = overlay.add(icon("compass"), {.anchor = gn::Anchor::bottom_right,
                                                         .position = {-24, -24},
                                                         .size = {88, 88},
                                                         .shadow = resting});
  needle_ = compass.add(icon("needle"), {.anchor = gn::Anchor::center,
                                         .size = {88, 88},
                                         .shadow = gn::DropShadow{.distance = 3, .softness = 6}});
  overlay.add(label("Drag to orbit  ·  Scroll to zoom  ·  F1 for the panel", 13),
              {.anchor = gn::Anchor::top_right,
               .position = {-24, 18},
               .shadow = gn::DropShadow{.opacity = 0.8F, .distance = 1, .softness = 8}});
}

void Hud::show(float hour, gn::Angle camera_yaw) {
  clock_.set_content(label(time_of_day(hour), 32));
  needle_.rotation().set(camera_yaw + 40_deg, gn::Spring{.period = gn::Seconds(0.9)});
  if (const bool night = hour > sunset_hour; night != night_) turn_sky(night);
}

void Hud::turn_sky(bool night) {
  night_ = night;
  card_.set_content(card(night), gn::Seconds(1));
  const auto settle = [sky = sky_, night] { sky.play(night ? "night" : "day", {.loop = true}); };
  sky_.play("nightfall", {.speed = night ? 1.0 : -1.0, .on_end = settle});
}

}  // namespace showcase
