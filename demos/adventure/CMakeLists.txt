# The shaders are embedded while configuring, so that clang-tidy finds them without a build.
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(entries "")
foreach(shader IN LISTS shaders)
    get_filename_component(name "${shader}" NAME)
    file(READ "${shader}" bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" text "${bytes}")
    string(APPEND entries "{\"shaders/${name}\", \"${text}\"},\n")
endforeach()
file(GENERATE OUTPUT shaders.inc CONTENT "${entries}")

# All but the program's own shell is a library, which the tests play through.
add_library(gesso-adventure-parts STATIC
    art/builder.c art/buildings.c art/clips.c art/critters.c art/effects.c art/field.c
    art/furniture.c art/grade.c art/grass.c art/letters.c art/levels.c art/marks.c art/parts.c
    art/plants.c art/rocks.c art/skeleton.c art/textures.c
    hud/hud.c hud/labels.c hud/menus.c hud/minimap.c hud/widgets.c
    rules/autopilot.c rules/camera.c rules/crag.c rules/crowd.c rules/game.c rules/hero.c
    rules/island.c rules/layout.c rules/maths.c rules/menu.c rules/recording.c
    view/avatar.c view/decals.c view/embedded.c view/embers.c view/finale.c view/fires.c
    view/lighting.c view/loading.c view/materials.c view/props.c view/quality.c view/shots.c
    view/survey.c view/terrain.c view/view.c view/villagers.c)
gesso_configure_target(gesso-adventure-parts)
target_include_directories(gesso-adventure-parts PUBLIC . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gesso-adventure-parts PUBLIC gesso::gesso)

if(NOT TARGET gesso::window AND NOT TARGET gesso::headless)
    return()
endif()
gesso_add_program(gesso-adventure
    SOURCES main.c session.c
    LIBRARIES gesso-adventure-parts gesso-demo-common)
if(TARGET gesso::window)
    target_sources(gesso-adventure PRIVATE controls.c windowed.c)
    target_link_libraries(gesso-adventure PRIVATE gesso::window)
    target_compile_definitions(gesso-adventure PRIVATE HAS_WINDOW)
endif()
if(TARGET gesso::headless)
    target_sources(gesso-adventure PRIVATE headless.c timing.c)
    target_link_libraries(gesso-adventure PRIVATE gesso::headless)
    target_compile_definitions(gesso-adventure PRIVATE HAS_HEADLESS)
endif()
