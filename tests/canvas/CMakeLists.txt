foreach(name atlas batch color copies paints sprites state tiles)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()

gesso_add_test(paths SOURCES fixtures.c exact_area.c)
gesso_add_test(path_geometry PROFILES gl)

pkg_check_modules(CAIRO QUIET IMPORTED_TARGET cairo)
gesso_note_optional_part("tests of shapes, strokes and layers (cairo)" "${CAIRO_FOUND}")
if(CAIRO_FOUND)
    foreach(name layers shapes strokes)
        gesso_add_test(${name} SOURCES fixtures.c LIBRARIES PkgConfig::CAIRO)
    endforeach()
endif()

find_file(GESSO_TEST_FONT DejaVuSans.ttf
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
find_file(GESSO_TEST_EMOJI_FONT NotoColorEmoji.ttf PATHS /usr/share/fonts/truetype/noto)
find_file(GESSO_TEST_VARIABLE_FONT Inter-roman.var.ttf PATHS /usr/share/fonts/truetype/inter-vf)
add_library(gesso-test-fonts STATIC fixtures.c fonts.c block_font.c)
gesso_configure_target(gesso-test-fonts)
target_link_libraries(gesso-test-fonts PUBLIC gesso-test-support)
target_compile_definitions(gesso-test-fonts PUBLIC
    "TEST_FONT=\"${GESSO_TEST_FONT}\""
    "TEST_EMOJI_FONT=\"${GESSO_TEST_EMOJI_FONT}\""
    "TEST_VARIABLE_FONT=\"${GESSO_TEST_VARIABLE_FONT}\"")
foreach(name text)
    gesso_add_test(${name} LIBRARIES gesso-test-fonts)
endforeach()
foreach(name fonts layout)
    gesso_add_test(${name} LIBRARIES gesso-test-fonts PROFILES gl)
endforeach()

if(TARGET gesso-game-parts)
    gesso_add_test(game LIBRARIES gesso-test-fonts gesso-game-parts)
    target_compile_definitions(test-canvas-game PRIVATE
        "GAME_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/game\"")
endif()
