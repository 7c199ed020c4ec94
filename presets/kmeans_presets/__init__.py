"""The lab's point sets."""

from kmeans_presets.catalog import CATALOG, Preset, load
from kmeans_presets.dataset import Dataset

__all__ = ["CATALOG", "Dataset", "Preset", "load"]
