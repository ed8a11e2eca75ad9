target_sources(gesso PRIVATE
    atlas.c
    batch.c
    canvas.c
    clip_path.c
    draw.c
    effect.c
    fill.c
    layer.c
    layer_pictures.c
    line.c
    paint.c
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
    tile_table.c
    variants.c
)

add_subdirectory(path)
add_subdirectory(text)
