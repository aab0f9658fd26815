"""Write binary glTF 2.0 (GLB) test scenes: meshes, PBR factors, a camera and punctual lights.

Conventions are glTF's: right-handed, +Y up, counter-clockwise front faces, cameras and lights
point down their local -Z, quaternions are (x, y, z, w), angles are radians.

    scene = Scene()
    cube, red = box(), Material(base_color=(0.8, 0.1, 0.1, 1.0))
    scene.add(Node(mesh=plane(20, 20)))
    scene.add(Node(mesh=cube, material=red, translation=(0, 0.5, 0)))
    scene.add_camera(Camera(), eye=(4, 3, 6), target=(0, 0, 0))
    scene.add_light(Light("directional", intensity=3.0), direction=(-1, -2, -1))
    scene.write("cube.glb")

Nodes that hold the same Mesh object and equal Materials share one glTF mesh.
"""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Quat = tuple[float, float, float, float]
Floats = NDArray[np.floating[Any]]
Vec3 = Sequence[float] | Floats
Json = dict[str, Any]

IDENTITY: Quat = (0.0, 0.0, 0.0, 1.0)


# ---------------------------------------------------------------------------------- rotations


def normalize(vectors: ArrayLike) -> Floats:
    """Scales the vectors along the last axis to unit length."""
    array = np.asarray(vectors, dtype=np.float64)
    return np.asarray(array / np.linalg.norm(array, axis=-1, keepdims=True))


def axis_angle(axis: Vec3, angle: float) -> Quat:
    """The right-handed rotation by `angle` about `axis`."""
    x, y, z = normalize(axis) * math.sin(angle / 2)
    return (float(x), float(y), float(z), math.cos(angle / 2))


def compose(outer: Quat, inner: Quat) -> Quat:
    """The rotation that applies `inner` first and `outer` second."""
    a, b = np.array(outer[:3]), np.array(inner[:3])
    x, y, z = outer[3] * b + inner[3] * a + np.cross(a, b)
    return (float(x), float(y), float(z), float(outer[3] * inner[3] - a @ b))


def look_along(direction: Vec3) -> Quat:
    """The rotation without roll that turns -Z to `direction`, which may be vertical."""
    x, y, z = direction
    yaw = math.atan2(-x, -z) if x or z else 0.0
    pitch = math.atan2(y, math.hypot(x, z))
    return compose(axis_angle((0, 1, 0), yaw), axis_angle((1, 0, 0), pitch))


def rotation_matrix(rotation: Quat) -> Floats:
    """The 3x3 matrix of a unit quaternion."""
    x, y, z, w = rotation
    skew = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]], dtype=np.float64)
    return np.asarray(np.eye(3) + 2 * w * skew + 2 * skew @ skew)


# ------------------------------------------------------------------------------------- meshes


@dataclass(frozen=True, eq=False)
class Mesh:
    """Indexed triangles: positions (n, 3), unit normals (n, 3), triangles (m, 3)."""

    positions: Floats
    normals: Floats
    triangles: NDArray[np.integer[Any]]


def merge(meshes: Sequence[Mesh]) -> Mesh:
    """One mesh that holds the triangles of all."""
    starts = np.cumsum([0] + [len(mesh.positions) for mesh in meshes])
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.triangles + start for mesh, start in zip(meshes, starts)]),
    )


def transformed(mesh: Mesh, matrix: Floats) -> Mesh:
    """The mesh under a 4x4 affine matrix; a mirror flips the winding so fronts stay fronts."""
    linear = matrix[:3, :3]
    return Mesh(
        mesh.positions @ linear.T + matrix[:3, 3],
        normalize(mesh.normals @ np.linalg.inv(linear)),
        mesh.triangles[:, ::-1] if np.linalg.det(linear) < 0 else mesh.triangles,
    )


def _grid(positions: Floats, normals: ArrayLike) -> Mesh:
    """Triangulates a (rows, columns, 3) lattice whose front is d/drow x d/dcolumn."""
    rows, columns, _ = positions.shape
    index = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    points = positions.reshape(-1, 3).astype(np.float64)
    corners = points[triangles]
    areas = np.linalg.norm(
        np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=-1
    )
    unit_normals = normalize(np.broadcast_to(normals, positions.shape)).reshape(-1, 3)
    return Mesh(points, unit_normals, triangles[areas > 1e-12 * areas.max()])  # no pole slivers


