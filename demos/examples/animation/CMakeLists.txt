foreach(name footprints gaits gestures generated_lods reaching retargeting)
    gesso_add_example(${name})
endforeach()
