target_sources(gesso PRIVATE
    accessors.c
    buffers.c
    meshes.c
    meshopt.c
)

gesso_optional_dependency(MESHOPT "compressed meshes (meshoptimizer)"
    HEADER meshoptimizer.h LIBRARY meshoptimizer)
