#include "gnomon/core/internal/program_file.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace gnomon::detail {

std::filesystem::path program_file() {
#ifdef _WIN32
  constexpr DWORD longest_path = 32768;
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
  return name;
#else
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace gnomon::detail
