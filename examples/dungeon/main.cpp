// Ember Keep: a wizard runs up a flight of stairs, and throws fire at crates and braziers.

#include <cstdlib>

#include <gnomon/debug/debug_panel.hpp>

#include "game.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) {
  gnomon::App app(
      {.title = "Ember Keep",
       .args = {argc, argv},
       .settings = dungeon::settings(),
       .quit_key = std::nullopt,
       .help =
           "W A S D, the arrows or the left stick move, and Shift walks. Space or X throws fire. "
           "Escape or Start pauses. F1: panel."});
  app.attach<gnomon::DebugPanel>({.visible = false});
  const char* home = std::getenv("HOME");
  dungeon::Game game(
      app, std::filesystem::path(home != nullptr ? home : ".") / ".local/share/ember-keep");
  while (const auto frame = app.next_frame()) {
    game.update(*frame);
    app.draw(game.scene(), game.camera(), game.overlay());
  }
}
