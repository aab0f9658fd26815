// Draws a scene of bench_scenes.py in Ogre-Next 2.3 and prints the median frame time as JSON.
// Built by build.sh. Usage: driver MEDIA_DIR PLUGIN_DIR SCENE.glb on|off SHADOW_RES FRAMES SHOT.png

#include <algorithm>
#include <chrono>
#include <iostream>
#include <span>
#include <stdexcept>

#include <Compositor/OgreCompositorManager2.h>
#include <Compositor/OgreCompositorShadowNode.h>
#include <Compositor/OgreCompositorShadowNodeDef.h>
#include <Compositor/OgreCompositorWorkspace.h>
#include <GL/gl.h>
#include <Ogre.h>
#include <OgreHlmsManager.h>
#include <OgreHlmsPbs.h>
#include <OgreHlmsPbsDatablock.h>
#include <OgreImage2.h>
#include <OgreItem.h>
#include <OgreMesh2.h>
#include <OgreMeshManager2.h>
#include <OgreSubMesh2.h>
#include <OgreWindow.h>
#include <Vao/OgreVaoManager.h>
#include <tiny_gltf.h>

namespace {

using namespace Ogre;

constexpr int kWarmUpFrames = 5;
constexpr float kFramesPerTurn = 60 * 20;
const ColourValue kSky(0.073f, 0.073f, 0.073f);  // Background and ambient light, as in Godot.

struct Options {
  std::string media, plugins, scene;
  bool shadows;
  uint32 shadow_res;
  int frames;
  std::string shot;
};

Vector3 vector3(const std::vector<double>& v) { return Vector3(v[0], v[1], v[2]); }

bool is_lamp(const Light* light) { return light->getType() != Light::LT_DIRECTIONAL; }

// The Ogre scene that a GLB describes.
class World {
 public:
  World(SceneManager& scene, const Options& options) : scene_(scene), shadows_(options.shadows) {
    std::string error;
    if (!tinygltf::TinyGLTF().LoadBinaryFromFile(&model_, &error, nullptr, options.scene))
      throw std::runtime_error(error);
    for (const auto& source : model_.materials) materials_.push_back(make_material(source));
    for (int index : model_.scenes.at(0).nodes)
      add_node(model_.nodes.at(index), scene.getRootSceneNode(SCENE_STATIC));
    if (!camera) throw std::runtime_error("the scene has no camera");
    std::ranges::stable_sort(lights, {}, &Light::getType);
    scene.setAmbientLight(kSky, kSky, Vector3::UNIT_Y);
  }

  void pose(int frame) const {
    const Quaternion turn(Radian(Math::TWO_PI * frame / kFramesPerTurn), Vector3::UNIT_Y);
    for (SceneNode* node : spinners_) node->setOrientation(turn);
  }

  Camera* camera = nullptr;
  std::vector<Light*> lights;  // In the order Ogre wants for shadows: sun, points, spots.
  std::vector<MovableObject*> movers;

 private:
  template <class T>
  std::span<const T> read(int index) const {
    const auto& accessor = model_.accessors.at(index);
    const auto& view = model_.bufferViews.at(accessor.bufferView);
    const auto* bytes = &model_.buffers.at(view.buffer).data.at(view.byteOffset);
    return {reinterpret_cast<const T*>(bytes), accessor.count};
  }

  HlmsDatablock* make_material(const tinygltf::Material& source) const {
    const std::string name = "material" + std::to_string(materials_.size());
    Hlms* pbs = Root::getSingleton().getHlmsManager()->getHlms(HLMS_PBS);
    auto* material = static_cast<HlmsPbsDatablock*>(
        pbs->createDatablock(name, name, HlmsMacroblock(), HlmsBlendblock(), {}));
    material->setWorkflow(HlmsPbsDatablock::MetallicWorkflow);
    material->setDiffuse(vector3(source.pbrMetallicRoughness.baseColorFactor));
    material->setMetalness(source.pbrMetallicRoughness.metallicFactor);
    material->setRoughness(source.pbrMetallicRoughness.roughnessFactor);
    return material;
  }

