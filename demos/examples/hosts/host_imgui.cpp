// A Gesso target inside Dear ImGui. Its first row is the top and its bytes are sRGB, which is what
// ImGui expects, so nothing is flipped or converted. Given a file name, it saves a frame and quits.
#include <gesso/gesso.h>

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cstdio>

namespace
{

const int view_size = 200;

struct view {
    gso_context *ctx;
    gso_target target;
    gso_scene scene;
};

view create_view(gso_context *ctx)
{
    gso_target_desc target = {};
    target.width = view_size;
    target.height = view_size;
    gso_mesh_shape_desc cone = {};
    cone.shape = GSO_MESH_CONE;

    gso_context_enter(ctx);
    const view created = {ctx, gso_target_create(ctx, &target), gso_scene_create(ctx, nullptr)};
    gso_node_desc node = {};
    node.mesh = gso_mesh_create_shape(ctx, &cone);
    node.tint.value = {0.9f, 0.25f, 0.05f, 1.0f};
    gso_node_create(ctx, created.scene, &node);
    gso_context_leave(ctx);
    return created;
}

void show_view(const view &shown, float exposure)
{
    gso_context *ctx = shown.ctx;
    gso_render_desc render = {};
    render.target = shown.target;
    render.camera.eye = {0.0f, 0.0f, 1.8f};
    render.background_color = {0.5f, 0.5f, 0.5f, 1.0f}; // opaque, as ImGui does not premultiply
    render.exposure = GSO_GIVEN(exposure);
    render.samples = 4;
    gso_context_enter(ctx);
    gso_scene_render(ctx, shown.scene, &render);
    gso_context_leave(ctx);

    const uintptr_t name = gso_texture_gl_name(ctx, gso_target_texture(ctx, shown.target));
    ImGui::Image(reinterpret_cast<ImTextureID>(name), ImVec2(view_size, view_size));
}

void draw_frame(const view &shown, float &exposure)
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(20, 20), ImGuiCond_Once);
    ImGui::SetNextWindowSize(ImVec2(280, 270), ImGuiCond_Once);
    ImGui::Begin("A Gesso target");
    show_view(shown, exposure);
    ImGui::SliderFloat("exposure", &exposure, 0.0f, 4.0f);
    ImGui::End();
    ImGui::Render();

    glClearColor(0.1f, 0.12f, 0.2f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void save_frame(gso_context *ctx, GLFWwindow *window, const char *path)
{
    gso_host_target_desc frame = {};
    glfwGetFramebufferSize(window, &frame.width, &frame.height);
    gso_context_enter(ctx);
    gso_target_save(ctx, gso_target_wrap(ctx, &frame), path);
    gso_context_leave(ctx);
}

void run(GLFWwindow *window, gso_context *ctx, const char *frame_path)
{
    const view shown = create_view(ctx);
    float exposure = 1.0f;
    while (!glfwWindowShouldClose(window)) {
        glfwPollEvents();
        draw_frame(shown, exposure);
        if (frame_path) {
            save_frame(ctx, window, frame_path);
            return;
        }
        glfwSwapBuffers(window);
    }
}

} // namespace

int main(int argc, char **argv)
{
    GLFWwindow *window =
        glfwInit() ? glfwCreateWindow(480, 320, "Gesso in ImGui", nullptr, nullptr) : nullptr;
    if (!window) {
        std::fputs("no window could be opened\n", stderr);
        return 1;
    }
    glfwMakeContextCurrent(window);
    gladLoadGL(glfwGetProcAddress);
    gso_context_desc desc = {};
    desc.get_proc_address = glfwGetProcAddress;
    desc.logger = gso_logger_stderr();
    gso_error error;
    gso_context *ctx = gso_context_create(&desc, &error);
    if (!ctx) {
        std::fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init();

    run(window, ctx, argc > 1 ? argv[1] : nullptr);

    const bool failed = gso_last_error(ctx)->code != GSO_OK;
    gso_context_destroy(ctx);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
    return failed;
}
