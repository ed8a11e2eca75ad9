target_sources(gesso PRIVATE
    atlas.c
    batch.c
    canvas.c
    draw.c
    effect.c
    line.c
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

gesso_optional_dependency(TEXT "text (FreeType, HarfBuzz, FriBidi)"
    MODULES freetype2>=24.0.18 harfbuzz>=2.0 fribidi>=1.0)
if(GESSO_HAS_TEXT)
    target_sources(gesso PRIVATE font.c glyph_cache.c layout.c paragraph.c text.c unicode.c)
else()
    target_sources(gesso PRIVATE text_missing.c)
endif()
