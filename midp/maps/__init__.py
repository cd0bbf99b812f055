"""TiledLayers from the files that level editors and spreadsheets save."""

from midp.maps.csv_map import load_csv
from midp.maps.tiled import TiledMap, load_tiled

__all__ = ["TiledMap", "load_csv", "load_tiled"]
