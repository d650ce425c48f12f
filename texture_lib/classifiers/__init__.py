"""The papers' classifiers, the LDA pipeline, and ``TextureClassifier`` with its model files."""