  MeshPtr make_mesh(const tinygltf::Primitive& source) const {
    const auto positions = read<Vector3>(source.attributes.at("POSITION"));
    const auto normals = read<Vector3>(source.attributes.at("NORMAL"));
    const auto wide_indices = read<uint32>(source.indices);
    if (positions.size() > 0xffff) throw std::runtime_error("a mesh has too many vertices");
    std::vector<uint16> indices(wide_indices.begin(), wide_indices.end());
    std::vector<Vector3> vertices;
    Aabb bounds(positions[0], Vector3::ZERO);
    for (size_t i = 0; i < positions.size(); ++i) {
      vertices.insert(vertices.end(), {positions[i], normals[i]});
      bounds.merge(positions[i]);
    }
    VaoManager* gpu = scene_.getDestinationRenderSystem()->getVaoManager();
    VertexBufferPackedVec streams;
    streams.push_back(
        gpu->createVertexBuffer({{VET_FLOAT3, VES_POSITION}, {VET_FLOAT3, VES_NORMAL}},
                                positions.size(), BT_IMMUTABLE, vertices.data(), false));
    auto* triangles = gpu->createIndexBuffer(IndexBufferPacked::IT_16BIT, indices.size(),
                                             BT_IMMUTABLE, indices.data(), false);
    MeshPtr mesh = MeshManager::getSingleton().createManual("mesh" + std::to_string(source.indices),
                                                            "General");
    mesh->createSubMesh()->mVao[VpNormal].push_back(
        gpu->createVertexArrayObject(streams, triangles, OT_TRIANGLE_LIST));
    mesh->_setBounds(bounds, false);
    mesh->_setBoundingSphereRadius(bounds.getRadius());
    Mesh::msOptimizeForShadowMapping = true;  // Casters get welded, position-only buffers.
    mesh->prepareForShadowMapping(false);
    return mesh;
  }

  // Items share one mesh whatever their material, so that Ogre instances them together.
  Item* make_item(const tinygltf::Primitive& source, SceneMemoryMgrTypes memory) {
    MeshPtr& mesh = meshes_[source.indices];
    if (!mesh) mesh = make_mesh(source);
    Item* item = scene_.createItem(mesh, memory);
    item->setDatablock(materials_.at(source.material));
    if (memory == SCENE_DYNAMIC) movers.push_back(item);
    return item;
  }

  Camera* make_camera(const tinygltf::PerspectiveCamera& lens) {
    camera = scene_.createCamera("camera");
    camera->detachFromParent();
    camera->setFOVy(Radian(lens.yfov));
    camera->setNearClipDistance(lens.znear);
    camera->setFarClipDistance(lens.zfar);
    camera->setAutoAspectRatio(true);
    scene_.setShadowFarDistance(lens.zfar);
    return camera;
  }

  void add_light(const tinygltf::Light& source, SceneNode& node) {
    Light* light = lights.emplace_back(scene_.createLight());
    node.attachObject(light);
    if (!node.getParent()->isStatic()) movers.push_back(light);
    const Vector3 colour = vector3(source.color);
    light->setDiffuseColour(colour.x, colour.y, colour.z);
    light->setSpecularColour(colour.x, colour.y, colour.z);
    light->setPowerScale(source.intensity);
    light->setCastShadows(shadows_);
    if (source.type == "directional") return light->setType(Light::LT_DIRECTIONAL);
    light->setType(source.type == "spot" ? Light::LT_SPOTLIGHT : Light::LT_POINT);
    light->setAttenuation(source.range, 0, 0, 1);
    light->setShadowNearClipDistance(0.1f);
    light->setShadowFarClipDistance(source.range);
    if (source.type == "spot")
      light->setSpotlightRange(Radian(2 * source.spot.innerConeAngle),
                               Radian(2 * source.spot.outerConeAngle));
  }

