#include "gnomon/gpu/pass_timer.hpp"

#include <algorithm>

#include <glad/gl.h>

namespace gnomon::gpu {

PassTimer::Scope::Scope(PassTimer& timer, std::string_view name) : timer_(timer) {
  if (timer.uses_queries()) {
    if (timer.queries_.size() == timer.times_.size()) {
      GLuint id = 0;
      glCreateQueries(GL_TIME_ELAPSED, 1, &id);
      timer.queries_.emplace_back(id, [](GLuint query) { glDeleteQueries(1, &query); });
    }
    glBeginQuery(GL_TIME_ELAPSED, timer.queries_[timer.times_.size()].id());
  }
  timer.times_.push_back({name});
  if (capabilities().has_debugger) {
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()),
                     name.data());
  }
}

PassTimer::Scope::~Scope() {
  if (capabilities().has_debugger) glPopDebugGroup();
  if (timer_.uses_queries()) {
    glEndQuery(GL_TIME_ELAPSED);
  } else if (timer_.measures_gpu_) {
    glFinish();
  }
  timer_.times_.back().time = std::chrono::steady_clock::now() - start_;
}

void PassTimer::restart(bool measures_gpu) {
  times_.clear();
  measures_gpu_ = measures_gpu;
}

const std::vector<PassTimer::Time>& PassTimer::times() {
  for (std::size_t i = 0; uses_queries() && i < times_.size(); ++i) {
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(queries_[i].id(), GL_QUERY_RESULT, &nanoseconds);
    times_[i].time = std::max(times_[i].time, Seconds(static_cast<double>(nanoseconds) * 1e-9));
  }
  return times_;
}

}  // namespace gnomon::gpu
