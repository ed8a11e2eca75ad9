foreach(name barriers debug dump elements fft full in_pass pack pixels reduce select sort)
    gesso_add_test(${name} SOURCES fixtures.c)
endforeach()
gesso_add_test(stalls SOURCES fixtures.c PROFILES gl gles)
gesso_add_test(subgroups SOURCES fixtures.c PROFILES gl gles)

# These examples check their own answers.
if(TARGET example-all_pairs)
    gesso_register_on_profiles(example.all_pairs example-all_pairs)
    gesso_register_test(compute.example.kernel_assert.gles GESSO_PROFILE=gles
        example-kernel_assert)
    gesso_register_test(compute.example.tiled_matmul.gles GESSO_PROFILE=gles
        example-tiled_matmul)
    gesso_register_test(compute.example.prime_sieve.gles30 GESSO_PROFILE=gles30
        example-prime_sieve 1000000)
    set_tests_properties(compute.example.prime_sieve.gles30 PROPERTIES
        PASS_REGULAR_EXPRESSION "There are 78498 primes")
endif()
