target_sources(gesso PRIVATE
    accessors.c
    buffers.c
    draco.c
    draco_header.c
    indices.c
    members.c
    meshes.c
    meshopt.c
    meshopt_attributes.c
    meshopt_filters.c
    meshopt_indices.c
    tangents.c
    vertices.c
)

gesso_optional_dependency(DRACO "compressed meshes (Draco, and a C++ compiler)"
    HEADER draco/compression/decode.h LIBRARY draco CXX)

# C++ is enabled in this folder alone, and its runtime is named as any other library is. So Gesso
# and its users link as C, whether or not their projects know C++.
if(GESSO_HAS_DRACO)
    enable_language(CXX)
    add_library(gesso-draco OBJECT draco_library.cpp)
    gesso_configure_target(gesso-draco)
    set_target_properties(gesso-draco PROPERTIES
        CXX_STANDARD 17
        CXX_STANDARD_REQUIRED ON
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON)
    target_include_directories(gesso-draco PRIVATE
        "${PROJECT_SOURCE_DIR}/engine" "${PROJECT_SOURCE_DIR}/engine/include")
    target_include_directories(gesso-draco SYSTEM PRIVATE ${GESSO_DRACO_INCLUDE_DIR})
    if(GESSO_SANITIZE)
        target_compile_options(gesso-draco PRIVATE -fno-sanitize=vptr) # it needs a C++ link
    endif()

    set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER runtime INCLUDE REGEX "c\\+\\+")
    target_sources(gesso PRIVATE $<TARGET_OBJECTS:gesso-draco>)
    target_link_libraries(gesso PRIVATE ${runtime})
    set_target_properties(gesso PROPERTIES LINKER_LANGUAGE C)
    set_property(GLOBAL APPEND PROPERTY GESSO_OPTIONAL_LIBRARIES ${runtime})
endif()
