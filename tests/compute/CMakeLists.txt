foreach(name barriers debug dump elements fft full pack pixels reduce select sort)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()
