#include "tabs.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

void finish_rows(RenderSettings& settings) {
  choice("Tone mapper", settings.tone_mapper);
  ImGui::BeginDisabled(settings.tone_mapper == ToneMapper::none);
  choice("Metering", settings.exposure.metering);
  slider("Exposure", settings.exposure.stops, -8, 8, "%+.1f stops");
  slider("Bloom", settings.bloom, 0, 1);
  check("Dither", settings.dither);
  ImGui::EndDisabled();
  choice("Anti-aliasing", settings.anti_aliasing);
}

void environment_rows(RenderSettings& settings) {
  Environment& environment = settings.environment;
  log_slider("Ambient light", environment.intensity, 0, 100, "%.2f");
  ImGui::BeginDisabled(settings.pipeline == Pipeline::forward);
  check("Occlusion", settings.ambient_occlusion);
  ImGui::EndDisabled();
  if (environment.panorama) {
    slider("Rotation", environment.rotation, -180, 180);
  } else {
    color("Zenith", environment.sky.zenith);
    color("Horizon", environment.sky.horizon);
    color("Ground", environment.sky.ground);
  }
  check("As background", environment.visible);
  if (!environment.visible) color("Background", settings.background, true);
}

}  // namespace

void show_picture_tab(Editor& editor) {
  RenderSettings settings = editor.renderer().settings();
  if (section("Finish")) finish_rows(settings);
  if (section("Environment")) environment_rows(settings);
  if (section("Fog")) {
    log_slider("Density", settings.fog.density, 0, 1, "%.4f / m");
    color("Colour", settings.fog.color);
  }
  editor.set(settings);
}

}  // namespace gnomon::debug
