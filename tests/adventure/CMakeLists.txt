gesso_add_test(rules CPU LIBRARIES gesso-adventure-parts)
gesso_add_test(recording CPU LIBRARIES gesso-adventure-parts)
gesso_add_test(play LIBRARIES gesso-adventure-parts)
