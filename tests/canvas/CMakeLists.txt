foreach(name atlas batch color copies sprites state)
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

if(TARGET gesso-game-parts)
    gesso_add_test(game SOURCES fixtures.c fonts.c block_font.c LIBRARIES gesso-game-parts)
    target_compile_definitions(test-canvas-game PRIVATE
        "TEST_FONT=\"${GESSO_TEST_FONT}\"" "GAME_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/game\"")
endif()
