if(TARGET gesso-cli AND UNIX)
    gesso_add_test(programs PROFILES gl gles30)
    target_compile_definitions(test-demos-programs PRIVATE
        "PROGRAM_FOLDER=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\""
        "WITH_DISPLAY=\"${PROJECT_SOURCE_DIR}/tests/support/with_display.sh\"")
endif()
