/* From process start to a first lit frame, with EGL and GL alone. Its argument is a device. */
#include "first_frame.h"

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <stdbool.h>
#include <stdlib.h>

enum {
    MOST_DEVICES = 32
};

static const char vertex_shader[] =
    "#version 450 core\n"
    "out vec3 normal;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5;\n"
    "    gl_Position = vec4(corner * vec2(0.5625, 1.0), 0.0, 1.0);\n"
    "    normal = vec3(0.0, 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 450 core\n"
    "in vec3 normal;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    float light = max(dot(normalize(normal), vec3(0.0, 0.6, 0.8)), 0.0);\n"
    "    result = vec4(vec3(1.055 * pow(light, 1.0 / 2.4) - 0.055), 1.0);\n"
    "}\n";

static bool open_device(long index)
{
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                        EGL_NONE};
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list_devices || !list_devices(MOST_DEVICES, devices, &count) || index < 0 ||
        index >= count) {
        return false;
    }
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) &&
           gladLoadGL(eglGetProcAddress);
}

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void draw(first_frame_report *report)
{
    GLuint storage[2];
    GLuint framebuffer = 0;
    GLuint vertex_array = 0;
    glCreateRenderbuffers(2, storage);
    glNamedRenderbufferStorage(storage[0], GL_RGBA8, FIRST_FRAME_WIDTH, FIRST_FRAME_HEIGHT);
    glNamedRenderbufferStorage(storage[1], GL_DEPTH_COMPONENT24, FIRST_FRAME_WIDTH,
                               FIRST_FRAME_HEIGHT);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, storage[0]);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, storage[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);

    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glViewport(0, 0, FIRST_FRAME_WIDTH, FIRST_FRAME_HEIGHT);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glReadPixels(FIRST_FRAME_WIDTH / 2, FIRST_FRAME_HEIGHT / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 report->center);
}

int main(int argc, char **argv)
{
    if (argc < 2 || !open_device(strtol(argv[1], NULL, 10))) {
        fprintf(stderr, "This program is run by `gesso-bench startup`, on a device with GL 4.5.\n");
        return 2;
    }
    first_frame_report report = {0};
    draw(&report);
    return first_frame_send(&report, (const char *)glGetString(GL_RENDERER));
}
