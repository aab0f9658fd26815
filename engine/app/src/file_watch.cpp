#include "file_watch.hpp"

#include <algorithm>

#include "background.hpp"

namespace gnomon::app {

void FileWatch::look_at_disk() {
  if (reading_.valid()) return;
  Stamps now;
  for (const detail::FileStamp& file : known_) now.push_back(detail::FileStamp::of(file.path));
  const bool at_rest = std::exchange(seen_, now) == now;
  if (now == known_ || !at_rest) return;

  reading_ = run_in_background([read = read_, progress = progress_] {
    Outcome outcome;
    try {
      outcome.apply = read(outcome.files, *progress);
    } catch (const std::exception& error) {
      outcome.error = error.what();
    }
    return outcome;
  });
}

std::optional<Reload> FileWatch::collect() {
  if (!reading_.valid() || !is_ready(reading_)) return {};
  Outcome outcome = reading_.get();
  // A file that changed during the read is read again once it stops changing.
  if (!std::ranges::all_of(outcome.files, &detail::FileStamp::is_current)) return {};
  try {
    if (outcome.apply) outcome.apply();
  } catch (const Error& error) {
    outcome.error = error.what();
  }

  known_ = std::move(outcome.files);
  // A failed read may not have reached every file, so the earlier ones stay watched.
  if (!outcome.error.empty()) {
    for (const detail::FileStamp& file : seen_) {
      if (std::ranges::count(known_, file.path, &detail::FileStamp::path) == 0)
        known_.push_back(file);
    }
  }
  return Reload{path_, std::move(outcome.error)};
}

}  // namespace gnomon::app
