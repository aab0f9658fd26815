#pragma once

#include "load_context.hpp"
#include "save_context.hpp"

// A scene file lists nodes flat, in scene order. Of a model's nodes it lists only those that differ
// from the model's own or that something refers to, so a scene follows a model that is exported
// anew.
namespace gnomon::document {

JsonValue save_nodes(const Scene& scene, SaveContext& context);
void load_nodes(Json list, Scene& scene, LoadContext& context);

}  // namespace gnomon::document
