target_sources(gesso PRIVATE
    animations.c
    arena.c
    attachments.c
    blueprint.c
    catalog.c
    container.c
    costs.c
    hierarchy.c
    instance.c
    instance_properties.c
    json_faults.c
    json_text.c
    json_tokens.c
    json_values.c
    materials.c
    metadata.c
    model.c
    nodes.c
    parse.c
    pointers.c
    properties.c
    textures.c
    upload.c
    uri.c
)

add_subdirectory(geometry)
