#pragma once

#include "editor.hpp"

namespace gnomon::debug {

/// The settings of indirect light, its debug views, and what it costs.
void show_indirect_tab(Editor& editor);

}  // namespace gnomon::debug