def _lathe(profile: ArrayLike, normals: ArrayLike, segments: int) -> Mesh:
    """Spins (radius, y) points about +Y; the outside lies to the left of a top-down profile."""
    angles = 2 * np.pi * (np.arange(segments + 1) % segments) / segments

    def spin(points: ArrayLike) -> Floats:
        radius, y = np.asarray(points, dtype=np.float64).T[:, :, None]
        x, z = radius * np.sin(angles), radius * np.cos(angles)
        return np.stack(np.broadcast_arrays(x, y, z), axis=-1)

    return _grid(spin(profile), spin(normals))


def box(x: float = 1.0, y: float = 1.0, z: float = 1.0) -> Mesh:
    """A flat-shaded box with these side lengths, centred on the origin."""
    axes, signs, faces = np.eye(3), np.array([-1.0, 1.0]), []
    for axis in range(3):
        for side in signs:
            normal, u, v = side * axes[axis], side * axes[axis - 2], axes[axis - 1]
            corners = normal + signs[:, None, None] * u + signs[None, :, None] * v
            faces.append(_grid(corners * (x / 2, y / 2, z / 2), normal))
    return merge(faces)


def heightfield(heights: ArrayLike, x: float = 1.0, z: float = 1.0) -> Mesh:
    """A smooth-shaded terrain `x` by `z` wide, centred; heights[row, column] runs along (Z, X)."""
    ys = np.asarray(heights, dtype=np.float64)
    zs, xs = np.linspace(-z / 2, z / 2, ys.shape[0]), np.linspace(-x / 2, x / 2, ys.shape[1])
    slope_z, slope_x = np.gradient(ys, zs, xs)
    return _grid(
        np.stack(np.broadcast_arrays(xs[None, :], ys, zs[:, None]), axis=-1),
        np.stack([-slope_x, np.ones_like(ys), -slope_z], axis=-1),
    )


def plane(x: float = 1.0, z: float = 1.0, divisions: int = 1) -> Mesh:
    """A one-sided rectangle in the XZ plane that faces +Y, centred on the origin."""
    return heightfield(np.zeros((divisions + 1, divisions + 1)), x, z)


def sphere(radius: float = 0.5, segments: int = 32, rings: int = 16) -> Mesh:
    """A smooth-shaded latitude-longitude sphere."""
    polar = np.linspace(0, np.pi, rings + 1)
    outline = np.stack([np.sin(polar), np.cos(polar)], axis=-1)
    outline[-1, 0] = 0.0
    return _lathe(radius * outline, outline, segments)


def cylinder(
    radius: float = 0.5, height: float = 1.0, segments: int = 24, top_radius: float | None = None
) -> Mesh:
    """A capped cylinder along Y, centred on the origin; `top_radius=0` makes a cone."""
    top = (radius if top_radius is None else top_radius, height / 2)
    bottom = (radius, -height / 2)
    parts = [
        _lathe([top, bottom], [(height, radius - top[0])] * 2, segments),
        _lathe([bottom, (0, bottom[1])], [(0, -1)] * 2, segments),
    ]
    if top[0] > 0:
        parts.append(_lathe([(0, top[1]), top], [(0, 1)] * 2, segments))
    return merge(parts)


def torus(radius: float = 0.5, tube: float = 0.2, segments: int = 32, sides: int = 16) -> Mesh:
    """A smooth-shaded ring about the Y axis."""
    angles = 2 * np.pi * (np.arange(sides + 1) % sides) / sides
    outline = np.stack([np.sin(angles), np.cos(angles)], axis=-1)
    return _lathe(tube * outline + (radius, 0), outline, segments)


# -------------------------------------------------------------------------------------- scene


@dataclass(frozen=True)
class Material:
    """Metallic-roughness factors. An alpha below 1 makes the material blend."""

    base_color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    metallic: float = 0.0
    roughness: float = 1.0
    emissive: tuple[float, float, float] = (0.0, 0.0, 0.0)
    double_sided: bool = False


