if(NOT TARGET gesso::headless OR NOT TARGET gesso::window)
    return()
endif()

add_library(example-character-field STATIC field.c)
gesso_configure_target(example-character-field)
target_include_directories(example-character-field PUBLIC .)
target_link_libraries(example-character-field PUBLIC gesso::window)

gesso_add_example(character_screen WINDOW)
target_sources(example-character_screen PRIVATE gauges.c hero.c icons.c items.c look.c party.c)
target_link_libraries(example-character_screen PRIVATE example-character-field gesso-demo-common)
