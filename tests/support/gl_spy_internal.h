#ifndef GESSO_TESTS_GL_SPY_INTERNAL_H
#define GESSO_TESTS_GL_SPY_INTERNAL_H

#include "gl_spy.h"

#include <gesso/headless.h>

#include <glad/gl.h>

/* The driver's own function, such as REAL(PFNGLFINISHPROC, glFinish). Each use counts as a call. */
#define REAL(type, name) ((type)gl_spy_real(#name))
gso_gl_function gl_spy_real(const char *name);

typedef struct gl_spy_entry {
    const char *name;
    gso_gl_function function;
} gl_spy_entry;

/* clang-format off */
#define SPIED(name) {"gl" #name, (gso_gl_function)spy_##name}
/* clang-format on */

/* The stand-in for a function that creates or deletes objects, or NULL. */
gso_gl_function gl_spy_find_object_function(const char *name);
void gl_spy_forget_objects(void);

void GLAD_API_PTR spy_CompileShader(GLuint shader);
void GLAD_API_PTR spy_LinkProgram(GLuint program);

#endif
