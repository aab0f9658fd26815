#pragma once

#include "gnomon/scene/mesh.hpp"

namespace gnomon {

/// Merges equal vertices, which renumbers them, and fills `levels` with ever coarser versions:
///
///     rock.edit(add_levels_of_detail);
///
/// Open borders, UV seams and hard edges stay, so a mesh that is all of those gets no level. Any
/// thread may call this.
void add_levels_of_detail(MeshData& mesh);

}  // namespace gnomon
