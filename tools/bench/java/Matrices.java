/** Software 3-D in floats: a round poses a chain of bones, then lights and projects a mesh on each. */
final class Matrices {
    private static final int BONES = 6, VERTICES = 32;
    private static final float PI = 3.1415927f, FOCUS = 120f;
    private static final Point LIGHT = new Point(0.48f, 0.6f, -0.64f);

    private final Matrix[] bones = new Matrix[BONES];
    private final Matrix joint = new Matrix(), pitch = new Matrix(), yaw = new Matrix();
    private final float[] mesh = new float[VERTICES * 3];
    private final Point[] posed = new Point[VERTICES];
    private final Point normal = new Point(0, 0, 0);
    private final int[] screenX = new int[VERTICES], screenY = new int[VERTICES];
    private float time;

    private Matrices() {
        for (int i = 0; i < BONES; i++) bones[i] = new Matrix();
        for (int i = 0; i < VERTICES; i++) {
            mesh[3 * i] = sin(i * 0.7f);
            mesh[3 * i + 1] = (i & 1) + i / 40f;
            mesh[3 * i + 2] = cos(i * 0.7f);
            posed[i] = new Point(0, 0, 0);
        }
    }

    static int run(int rounds) {
        Matrices scene = new Matrices();
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            scene.pose();
            for (int i = 0; i < BONES; i++) sum = sum * 31 + scene.draw(scene.bones[i]);
            sum += Float.floatToIntBits(scene.normal.x);
        }
        return sum;
    }

    /** A polynomial, since Math.sin's last bit differs between virtual machines. */
    static float sin(float angle) {
        angle -= 2 * PI * (int) (angle / (2 * PI));
        if (angle > PI) angle -= 2 * PI;
        float square = angle * angle;
        return angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))));
    }

    static float cos(float angle) {
        return sin(angle + PI / 2);
    }

    private void pose() {
        time = time > 100 ? 0 : time + 0.04f;
        bones[0].setRotation(0, 2, time);
        bones[0].cells[2][3] = 20;
        for (int i = 1; i < BONES; i++) {
            pitch.setRotation(1, 2, 0.5f + 0.4f * sin(time + i));
            yaw.setRotation(0, 1, time * 0.3f);
            joint.setProduct(pitch, yaw);
            joint.cells[1][3] = 1.5f;
            bones[i].setProduct(bones[i - 1], joint);
        }
    }

    private int draw(Matrix bone) {
        for (int i = 0; i < VERTICES; i++) {
            Point point = posed[i];
            bone.transform(mesh[3 * i], mesh[3 * i + 1], mesh[3 * i + 2], point);
            float scale = FOCUS / point.z;
            screenX[i] = 120 + (int) (point.x * scale);
            screenY[i] = 160 - (int) (point.y * scale);
        }
        int sum = 0;
        for (int i = 2; i < VERTICES; i++) {
            normal.setNormal(posed[i - 2], posed[i - 1], posed[i]);
            if (normal.dot(posed[i]) >= 0) continue;
            int shade = (int) (255 * Math.max(0.1f, normal.dot(LIGHT)));
            sum = sum * 31 + shade + screenX[i] * screenY[i];
        }
        return sum;
    }

    static final class Point {
        float x, y, z;

        Point(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        float dot(Point other) {
            return x * other.x + y * other.y + z * other.z;
        }

        void setNormal(Point a, Point b, Point c) {
            float ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
            float vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
            x = uy * vz - uz * vy;
            y = uz * vx - ux * vz;
            z = ux * vy - uy * vx;
            float scale = (float) (1 / Math.sqrt(dot(this)));
            x *= scale;
            y *= scale;
            z *= scale;
        }
    }

    static final class Matrix {
        final float[][] cells = new float[4][4];

        /** A turn in the plane of two axes. */
        void setRotation(int first, int second, float angle) {
            for (int row = 0; row < 4; row++) {
                for (int column = 0; column < 4; column++) cells[row][column] = row == column ? 1 : 0;
            }
            cells[first][first] = cells[second][second] = cos(angle);
            cells[second][first] = sin(angle);
            cells[first][second] = -cells[second][first];
        }

        void setProduct(Matrix a, Matrix b) {
            for (int row = 0; row < 4; row++) {
                for (int column = 0; column < 4; column++) {
                    float sum = 0;
                    for (int k = 0; k < 4; k++) sum += a.cells[row][k] * b.cells[k][column];
                    cells[row][column] = sum;
                }
            }
        }

        void transform(float x, float y, float z, Point out) {
            float[] first = cells[0], second = cells[1], third = cells[2];
            out.x = first[0] * x + first[1] * y + first[2] * z + first[3];
            out.y = second[0] * x + second[1] * y + second[2] * z + second[3];
            out.z = third[0] * x + third[1] * y + third[2] * z + third[3];
        }
    }
}
