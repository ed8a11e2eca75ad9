foreach(name animation drawing lights materials nodes output)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()