@dataclass(frozen=True)
class Camera:
    """A perspective camera; `yfov` is the full vertical angle."""

    yfov: float = math.radians(50)
    znear: float = 0.1
    zfar: float = 1000.0
    aspect: float = 16 / 9


@dataclass(frozen=True)
class Light:
    """A KHR_lights_punctual light: lux if directional, else candela. Cone angles are halves."""

    kind: Literal["directional", "point", "spot"]
    intensity: float = 1.0
    color: tuple[float, float, float] = (1.0, 1.0, 1.0)
    range: float | None = None
    inner_cone: float = 0.0
    outer_cone: float = math.pi / 4


@dataclass(eq=False)
class Node:
    """A transform with optional attachments and children."""

    mesh: Mesh | None = None
    material: Material = Material()
    translation: Vec3 = (0.0, 0.0, 0.0)
    rotation: Quat = IDENTITY
    scale: Vec3 = (1.0, 1.0, 1.0)
    camera: Camera | None = None
    light: Light | None = None
    name: str | None = None
    children: list[Node] = field(default_factory=list)

    def matrix(self) -> Floats:
        """The 4x4 transform from this node's space to its parent's."""
        matrix = np.eye(4)
        matrix[:3, :3] = rotation_matrix(self.rotation) * self.scale
        matrix[:3, 3] = self.translation
        return matrix


@dataclass
class Scene:
    """A forest of nodes that can be saved as GLB."""

    roots: list[Node] = field(default_factory=list)

    def add(self, node: Node) -> Node:
        """Adds a root node and returns it."""
        self.roots.append(node)
        return node

    def add_camera(self, camera: Camera, eye: Vec3, target: Vec3) -> Node:
        """Adds a camera at `eye` that looks at `target`."""
        rotation = look_along(np.subtract(target, eye))
        return self.add(Node(camera=camera, translation=eye, rotation=rotation))

    def add_light(
        self, light: Light, position: Vec3 = (0, 0, 0), direction: Vec3 = (0, -1, 0)
    ) -> Node:
        """Adds a light whose rays travel along `direction`."""
        return self.add(Node(light=light, translation=position, rotation=look_along(direction)))

    def walk(self) -> Iterator[tuple[Node, Floats]]:
        """Yields every node with its world matrix, parents first."""
        pending = [(node, np.eye(4)) for node in reversed(self.roots)]
        while pending:
            node, parent = pending.pop()
            world = parent @ node.matrix()
            yield node, world
            pending.extend((child, world) for child in reversed(node.children))

    def to_bytes(self) -> bytes:
        """The GLB file's contents."""
        return _Encoder().encode(self)

    def write(self, path: str | Path) -> None:
        """Saves the scene as GLB."""
        Path(path).write_bytes(self.to_bytes())


# ----------------------------------------------------------------------------------- encoding

_FLOAT, _UNSIGNED_INT = 5126, 5125
_ARRAY_BUFFER, _ELEMENT_ARRAY_BUFFER = 34962, 34963
_LIGHTS = "KHR_lights_punctual"
_STRENGTH = "KHR_materials_emissive_strength"


def _floats(values: Vec3) -> list[float]:
    return [float(value) for value in values]


def _material_json(material: Material) -> Json:
    strength = float(max(1.0, *material.emissive))
    extensions = {"extensions": {_STRENGTH: {"emissiveStrength": strength}}} if strength > 1 else {}
    return extensions | {
        "pbrMetallicRoughness": {
            "baseColorFactor": _floats(material.base_color),
            "metallicFactor": float(material.metallic),
            "roughnessFactor": float(material.roughness),
        },
        "emissiveFactor": [float(value) / strength for value in material.emissive],
        "alphaMode": "BLEND" if material.base_color[3] < 1 else "OPAQUE",
        "doubleSided": material.double_sided,
    }


def _camera_json(camera: Camera) -> Json:
    values = _floats((camera.yfov, camera.znear, camera.zfar, camera.aspect))
    keys = ("yfov", "znear", "zfar", "aspectRatio")
    return {"type": "perspective", "perspective": dict(zip(keys, values))}


