foreach(name custom_draw decals detail materials outlines pond toon transparency wind)
    gesso_add_example(${name})
endforeach()
