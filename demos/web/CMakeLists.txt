# Each program becomes one page with everything in it, so it also opens from a disk.
foreach(program gesso-demo gesso-view gesso-game gesso-adventure)
    gesso_make_page(${program})
endforeach()
configure_file(index.html "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/index.html" COPYONLY)
