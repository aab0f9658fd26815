#pragma once

// What the manual's snippets use, and their own page does not declare before them.
#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

namespace manual {

namespace gn = gnomon;
using namespace gn::literals;

extern int argc;
extern char** argv;
extern gn::App app;
extern gn::Renderer renderer;
extern gn::Scene scene;
extern gn::Overlay hud;
extern const gn::Input input;
extern const std::optional<gn::Frame> frame;
extern const gn::Node camera;

// One namespace for each page, named as its file is.
namespace effects {
extern const gn::Ray ray;
}

namespace games {
struct Crate {};
extern const gn::Node ball;
extern const gn::Ray ray;
void strike_sparks(gn::Scene&, const gn::Ray&);
}  // namespace games

namespace menus {
extern gn::Input own_input;
void save_game(const std::string&);
}  // namespace menus

namespace overlays {
extern const gn::Item button, name_tag;
extern const gn::Node drone;
}  // namespace overlays

namespace panel {
extern float speed;
}

namespace programs {
extern const gn::Node ball, cube;
extern const gn::Key view;
extern gn::OrbitCamera orbit;
extern gn::FollowCamera follow;
extern gn::FlyCamera fly;
void keep_out_of_crates(const gn::Scene&, gn::Node);
}  // namespace programs

namespace scene_files {
extern const std::filesystem::path game_folder, home;
}

namespace scene_graph {
extern const gn::Node bomb;
}

namespace transitions {
extern const gn::Item item;
extern const gn::Path star;
extern const gn::Node cloud, door, lamp;
extern const gn::Material paint;
extern const std::vector<gn::DataKey> ids;
extern const std::vector<gn::Vec3> next_year;
extern const std::vector<gn::Color> colors;
}  // namespace transitions

namespace tutorial {
extern gn::OrbitCamera orbit;
}

namespace views {
extern const gn::Node eye, marker;
extern const std::optional<gn::Pick> hit;
extern const gn::Mesh rock;
}  // namespace views

namespace visualization {
extern const std::vector<gn::Vec3> points, positions;
extern const std::vector<gn::Color> colors;
extern const gn::Mesh surface;
extern gn::MeshData spare;
extern const gn::Seconds time;
extern const double age, celsius, income;
extern const float population;
extern const gn::Node city, crate;
extern const gn::DVec3 hit, muzzle;
void fill(gn::MeshData&, gn::Seconds);
}  // namespace visualization

}  // namespace manual
