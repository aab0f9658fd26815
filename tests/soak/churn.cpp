#include "churn.hpp"

#include <latch>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/internal/worker_pool.hpp"
#include "gnomon/gnomon.hpp"

#include "support/artwork_samples.hpp"

namespace gnomon::test {
namespace {

constexpr std::size_t most_nodes = 12;
constexpr std::size_t most_items = 4;

RenderSettings small_settings() {
  return {.shadows = {.resolution = 32, .cascades = 2}, .ambient_occlusion = false, .bloom = 0};
}

/// Which live pictures are ready decides which textures exist, so exact counts need them all.
/// Once every worker has taken one of these jobs, the earlier ones are done.
void wait_for_workers() {
  struct Meeting final : detail::WorkerPool::Job {
    std::shared_ptr<std::latch> everyone;
    void run() noexcept override { std::exchange(everyone, nullptr)->arrive_and_wait(); }
  };
  for (auto* pool : {&detail::WorkerPool::shared(), &detail::WorkerPool::for_slow_jobs()}) {
    const auto everyone = std::make_shared<std::latch>(pool->thread_count() + 1);
    std::vector<Meeting> meetings(pool->thread_count());
    for (Meeting& meeting : meetings) {
      meeting.everyone = everyone;
      pool->submit(meeting);
    }
    everyone->arrive_and_wait();
  }
}

/// Removes the oldest. Some are gone already, with their parents.
template <class Handle>
void trim(std::deque<Handle>& handles, std::size_t most, const auto&... transition) {
  for (; handles.size() > most; handles.pop_front()) {
    if (handles.front()) handles.front().remove(transition...);
  }
  std::erase_if(handles, [](const Handle& handle) { return !handle; });
}

}  // namespace

Churn::Churn(GlLoader loader)
    : renderer_(loader),
      camera_(scene_.add("camera", Transform{{0, 7, 7}, rotation_x(-45_deg)}, Camera{})),
      ripple_(shader("void displace(inout Vertex v) { v.position.y += sin(scene_time) / 9.0; }")) {
  scene_.add("ground", Model{plane(8)});
  scene_.add("lasting", Model{cube()});  // It keeps the one copy of all equal cubes in use.
  scene_.add("rippling", Model{cube(), material({.shading = {ripple_}})});
}

void Churn::run_round() {
  steps_ = Dice(0);
  size_ = {32, 24};
  renderer_.set_settings(small_settings());
  for (int frame = 1; frame < frames_in_round; ++frame) {
    constexpr std::array actions{&Churn::add_model, &Churn::add_model,   &Churn::add_light,
                                 &Churn::add_set,   &Churn::add_item,    &Churn::change_node,
                                 &Churn::add_item,  &Churn::change_node, &Churn::change_item};
    (this->*actions.at(steps_.below(actions.size())))();
    if (frame % 10 == 0) change_view();
    trim(nodes_, most_nodes);
    trim(items_, most_items, Transition(50ms));
    draw();
  }
  trim(nodes_, 0);
  trim(items_, 0);
  overlay_.update(1s);
  draw();
}

void Churn::draw() {
  scene_.update(16ms);
  overlay_.set_view({size_, 1, mode_});
  overlay_.update(16ms);
  const Target target = renderer_.offscreen(size_);
  renderer_.draw(scene_, camera_, target);
  const DrawList& list = overlay_.draw_list();
  if (mode_ == RasterMode::live) wait_for_workers();
  renderer_.draw(list, target);
  work_.shadow_maps += stats().shadow_maps_redrawn;
  renderer_.finish();
}

std::string Churn::new_name() {
  return fmt::format("a name too long to lie within its string, {}", looks_.engine());
}

Transition Churn::transition() {
  return steps_.transition([this] { ++work_.transitions; });
}

template <class... Components>
void Churn::add_node(Components... components) {
  Node parent = !nodes_.empty() && steps_.below(4) == 0 ? nodes_.back() : scene_.root();
  const Transform place{steps_.point(1) + Vec3(0, 1, 0), rotation_x(degrees(steps_.below(90)))};
  nodes_.push_back(parent.add(new_name(), place, std::move(components)...));
  ++work_.nodes;
}

Material Churn::new_material() {
  MaterialData data{.color = looks_.color()};
  const int kind = steps_.below(6);
  if (kind == 0) data.color_map = {texture(Image({4, 4}, to_rgba8(looks_.color())))};
  if (kind == 1) data.alpha_mode = AlphaMode::blend;
  if (kind == 2) data.shading = {ripple_};
  if (kind == 3) {
    const Player player = overlay_.add(parse_lottie(lottie_square(), new_name()));
    player.play({.loop = true});
    data.color_map = {texture(player.pixel_source({8, 8}))};
    items_.push_back(player);
    ++work_.items;
  }
  return material(data);
}

void Churn::add_model() {
  MeshData data = *cube();
  if (steps_.below(2) == 0) data.uvs.front().x = looks_.between(0, 1);  // The others are all equal.
  add_node(Model{mesh(std::move(data)), new_material()});
  if (steps_.below(8) == 0) nodes_.back().set(Outline{looks_.color(), 1});
}

void Churn::add_light() {
  constexpr std::array types{LightType::spot, LightType::point, LightType::directional};
  add_node(Light{.type = types.at(steps_.below(types.size())),
                 .color = looks_.color(),
                 .intensity = 1,
                 .range = 3,
                 .casts_shadows = steps_.below(3) != 0});
  ++work_.lights;
}

PointData Churn::new_points() {
  PointData data{.keys = steps_.keys(1 + steps_.below(8), 12)};
  for (std::size_t i = 0; i < data.keys.size(); ++i) {
    data.positions.push_back(steps_.point(1));
    data.colors.push_back(looks_.color());
  }
  return data;
}

void Churn::add_set() {
  const PointData data = new_points();
  const int kind = steps_.below(4);
  if (kind == 0) add_node(Instances({cube(0.3F)}, {.positions = data.positions}));
  if (kind == 1) add_node(Particles({.rate = 100, .lifetime = 100ms}));
  if (kind == 2) add_node(Points(data));
  if (kind == 3) {
    Lines lines;
    lines.set_style({.dash = 0.2F, .gap = 0.1F});
    add_node(std::move(lines));
  }
  change_node();
}

void Churn::change_node() {
  if (nodes_.empty()) return;
  Node node = steps_.below(2) == 0 ? nodes_.back() : nodes_[steps_.below(std::ssize(nodes_))];
  const PointData data = new_points();
  node.edit<Transform>([&](Transform& to) { to.position.x = data.positions[0].x; }, transition());
  if (node.has<Light>()) {
    node.edit<Light>([&](Light& light) { light.color = looks_.color(); }, transition());
  } else if (node.has<Model>()) {
    Model model = node.get<Model>();
    scene_.edit(
        model.material, [&](MaterialData& look) { look.color = looks_.color(); }, transition());
    model.mesh.edit([&](MeshData& shape) { shape.uvs.back().x = looks_.between(0, 1); });
  } else if (node.has<Lines>()) {
    const std::array path{Vec3(0), data.positions.front(), Vec3(1)};
    node.edit<Lines>([&](Lines& lines) { lines.set_path(path, transition()); });
  } else if (node.has<Instances>()) {
    node.edit<Instances>([&](Instances& to) { to.set({data.keys, data.positions}, transition()); });
  } else if (!node.has<Particles>()) {
    node.edit<Points>([&](Points& points) { points.set(data, transition()); });
  }
}

void Churn::add_item() {
  ItemOptions options{.name = new_name(), .position = Vec2(steps_.point(4)) + 6.0F};
  if (steps_.below(3) == 0) options.shadow = DropShadow{.distance = 1, .softness = 2};
  const int kind = steps_.below(6);
  if (kind < 2) {
    const Player player = overlay_.add(parse_lottie(lottie_square(), new_name()), options);
    player.play({.loop = true});
    player.set_color("square.paint", looks_.color(), transition());
    items_.push_back(player);
  } else if (kind < 4) {
    const std::string fill = fmt::format("#{:06x}", looks_.below(1 << 24));
    const SvgItem drawing = overlay_.add(parse_svg(svg_square(fill), new_name()), options);
    if (kind == 3) drawing.set_fill("#square", looks_.color());
    items_.push_back(drawing);
  } else if (kind == 4) {
    const std::string digits = std::to_string(100'000 + looks_.below(900'000));
    items_.push_back(overlay_.add(Text{digits, {.size = 6}}, options));
  } else {
    const MarksItem marks = overlay_.add(Marks{}, options);
    marks->set({.positions = {{0, 0}, {9, 4}}, .colors = {looks_.color(), {}}}, transition());
    items_.push_back(marks);
  }
  ++work_.items;
}

void Churn::change_item() {
  if (items_.empty()) return;
  const Item item = items_[steps_.below(std::ssize(items_))];
  item.position().set(Vec2(steps_.point(4)) + 6.0F, transition());
  item.tint().set(looks_.color(), transition());
}

void Churn::change_view() {
  size_ = {24 + steps_.below(16), 16 + steps_.below(16)};
  ++work_.resizes;
  mode_ = steps_.below(2) == 0 ? RasterMode::live : RasterMode::synchronous;
  RenderSettings settings = small_settings();
  if (steps_.below(3) == 0) settings.pipeline = Pipeline::forward;
  if (steps_.below(4) == 0) {
    settings.ambient_occlusion = true;
    settings.bloom = 0.1F;
    settings.shadows.resolution = 48;
  }
  work_.pipeline_switches += settings.pipeline != renderer_.settings().pipeline ? 1 : 0;
  renderer_.set_settings(settings);
  renderer_.pick(scene_, camera_, renderer_.offscreen(size_), {12, 8});
  ray_cast(scene_, {{0, 9, 0}, {0, -1, 0}});
}

}  // namespace gnomon::test
