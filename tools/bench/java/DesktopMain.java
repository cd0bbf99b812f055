import java.io.*;

/** For OpenJDK: reads lines of "WORKLOAD ROUNDS", and prints a checksum for each. */
public final class DesktopMain {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            int space = line.indexOf(' ');
            int workload = Integer.parseInt(line.substring(0, space));
            System.out.println(Workloads.run(workload, Integer.parseInt(line.substring(space + 1))));
        }
    }
}
