gesso_add_test(pool INTERNAL PROFILES gl gles30)
gesso_add_test(programs INTERNAL PROFILES gl gles30)
