#pragma once

#include "import.hpp"

// Each of these plans the import of one format. The deferred work owns all that it reads, but for
// the file's bytes.
namespace gnomon::io {

void plan_obj(const LazyBytes& file, Import& import);
void plan_ply(const LazyBytes& file, Import& import);
void plan_stl(const LazyBytes& file, Import& import);
void plan_las(const LazyBytes& file, Import& import);
void plan_collada(const LazyBytes& file, Import& import);
void plan_fbx(const LazyBytes& file, Import& import);

}  // namespace gnomon::io
