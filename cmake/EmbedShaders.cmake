# Run as a script: writes every file under SHADER_DIR into OUTPUT as a C table, sorted by name.

file(GLOB_RECURSE names RELATIVE "${SHADER_DIR}" "${SHADER_DIR}/*")
list(SORT names)

set(arrays "")
set(entries "")
set(index 0)
foreach(name IN LISTS names)
    file(READ "${SHADER_DIR}/${name}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND arrays "static const unsigned char file_${index}[] = {\n${bytes}0};\n")
    string(APPEND entries "    {\"gesso/${name}\", (const char *)file_${index}},\n")
    math(EXPR index "${index} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"core/shader/builtin_shaders.h\"\n\n${arrays}
const gso_builtin_shader gso_builtin_shaders[] = {\n${entries}};
const int gso_builtin_shader_count = ${index};\n")
