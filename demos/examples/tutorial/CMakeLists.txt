if(NOT TARGET gesso::headless OR NOT TARGET gesso::window)
    return()
endif()

gesso_add_example(marble WINDOW)
gesso_add_example(test_marble)
target_sources(example-marble PRIVATE game.c)
target_sources(example-test_marble PRIVATE game.c)