  void add_node(const tinygltf::Node& source, SceneNode* parent) {
    const bool spins = source.name.starts_with("spin");
    const auto lamp = source.extensions.find("KHR_lights_punctual");
    const bool has_light = lamp != source.extensions.end();
    // Ogre keeps cameras and lights in dynamic nodes.
    const bool dynamic = spins || has_light || source.camera >= 0 || !parent->isStatic();
    const auto memory = dynamic ? SCENE_DYNAMIC : SCENE_STATIC;
    SceneNode* node = parent->createChildSceneNode(memory);
    if (!source.translation.empty()) node->setPosition(vector3(source.translation));
    if (!source.scale.empty()) node->setScale(vector3(source.scale));
    if (const auto& q = source.rotation; !q.empty()) node->setOrientation(q[3], q[0], q[1], q[2]);
    if (spins) spinners_.push_back(node);
    if (source.mesh >= 0)
      node->attachObject(make_item(model_.meshes.at(source.mesh).primitives.at(0), memory));
    if (source.camera >= 0)
      node->attachObject(make_camera(model_.cameras.at(source.camera).perspective));
    if (has_light) add_light(model_.lights.at(lamp->second.Get("light").GetNumberAsInt()), *node);
    for (int index : source.children) add_node(model_.nodes.at(index), node);
  }

