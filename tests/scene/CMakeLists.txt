foreach(name animation drawing lights materials nodes output texture_units)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()
