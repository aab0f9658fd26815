#pragma once

#include "features.hpp"

namespace gnomon::detail {

/// The programs that draw scenes. All scenes and views of a device share them.
struct Programs {
  static gpu::ProgramVariants for_models(std::string_view fragment) {
    return make_variants("surface/surface.vert.glsl", fragment);
  }
  static gpu::ProgramVariants for_screen(std::string_view fragment) {
    return make_variants("common/screen.vert.glsl", fragment);
  }

  gpu::ProgramVariants gbuffer = for_models("surface/gbuffer.frag.glsl");
  gpu::ProgramVariants forward = for_models("surface/forward.frag.glsl");
  gpu::ProgramVariants peel = for_models("transparency/peel.frag.glsl");
  gpu::ProgramVariants sort_translucent = for_models("transparency/sort.frag.glsl");
  gpu::ProgramVariants shade_translucent = for_models("transparency/shade.frag.glsl");
  gpu::ProgramVariants motion = for_models("surface/motion.frag.glsl");
  gpu::ProgramVariants shadow_tint = for_models("shadow/tint.frag.glsl");
  gpu::ProgramVariants caster = for_models("shadow/caster.frag.glsl");
  gpu::ProgramVariants marker = for_models("surface/marker.frag.glsl");

  gpu::ProgramVariants light_clusters{{.compute = "lighting/clusters.comp.glsl"}};
  gpu::ProgramVariants shadow_clear{{"shadow/cells.vert.glsl", "shadow/clear.frag.glsl"}};
  gpu::ProgramVariants shadow_linearize{{"shadow/cells.vert.glsl", "shadow/linearize.frag.glsl"}};
  gpu::ProgramVariants shadow_preview{{"shadow/preview.vert.glsl", "shadow/preview.frag.glsl"}};
  gpu::ProgramVariants decal_map = for_screen("surface/decal_map.frag.glsl");
  gpu::ProgramVariants occlusion = for_screen("lighting/occlusion.frag.glsl");
  gpu::ProgramVariants occlusion_blur = for_screen("lighting/occlusion_blur.frag.glsl");
  gpu::ProgramVariants fade_probes = for_screen("indirect/fade.frag.glsl");
  gpu::ProgramVariants gather = for_screen("indirect/gather.frag.glsl");
  gpu::ProgramVariants reflect = for_screen("indirect/reflect.frag.glsl");
  gpu::ProgramVariants blur_reflections = for_screen("indirect/blur_reflections.frag.glsl");
  gpu::ProgramVariants resolve_reflections = for_screen("indirect/resolve_reflections.frag.glsl");
  gpu::ProgramVariants lighting =
      make_variants("lighting/deferred.vert.glsl", "lighting/deferred.frag.glsl");
  gpu::ProgramVariants eye_dome = for_screen("lighting/eye_dome.frag.glsl");
  gpu::ProgramVariants skybox = for_screen("lighting/skybox.frag.glsl");
  gpu::ProgramVariants prefilter{{"common/screen.vert.glsl", "lighting/prefilter.frag.glsl"},
                                 std::vector<std::string_view>{"BLUR", "ENLARGE"}};
  gpu::ProgramVariants resolve_translucent = for_screen("transparency/resolve.frag.glsl");
  gpu::ProgramVariants meter = for_screen("post/meter.frag.glsl");
  gpu::ProgramVariants bloom = for_screen("post/bloom.frag.glsl");
  gpu::ProgramVariants tone_map = for_screen("post/tone_map.frag.glsl");
  gpu::ProgramVariants effect = for_screen("custom/effect.frag.glsl");
  gpu::ProgramVariants outline{{"common/screen.vert.glsl", "post/outline.frag.glsl"},
                               std::vector<std::string_view>{"ALONG_ROWS"}};
  gpu::ProgramVariants fxaa = for_screen("post/fxaa.frag.glsl");
  gpu::ProgramVariants taa_trace = for_screen("post/taa_trace.frag.glsl");
  gpu::ProgramVariants taa = for_screen("post/taa.frag.glsl");
  gpu::ProgramVariants accumulate = for_screen("post/accumulate.frag.glsl");
  gpu::ProgramVariants downsample = for_screen("post/downsample.frag.glsl");
  gpu::ProgramVariants copy = for_screen("post/copy.frag.glsl");
};

}  // namespace gnomon::detail
