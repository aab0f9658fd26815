#pragma once

#include "editor.hpp"

namespace gnomon::debug {

/// The selected node's components.
void show_inspector(Editor& editor);

}  // namespace gnomon::debug
