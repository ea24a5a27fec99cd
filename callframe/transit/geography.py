"""Distances between stops. A stop with no position is at NaN."""

import numpy as np
from numpy.typing import NDArray

EARTH_METRES = 6_371_000

Points = NDArray[np.float64]  # the last axis has x, y and z, in metres


def points_at(latitudes: list[float | None], longitudes: list[float | None]) -> Points:
    north, east = (np.radians(np.array(degrees, float)) for degrees in (latitudes, longitudes))
    points: Points = EARTH_METRES * np.stack(
        [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)], -1
    )
    return points


def metres(one: Points, other: Points) -> NDArray[np.float64]:
    return np.asarray(np.linalg.norm(one - other, axis=-1))


def northing_and_easting(start: Points, end: Points) -> tuple[float, float]:
    east = np.cross([0, 0, 1], start)
    north = np.cross(start, east)
    return float((end - start) @ north / np.linalg.norm(north)), float(
        (end - start) @ east / np.linalg.norm(east)
    )
