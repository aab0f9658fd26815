#pragma once

#include "gnomon/core/detail/described.hpp"

// The one list of each struct's members, from which validation, transitions, scene files and the
// debug panel work.
namespace gnomon {

struct Camera;
struct ClippingPlane;
struct Clipping;
struct Decal;
struct Layers;
struct Light;
struct LineStyle;
struct MaterialData;
struct Model;
struct Outline;
struct ParticleOptions;
struct ScalarColors;
struct ScalarRange;
struct Shading;
struct Sprite;
struct TextureMap;
struct Transform;

/// @private
void describe(Fields& field, Transform& transform);
/// @private
void describe(Fields& field, Model& model);
/// @private
void describe(Fields& field, Light& light);
/// @private
void describe(Fields& field, Camera& camera);
/// @private
void describe(Fields& field, Layers& layers);
/// @private
void describe(Fields& field, Outline& outline);
/// @private
void describe(Fields& field, LineStyle& style);
/// @private
void describe(Fields& field, ParticleOptions& options);
/// @private
void describe(Fields& field, Sprite& sprite);
/// @private
void describe(Fields& field, Decal& decal);
/// @private
void describe(Fields& field, ClippingPlane& plane);
/// @private
void describe(Fields& field, Clipping& clipping);
/// @private
void describe(Fields& field, ScalarRange& range);
/// @private
void describe(Fields& field, ScalarColors& colors);
/// @private
void describe(Fields& field, TextureMap& map);
/// @private
void describe(Fields& field, Shading& shading);
/// @private
void describe(Fields& field, MaterialData& material);

}  // namespace gnomon
