gesso_add_test(pool INTERNAL PROFILES gl gles30)
gesso_add_test(programs INTERNAL PROFILES gl gles30)
gesso_add_test(ranges INTERNAL PROFILES gl)
gesso_add_test(table INTERNAL PROFILES gl gles30)