def _light_json(light: Light) -> Json:
    result: Json = {
        "type": light.kind,
        "color": _floats(light.color),
        "intensity": float(light.intensity),
    }
    if light.range is not None:
        result["range"] = float(light.range)
    if light.kind == "spot":
        result["spot"] = {"innerConeAngle": light.inner_cone, "outerConeAngle": light.outer_cone}
    return result


def pack(document: Json, binary: bytes) -> bytes:
    """The GLB file of a document and its buffer."""
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text
    if binary:
        body += struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def unpack(data: bytes) -> tuple[Json, bytes]:
    """The document and the buffer of a file that `pack` made."""
    (length,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20:20 + length]), data[28 + length:]


class _Encoder:
    """Collects the JSON arrays and the binary chunk of one file."""

    def __init__(self) -> None:
        self._arrays: dict[str, list[Json]] = {}
        self._binary = bytearray()
        self._geometries: dict[Mesh, Json] = {}
        self._materials: dict[Material, int] = {}
        self._meshes: dict[tuple[Mesh, Material], int] = {}

    def encode(self, scene: Scene) -> bytes:
        roots = [self._node(node) for node in scene.roots]
        document: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": roots}]}
        if lights := self._arrays.pop("lights", None):
            document |= {"extensionsUsed": [_LIGHTS], "extensions": {_LIGHTS: {"lights": lights}}}
        if any("extensions" in material for material in self._arrays.get("materials", [])):
            document.setdefault("extensionsUsed", []).append(_STRENGTH)
        if self._binary:
            document["buffers"] = [{"byteLength": len(self._binary)}]
        return pack(document | self._arrays, bytes(self._binary))

    def _append(self, array: str, item: Json) -> int:
        items = self._arrays.setdefault(array, [])
        items.append(item)
        return len(items) - 1

    def _accessor(self, data: NDArray[Any], target: int, **fields: Any) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": data.nbytes}
        self._binary += data.tobytes()
        index = self._append("bufferViews", view | {"target": target})
        return self._append("accessors", {"bufferView": index, "count": len(data), **fields})

    def _vectors(self, vectors: Floats) -> int:
        data = vectors.astype("<f4")
        bounds = {"min": _floats(data.min(axis=0)), "max": _floats(data.max(axis=0))}
        return self._accessor(data, _ARRAY_BUFFER, componentType=_FLOAT, type="VEC3", **bounds)

    def _mesh(self, mesh: Mesh, material: Material) -> int:
        if mesh not in self._geometries:
            indices = mesh.triangles.astype("<u4").ravel()
            self._geometries[mesh] = {
                "attributes": {
                    "POSITION": self._vectors(mesh.positions),
                    "NORMAL": self._vectors(mesh.normals),
                },
                "indices": self._accessor(
                    indices, _ELEMENT_ARRAY_BUFFER, componentType=_UNSIGNED_INT, type="SCALAR"
                ),
            }
        if material not in self._materials:
            self._materials[material] = self._append("materials", _material_json(material))
        if (mesh, material) not in self._meshes:
            primitive = self._geometries[mesh] | {"material": self._materials[material]}
            self._meshes[mesh, material] = self._append("meshes", {"primitives": [primitive]})
        return self._meshes[mesh, material]

    def _node(self, node: Node) -> int:
        # Every node gets a name, which the peers' drivers read.
        item: Json = {}
        index = self._append("nodes", item)
        item["name"] = node.name or f"node{index}"
        for key in ("translation", "rotation", "scale"):
            value = _floats(getattr(node, key))
            if value != list(getattr(Node, key)):
                item[key] = value
        if node.mesh is not None:
            item["mesh"] = self._mesh(node.mesh, node.material)
        if node.camera is not None:
            item["camera"] = self._append("cameras", _camera_json(node.camera))
        if node.light is not None:
            light = self._append("lights", _light_json(node.light))
            item["extensions"] = {_LIGHTS: {"light": light}}
        if node.children:
            item["children"] = [self._node(child) for child in node.children]
        return index
