# The API's description, and the Python package that is made from it. Neither is in the repository.
# A source tarball has both, so that it needs no Python.
set(GESSO_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING
    "Where the Python package is installed, within the prefix")
file(GLOB headers CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/engine/include/gesso/*.h"
    "${PROJECT_SOURCE_DIR}/platform/include/gesso/*.h")

# A tarball's description does not hold once a header has been patched.
function(gesso_describes_headers description result)
    set(${result} FALSE PARENT_SCOPE)
    if(NOT EXISTS "${description}")
        return()
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    file(STRINGS "${description}" digests REGEX "\"sha256\"")
    foreach(header IN LISTS headers)
        file(SHA256 "${header}" digest)
        if(NOT digests MATCHES "${digest}")
            return()
        endif()
    endforeach()
    set(${result} TRUE PARENT_SCOPE)
endfunction()

# Sets GESSO_PYTHON to the first Python on the path that has pycparser.
function(gesso_find_python)
    cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
    foreach(folder IN LISTS folders)
        foreach(python "${folder}/python3" "${folder}/python.exe")
            if(NOT GESSO_PYTHON AND EXISTS "${python}")
                execute_process(
                    COMMAND "${python}" -c "import pycparser, sys; assert sys.version_info >= (3, 9)"
                    RESULT_VARIABLE failed ERROR_QUIET)
                if(NOT failed)
                    set(GESSO_PYTHON "${python}" CACHE FILEPATH "A Python with pycparser" FORCE)
                endif()
            endif()
        endforeach()
    endforeach()
endfunction()

# Writes the file that tells the package where the libraries are. Without `folder`, in the build.
function(gesso_write_library_paths output folder)
    set(are_shared False)
    set(paths "")
    foreach(library gesso gesso-headless gesso-window)
        if(BUILD_SHARED_LIBS AND TARGET ${library})
            set(are_shared True)
            if(folder)
                string(APPEND paths "\n    \"${library}\": \"${folder}/$<TARGET_FILE_NAME:${library}>\",")
            else()
                string(APPEND paths "\n    \"${library}\": \"$<TARGET_FILE:${library}>\",")
            endif()
        endif()
    endforeach()
    file(READ python/_libraries.py.in template)
    string(CONFIGURE "${template}" text @ONLY)
    file(GENERATE OUTPUT "${output}" CONTENT "${text}")
endfunction()

set(generated "${PROJECT_SOURCE_DIR}/generated/api")
gesso_describes_headers("${generated}/api.json" is_described)
if(NOT is_described)
    gesso_find_python()
endif()
if(NOT is_described AND GESSO_PYTHON AND NOT MSVC)
    set(generated "${PROJECT_BINARY_DIR}/generated/api")
    add_custom_command(
        OUTPUT "${generated}/api.json" "${generated}/__init__.py"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${generated}"
        COMMAND "${GESSO_PYTHON}" -B describe_api.py "${CMAKE_C_COMPILER}" "${generated}/api.json" ${headers}
        COMMAND "${GESSO_PYTHON}" -B python/write_module.py "${generated}/api.json" "${generated}/__init__.py"
        DEPENDS ${headers} comments.py describe_api.py python/write_module.py
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
        COMMENT "Describing the API"
        VERBATIM)
    set(is_described TRUE)
endif()

if(is_described)
    # Each configuration has its own libraries, and so its own package.
    get_property(has_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    set(built "${PROJECT_BINARY_DIR}/python$<${has_configurations}:/$<CONFIG>>/gesso")
    file(GLOB sources CONFIGURE_DEPENDS python/gesso/*.py python/gesso/py.typed)
    list(APPEND sources "${generated}/__init__.py")
    gesso_write_library_paths("${built}/_libraries.py" "")
    add_custom_target(gesso-bindings ALL
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${sources} "${built}"
        DEPENDS ${sources}
        VERBATIM)
    set_target_properties(gesso-bindings PROPERTIES DESCRIPTION_FILE "${generated}/api.json")
endif()
gesso_note_optional_target(gesso-bindings "api.json and the Python package (pycparser)")

if(is_described AND GESSO_INSTALL)
    set(package "${GESSO_INSTALL_PYTHONDIR}/gesso")
    cmake_path(ABSOLUTE_PATH package BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE full)
    if(WIN32)
        file(RELATIVE_PATH to_libraries "${full}" "${CMAKE_INSTALL_FULL_BINDIR}")
    else()
        file(RELATIVE_PATH to_libraries "${full}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    endif()
    set(installed_paths "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>/_libraries.py")
    gesso_write_library_paths("${installed_paths}" "${to_libraries}")
    install(FILES ${sources} "${installed_paths}" DESTINATION "${package}")
    install(FILES "${generated}/api.json" DESTINATION "${CMAKE_INSTALL_DATADIR}/gesso")
endif()
