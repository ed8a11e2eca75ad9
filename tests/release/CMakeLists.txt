# ./dev compatibility builds this program with the release's headers. The target is for the linter,
# and for trying one group of looks on a static build.
gesso_add_program(release-looks
    SOURCES looks.c looks_light.c looks_materials.c looks_output.c
    LIBRARIES gesso::headless)
set_target_properties(release-looks PROPERTIES
    EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test")
