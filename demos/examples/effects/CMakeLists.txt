foreach(name billboards campfire impacts shoal trails wide_lines)
    gesso_add_example(${name})
endforeach()
