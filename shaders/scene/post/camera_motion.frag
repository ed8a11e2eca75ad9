// The motion of everything that stands still in the world.

#include <gesso/scene/post/motion.glsl>
#include <gesso/scene/stage.glsl>

GSO_OUTPUT(0) vec4 motion;

void main() {
    motion = vec4(gso_camera_motion(), 0.0);
}
