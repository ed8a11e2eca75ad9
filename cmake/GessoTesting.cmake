# gesso_add_render_test(NAME <name> COMMAND <target or program> [<argument>...]
#                       [PROFILES <profile>...] [GOLDEN_DIR <folder>] [REPORT_DIR <folder>]
#                       [LABELS <label>...] [WORKING_DIRECTORY <folder>])
#
# Registers the CTest tests <name>.<profile>, which run the command with GESSO_PROFILE,
# GESSO_GOLDEN_DIR and GESSO_REPORT_DIR set. A command that exits with 77 is skipped.
#
#   PROFILES    Default: gl gl33 gles gles30
#   GOLDEN_DIR  Default: goldens, in the current source folder
#   REPORT_DIR  Default: gesso-report, in the top build folder
#
# The profiles share their goldens, so they run one at a time, in the order given. When the goldens
# are updated, the first profile writes them and the others only change what they cannot match.
function(gesso_add_render_test)
    cmake_parse_arguments(PARSE_ARGV 0 arg ""
        "NAME;GOLDEN_DIR;REPORT_DIR;WORKING_DIRECTORY" "COMMAND;PROFILES;LABELS")
    if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND OR DEFINED arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: gesso_add_render_test(NAME <name> COMMAND <command>... ...)")
    endif()
    set(known_profiles gl gl33 gles gles30)
    if(NOT DEFINED arg_PROFILES)
        set(arg_PROFILES ${known_profiles})
    endif()
    if(NOT DEFINED arg_GOLDEN_DIR)
        set(arg_GOLDEN_DIR goldens)
    endif()
    if(NOT DEFINED arg_REPORT_DIR)
        set(arg_REPORT_DIR "${CMAKE_BINARY_DIR}/gesso-report")
    endif()
    if(NOT DEFINED arg_WORKING_DIRECTORY)
        set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    endif()
    get_filename_component(goldens "${arg_GOLDEN_DIR}" ABSOLUTE)
    get_filename_component(report "${arg_REPORT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

    set(previous "")
    foreach(profile IN LISTS arg_PROFILES)
        list(FIND known_profiles "${profile}" place)
        if(place EQUAL -1)
            message(FATAL_ERROR "gesso_add_render_test: ${profile} is not gl, gl33, gles or gles30")
        endif()
        set(test "${arg_NAME}.${profile}")
        add_test(NAME "${test}" COMMAND ${arg_COMMAND} WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}")
        set_tests_properties("${test}" PROPERTIES
            ENVIRONMENT "GESSO_PROFILE=${profile};GESSO_GOLDEN_DIR=${goldens};GESSO_REPORT_DIR=${report}"
            LABELS "${arg_LABELS}"
            DEPENDS "${previous}"
            SKIP_RETURN_CODE 77)
        set(previous "${test}")
    endforeach()
endfunction()
