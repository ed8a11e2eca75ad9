foreach(name atlas batch color copies kept_paths paints sprites state tiles)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()

foreach(name path_clips paths)
    gesso_add_test(${name} SOURCES fixtures.c exact_area.c)
endforeach()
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
find_file(GESSO_TEST_POSTSCRIPT_FONT Cantarell-Regular.otf PATHS /usr/share/fonts/opentype/cantarell)
add_library(gesso-test-fonts STATIC fixtures.c fonts.c block_font.c)
gesso_configure_target(gesso-test-fonts)
target_link_libraries(gesso-test-fonts PUBLIC gesso-test-support)
target_compile_definitions(gesso-test-fonts PUBLIC
    "TEST_FONT=\"${GESSO_TEST_FONT}\""
    "TEST_EMOJI_FONT=\"${GESSO_TEST_EMOJI_FONT}\""
    "TEST_POSTSCRIPT_FONT=\"${GESSO_TEST_POSTSCRIPT_FONT}\""
    "TEST_VARIABLE_FONT=\"${GESSO_TEST_VARIABLE_FONT}\"")
foreach(name glyphs text)
    gesso_add_test(${name} LIBRARIES gesso-test-fonts)
endforeach()
foreach(name carets fonts layout layout_cache spans)
    gesso_add_test(${name} LIBRARIES gesso-test-fonts PROFILES gl)
endforeach()

# The rules for a build without ICU are tested in every build, by linking them in ICU's place.
if(GESSO_HAS_TEXT AND NOT BUILD_SHARED_LIBS)
    gesso_add_program(test-canvas-plain_breaks
        SOURCES test_breaks.c "${PROJECT_SOURCE_DIR}/engine/canvas/text/breaks_plain.c"
        LIBRARIES gesso-test-fonts)
    set_target_properties(test-canvas-plain_breaks PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
    target_include_directories(test-canvas-plain_breaks PRIVATE "${PROJECT_SOURCE_DIR}/engine")
    target_include_directories(test-canvas-plain_breaks SYSTEM PRIVATE ${GESSO_TEXT_INCLUDE_DIRS})
    gesso_register_test(canvas.plain_breaks.gl GESSO_PROFILE=gl test-canvas-plain_breaks)
endif()
if(GESSO_HAS_TEXT AND NOT BUILD_SHARED_LIBS)
    gesso_add_test(shaping INTERNAL LIBRARIES gesso-test-fonts PROFILES gl)
    target_include_directories(test-canvas-shaping SYSTEM PRIVATE ${GESSO_TEXT_INCLUDE_DIRS})
endif()
if(GESSO_HAS_TEXT AND GESSO_HAS_ICU AND NOT BUILD_SHARED_LIBS)
    gesso_add_test(breaks INTERNAL LIBRARIES gesso-test-fonts PROFILES gl)
    target_include_directories(test-canvas-breaks SYSTEM PRIVATE ${GESSO_ICU_INCLUDE_DIRS})
    target_compile_definitions(test-canvas-breaks PRIVATE TEST_HAS_ICU)
endif()

if(TARGET gesso-game-parts)
    gesso_add_test(game LIBRARIES gesso-test-fonts gesso-game-parts)
    target_compile_definitions(test-canvas-game PRIVATE
        "GAME_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/game\"")
endif()

if(TARGET example-character-field)
    gesso_add_test(field LIBRARIES gesso-test-fonts example-character-field PROFILES gl)
endif()

gesso_add_test(sprite_arrays SOURCES busy_sheet.c LIBRARIES gesso-test-fonts PROFILES gl gles30)

# With the compute rasteriser. Its kernels are slow to compile on llvmpipe, so each has one profile.
gesso_add_program(test-canvas-rasterizers
    SOURCES test_rasterizers.c busy_sheet.c
    LIBRARIES gesso-test-fonts)
set_target_properties(test-canvas-rasterizers PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
foreach(run rasterizers.gl batch.gl paints.gl path_clips.gl shapes.gl strokes.gl text.gl tiles.gl
        color.gles kept_paths.gles layers.gles paths.gles sprites.gles state.gles)
    string(REGEX MATCH "^(.+)\\.(.+)$" parts ${run})
    if(TARGET test-canvas-${CMAKE_MATCH_1})
        gesso_register_test(canvas.${run}.compute
            "GESSO_RASTER=compute;GESSO_PROFILE=${CMAKE_MATCH_2}" test-canvas-${CMAKE_MATCH_1})
    endif()
endforeach()
