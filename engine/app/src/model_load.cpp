#include "gnomon/app/model_load.hpp"

#include "gnomon/io/internal/loading.hpp"

#include "background.hpp"

namespace gnomon {

struct ModelLoad::Result {
  std::shared_future<ModelFile> model;
};

ModelLoad::ModelLoad(const std::filesystem::path& path, const ModelOptions& options)
    : progress_(std::make_shared<detail::LoadProgress>()), result_(std::make_shared<Result>()) {
  result_->model = app::run_in_background([path, options, progress = progress_] {
    if (progress->cancelled) throw Error(path.string() + ": loading was cancelled");
    return detail::load_model(path, options, *progress);
  });
}

ModelLoad& ModelLoad::operator=(ModelLoad&& other) noexcept {
  ModelLoad taken(std::move(other));
  std::swap(progress_, taken.progress_);
  std::swap(result_, taken.result_);
  return *this;
}

float ModelLoad::progress() const { return progress_ ? progress_->done.load() : 0; }
bool ModelLoad::ready() const { return !result_ || app::is_ready(result_->model); }

ModelFile ModelLoad::get() const {
  if (!result_) throw Error("this ModelLoad was moved from");
  return result_->model.get();
}

void ModelLoad::cancel() {
  if (progress_) progress_->cancelled = true;
}

}  // namespace gnomon
