gesso_add_test(samples PROFILES gles30)
