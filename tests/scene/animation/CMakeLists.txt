foreach(name events fades kinematics retargeting root_motion tracks)
    gesso_add_test(${name} SOURCES ../fixtures.c puppet.c PROFILES gl)
endforeach()
gesso_add_test(drawn SOURCES ../fixtures.c puppet.c)
