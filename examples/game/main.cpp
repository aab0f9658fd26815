// Umbra: a shadow gathers fallen stars in a garden that is swept by light.
#include "game.hpp"

int main(int argc, char** argv) {
  gn::App app(
      {.title = "Umbra",
       .args = {argc, argv},
       .settings = umbra::night_settings(),
       .help = "W A S D, the arrows or the left stick move. Space or A starts, and dashes."});
  umbra::Game game;
  while (auto frame = app.next_frame()) {
    game.update(app.input(), *frame);
    app.draw(game.scene(), game.camera(), game.overlay());
  }
}
