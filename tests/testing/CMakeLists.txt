gesso_add_test(compare CPU)
gesso_add_test(golden PROFILES gl gles30)
