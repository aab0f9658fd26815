#pragma once

#include <exception>

#include "gnomon/core/log.hpp"

namespace gnomon::detail {

/// Lets a series of users' callbacks run to its end although some throw. The first exception is
/// kept for the caller, and later ones are logged.
class FirstError {
 public:
  template <class Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const std::exception& error) {
      if (first_) warn_without_throwing(error.what());
      keep();
    } catch (...) {
      keep();
    }
  }

  void rethrow() const {
    if (first_) std::rethrow_exception(first_);
  }

 private:
  void keep() {
    if (!first_) first_ = std::current_exception();
  }

  std::exception_ptr first_;
};

}  // namespace gnomon::detail
