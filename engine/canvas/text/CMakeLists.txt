gesso_optional_dependency(TEXT "text (FreeType, HarfBuzz, FriBidi)"
    MODULES freetype2>=24.0.18 harfbuzz>=2.0 fribidi>=1.0)
if(GESSO_HAS_TEXT)
    target_sources(gesso PRIVATE font.c glyph_cache.c layout.c paragraph.c text.c unicode.c)
else()
    target_sources(gesso PRIVATE text_missing.c)
endif()
