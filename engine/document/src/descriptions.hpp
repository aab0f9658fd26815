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
#include "gnomon/scene/polygons.hpp"

// The structs that only scene files describe. Files outlive releases, so a name or a word here may
// be added but never changed.
namespace gnomon {

using detail::describe_if_any;

namespace document {
/// Of a node that a clip animates.
struct PropertyValue {
  Track::Property property = Track::Property::position;
  std::vector<double> numbers;
};
}  // namespace document

void describe(Fields& field, Skin& skin);
void describe(Fields& field, Morph& morph);
void describe(Fields& field, Animator& animator);
void describe(Fields& field, Points& points);
void describe(Fields& field, Lines& lines);
void describe(Fields& field, Polygons& polygons);
void describe(Fields& field, Instances& copies);
void describe(Fields& field, MarkSet& marks);
/// The emitter, which starts afresh.
void describe(Fields& field, Particles& particles);
void describe(Fields& field, MeshData& mesh);
void describe(Fields& field, ClipData& clip);
void describe(Fields& field, document::PropertyValue& value);

}  // namespace gnomon