  SceneManager& scene_;
  bool shadows_;
  tinygltf::Model model_;
  std::vector<HlmsDatablock*> materials_;
  std::map<int, MeshPtr> meshes_;  // By index accessor.
  std::vector<SceneNode*> spinners_;
};

Window* open_window(Root& root, const std::string& plugins) {
  root.loadPlugin(plugins + "/RenderSystem_GL3Plus.so", false, nullptr);
  root.setRenderSystem(root.getAvailableRenderers().at(0));
  root.initialise(false);
  const NameValuePairList settings{{"vsync", "false"}, {"FSAA", "0"}, {"gamma", "true"}};
  return root.createRenderWindow("bench", 1280, 720, false, &settings);
}

void load_shaders(Root& root, const std::string& media) {
  const auto folder = [&](const std::string& path) {
    return ArchiveManager::getSingleton().load(media + "/" + path, "FileSystem", true);
  };
  String templates;
  StringVector library_paths;
  HlmsPbs::getDefaultPaths(templates, library_paths);
  ArchiveVec libraries;
  for (const String& path : library_paths) libraries.push_back(folder(path));
  auto* pbs = OGRE_NEW HlmsPbs(folder(templates), &libraries);
  root.getHlmsManager()->registerHlms(pbs);
  pbs->setDebugOutputPath(false, false);
  pbs->setShadowSettings(HlmsPbs::PCF_3x3);
  // This folder has the material that folds a point light's cube map into the shadow atlas.
  auto& resources = ResourceGroupManager::getSingleton();
  for (const char* path : {"", "/GLSL"})
    resources.addResourceLocation(media + "/2.0/scripts/materials/Common" + path, "FileSystem");
  resources.initialiseAllResourceGroups(true);
}

// Gives each light a texture of its own: one square for a lamp, 2x2 squares for the sun's splits.
void define_shadows(Root& root, const std::vector<Light*>& lights, uint32 res) {
  ShadowNodeHelper::ShadowParamVec maps;
  for (const Light* light : lights) {
    ShadowNodeHelper::ShadowParam map{};
    map.addLightType(light->getType());
    map.technique = is_lamp(light) ? SHADOWMAP_UNIFORM : SHADOWMAP_PSSM;
    map.numPssmSplits = 4;
    map.atlasId = maps.size();
    for (uint32 split = 0; split < 4; ++split) {
      map.atlasStart[split] = {split % 2 * res, split / 2 * res};
      map.resolution[split] = {res, res};
    }
    maps.push_back(map);
  }
  CompositorManager2* compositor = root.getCompositorManager2();
  ShadowNodeHelper::createShadowNodeWithSettings(
      compositor, root.getRenderSystem()->getCapabilities(), "shadows", maps, false, res);
  compositor->validateAllNodes();
  auto* def = compositor->getShadowNodeDefinitionNonConst("shadows");
  for (auto& texture : def->getLocalTextureDefinitionsNonConst())
    texture.textureFlags &= ~TextureFlags::DiscardableContent;
  // Tie each texture's clear to the map drawn next, so that a cached map is not wiped.
  for (size_t i = 0; i + 1 < def->getNumTargetPasses(); ++i) {
    CompositorTargetDef *target = def->getTargetPass(i), *next = def->getTargetPass(i + 1);
    CompositorPassDef* pass = target->getCompositorPasses()[0];
    if (pass->getType() != PASS_CLEAR) continue;
    pass->mShadowMapIdx = next->getCompositorPasses()[0]->mShadowMapIdx;
    target->setShadowMapSupportedLightTypes(next->getShadowMapSupportedLightTypes());
  }
}

// Returns the shadow node, or null if shadows are off.
CompositorShadowNode* set_up_view(Root& root, Window& window, const World& world,
                                  const Options& options) {
  SceneManager* scene = world.camera->getSceneManager();
  // Ogre clusters only lamps without shadows; an empty grid would just cost it time.
  if (options.shadows)
    define_shadows(root, world.lights, options.shadow_res);
  else if (std::ranges::any_of(world.lights, is_lamp))
    scene->setForwardClustered(true, 32, 16, 24, 96, 0, 0, 20, world.camera->getFarClipDistance());
  CompositorManager2* compositor = root.getCompositorManager2();
  compositor->createBasicWorkspaceDef("view", kSky,
                                      options.shadows ? IdString("shadows") : IdString());
  return compositor->addWorkspace(scene, window.getTexture(), world.camera, "view", true)
      ->findShadowNode("shadows");
}

bool reaches(Light& lamp, MovableObject& object) {
  const Aabb box = object.getWorldAabbUpdated();
  const Vector3 offset = box.mCenter - lamp.getParentNode()->_getDerivedPositionUpdated();
  const float distance = offset.length(), radius = box.getRadius();
  if (distance > lamp.getAttenuationRange() + radius) return false;
  if (lamp.getType() == Light::LT_POINT || distance <= radius) return true;
  return offset.angleBetween(lamp.getDerivedDirection()) <
         lamp.getSpotlightOuterAngle() / 2 + Math::ASin(radius / distance);
}

// Like Godot, keeps a lamp's shadow map until something moves within the lamp's bounds.
void refresh_lamp_shadows(CompositorShadowNode& shadows, const World& world, bool first_frame) {
  size_t map = 0;
  for (Light* light : world.lights) {
    if (is_lamp(light)) {
      const auto in_reach = [&](MovableObject* mover) { return reaches(*light, *mover); };
      if (first_frame || std::ranges::any_of(world.movers, in_reach))
        shadows.setLightFixedToShadowMap(map, light);  // Also marks the map for redrawing.
    }
    map += is_lamp(light) ? 1 : 4;
  }
}

double median_frame_ms(Root& root, const World& world, CompositorShadowNode* shadows, int frames) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  for (int frame = 0; frame < kWarmUpFrames + frames; ++frame) {
    const auto start = Clock::now();
    world.pose(frame);
    if (shadows) refresh_lamp_shadows(*shadows, world, frame == 0);
    root.renderOneFrame();
    glFinish();
    const std::chrono::duration<double, std::milli> elapsed = Clock::now() - start;
    if (frame >= kWarmUpFrames) times.push_back(elapsed.count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double run(const Options& options) {
  LogManager logs;
  logs.createLog("bench", true, false, true);  // Neither to the console nor to a file.
  Root root("", "", "");
  Window* window = open_window(root, options.plugins);
  load_shaders(root, options.media);
  SceneManager& scene = *root.createSceneManager(ST_GENERIC, 2);
  const World world(scene, options);
  CompositorShadowNode* shadows = set_up_view(root, *window, world, options);
  const double median = median_frame_ms(root, world, shadows, options.frames);
  Image2 shot;
  shot.convertFromTexture(window->getTexture(), 0, 0);
  shot.save(options.shot, 0, 1);
  return median;
}

Options parse(const std::vector<std::string>& words) {
  const auto number = [&](int index) { return std::atoi(words[index].c_str()); };
  if (words.size() != 7 || (words[3] != "on" && words[3] != "off") || number(4) < 2 ||
      number(5) < 1)
    throw std::runtime_error("usage: bench SCENE.glb on|off SHADOW_RES FRAMES SHOT.png");
  return {words[0], words[1], words[2], words[3] == "on", uint32(number(4)), number(5), words[6]};
}

}  // namespace

int main(int argc, char** argv) try {
  const double median = run(parse({argv + 1, argv + argc}));
  std::cout << "{\"median_ms\": " << median << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
