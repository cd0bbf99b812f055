/** A textured raycaster in 16.16 fixed point. A round draws one small picture into an int[]. */
final class Raycaster {
    private static final int SHIFT = 16, ONE = 1 << SHIFT, FAR = 1 << 24;
    private static final int WIDTH = 48, HEIGHT = 40, MAP = 16, TEXTURE = 16, ANGLES = 256;
    private static final int[] SINE = new int[ANGLES];
    private static final int[][] TEXTURES = new int[4][TEXTURE * TEXTURE];
    private static final byte[][] WALLS = new byte[MAP][MAP];

    static {
        for (int i = 0; i < ANGLES / 2; i++) {
            long arch = i * (ANGLES / 2 - i); // Bhaskara's approximation
            SINE[i] = (int) (16 * arch * ONE / (5 * ANGLES * ANGLES / 4 - 4 * arch));
            SINE[i + ANGLES / 2] = -SINE[i];
        }
        for (int kind = 0; kind < TEXTURES.length; kind++) {
            for (int i = 0; i < TEXTURE * TEXTURE; i++) {
                TEXTURES[kind][i] = ((i ^ i >> 4) * (kind + 3) & 0xFF) * 0x010101 ^ 0x402010 << kind;
            }
        }
        for (int y = 0; y < MAP; y++) {
            for (int x = 0; x < MAP; x++) {
                boolean edge = x == 0 || y == 0 || x == MAP - 1 || y == MAP - 1;
                if (edge || x % 3 == 0 && y % 3 == 0) WALLS[y][x] = (byte) (1 + (x + y) % 4);
            }
        }
    }

    private final int[] pixels = new int[WIDTH * HEIGHT];
    private int playerX = 7 * ONE + ONE / 2, playerY = 7 * ONE + ONE / 2, angle;
    private int hitWall, hitColumn;
    private boolean hitSide;

    static int run(int rounds) {
        Raycaster view = new Raycaster();
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            view.walk();
            view.render();
            for (int i = round % 7; i < view.pixels.length; i += 7) sum = sum * 31 + view.pixels[i];
        }
        return sum;
    }

    private static int mul(int a, int b) {
        return (int) ((long) a * b >> SHIFT);
    }

    private static int div(int a, int b) {
        return (int) (((long) a << SHIFT) / b);
    }

    private static int sin(int angle) {
        return SINE[angle & ANGLES - 1];
    }

    private static int cos(int angle) {
        return sin(angle + ANGLES / 4);
    }

    private static int darken(int colour, int light) {
        return ((colour & 0xFF00FF) * light >>> 8) & 0xFF00FF | ((colour & 0xFF00) * light >>> 8) & 0xFF00;
    }

    private void walk() {
        angle = angle + 37 & ANGLES - 1;
        int x = playerX + cos(angle) / 4, y = playerY + sin(angle) / 4;
        if (WALLS[playerY >> SHIFT][x >> SHIFT] == 0) playerX = x;
        if (WALLS[y >> SHIFT][playerX >> SHIFT] == 0) playerY = y;
    }

    private void render() {
        int aheadX = cos(angle), aheadY = sin(angle);
        for (int x = 0; x < WIDTH; x++) {
            int across = (2 * x - WIDTH) * (ONE * 2 / 3) / WIDTH;
            drawColumn(x, cast(aheadX - mul(aheadY, across), aheadY + mul(aheadX, across)));
        }
    }

    /** The distance to the first wall along a ray, found from one grid line to the next. */
    private int cast(int rayX, int rayY) {
        int cellX = playerX >> SHIFT, cellY = playerY >> SHIFT;
        int deltaX = Math.abs(rayX) < 256 ? FAR : Math.abs(div(ONE, rayX));
        int deltaY = Math.abs(rayY) < 256 ? FAR : Math.abs(div(ONE, rayY));
        int stepX = rayX < 0 ? -1 : 1, stepY = rayY < 0 ? -1 : 1;
        int nextX = mul(rayX < 0 ? playerX & ONE - 1 : ONE - (playerX & ONE - 1), deltaX);
        int nextY = mul(rayY < 0 ? playerY & ONE - 1 : ONE - (playerY & ONE - 1), deltaY);
        do {
            hitSide = nextY < nextX;
            if (hitSide) {
                nextY += deltaY;
                cellY += stepY;
            } else {
                nextX += deltaX;
                cellX += stepX;
            }
            hitWall = WALLS[cellY][cellX];
        } while (hitWall == 0);
        int distance = hitSide ? nextY - deltaY : nextX - deltaX;
        int along = hitSide ? playerX + mul(distance, rayX) : playerY + mul(distance, rayY);
        hitColumn = (along & ONE - 1) * TEXTURE >> SHIFT;
        return Math.max(distance, ONE / 16);
    }

    private void drawColumn(int x, int distance) {
        int height = Math.max(1, 2 * HEIGHT * ONE / distance);
        int top = Math.max(0, (HEIGHT - height) / 2), bottom = Math.min(HEIGHT, (HEIGHT + height) / 2);
        int step = TEXTURE * ONE / height, row = (top - (HEIGHT - height) / 2) * step;
        int light = Math.max(32, (hitSide ? 192 : 256) - (distance >> 12));
        int[] texture = TEXTURES[hitWall - 1];
        int y = 0;
        for (; y < top; y++) pixels[y * WIDTH + x] = 0x203050 + y;
        for (; y < bottom; y++, row += step) {
            int texel = texture[(row >> SHIFT & TEXTURE - 1) * TEXTURE + hitColumn];
            pixels[y * WIDTH + x] = darken(texel, light);
        }
        for (; y < HEIGHT; y++) pixels[y * WIDTH + x] = darken(0x807060, y * 256 / HEIGHT);
    }
}
