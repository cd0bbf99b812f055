/** An emulator of a made-up 8-bit console: one switch, and mapped memory. A round is one frame. */
final class Cpu {
    private static final int LDA = 0, LDX = 1, LDY = 2, LDA_X = 3, STA_X = 4, LDA_AT = 5, STA_AT = 6,
        ADC_X = 7, ADC = 8, EOR_X = 9, AND = 10, CMP_X = 11, CPX = 12, ROL = 13, LSR = 14, INX = 15,
        DEX = 16, DEY = 17, TAY = 18, TYA = 19, PHA = 20, PLA = 21, BNE = 22, BCC = 23, JSR = 24,
        RTS = 25, JMP = 26;
    private static final int ZERO = 1, CARRY = 2, NEGATIVE = 4;
    private static final int RAM = 1, VIDEO = 2, PORTS = 3; // the high byte of an address
    private static final int CYCLES_PER_LINE = 114, LINES = 40;
    private static final byte[] CYCLES = {
        2, 2, 2, 4, 5, 4, 4, 4, 2, 4, 2, 4, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 2, 2, 6, 6, 3
    };
    /** Fills an array with noise, makes one pass of a bubble sort, and draws the result. */
    private static final byte[] ROM = {
        /*  0 */ LDX, 0,
        /*  2 */ JSR, 57, 0, STA_X, 0, RAM, INX, CPX, 32, BNE, -11,
        /* 13 */ LDX, 0,
        /* 15 */ LDA_X, 0, RAM, CMP_X, 1, RAM, BCC, 11,
        /* 23 */ TAY, LDA_X, 1, RAM, STA_X, 0, RAM, TYA, STA_X, 1, RAM,
        /* 34 */ INX, CPX, 31, BNE, -24,
        /* 39 */ LDA, 7,
        /* 41 */ ADC_X, 0, RAM, EOR_X, 0, VIDEO, ROL, STA_X, 0, VIDEO, DEX, BNE, -13,
        /* 54 */ JMP, 0, 0,
        /* 57 */ LDA_AT, 64, RAM, LDY, 2,
        /* 62 */ ROL, ADC, 59, DEY, BNE, -6,
        /* 68 */ STA_AT, 64, RAM, PHA, LDA_AT, 0, PORTS, AND, 15, LSR, STA_AT, 1, PORTS, PLA, RTS,
    };

    private final byte[] ram = new byte[256], video = new byte[256];
    private final int[] ports = new int[4];
    private int a, x, y, flags, pc, sp = 0xFF, cycles;

    static int run(int rounds) {
        Cpu cpu = new Cpu();
        int sum = 0;
        for (int round = 0; round < rounds; round++) {
            for (int line = 0; line < LINES; line++) {
                cpu.ports[0] = line;
                cpu.runLine();
                sum = sum * 31 + cpu.video[line] + cpu.ports[1] + cpu.a + cpu.pc;
            }
        }
        return sum;
    }

    private int read(int address) {
        switch (address >> 8) {
            case 0: return ROM[address] & 0xFF;
            case RAM: return ram[address & 0xFF] & 0xFF;
            case VIDEO: return video[address & 0xFF] & 0xFF;
            default: return ports[address & 3];
        }
    }

    private void write(int address, int value) {
        switch (address >> 8) {
            case RAM: ram[address & 0xFF] = (byte) value; break;
            case VIDEO: video[address & 0xFF] = (byte) value; break;
            case PORTS: ports[address & 3] = value; break;
        }
    }

    private int nextWord() {
        int low = read(pc++);
        return low | read(pc++) << 8;
    }

    private void push(int value) {
        write(RAM << 8 | sp--, value);
    }

    private int pop() {
        return read(RAM << 8 | ++sp);
    }

    private int setFlags(int value) {
        value &= 0xFF;
        flags = flags & CARRY | (value == 0 ? ZERO : 0) | (value > 0x7F ? NEGATIVE : 0);
        return value;
    }

    private int setCarryAndFlags(int value) {
        flags = value > 0xFF ? CARRY : 0;
        return setFlags(value);
    }

    private int carry() {
        return (flags & CARRY) >> 1;
    }

    private void branch(boolean taken) {
        int offset = (byte) read(pc++);
        if (taken) {
            pc += offset;
            cycles++;
        }
    }

    private void runLine() {
        while (cycles < CYCLES_PER_LINE) {
            int opcode = read(pc++);
            cycles += CYCLES[opcode];
            switch (opcode) {
                case LDA: a = setFlags(read(pc++)); break;
                case LDX: x = setFlags(read(pc++)); break;
                case LDY: y = setFlags(read(pc++)); break;
                case LDA_X: a = setFlags(read(nextWord() + x)); break;
                case STA_X: write(nextWord() + x, a); break;
                case LDA_AT: a = setFlags(read(nextWord())); break;
                case STA_AT: write(nextWord(), a); break;
                case ADC_X: a = setCarryAndFlags(a + read(nextWord() + x) + carry()); break;
                case ADC: a = setCarryAndFlags(a + read(pc++) + carry()); break;
                case EOR_X: a = setFlags(a ^ read(nextWord() + x)); break;
                case AND: a = setFlags(a & read(pc++)); break;
                case CMP_X: setCarryAndFlags(a + 0x100 - read(nextWord() + x)); break;
                case CPX: setCarryAndFlags(x + 0x100 - read(pc++)); break;
                case ROL: a = setCarryAndFlags(a << 1 | carry()); break;
                case LSR: a = setCarryAndFlags((a & 1) << 8 | a >> 1); break;
                case INX: x = setFlags(x + 1); break;
                case DEX: x = setFlags(x - 1); break;
                case DEY: y = setFlags(y - 1); break;
                case TAY: y = setFlags(a); break;
                case TYA: a = setFlags(y); break;
                case PHA: push(a); break;
                case PLA: a = setFlags(pop()); break;
                case BNE: branch((flags & ZERO) == 0); break;
                case BCC: branch((flags & CARRY) == 0); break;
                case JSR:
                    push(pc + 2 >> 8);
                    push(pc + 2 & 0xFF);
                    pc = nextWord();
                    break;
                case RTS: pc = pop() | pop() << 8; break;
                case JMP: pc = nextWord(); break;
                default: throw new IllegalStateException("opcode " + opcode + " at " + pc);
            }
        }
        cycles -= CYCLES_PER_LINE;
    }
}
