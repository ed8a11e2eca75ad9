# Settings shared by Gesso's own targets. All are private, so none reaches a parent project.

# How an installed library or program names its own folder.
function(gesso_own_folder result)
    if(APPLE)
        set(${result} "@loader_path" PARENT_SCOPE)
    else()
        set(${result} "$ORIGIN" PARENT_SCOPE)
    endif()
endfunction()

function(gesso_configure_target target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11
        C_STANDARD_REQUIRED ON
        C_EXTENSIONS OFF
    )
    if(NOT WIN32)
        target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla
            -Wno-missing-field-initializers -Wno-missing-braces -Wno-overlength-strings
            $<$<BOOL:${MINGW}>:-Wno-float-conversion> # its isfinite() of a double trips this
            $<$<BOOL:${GESSO_WERROR}>:-Werror>)
    endif()
    if(GESSO_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${GESSO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${GESSO_SANITIZE})
    endif()
    if(UNIX)
        target_link_libraries(${target} PRIVATE m)
    endif()
endfunction()

# A library that users link as gesso::<name>, with its public headers in include/.
function(gesso_add_library target name)
    add_library(${target})
    add_library(gesso::${name} ALIAS ${target})
    gesso_configure_target(${target})
    gesso_own_folder(own_folder)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        C_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}
        INSTALL_RPATH "${own_folder}"
    )
    target_compile_definitions(${target} PRIVATE
        GSO_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:GSO_SHARED>)
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

# gesso_add_program(<target> SOURCES ... LIBRARIES ... [INSTALL])
function(gesso_add_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "" "SOURCES;LIBRARIES")
    add_executable(${target} ${arg_SOURCES})
    gesso_configure_target(${target})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
    if(arg_INSTALL AND GESSO_INSTALL)
        file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        gesso_own_folder(own_folder)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "${own_folder}/${libraries}")
        install(TARGETS ${target} EXPORT ${target}-targets)
    endif()
endfunction()

# Makes a program built by Emscripten into one HTML file.
function(gesso_make_page target)
    set_target_properties(${target} PROPERTIES SUFFIX .html)
    target_link_options(${target} PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sFORCE_FILESYSTEM
        -sENVIRONMENT=web -sMINIFY_HTML=0
        "SHELL:--shell-file \"${PROJECT_SOURCE_DIR}/demos/web/page.html\"")
endfunction()
