/* Saves each shader that the driver accepts into the folder GESSO_TEST_SHADERS, for glslang. */
#include "gl_spy_internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *extension_of(GLint stage)
{
    if (stage == GL_COMPUTE_SHADER) {
        return "comp";
    }
    return stage == GL_VERTEX_SHADER ? "vert" : "frag";
}

/* Named for its dialect and its hash, so that each is saved once. */
static void save(const char *folder, const char *source, GLint stage)
{
    unsigned long long hash = 14695981039346656037ULL;
    for (const char *next = source; *next; next++) {
        hash = (hash ^ (unsigned char)*next) * 1099511628211ULL;
    }
    const char *version = source + strlen("#version ");
    char path[1024];
    snprintf(path, sizeof path, "%s/%s%.3s-%016llx.%s", folder,
             strncmp(version + 3, " es", 3) == 0 ? "es" : "gl", version, hash, extension_of(stage));
    FILE *file = fopen(path, "wx");
    if (file) {
        fputs(source, file);
        fclose(file);
    }
}

void GLAD_API_PTR spy_CompileShader(GLuint shader)
{
    REAL(PFNGLCOMPILESHADERPROC, glCompileShader)(shader);
    const char *folder = getenv("GESSO_TEST_SHADERS");
    const PFNGLGETSHADERIVPROC ask = REAL(PFNGLGETSHADERIVPROC, glGetShaderiv);
    GLint compiled = GL_FALSE;
    GLint length = 0;
    GLint stage = 0;
    if (folder) {
        ask(shader, GL_COMPILE_STATUS, &compiled);
        ask(shader, GL_SHADER_SOURCE_LENGTH, &length);
        ask(shader, GL_SHADER_TYPE, &stage);
    }
    char *source = compiled ? malloc((size_t)length + 1) : NULL;
    if (source) {
        REAL(PFNGLGETSHADERSOURCEPROC, glGetShaderSource)(shader, length + 1, NULL, source);
        save(folder, source, stage);
        free(source);
    }
}
