gesso_add_test(compare CPU)
gesso_add_test(golden PROFILES gl gles30)
gesso_add_test(named CPU)
target_compile_definitions(test-testing-named PRIVATE
    "DRIVERS_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}/drivers\"")
