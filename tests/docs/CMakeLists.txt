gesso_add_test(samples PROFILES gles30)
gesso_add_test(sky_samples PROFILES gl)
gesso_add_test(model_samples PROFILES gl)
gesso_add_test(mesh_samples PROFILES gl)
