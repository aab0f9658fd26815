"""Builds one animated, textured scene and exports it in every format.

Runs inside Blender, for blender_round_trip.py: blender -b -P blender_scene.py -- FOLDER
"""

import importlib
import math
import sys
from typing import Any

bpy: Any = importlib.import_module("bpy")


def material(name: str, color: tuple[float, float, float], image: Any = None) -> Any:
    result = bpy.data.materials.new(name)
    result.use_nodes = True
    shader = result.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*color, 1)
    if image is not None:
        texture = result.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = image
        result.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return result


def quarters(folder: str) -> Any:
    """Four colours, so that any flip or turn of the UVs shows."""
    colors = [(1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1)]
    image = bpy.data.images.new("quarters", 16, 16)
    image.pixels = [c for y in range(16) for x in range(16) for c in colors[y // 8 * 2 + x // 8]]
    image.filepath_raw = f"{folder}/quarters.png"
    image.file_format = "PNG"
    image.save()
    return image


def add_mesh(name: str, points: Any, faces: Any, look: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    mesh.materials.append(look)
    thing = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(thing)
    return thing


def key(thing: Any, member: str, values: dict[int, Any]) -> None:
    """The last frame repeats the first: the Collada exporter takes it as the pose at rest."""
    for frame, value in {**values, 24: values[0]}.items():
        setattr(thing, member, value)
        thing.keyframe_insert(member, frame=frame)


def add_crate(folder: str) -> None:
    """A textured box that moves, turns and grows, with a concave flag as its child."""
    bpy.ops.mesh.primitive_cube_add(size=1)
    crate = bpy.context.object
    crate.name = "crate"
    crate.data.materials.append(material("wood", (1, 1, 1), quarters(folder)))
    key(crate, "location", {0: (-2, 0, 0.5), 12: (-1, 0.5, 1)})
    key(crate, "rotation_euler", {0: (0, 0, 0.3), 12: (0.4, 0.2, 1.2)})
    key(crate, "scale", {0: (1, 1, 1), 12: (1.3, 1.3, 1.3)})
    outline = [(1, 0.5), (0.5, 0.5), (0.5, 1), (0, 1), (0, 0), (1, 0)]
    points = [(x, 0, z) for x, z in outline]
    flag = add_mesh("flag", points, [range(6)], material("orange", (0.9, 0.3, 0.05)))
    flag.parent = crate
    flag.location = (0, 0, 0.6)


def add_leg() -> None:
    """A strip in two colours that bends with two bones."""
    bpy.ops.object.armature_add(location=(1, 0, 0), enter_editmode=True)
    rig = bpy.context.object
    hip = rig.data.edit_bones[0]
    hip.name = "hip"
    knee = rig.data.edit_bones.new("knee")
    knee.head, knee.tail, knee.parent = (0, 0, 1), (0, 0, 2), hip
    bpy.ops.object.mode_set(mode="OBJECT")
    points = [(x, 0, z) for z in range(3) for x in (-0.2, 0.2)]
    leg = add_mesh("leg", points, [(0, 1, 3, 2), (2, 3, 5, 4)], material("blue", (0.1, 0.2, 0.8)))
    leg.data.materials.append(material("green", (0.1, 0.6, 0.2)))
    leg.data.polygons[1].material_index = 1
    leg.parent = rig
    leg.modifiers.new("skin", "ARMATURE").object = rig
    for bone, whole in (("hip", [0, 1]), ("knee", [4, 5])):
        group = leg.vertex_groups.new(name=bone)
        group.add(whole, 1, "REPLACE")
        group.add([2, 3], 0.5, "REPLACE")
    bent = (math.cos(0.5), 0, 0, math.sin(0.5))
    key(rig.pose.bones["knee"], "rotation_quaternion", {0: (1, 0, 0, 0), 12: bent})


def add_sail() -> None:
    """A triangle whose shape key rests at half its weight."""
    points = [(2.2, 0, 0), (3, 0, 0), (3, 0, 1)]
    sail = add_mesh("sail", points, [(0, 1, 2)], material("pink", (0.8, 0.2, 0.6)))
    sail.shape_key_add(name="basis")
    tall = sail.shape_key_add(name="tall")
    tall.data[2].co.z = 2
    tall.value = 0.5


def export(folder: str) -> None:
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = 0, 24
    scene.frame_set(0)
    bpy.ops.export_scene.gltf(
        filepath=f"{folder}/moving.glb", export_cameras=True, export_nla_strips=False)
    bpy.ops.export_scene.fbx(
        filepath=f"{folder}/moving.fbx", path_mode="STRIP", use_mesh_modifiers=False,
        add_leaf_bones=False, bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False)
    if bpy.app.build_options.collada:
        bpy.ops.wm.collada_export(
            filepath=f"{folder}/moving.dae", triangulate=False, include_shapekeys=True)

    # The other formats hold one pose, and no camera.
    scene.frame_set(6)
    bpy.ops.object.select_all(action="DESELECT")
    for thing in scene.objects:
        thing.select_set(thing.type == "MESH")
    bpy.context.view_layer.objects.active = scene.objects["crate"]
    bpy.ops.object.convert(target="MESH")
    bpy.ops.object.parent_clear(type="CLEAR_KEEP_TRANSFORM")
    for thing in bpy.context.selected_objects:
        thing.animation_data_clear()
    bpy.ops.object.transform_apply()
    bpy.ops.export_scene.gltf(
        filepath=f"{folder}/still.glb", use_selection=True, export_animations=False)
    bpy.ops.wm.obj_export(
        filepath=f"{folder}/still.obj", path_mode="STRIP", export_pbr_extensions=True)
    bpy.ops.export_mesh.ply(filepath=f"{folder}/still.ply", axis_up="Y", axis_forward="-Z")
    bpy.ops.export_mesh.stl(filepath=f"{folder}/still.stl")


def main() -> None:
    # Blender 3.4's glTF exporter uses a name that NumPy 1.24 has dropped.
    setattr(importlib.import_module("numpy"), "bool", bool)
    folder = sys.argv[-1]
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add_crate(folder)
    add_leg()
    add_sail()
    bpy.ops.object.camera_add(location=(1.5, -9, 3), rotation=(1.35, 0, 0.12))
    export(folder)


main()
