#pragma once

#include "gnomon/core/detail/described.hpp"
#include "gnomon/overlay/item.hpp"

// The one list of each struct's members, from which validation and scene files work.
namespace gnomon {

void describe(Fields& field, DropShadow& shadow);    ///< @private
void describe(Fields& field, Box& box);              ///< @private
void describe(Fields& field, ItemOptions& options);  ///< @private

}  // namespace gnomon
