#pragma once

#include <filesystem>
#include <memory>

#include "gnomon/io/model_file.hpp"

namespace gnomon {

namespace detail {
struct LoadProgress;
}

/// load_model on another thread.
///
///     ModelLoad level("level.glb");
///     while (!level.ready()) draw_bar(level.progress());
///     level.get().instantiate(scene.root(), "level");
class ModelLoad {
 public:
  explicit ModelLoad(const std::filesystem::path& path, const ModelOptions& options = {});
  ModelLoad(ModelLoad&&) noexcept = default;
  ModelLoad& operator=(ModelLoad&& other) noexcept;
  /// Cancels, and does not wait.
  ~ModelLoad() { cancel(); }

  /// From 0 to 1, never falling.
  float progress() const;
  /// Whether `get` will return or throw at once.
  bool ready() const;
  /// Waits for the model. Throws what load_model would, or an Error if the load was cancelled.
  ModelFile get() const;
  /// Stops the work at its next step. A model that is ready stays so.
  void cancel();

 private:
  struct Result;  // Keeps <future>, which is slow to compile, out of programs.

  std::shared_ptr<detail::LoadProgress> progress_;
  std::shared_ptr<Result> result_;
};

}  // namespace gnomon
