"""Evaluation of descriptors: metrics, train/test splits and cross-validated comparison."""
