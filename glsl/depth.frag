out vec4 pixel;

void main() {
    pixel = vec4(0.0);  // blends to nothing; ModernGL's colour mask does not take effect
}
