"""The lab's point sets."""

from kmeans_presets.catalog import CATALOG, load
from kmeans_presets.dataset import Dataset
from kmeans_presets.preset import Preset

__all__ = ["CATALOG", "Dataset", "Preset", "load"]
