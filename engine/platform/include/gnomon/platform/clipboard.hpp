#pragma once

#include <string>

/// @file
/// The desktop's clipboard, in UTF-8. Without a window it reaches only this program. Use it from
/// the main thread.

namespace gnomon {

std::string clipboard_text();
void set_clipboard_text(const std::string& text);

}  // namespace gnomon
