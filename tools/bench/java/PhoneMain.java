import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;

/** For a phone: dial WORKLOAD * ROUNDS #, and a game thread prints the checksum. */
public final class PhoneMain extends MIDlet implements Runnable {
    private int dialled, workload, rounds;
    private boolean requested;

    protected void startApp() {
        Display.getDisplay(this).setCurrent(new Canvas() {
            protected void paint(Graphics g) {}

            protected void keyPressed(int key) {
                dial(key);
            }
        });
        new Thread(this).start();
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {}

    synchronized void dial(int key) {
        if (key >= '0' && key <= '9') {
            dialled = dialled * 10 + key - '0';
            return;
        }
        if (key == '*') {
            workload = dialled;
        } else if (key == '#') {
            rounds = dialled;
            requested = true;
            notify();
        }
        dialled = 0;
    }

    private synchronized void awaitRequest() throws InterruptedException {
        while (!requested) wait();
        requested = false;
    }

    public void run() {
        try {
            while (true) {
                awaitRequest();
                System.out.println(Workloads.run(workload, rounds));
            }
        } catch (InterruptedException e) {
            notifyDestroyed();
        }
    }
}
