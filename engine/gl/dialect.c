/* The lines that make one GLSL source compile on every profile. */
#include "gl/internal.h"

static void write_subgroup_extensions(gso_text *text)
{
    static const char *const parts[] = {"basic",      "vote",    "ballot",
                                        "arithmetic", "shuffle", "shuffle_relative"};
    for (int index = 0; index < GSO_COUNT(parts); index++) {
        gso_text_format(text, "#extension GL_KHR_shader_subgroup_%s : enable\n", parts[index]);
    }
    gso_text_append(text, "#define GSO_HAS_SUBGROUPS 1\n");
}

void gso_gl_write_shader_header(const gso_gl *gl, gso_stage stage, gso_text *text)
{
    static const char *const stage_macros[GSO_STAGE_COUNT] = {"GSO_VERTEX", "GSO_FRAGMENT",
                                                              "GSO_COMPUTE"};
    const gso_capabilities *capabilities = &gl->capabilities;
    gso_text_format(text, "#version %s\n", capabilities->glsl_version);
    gso_text_format(text, "#define %s 1\n", stage_macros[stage]);
    if (capabilities->compute) {
        gso_text_append(text, "#define GSO_HAS_COMPUTE 1\n#define GSO_HAS_PACKING 1\n");
    }
    if (capabilities->subgroups && stage == GSO_STAGE_COMPUTE) {
        write_subgroup_extensions(text);
    }
    if (capabilities->float64) {
        gso_text_append(text, "#define GSO_HAS_FLOAT64 1\n");
    }
    if (capabilities->int64) {
        gso_text_append(text, "#extension GL_ARB_gpu_shader_int64 : enable\n"
                              "#define GSO_HAS_INT64 1\n");
    }
}

static void write_opaque_precisions(gso_text *text, const char *family)
{
    static const char *const prefixes[] = {"", "i", "u"};
    static const char *const shapes[] = {"2D", "3D", "Cube", "2DArray"};
    for (int prefix = 0; prefix < GSO_COUNT(prefixes); prefix++) {
        for (int shape = 0; shape < GSO_COUNT(shapes); shape++) {
            gso_text_format(text, "precision highp %s%s%s;\n", prefixes[prefix], family,
                            shapes[shape]);
        }
    }
}

void gso_gl_write_precisions(const gso_gl *gl, gso_text *text)
{
    if (gso_gl_has(gl, GSO_GL_DESKTOP)) {
        return;
    }
    gso_text_append(text, "precision highp float;\n"
                          "precision highp int;\n"
                          "precision highp sampler2DShadow;\n"
                          "precision highp sampler2DArrayShadow;\n"
                          "precision highp samplerCubeShadow;\n");
    write_opaque_precisions(text, "sampler");
    if (gl->capabilities.compute) {
        write_opaque_precisions(text, "image");
    }
}
