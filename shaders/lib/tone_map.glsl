// Tone mapping: from linear light of any brightness to linear light between 0 and 1.

// Khronos PBR Neutral: keeps base colours as authored, and compresses only the highlights.
vec3 gso_tone_map_neutral(vec3 light) {
    const float reflection = 0.04;
    const float knee = 0.8 - reflection;
    const float headroom = 1.0 - knee;
    const float desaturation = 0.15;

    float darkest = min(min(light.r, min(light.g, light.b)), 2.0 * reflection);
    vec3 color = light - (darkest - darkest * darkest / (4.0 * reflection));
    float peak = max(knee, max(color.r, max(color.g, color.b)));
    float new_peak = 1.0 - headroom * headroom / (peak + headroom - knee);
    float saturation = 1.0 / (desaturation * (peak - new_peak) + 1.0);
    return mix(vec3(new_peak), color * (new_peak / peak), saturation);
}

// The ACES filmic curve in Stephen Hill's fit, brightened by 1 / 0.6 as in three.js and the Khronos
// sample viewer.
vec3 gso_tone_map_aces(vec3 light) {
    const mat3 to_aces = mat3(
        0.59719, 0.07600, 0.02840,
        0.35458, 0.90834, 0.13383,
        0.04823, 0.01566, 0.83777);
    const mat3 from_aces = mat3(
        1.60475, -0.10208, -0.00327,
        -0.53108, 1.10813, -0.07276,
        -0.07367, -0.00605, 1.07602);

    vec3 color = to_aces * (light / 0.6);
    vec3 numerator = color * (color + 0.0245786) - 0.000090537;
    vec3 denominator = color * (0.983729 * color + 0.4329510) + 0.238081;
    return clamp(from_aces * (numerator / denominator), 0.0, 1.0);
}

// Troy Sobotka's AgX, with the primaries of Blender and three.js and Benjamin Wrensch's fit of its
// curve. Bright colours fade to white without changing hue.
vec3 gso_tone_map_agx(vec3 light) {
    const mat3 to_rec2020 = mat3(
        0.6274, 0.0691, 0.0164,
        0.3293, 0.9195, 0.0880,
        0.0433, 0.0114, 0.8956);
    const mat3 from_rec2020 = mat3(
        1.6605, -0.1246, -0.0182,
        -0.5876, 1.1329, -0.1006,
        -0.0728, -0.0083, 1.1187);
    const mat3 inset = mat3(
        0.85662715, 0.13731897, 0.11189821,
        0.09512124, 0.76124199, 0.07679942,
        0.04825161, 0.10143904, 0.81130237);
    const mat3 outset = mat3(
        1.12710058, -0.14132976, -0.14132976,
        -0.11060664, 1.15782370, -0.11060664,
        -0.01649394, -0.01649394, 1.25193641);
    const float middle_grey = 0.18;
    const float stops_below = 10.0;
    const float stops = 16.5;

    vec3 narrowed = max(inset * (to_rec2020 * light), 1e-10);
    vec3 x = clamp((log2(narrowed / middle_grey) + stops_below) / stops, 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x;
    vec3 encoded = max(outset * (curve - 0.00232), 1e-10);
    return clamp(from_rec2020 * pow(encoded, vec3(2.2)), 0.0, 1.0);
}
