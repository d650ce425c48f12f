"""All code that Numba compiles. Kernels take only arrays and scalars, and validate nothing.

A method's module has the same name as the module of its class. Its docstring gives the equation
that it computes and the optimisations that it uses. ``lms``, ``averages``, ``simd`` and
``compiler`` are shared between methods.
"""
