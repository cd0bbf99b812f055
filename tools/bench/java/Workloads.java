/** The workloads by number, in the order of NAMES in runners.py. */
final class Workloads {
    /** A checksum that depends only on the arguments. Every round is about as much work. */
    static int run(int workload, int rounds) {
        switch (workload) {
            case 0: return Raycaster.run(rounds);
            case 1: return Cpu.run(rounds);
            case 2: return Search.run(rounds);
            case 3: return Actors.run(rounds);
            case 4: return Matrices.run(rounds);
            case 5: return Unpacker.run(rounds);
            case 6: return Inventory.run(rounds);
            default: throw new IllegalArgumentException("no workload " + workload);
        }
    }
}
