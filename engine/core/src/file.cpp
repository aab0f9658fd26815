#include "gnomon/core/internal/file.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <random>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/system.hpp"

namespace gnomon::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(std::string_view verb, const fs::path& path, std::error_code cause) {
  throw Error(fmt::format("{}: cannot {}: {}", path.string(), verb, cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_in_place(const fs::path& path, std::string_view bytes, bool sync = false) {
  std::FILE* file = open_to_write(path);
  if (file == nullptr) return last_error();
  const bool written = (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file) == 1) &&
                       std::fflush(file) == 0 && (!sync || reaches_disk(file));
  const std::error_code error = written ? std::error_code() : last_error();
  return std::fclose(file) == 0 || error ? error : last_error();
}

constexpr std::string_view draft_prefix = ".gnomon-";

/// Removes what writers that were killed have left.
void remove_abandoned_drafts(const fs::path& folder) {
  // Listing a folder of many frames for each new one would be quadratic, so it gets a tenth of the
  // time.
  using Clock = std::chrono::steady_clock;
  // By the folder's hash, since MinGW cannot destroy a thread_local path.
  thread_local std::pair<std::size_t, Clock::time_point> rest;
  const Clock::time_point start = Clock::now();
  if (hash_value(folder) == rest.first && start < rest.second) return;
  std::error_code error;
  std::size_t entries = 0;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error), ++entries) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with(draft_prefix) || name.size() > draft_prefix.size() + 8 ||
        name.size() < draft_prefix.size() + 5 ||
        name.find_first_not_of("0123456789abcdef", draft_prefix.size()) != std::string::npos) {
      continue;
    }
    std::error_code ignored;
    const FileLock lock(entry->path(), false);
    // An empty one may be so new that its writer is about to lock it.
    const bool settled = entry->file_size(ignored) > 0 ||
                         fs::file_time_type::clock::now() - entry->last_write_time(ignored) >
                             std::chrono::minutes(1);
    if (lock.held() && settled && entry->is_regular_file(ignored))
      fs::remove(entry->path(), ignored);
  }
  rest = {hash_value(folder), entries > 256 ? start + 10 * (Clock::now() - start) : start};
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) fail_to("read", path, error);
  std::string bytes(size, '\0');
  if (!open_stream(path).read(bytes.data(), static_cast<std::streamsize>(size)))
    fail_to("read", path, last_error());
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  if (fs::is_other(old)) {  // A device or a pipe must not be replaced.
    if (const std::error_code error = write_in_place(path, bytes)) fail_to("write", path, error);
    return;
  }
  // Renaming asks only the folder, and so would replace a file that is write-protected.
  const bool replaces = fs::exists(old);
  if (replaces && !open_stream(path, std::ios::app)) fail_to("write", path, last_error());

  std::error_code error;
  const fs::path target = resolve_links(path, error);  // Writes through a symbolic link.
  const fs::path draft =
      target.parent_path() / fmt::format("{}{:08x}", draft_prefix, std::random_device()());
  if (error) fail_to("write", path, error);
  remove_abandoned_drafts(draft.has_parent_path() ? draft.parent_path() : ".");
  const FileLock lock(draft, true);
  error = write_in_place(draft, bytes, replaces);
  if (!error && replaces) fs::permissions(draft, old.permissions(), ignored);
  if (!error) error = replace_file(draft, target);
  if (error) {
    fs::remove(draft, ignored);
    fail_to("write", path, error);
  }
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';  // In Turkish, tolower would not do.
  }
  return text;
}

std::string lower_case_extension(const fs::path& path) {
  return lower_case(path.extension().string());
}

}  // namespace gnomon::detail
