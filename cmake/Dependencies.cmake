# Finds what the engine is built from, and keeps track of the optional parts.

find_package(PkgConfig QUIET)
find_package(Threads)

option(GESSO_FETCH_DEPENDENCIES
    "Take cglm, stb, jsmn, glad and GLFW from upstream, even if installed" OFF)

# Downloads a pinned version without building it, and sets `result` to its folder.
function(gesso_fetch name repository version result)
    include(FetchContent)
    FetchContent_Declare(${name}
        GIT_REPOSITORY ${repository} GIT_TAG ${version} SOURCE_SUBDIR not-built)
    FetchContent_MakeAvailable(${name})
    FetchContent_GetProperties(${name} SOURCE_DIR source)
    set(${result} "${source}" PARENT_SCOPE)
endfunction()

# Adds a header-only library to GESSO_HEADER_LIBRARY_DIRS: from a parent project's target of that
# name, or the system, or else upstream. GESSO_<NAME>_INCLUDE_DIR overrides all three.
function(gesso_header_library name header repository version include_folder)
    string(TOUPPER ${name} upper)
    if(NOT GESSO_${upper}_INCLUDE_DIR AND TARGET ${name})
        set(folder "$<TARGET_PROPERTY:${name},INTERFACE_INCLUDE_DIRECTORIES>")
    else()
        if(NOT GESSO_FETCH_DEPENDENCIES)
            find_path(GESSO_${upper}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
        endif()
        set(folder "${GESSO_${upper}_INCLUDE_DIR}")
    endif()
    if(NOT folder)
        gesso_fetch(${name} ${repository} ${version} source)
        set(folder "${source}/${include_folder}")
    endif()
    set(GESSO_HEADER_LIBRARY_DIRS ${GESSO_HEADER_LIBRARY_DIRS} "${folder}" PARENT_SCOPE)
endfunction()

gesso_header_library(cglm cglm/cglm.h https://github.com/recp/cglm.git v0.8.8 include)
gesso_header_library(stb stb_image.h https://github.com/nothings/stb.git
    af1a5bc352164740c1cc1354942b1c6b72eacb8a .)
gesso_header_library(jsmn jsmn.h https://github.com/zserge/jsmn.git v1.1.0 .)

# Defines the target glfw if it can. A Linux machine without GLFW is likely a server that has none of
# what GLFW needs, so there it is only fetched on request.
macro(gesso_find_glfw)
    if(NOT GESSO_FETCH_DEPENDENCIES)
        find_package(glfw3 3.3 QUIET)
    endif()
    if(NOT TARGET glfw AND (GESSO_FETCH_DEPENDENCIES OR WIN32 OR APPLE))
        include(FetchContent)
        foreach(part DOCS EXAMPLES TESTS)
            option(GLFW_BUILD_${part} "" OFF)
        endforeach()
        option(GLFW_INSTALL "" ${GESSO_INSTALL})
        FetchContent_Declare(glfw GIT_REPOSITORY https://github.com/glfw/glfw.git GIT_TAG 3.3.8)
        FetchContent_MakeAvailable(glfw)
    endif()
endmacro()

function(gesso_note_optional_target target description)
    if(TARGET ${target})
        gesso_note_optional_part("${description}" ON)
    else()
        gesso_note_optional_part("${description}" OFF)
    endif()
endfunction()

function(gesso_note_optional_part description enabled)
    if(enabled)
        set_property(GLOBAL APPEND PROPERTY GESSO_OPTIONAL_PARTS "on   ${description}")
    else()
        set_property(GLOBAL APPEND PROPERTY GESSO_OPTIONAL_PARTS "off  ${description}")
    endif()
endfunction()

function(gesso_print_optional_parts)
    get_property(parts GLOBAL PROPERTY GESSO_OPTIONAL_PARTS)
    message(STATUS "Gesso's optional parts:")
    foreach(part IN LISTS parts)
        message(STATUS "  ${part}")
    endforeach()
endfunction()

# gesso_optional_dependency(<NAME> <description> MODULES <pkg-config module>...)
# gesso_optional_dependency(<NAME> <description> HEADER <file> LIBRARY <name> [CXX])
#
# Adds the option GESSO_WITH_<NAME>. If it is on and the library is found, links it to the engine,
# and sets GESSO_HAS_<NAME> for CMake and GSO_HAS_<NAME> for the engine's C. With CXX, a C++ compiler
# must be found too.
option(GESSO_WITH_OPTIONAL "The default for every GESSO_WITH_ option" ON)
function(gesso_optional_dependency name description)
    cmake_parse_arguments(PARSE_ARGV 2 arg "CXX" "HEADER;LIBRARY" "MODULES")
    option(GESSO_WITH_${name} "${description}" ${GESSO_WITH_OPTIONAL})
    set(libraries "")
    if(GESSO_WITH_${name} AND arg_MODULES AND PKG_CONFIG_FOUND)
        pkg_check_modules(GESSO_${name} QUIET ${arg_MODULES})
        set(libraries ${GESSO_${name}_LINK_LIBRARIES})
        set(include_dirs ${GESSO_${name}_INCLUDE_DIRS})
    elseif(GESSO_WITH_${name} AND arg_LIBRARY)
        find_path(GESSO_${name}_INCLUDE_DIR ${arg_HEADER})
        find_library(GESSO_${name}_LIBRARY ${arg_LIBRARY})
        if(GESSO_${name}_INCLUDE_DIR AND GESSO_${name}_LIBRARY)
            set(libraries ${GESSO_${name}_LIBRARY})
            set(include_dirs ${GESSO_${name}_INCLUDE_DIR})
        endif()
    endif()

    if(libraries AND arg_CXX)
        include(CheckLanguage)
        check_language(CXX)
        if(NOT CMAKE_CXX_COMPILER)
            set(libraries "")
        endif()
    endif()

    set(found OFF)
    if(libraries)
        set(found ON)
        target_link_libraries(gesso PRIVATE ${libraries})
        target_include_directories(gesso SYSTEM PRIVATE ${include_dirs})
        target_compile_definitions(gesso PRIVATE GSO_HAS_${name})
        set_property(GLOBAL APPEND PROPERTY GESSO_OPTIONAL_LIBRARIES ${libraries})
    endif()
    set(GESSO_HAS_${name} ${found} CACHE INTERNAL "")
    gesso_note_optional_part("${description}" ${found})
endfunction()
