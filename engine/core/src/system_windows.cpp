#include <string>

#include <io.h>
#include <windows.h>
// After windows.h.
#include <psapi.h>

#include "gnomon/core/internal/system.hpp"

namespace gnomon::detail {

namespace fs = std::filesystem;

namespace {

constexpr DWORD longest_path = 32768;
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// With links and junctions followed, and each name in the case that it has on the disk. Empty if
/// the file is missing.
fs::path final_path(const fs::path& path) {
  const HANDLE file = CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
  name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
  CloseHandle(file);
  // The name is \\?\C:\folder, or \\?\UNC\server\share, which MinGW's paths cannot take apart.
  return name.size() > 5 && name[5] == L':' ? fs::path(name.substr(4)) : path;
}

/// Windows refuses much while another handle has a file open. Virus scanners and indexers open each
/// new file briefly, as does another save, so this tries for half a second.
template <class Attempt>
std::error_code try_while_busy(const Attempt& succeeds) {
  for (DWORD milliseconds = 1; !succeeds(); milliseconds *= 2) {
    const DWORD cause = GetLastError();
    if (milliseconds > 256 || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION))
      return {static_cast<int>(cause), std::system_category()};
    Sleep(milliseconds);
  }
  return {};
}

}  // namespace

fs::path program_file() {
  std::wstring name(longest_path, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
  return name;
}

std::size_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
  return counters.WorkingSetSize;
}

fs::path resolve_links(const fs::path& path, std::error_code& error) {
  fs::path whole = fs::absolute(path, error);             // Windows removes "." and ".." here.
  if (whole.native().starts_with(L"\\\\")) return whole;  // To open it would contact a server.
  fs::path missing;
  for (fs::path head = whole;; head = head.parent_path()) {
    const fs::path found = final_path(head);
    if (!found.empty()) return missing.empty() ? found : found / missing;
    if (!head.has_relative_path()) return whole;
    missing = missing.empty() ? head.filename() : head.filename() / missing;
  }
}

std::int64_t write_time(const fs::path& file) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &data);
  return std::int64_t{data.ftLastWriteTime.dwHighDateTime} << 32 |
         data.ftLastWriteTime.dwLowDateTime;
}

std::fstream open_stream(const fs::path& file, std::ios::openmode mode) {
  std::fstream stream;
  try_while_busy([&] {
    stream.open(file, mode | std::ios::binary);
    return stream.is_open();
  });
  return stream;
}

std::FILE* open_to_write(const fs::path& file) { return _wfopen(file.c_str(), L"wb"); }

bool reaches_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  return try_while_busy([&] {
    return MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
  });
}

// The writer's open handle is the lock: no handle that refuses other readers can join it.
FileLock::FileLock(const fs::path& file, bool create)
    : handle_(reinterpret_cast<std::intptr_t>(
          CreateFileW(file.c_str(), GENERIC_READ, create ? share_all : FILE_SHARE_DELETE, nullptr,
                      create ? OPEN_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr))),
      held_(reinterpret_cast<HANDLE>(handle_) != INVALID_HANDLE_VALUE) {}

FileLock::~FileLock() {
  if (held_) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace gnomon::detail
