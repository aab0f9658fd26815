#pragma once

#include <functional>
#include <future>
#include <optional>

#include "gnomon/app/hot_reload.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::app {

using Stamps = std::vector<detail::FileStamp>;

/// Reads one asset again when its files have changed and come to rest.
class FileWatch {
 public:
  /// Puts new content in place, on the thread that polls. It may throw.
  using Apply = std::function<void()>;
  /// Runs in the background, and adds each file that it reads to `files`. It may throw.
  using Read = std::function<Apply(Stamps& files, detail::LoadProgress& progress)>;

  FileWatch(std::filesystem::path path, Stamps files, Read read)
      : path_(std::move(path)), known_(std::move(files)), read_(std::move(read)) {}
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;
  ~FileWatch() { progress_->cancelled = true; }

  void look_at_disk();
  /// Applies a read that has finished.
  std::optional<Reload> collect();

 private:
  struct Outcome {
    Stamps files;
    Apply apply;
    std::string error;
  };

  std::filesystem::path path_;
  Stamps known_;  // As they were for the last attempt, whether or not it worked.
  Stamps seen_;   // At the last look.
  Read read_;
  std::shared_ptr<detail::LoadProgress> progress_ = std::make_shared<detail::LoadProgress>();
  std::future<Outcome> reading_;
};

}  // namespace gnomon::app
