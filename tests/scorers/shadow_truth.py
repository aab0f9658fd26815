"""Ray-traced truth for a scene with one camera and one light: what each pixel centre shows.

The camera sees front faces only. Every triangle blocks light, from either side.
"""

from __future__ import annotations

import math
import os
import subprocess
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

import glb
from glb import Floats

TRACER_SOURCE = Path(__file__).with_name("trace_shadows.cpp")

RAY_LIFT = 2e-5  # shadow rays start this far off the surface, per unit of distance to the eye
CREASE = math.cos(math.radians(25))  # neighbouring normals further apart make a geometric edge
STEP = 0.01  # so does a neighbour this far off the tangent plane, per unit of distance

_HIT = np.dtype([("triangle", "i4"), ("u", "f4"), ("v", "f4")])


class State(IntEnum):
    EMPTY = 0  # no surface
    AWAY = 1  # faces away from the light, or lies outside its cone or range
    LIT = 2
    SHADOWED = 3


class Truth(NamedTuple):
    """Images of shape (height, width)."""

    state: NDArray[np.uint8]
    radiance: Floats  # Lambert radiance with shadows ignored
    cosine: Floats  # between the shading normal and the direction to the light
    falloff: Floats  # the spot cone's and the range's attenuation, 0 to 1
    depth: Floats  # along the view axis; 0 where empty
    edge: NDArray[np.bool_]  # some neighbour differs in state or lies on another surface


def compile_tracer(program: Path) -> None:
    compiler = os.environ.get("CXX", "c++")
    flags = ["-std=c++17", "-O2", "-lembree3", "-o", str(program)]
    subprocess.run([compiler, str(TRACER_SOURCE), *flags], check=True)


def _cast(
    tracer: Path,
    corners: Floats,
    origins: ArrayLike,
    directions: Floats,
    span: tuple[ArrayLike, ArrayLike],
    skip_back_faces: bool,
) -> NDArray[np.void]:
    rays = np.empty((*directions.shape[:-1], 8), dtype=np.float32)
    rays[..., 0:3], rays[..., 3:6], (rays[..., 6], rays[..., 7]) = origins, directions, span
    header = np.array([len(corners), rays.size // 8, skip_back_faces], dtype=np.uint32)
    request = header.tobytes() + corners.astype(np.float32).tobytes() + rays.tobytes()
    reply = subprocess.run([tracer], input=request, stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(reply, dtype=_HIT).reshape(rays.shape[:-1])


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("...i,...i->...", a, b))


def _illuminate(light: glb.Light, world: Floats, points: Floats) -> tuple[Floats, ...]:
    """Direction to the light, distance to it, head-on irradiance and falloff at each point."""
    back = glb.normalize(world[:3, 2])
    falloff = np.ones(points.shape[:-1])
    if light.kind == "directional":
        to_light = np.broadcast_to(back, points.shape)
        return to_light, np.inf * falloff, light.intensity * falloff, falloff
    offset = world[:3, 3] - points
    distance = np.linalg.norm(offset, axis=-1)
    to_light = offset / distance[..., None]
    if light.range is not None:
        falloff *= np.clip(1 - (distance / light.range) ** 4, 0, 1)
    if light.kind == "spot":
        inner, outer = math.cos(light.inner_cone), math.cos(light.outer_cone)
        falloff *= np.clip((to_light @ back - outer) / (inner - outer), 0, 1) ** 2
    return to_light, distance, light.intensity * falloff / distance**2, falloff


def _edges(
    state: NDArray[np.uint8], points: Floats, normals: Floats, reach: Floats
) -> NDArray[np.bool_]:
    """Marks the pixels that differ from one of their eight neighbours, and the image border."""
    height, width = state.shape
    edge = np.ones(state.shape, dtype=bool)
    here = np.s_[1:-1, 1:-1]
    edge[here] = False
    for dy, dx in np.ndindex(3, 3):
        there = np.s_[dy:height - 2 + dy, dx:width - 2 + dx]
        step = np.abs(_dot(points[there] - points[here], normals[here]))
        edge[here] |= state[there] != state[here]
        edge[here] |= (_dot(normals[there], normals[here]) < CREASE) | (step > STEP * reach[here])
    return edge


def trace(scene: glb.Scene, width: int, height: int, tracer: Path) -> Truth:
    """Traces one ray through each pixel centre, and one from its hit to the light."""
    nodes = list(scene.walk())
    [(camera, camera_world)] = [(node.camera, world) for node, world in nodes if node.camera]
    [(light, light_world)] = [(node.light, world) for node, world in nodes if node.light]
    mesh = glb.merge([glb.transformed(node.mesh, world) for node, world in nodes if node.mesh])
    corners = mesh.positions[mesh.triangles]
    face_normals = glb.normalize(
        np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    )

    pixel = 2 * math.tan(camera.yfov / 2) / height
    x, y = np.meshgrid(np.arange(width) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(height))
    views = np.stack([x * pixel, y * pixel, -np.ones_like(x)], axis=-1) @ camera_world[:3, :3].T
    eye = camera_world[:3, 3]
    hits = _cast(tracer, corners, eye, views, (camera.znear, camera.zfar), skip_back_faces=True)

    triangle, seen = hits["triangle"], hits["triangle"] >= 0
    u, v = hits["u"].astype(np.float64), hits["v"].astype(np.float64)
    weights = np.stack([1 - u - v, u, v], axis=-1)[..., None]
    points = (weights * corners[triangle]).sum(axis=-2)
    normals = glb.normalize((weights * mesh.normals[mesh.triangles[triangle]]).sum(axis=-2))
    reach = np.linalg.norm(points - eye, axis=-1)

    to_light, distance, irradiance, falloff = _illuminate(light, light_world, points)
    cosine = _dot(normals, to_light)
    radiance = seen * irradiance * np.maximum(cosine, 0) / np.pi
    origins = points + RAY_LIFT * reach[..., None] * face_normals[triangle]
    blockers = _cast(tracer, corners, origins, to_light, (0, distance), skip_back_faces=False)

    # A face turned from the light is AWAY even where its smooth normal is not: there a ray
    # tracer shows its own terminator artefact, which is no truth to hold anyone to.
    away = (radiance <= 0) | (_dot(face_normals[triangle], to_light) <= 0)
    state = np.select(
        [~seen, away, blockers["triangle"] >= 0],
        [State.EMPTY, State.AWAY, State.SHADOWED],
        State.LIT,
    ).astype(np.uint8)
    depth = seen * ((eye - points) @ camera_world[:3, 2])
    radiance, cosine, falloff, depth = np.array([radiance, cosine, falloff, depth], np.float32)
    return Truth(state, radiance, cosine, falloff, depth, _edges(state, points, normals, reach))
