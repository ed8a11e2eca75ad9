target_sources(gesso PRIVATE
    corners.c
    generate.c
    level_mesh.c
    levels.c
    welding.c
)

gesso_optional_dependency(MESHOPT "generated levels of detail (meshoptimizer)"
    HEADER meshoptimizer.h LIBRARY meshoptimizer)
