target_sources(gesso PRIVATE
    animations.c
    arena.c
    attachments.c
    blueprint.c
    container.c
    costs.c
    hierarchy.c
    instance.c
    json_faults.c
    json_tokens.c
    json_values.c
    materials.c
    model.c
    nodes.c
    parse.c
    textures.c
    upload.c
    uri.c
)

add_subdirectory(geometry)
