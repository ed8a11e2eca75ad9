gesso_add_test(containers CPU INTERNAL)
gesso_add_test(file CPU INTERNAL)
gesso_add_test(maths CPU)
