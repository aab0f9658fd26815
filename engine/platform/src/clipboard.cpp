#include "gnomon/platform/clipboard.hpp"

#include <GLFW/glfw3.h>

namespace gnomon {
namespace {

std::string& own_clipboard() {
  static std::string text;
  return text;
}

}  // namespace

std::string clipboard_text() {
  const char* text = glfwGetClipboardString(nullptr);
  return text != nullptr ? text : own_clipboard();
}

void set_clipboard_text(const std::string& text) {
  own_clipboard() = text;
  glfwSetClipboardString(nullptr, text.c_str());
}

}  // namespace gnomon
