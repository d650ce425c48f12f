"""Texture descriptors, classifiers and metrics that work as scikit-learn estimators."""

from . import data
from .base import Descriptor, as_descriptor
from .classifiers.linear import linear_classifier
from .classifiers.minimum_distance import MinimumDistanceClassifier
from .classifiers.model_files import load_model, save_model
from .classifiers.network import FeedforwardClassifier
from .classifiers.pixel import PixelClassifier
from .classifiers.texture import TextureClassifier
from .data.directory import PatchSet, sample_folder
from .descriptors.color import PerChannel
from .descriptors.cooccurrence import Cooccurrence
from .descriptors.fractal import FractalDimension
from .descriptors.gabor import GaborBank
from .descriptors.local_binary_pattern import LocalBinaryPattern
from .descriptors.maps import texture_map
from .descriptors.multiscale import MultiscaleStatistics
from .descriptors.regions import extract_region_features
from .descriptors.run_length import RunLength
from .descriptors.wavelet import WaveletCooccurrence
from .evaluation.comparison import Comparison, all_descriptors, compare_descriptors
from .evaluation.image_files import CrossValidation, cross_validate_classifier, label_directory
from .evaluation.metrics import characterization_degree, mean_interval
from .evaluation.splits import Split, split_patches
from .filters.exponential import ExponentialAR
from .filters.lattice import CumulantLattice
from .filters.linear import LinearAR
from .filters.lms import DivergenceError, History, LMSFilter
from .filters.volterra import VolterraAR
from .images.batches import ImageError
from .images.files import read_image
from .images.noise import add_noise
from .images.patches import cut_patches, sample_corners, sample_patches

__all__ = [
    "Comparison",
    "Cooccurrence",
    "CrossValidation",
    "CumulantLattice",
    "Descriptor",
    "DivergenceError",
    "ExponentialAR",
    "FeedforwardClassifier",
    "FractalDimension",
    "GaborBank",
    "History",
    "ImageError",
    "LMSFilter",
    "LinearAR",
    "LocalBinaryPattern",
    "MinimumDistanceClassifier",
    "MultiscaleStatistics",
    "PatchSet",
    "PerChannel",
    "PixelClassifier",
    "RunLength",
    "Split",
    "TextureClassifier",
    "VolterraAR",
    "WaveletCooccurrence",
    "add_noise",
    "all_descriptors",
    "as_descriptor",
    "characterization_degree",
    "compare_descriptors",
    "cross_validate_classifier",
    "cut_patches",
    "data",
    "extract_region_features",
    "label_directory",
    "linear_classifier",
    "load_model",
    "mean_interval",
    "read_image",
    "sample_corners",
    "sample_folder",
    "sample_patches",
    "save_model",
    "split_patches",
    "texture_map",
]
