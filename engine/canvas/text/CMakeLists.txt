gesso_optional_dependency(TEXT "text (FreeType, HarfBuzz, FriBidi)"
    MODULES freetype2>=24.0.18 harfbuzz>=2.0 fribidi>=1.0)
if(NOT GESSO_HAS_TEXT)
    target_sources(gesso PRIVATE system_font_missing.c text_missing.c)
    return()
endif()

target_sources(gesso PRIVATE
    face.c font.c glyph_cache.c layout.c outline.c paragraph.c text.c unicode.c)

gesso_optional_dependency(FONTCONFIG "system fonts (fontconfig)" MODULES fontconfig>=2.13)
if(GESSO_HAS_FONTCONFIG)
    target_sources(gesso PRIVATE system_font.c)
else()
    target_sources(gesso PRIVATE system_font_missing.c)
endif()
