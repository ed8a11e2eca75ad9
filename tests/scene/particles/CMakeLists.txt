foreach(name emitters particle_looks ribbons)
    gesso_add_test(${name} SOURCES ../fixtures.c probes.c)
endforeach()
gesso_add_test(effect_refusals SOURCES ../fixtures.c PROFILES gl)
