"""The descriptors of Magoulas et al., multiscale statistics, colour wrappers and texture maps."""
