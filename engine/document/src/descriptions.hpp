#pragma once

#include "gnomon/document/fields.hpp"
#include "gnomon/overlay/marks.hpp"
#include "gnomon/render/settings.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/outline.hpp"
#include "gnomon/scene/particles.hpp"

// The engine's own structs as scene files hold them. Files outlive releases, so a name or a word
// here may be added but never changed.
namespace gnomon {

void describe(Fields& field, Model& model);
void describe(Fields& field, Light& light);
void describe(Fields& field, Camera& camera);
void describe(Fields& field, Layers& layers);
void describe(Fields& field, Outline& outline);
void describe(Fields& field, Skin& skin);
void describe(Fields& field, Morph& morph);
void describe(Fields& field, Animator& animator);
void describe(Fields& field, Points& points);
void describe(Fields& field, LineStyle& style);
void describe(Fields& field, Lines& lines);
void describe(Fields& field, Instances& copies);
void describe(Fields& field, MarkSet& marks);
void describe(Fields& field, ParticleOptions& options);
/// The emitter, which starts afresh.
void describe(Fields& field, Particles& particles);

void describe(Fields& field, MeshData& mesh);
void describe(Fields& field, TextureMap& map);
void describe(Fields& field, MaterialData& material);
void describe(Fields& field, ClipData& clip);

void describe(Fields& field, Sky& sky);
void describe(Fields& field, Fog& fog);
void describe(Fields& field, ShadowSettings& shadows);
void describe(Fields& field, Exposure& exposure);
/// These two are without the panorama, which is a file.
void describe(Fields& field, Environment& environment);
void describe(Fields& field, RenderSettings& settings);

/// A member that is left out of the file when it is empty or unset.
template <class T>
void describe_if_any(Fields& field, std::string_view name, T& value) {
  if constexpr (requires { value.empty(); }) {
    if (field.loading() || !value.empty()) field(name, value);
  } else {
    if (field.loading() || value) field(name, value);
  }
}

}  // namespace gnomon
