"""Image I/O and preprocessing: batches, intensity range, masks, patches, augmentation, noise."""
