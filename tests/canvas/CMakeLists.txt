foreach(name atlas batch color sprites state)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()

pkg_check_modules(CAIRO QUIET IMPORTED_TARGET cairo)
gesso_note_optional_part("tests of shapes (cairo)" "${CAIRO_FOUND}")
if(CAIRO_FOUND)
    gesso_add_test(shapes SOURCES fixtures.c LIBRARIES PkgConfig::CAIRO)
endif()

find_file(GESSO_TEST_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
foreach(name layout text)
    gesso_add_test(${name} SOURCES fixtures.c fonts.c block_font.c)
    target_compile_definitions(test-canvas-${name} PRIVATE "TEST_FONT=\"${GESSO_TEST_FONT}\"")
endforeach()
