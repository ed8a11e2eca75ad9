gesso_optional_dependency(TEXT "text (FreeType, HarfBuzz, FriBidi)"
    MODULES freetype2>=24.0.18 harfbuzz>=2.0 fribidi>=1.0)
if(NOT GESSO_HAS_TEXT)
    target_sources(gesso PRIVATE system_font_missing.c text_missing.c)
    return()
endif()

target_sources(gesso PRIVATE
    block.c
    boundaries.c
    caret.c
    cells.c
    color_cache.c
    color_glyph.c
    content.c
    cursor.c
    edges.c
    face.c
    fallback.c
    field.c
    flatten.c
    font.c
    glyph_cache.c
    glyph_run.c
    layout_cache.c
    outline.c
    painter.c
    pair_rules.c
    paragraph.c
    raster.c
    run_shaper.c
    shaping.c
    strips.c
    text.c
    text_path.c
    typesetter.c
    unicode.c
)

gesso_optional_dependency(ICU "Unicode's line and word breaks (ICU)" MODULES icu-uc>=62)
if(GESSO_HAS_ICU)
    target_sources(gesso PRIVATE breaks_icu.c)
else()
    target_sources(gesso PRIVATE breaks_plain.c)
endif()

gesso_optional_dependency(FONTCONFIG "system fonts (fontconfig)" MODULES fontconfig>=2.13)
if(GESSO_HAS_FONTCONFIG)
    target_sources(gesso PRIVATE system_fallback.c system_files.c system_font.c)
else()
    target_sources(gesso PRIVATE system_font_missing.c)
endif()
