target_sources(gesso PRIVATE
    accessors.c
    animations.c
    arena.c
    attachments.c
    blueprint.c
    buffers.c
    costs.c
    instance.c
    json_faults.c
    json_tokens.c
    json_values.c
    materials.c
    meshes.c
    meshopt.c
    model.c
    nodes.c
    parse.c
    textures.c
    upload.c
    uri.c
)

gesso_optional_dependency(MESHOPT "compressed meshes (meshoptimizer)"
    HEADER meshoptimizer.h LIBRARY meshoptimizer)
