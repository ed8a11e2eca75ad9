/* A raw-GL program under GLFW, with its own glad linked statically. It sets its state once, and
 * draws with it before and after Gesso. Given a file name, it saves one frame and quits. */
#include "guest.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <stdio.h>

static const char vertex_code[] =
    "#version 330\n"
    "out vec3 shade;\n"
    "const vec4 boxes[2] = vec4[2](vec4(-0.1, -1, 0.1, 1), vec4(-1, 0.875, 1, 1));\n"
    "void main() {\n"
    "    bool is_post = gl_VertexID < 4;\n"
    "    vec4 box = boxes[gl_VertexID / 4];\n"
    "    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2 % 2);\n"
    "    gl_Position = vec4(mix(box.xy, box.zw, corner), is_post ? 0.0 : -0.9, 1.0);\n"
    "    shade = is_post ? vec3(0.2, 0.6, 0.6) : vec3(1.0, 0.8, 0.2);\n"
    "}\n";

static const char fragment_code[] = "#version 330\n"
                                    "in vec3 shade;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = vec4(shade, 1.0); }\n";

static void attach(GLuint program, GLenum stage, const char *code)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &code, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_state_once(void)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_code);
    attach(program, GL_FRAGMENT_SHADER, fragment_code);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.1f, 0.12f, 0.2f, 1.0f);
}

static bool run(GLFWwindow *window, const guest *gesso, const char *frame_path)
{
    while (!glfwWindowShouldClose(window)) {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        if (!guest_draw(gesso, width, height, frame_path ? 0.0 : glfwGetTime())) {
            return false;
        }
        glDrawArrays(GL_TRIANGLE_STRIP, 4, 4);
        if (frame_path) {
            return guest_save_frame(gesso, frame_path);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

int main(int argc, char **argv)
{
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(480, 320, "Gesso in GLFW", NULL, NULL);
    if (!window) {
        fputs("no window could be opened\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    set_state_once();

    guest gesso = {0};
    const bool succeeded =
        guest_create(&gesso, glfwGetProcAddress) && run(window, &gesso, argc > 1 ? argv[1] : NULL);
    gso_context_destroy(gesso.ctx);
    glfwTerminate();
    return !succeeded;
}
