gesso_add_test(samples PROFILES gles30)
gesso_add_test(sky_samples PROFILES gl)
