# All but main.c is a library, which the tests replay input through.
add_library(gesso-game-parts STATIC
    block_letters.c hud.c recording.c rules.c sparks.c stage.c view.c)
gesso_configure_target(gesso-game-parts)
target_include_directories(gesso-game-parts PUBLIC .)
target_include_directories(gesso-game-parts SYSTEM PRIVATE ${GESSO_HEADER_LIBRARY_DIRS})
target_link_libraries(gesso-game-parts PUBLIC gesso::gesso)
if(NOT MSVC)
    # Fused multiply-adds would round differently, and a replay would drift.
    set_source_files_properties(rules.c PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
endif()

if(TARGET gesso::window)
    gesso_add_program(gesso-game
        SOURCES main.c
        LIBRARIES gesso-game-parts gesso-demo-common gesso::window)
endif()
if(TARGET gesso::window AND TARGET gesso::headless)
    target_link_libraries(gesso-game PRIVATE gesso::headless)
    target_compile_definitions(gesso-game PRIVATE HAS_HEADLESS)
endif()
