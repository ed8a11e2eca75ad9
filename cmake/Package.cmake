# `cpack` makes a .deb. The `dist` target makes a source tarball that holds the generated GL
# loaders, so that building from it needs no Python.
set(CPACK_PACKAGE_NAME gesso)
set(CPACK_PACKAGE_VENDOR "The Gesso developers")
set(CPACK_PACKAGE_CONTACT "The Gesso developers")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CPACK_GENERATOR DEB)
else()
    set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri, fonts-dejavu-core")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME gesso-${PROJECT_VERSION})
set(CPACK_SOURCE_INSTALLED_DIRECTORIES "${GESSO_LOADERS_DIR};/generated")
foreach(folder abi bindings cmake demos docs engine platform shaders tests tools)
    list(APPEND CPACK_SOURCE_INSTALLED_DIRECTORIES "${PROJECT_SOURCE_DIR}/${folder};/${folder}")
endforeach()
list(APPEND CPACK_SOURCE_INSTALLED_DIRECTORIES "${PROJECT_BINARY_DIR}/top-files;/")
set(CPACK_SOURCE_IGNORE_FILES "~$")
include(CPack)

file(GLOB top_files LIST_DIRECTORIES false
    CMakeLists.txt CMakePresets.json LICENSE *.md dev packages.txt .clang-*)
add_custom_target(dist
    COMMAND "${CMAKE_COMMAND}" -E make_directory top-files
    COMMAND "${CMAKE_COMMAND}" -E copy ${top_files} top-files
    COMMAND "${CMAKE_CPACK_COMMAND}" --config CPackSourceConfig.cmake
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}"
    VERBATIM)
add_dependencies(dist gesso-loaders)
if(TARGET gesso-bindings)
    add_dependencies(dist gesso-bindings)
endif()
