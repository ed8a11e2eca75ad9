gesso_add_example(text_field WINDOW)
if(TARGET example-text_field)
    target_link_libraries(example-text_field PRIVATE gesso-demo-common)
endif()
