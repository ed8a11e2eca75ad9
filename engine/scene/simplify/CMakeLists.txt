target_sources(gesso PRIVATE
    corners.c
    generate.c
    level_mesh.c
    levels.c
    welding.c
)
