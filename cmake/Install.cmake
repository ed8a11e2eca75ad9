# Install rules, and the files through which CMake and pkg-config find the result. None names the
# prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/gesso")
set(pkg_config_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# Turns paths to libraries into linker flags.
function(gesso_link_flags result)
    set(flags "")
    foreach(library IN LISTS ARGN)
        get_filename_component(folder "${library}" DIRECTORY)
        get_filename_component(name "${library}" NAME_WE)
        string(REGEX REPLACE "^lib" "" name "${name}")
        if(folder AND NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
            list(APPEND flags "-L${folder}")
        endif()
        list(APPEND flags "-l${name}")
    endforeach()
    list(REMOVE_DUPLICATES flags)
    list(JOIN flags " " flags)
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# gesso_install_library(<target> <description> <pkg-config modules it requires> <libraries>...)
function(gesso_install_library target description requires)
    install(TARGETS ${target} EXPORT ${target}-targets)
    install(EXPORT ${target}-targets NAMESPACE gesso:: DESTINATION "${config_dir}")

    # A static library's dependencies are always needed, with or without `pkg-config --static`.
    set(dependencies "")
    if(NOT BUILD_SHARED_LIBS)
        gesso_link_flags(dependencies ${ARGN})
    endif()
    file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
    string(REGEX REPLACE "/$" "" to_prefix "${to_prefix}")
    file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    configure_file(cmake/gesso.pc.in ${target}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/${target}.pc" DESTINATION "${pkg_config_dir}")
endfunction()

get_property(optional_libraries GLOBAL PROPERTY GESSO_OPTIONAL_LIBRARIES)
gesso_install_library(gesso "${PROJECT_DESCRIPTION}" "" ${optional_libraries} m)
install(DIRECTORY engine/include/gesso TYPE INCLUDE)

set(glfw_module "")
if(NOT BUILD_SHARED_LIBS)
    set(glfw_module " glfw3")
endif()
if(TARGET gesso-headless)
    if(GESSO_HEADLESS_USES_GLFW)
        gesso_install_library(gesso-headless "Gesso without a visible window" "gesso gesso-window")
    else()
        gesso_install_library(gesso-headless "Gesso without a display" gesso ${GESSO_EGL_LIBRARY})
    endif()
    install(FILES platform/include/gesso/headless.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gesso")
endif()
if(TARGET gesso-window)
    gesso_install_library(gesso-window "Gesso in a window" "gesso${glfw_module}" ${CMAKE_DL_LIBS})
    install(FILES platform/include/gesso/window.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gesso")
endif()

if(TARGET gesso-cli)
    install(EXPORT gesso-cli-targets NAMESPACE gesso:: DESTINATION "${config_dir}")
endif()

configure_file(cmake/gesso-config.cmake.in gesso-config.cmake @ONLY)
write_basic_package_version_file(gesso-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/gesso-config.cmake"
    "${PROJECT_BINARY_DIR}/gesso-config-version.cmake"
    DESTINATION "${config_dir}")
install(FILES cmake/GessoTesting.cmake DESTINATION "${config_dir}" OPTIONAL)
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    install(FILES README.md CHANGELOG.md TYPE DOC)
    install(DIRECTORY docs TYPE DOC)
    include(cmake/Package.cmake)
endif()
