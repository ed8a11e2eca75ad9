# Programs with a window and GL code of their own, in which Gesso is a guest.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

function(gesso_add_host name)
    gesso_add_program(example-host_${name} ${ARGN} gesso::gesso)
    set_target_properties(example-host_${name} PROPERTIES
        OUTPUT_NAME host_${name}
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/examples")
endfunction()

if(PKG_CONFIG_FOUND)
    pkg_check_modules(HOST_SDL QUIET IMPORTED_TARGET sdl2)
    pkg_check_modules(HOST_IMGUI QUIET IMPORTED_TARGET imgui)
endif()
gesso_note_optional_part("example under SDL2" "${HOST_SDL_FOUND}")
if(HOST_SDL_FOUND)
    gesso_add_host(sdl SOURCES guest.c host_sdl.c LIBRARIES PkgConfig::HOST_SDL)
endif()

find_package(glfw3 3.3 QUIET)
if(NOT TARGET glfw)
    return()
endif()
gesso_add_raw_gl()
gesso_add_host(glfw SOURCES guest.c host_glfw.c LIBRARIES glfw gesso-raw-gl)

# Dear ImGui's backends come as source, which Debian keeps with its documentation.
include(CheckLanguage)
check_language(CXX)
find_path(GESSO_IMGUI_BACKENDS imgui_impl_opengl3.cpp
    PATHS /usr/share/doc/libimgui-dev/examples/backends ${HOST_IMGUI_INCLUDEDIR}/backends)
if(NOT HOST_IMGUI_FOUND OR NOT GESSO_IMGUI_BACKENDS OR NOT CMAKE_CXX_COMPILER)
    gesso_note_optional_part("example in Dear ImGui" OFF)
    return()
endif()
gesso_note_optional_part("example in Dear ImGui" ON)
enable_language(CXX)
add_library(imgui-backends STATIC
    "${GESSO_IMGUI_BACKENDS}/imgui_impl_glfw.cpp" "${GESSO_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp")
target_include_directories(imgui-backends SYSTEM PUBLIC "${HOST_IMGUI_INCLUDEDIR}/backends")
target_link_libraries(imgui-backends PUBLIC PkgConfig::HOST_IMGUI glfw ${CMAKE_DL_LIBS})
gesso_add_host(imgui SOURCES host_imgui.cpp LIBRARIES imgui-backends gesso-raw-gl)
