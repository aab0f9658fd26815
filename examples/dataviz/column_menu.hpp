#pragma once

#include <utility>

#include <gnomon/overlay/overlay.hpp>

#include "columns.hpp"

namespace dataviz {

namespace gn = gnomon;

/// A row of buttons, one for each role, which drop a list of the columns that suit it.
class ColumnMenu {
 public:
  ColumnMenu(const gn::Item& parent, gn::Vec2 position, const Table& table);
  ColumnMenu(const ColumnMenu&) = delete;  // Its buttons call back to it.
  ColumnMenu& operator=(const ColumnMenu&) = delete;

  void show(const Choice& choice);
  void close();
  /// What the user has asked for since the last call.
  std::optional<Choice> take_request() { return std::exchange(request_, {}); }

 private:
  void open(Role use);

  gn::Item parent_;
  const Table& table_;
  Choice choice_;
  std::optional<Choice> request_;
  std::vector<gn::Item> buttons_;  // By Role, as is the next.
  std::vector<gn::Item> captions_;
  gn::Item list_;
  std::optional<Role> listed_;
};

}  // namespace dataviz
