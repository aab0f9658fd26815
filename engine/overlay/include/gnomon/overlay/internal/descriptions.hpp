#pragma once

#include "gnomon/core/detail/described.hpp"
#include "gnomon/overlay/item.hpp"

// The one list of each struct's members, from which validation, scene files and the panel work.
namespace gnomon {

void describe(Fields& field, DropShadow& shadow);     ///< @private
void describe(Fields& field, Box& box);               ///< @private
void describe(Fields& field, Text& text);             ///< @private
void describe(Fields& field, TextField& text_field);  ///< @private
void describe(Fields& field, ItemLayout& layout);     ///< @private
void describe(Fields& field, ItemOptions& options);   ///< @private

}  // namespace gnomon
