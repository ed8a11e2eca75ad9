foreach(name custom_draw decals detail outlines pond toon transparency wind)
    gesso_add_example(${name})
endforeach()
