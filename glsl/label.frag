uniform sampler2D words;

in vec2 on_card;
in vec4 ink;

out vec4 pixel;

void main() {
    float cover = texture(words, on_card, -0.7).r;
    // Close up, a letter's edge would spread over several pixels. Steepening it brings it back to one.
    vec2 texels = fwidth(on_card) * vec2(textureSize(words, 0));
    float steepness = max(1.2 / max(texels.x, texels.y), 1.0);
    pixel = vec4(ink.rgb, ink.a * clamp((cover - 0.5) * steepness + 0.5, 0.0, 1.0));
}
