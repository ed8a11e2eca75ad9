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
