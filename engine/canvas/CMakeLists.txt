target_sources(gesso PRIVATE
    atlas.c
    batch.c
    canvas.c
    draw.c
    effect.c
    line.c
    pixel_grid.c
    placement.c
    premultiplied.c
    queue.c
    shape.c
    shelves.c
    sprite.c
    sprite_atlas.c
    state.c
    textures.c
    variants.c
)

add_subdirectory(path)
add_subdirectory(text)
