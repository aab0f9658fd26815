#include "scene/polygon_tables.hpp"

#include "slots.hpp"

namespace gnomon::detail {

void PolygonTables::bind(const gpu::VertexArray& vertices, const ItemBatch& batch,
                         GpuArrays& arrays) const {
  int tables = 0;
  for (int i = 0; i < std::ssize(views_); ++i) {
    const ArrayState& state = batch.attributes.at(i);
    arrays.bind(vertices, {.uniform = state.uniform}, i < 4 ? in_first_item + i : in_item_scalar);
    const gpu::Buffer* values = arrays.values(state);
    if (values == nullptr) continue;
    views_.at(i).attach(*values);
    views_.at(i).bind(unit_polygon_tables + i);
    tables |= 1 << i;
  }
  gpu::set_uniform(uniform_polygon_tables, tables);
}

}  // namespace gnomon::detail
