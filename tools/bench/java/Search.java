/** Alpha-beta search at Reversi, with an undo stack. A round searches one position. */
final class Search {
    private static final int SIZE = 8, DEPTH = 3, OPENING_MOVES = 8, INFINITY = 1 << 20;
    private static final int[] STEP_X = {-1, 0, 1, -1, 1, -1, 0, 1};
    private static final int[] STEP_Y = {-1, -1, -1, 0, 0, 1, 1, 1};
    private static final short[][] CORNER_WEIGHTS = {
        {99, -8, 8, 6}, {-8, -24, -4, -3}, {8, -4, 7, 4}, {6, -3, 4, 1}
    };
    private static int nodes;

    private final byte[][] board = new byte[SIZE][SIZE];
    private final int[][] moves = new int[DEPTH + 1][SIZE * SIZE];
    private final int[] history = new int[SIZE * SIZE];
    private final short[] flipped = new short[512];
    private int flippedCount, side = 1, balance;

    static int run(int rounds) {
        Search game = new Search();
        game.open();
        nodes = 0;
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            for (int i = 0; i < game.history.length; i++) game.history[i] = (i + round) * 7 & 3;
            sum = sum * 31 + game.search(DEPTH, -INFINITY, INFINITY) + nodes;
        }
        return sum;
    }

    private static boolean inside(int x, int y) {
        return x >= 0 && x < SIZE && y >= 0 && y < SIZE;
    }

    private static int weight(int x, int y) {
        return CORNER_WEIGHTS[Math.min(y, SIZE - 1 - y)][Math.min(x, SIZE - 1 - x)];
    }

    private void open() {
        board[3][3] = board[4][4] = -1;
        board[3][4] = board[4][3] = 1;
        for (int i = 0; i < OPENING_MOVES; i++) play(moves[0][i * 5 % listMoves(moves[0])]);
    }

    /** How many discs a move at x, y would turn in one direction. */
    private int captures(int x, int y, int direction) {
        int dx = STEP_X[direction], dy = STEP_Y[direction], count = 0;
        for (x += dx, y += dy; inside(x, y); x += dx, y += dy, count++) {
            if (board[y][x] != -side) return board[y][x] == side ? count : 0;
        }
        return 0;
    }

    private boolean isLegal(int x, int y) {
        if (board[y][x] != 0) return false;
        for (int direction = 0; direction < 8; direction++) {
            if (captures(x, y, direction) > 0) return true;
        }
        return false;
    }

    /** Lists the legal moves, first those that have caused the most cut-offs. */
    private int listMoves(int[] list) {
        int count = 0;
        for (int move = 0; move < SIZE * SIZE; move++) {
            if (!isLegal(move % SIZE, move / SIZE)) continue;
            int i = count++;
            for (; i > 0 && history[list[i - 1]] < history[move]; i--) list[i] = list[i - 1];
            list[i] = move;
        }
        return count;
    }

    private void flip(int square) {
        int x = square % SIZE, y = square / SIZE;
        board[y][x] = (byte) -board[y][x];
        balance += 2 * board[y][x] * weight(x, y);
    }

    private void play(int move) {
        int x = move % SIZE, y = move / SIZE;
        for (int direction = 0; direction < 8; direction++) {
            for (int n = captures(x, y, direction); n > 0; n--) {
                int square = move + n * (STEP_Y[direction] * SIZE + STEP_X[direction]);
                flipped[flippedCount++] = (short) square;
                flip(square);
            }
        }
        board[y][x] = (byte) side;
        balance += side * weight(x, y);
        side = -side;
    }

    private void undo(int move, int mark) {
        side = -side;
        board[move / SIZE][move % SIZE] = 0;
        balance -= side * weight(move % SIZE, move / SIZE);
        while (flippedCount > mark) flip(flipped[--flippedCount]);
    }

    private int search(int depth, int alpha, int beta) {
        nodes++;
        int[] list = moves[depth];
        int count = depth == 0 ? 0 : listMoves(list);
        if (count == 0) return side * balance;
        for (int i = 0; i < count; i++) {
            int mark = flippedCount;
            play(list[i]);
            int score = -search(depth - 1, -beta, -alpha);
            undo(list[i], mark);
            if (score >= beta) {
                history[list[i]] += depth * depth;
                return beta;
            }
            if (score > alpha) alpha = score;
        }
        return alpha;
    }
}
